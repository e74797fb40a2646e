//! Composing an animation's partial frames into whole poses.

use crate::engine::base::{Area, Size};
use crate::engine::color::Rgba;
use crate::read::picture::disposal::Disposal;
use crate::read::picture::reel::Reel;

/// Where a frame goes, and for how long.
pub(super) struct Placing {
    /// It may reach past the canvas.
    pub area: Area,
    pub milliseconds: u32,
    pub disposal: Disposal,
}

pub(super) struct Composite {
    size: Size,
    /// What the next frame is painted on.
    pixels: Vec<Rgba>,
    poses: Vec<Rgba>,
    delays: Vec<u32>,
}

impl Composite {
    pub(super) fn new(size: Size, frames: usize) -> Self {
        let poses = Vec::with_capacity(size.cells() * frames);
        Self { size, pixels: vec![[0; 4]; size.cells()], poses, delays: Vec::new() }
    }

    /// Adds a frame. `paint` gets each row's number in the frame, and the pixels under that row.
    pub(super) fn add(&mut self, placing: Placing, paint: impl Fn(usize, &mut [Rgba])) {
        let Placing { area, milliseconds, disposal } = placing;
        let before = (disposal == Disposal::Restore).then(|| self.pixels.clone());
        self.rows_in(&area).enumerate().for_each(|(y, row)| paint(y, row));
        // Browsers show a frame of 10 ms or less for 100, and files are made to suit them.
        self.show(if milliseconds <= 10 { 100 } else { milliseconds });
        if let Some(before) = before {
            self.pixels = before;
        } else if disposal == Disposal::Clear {
            self.rows_in(&area).for_each(|row| row.fill([0; 4]));
        }
    }

    fn rows_in(&mut self, area: &Area) -> impl Iterator<Item = &mut [Rgba]> {
        let width = self.size.columns;
        let columns = area.columns.start.min(width)..area.columns.end.min(width);
        let rows = self.pixels.chunks_exact_mut(width).take(area.rows.end).skip(area.rows.start);
        rows.map(move |row| &mut row[columns.clone()])
    }

    /// A frame that changes nothing only lengthens the pose before it.
    fn show(&mut self, milliseconds: u32) {
        match self.delays.last_mut() {
            Some(delay) if self.poses.ends_with(&self.pixels) => {
                *delay = delay.saturating_add(milliseconds);
            }
            _ => {
                self.poses.extend_from_slice(&self.pixels);
                self.delays.push(milliseconds);
            }
        }
    }

    pub(super) fn into_reel(self) -> Reel {
        let delays = if self.delays.len() > 1 { &self.delays[..] } else { &[] };
        Reel::new(self.size.columns, self.poses.into_flattened(), delays)
    }
}
