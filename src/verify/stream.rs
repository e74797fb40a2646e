//! Comparing a stream of PNGs, as `--format png` sends down a pipe.

use std::io::{self, BufRead, Cursor, Read};

use super::fault::{Fault, mismatch};
use super::sheet;
use crate::engine::recipe::Recipe;
use crate::formats::Input;
use crate::formats::sheet::Layout;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Returns the number of frames. It must hold all the recipe's frames from `first` on.
pub(super) fn compare(mut source: Input, recipe: &Recipe, first: u64) -> Result<u64, Fault> {
    let layout = Layout { frames: 1, ..Layout::new(recipe, 1, 0) };
    let expected = (first..=u64::MAX).zip(recipe.frames_from(first));
    let count = u64::from(recipe.frame_count()).saturating_sub(first).max(1);
    for (number, frame) in expected.take(count as usize) {
        let length = png_length(&mut source).map_err(|_| mismatch(number, "is missing"))?;
        let mut picture = Vec::new();
        source.by_ref().take(length).read_to_end(&mut picture)?;
        sheet::compare(Cursor::new(picture), layout, [(number, frame)].into_iter())?;
    }
    match source.fill_buf()? {
        [] => Ok(count),
        _ => Err(mismatch(first.saturating_add(count), "is one too many")),
    }
}

/// The bytes in the PNG that starts here, found without moving on. Fails if it is cut short.
fn png_length(source: &mut Input) -> io::Result<u64> {
    let (mut length, mut header) = (SIGNATURE.len() as i64, [[0; 4]; 2]);
    source.seek_relative(length)?;
    while &header[1] != b"IEND" {
        source.read_exact(header.as_flattened_mut())?;
        let data = i64::from(u32::from_be_bytes(header[0]));
        source.seek_relative(data)?;
        // Seeking past the end is no error, so the checksum is read.
        source.read_exact(&mut header[0])?;
        length += 8 + data + 4;
    }
    source.seek_relative(-length)?;
    Ok(length as u64)
}
