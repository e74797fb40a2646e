//! What the picture shows in place of a file that a link lacks.

use super::extract::to_png;
use crate::engine::art::Bitmap;

const GREYS: [[u8; 4]; 2] = [[56, 56, 60, 255], [150, 150, 156, 255]];

/// A PNG of a box with a cross through it.
pub(super) fn crossed_box() -> Vec<u8> {
    const SIDE: usize = 192;
    const LINE: usize = 6;
    drawn(SIDE, SIDE, |x, y| {
        let [x, y] = [x, y].map(|at| at.min(SIDE - 1 - at));
        x.min(y) < LINE || x.abs_diff(y) < LINE / 2
    })
}

/// A PNG of plain grey.
pub(super) fn blank_photo() -> Vec<u8> {
    drawn(480, 270, |_, _| false)
}

fn drawn(width: usize, height: usize, is_line: impl Fn(usize, usize) -> bool) -> Vec<u8> {
    let pixels = (0..width * height).map(|at| is_line(at % width, at / width).into());
    to_png(&Bitmap::new(width, &GREYS, &pixels.collect::<Vec<_>>()).expect("its rows are whole"))
}
