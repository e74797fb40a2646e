//! The order of a GIF's palette.
//!
//! A frame's codes start as wide as its greatest index. A logo or a photo has many colours, of
//! which few ever change, so those few go first.

use std::cmp::Reverse;
use std::iter;

use crate::engine::base::MAX_COLORS;
use crate::engine::color::HEATS;
use crate::engine::paint::Frame;
use crate::formats::header::Header;
use crate::parallel::pipeline::Pipeline;

/// Marks a hole until its frame is numbered. A picture that has holes has no colour of this index.
pub(super) const HOLE: u8 = u8::MAX;

/// The order is judged from the first frames, as many as have this many cells between them.
const CELLS_JUDGED: usize = 6_000_000;
const MOST_FRAMES_JUDGED: usize = 48;

/// The picture's colours, in the order that the file has them.
pub(super) struct Order {
    /// The red, green and blue of each place in the file.
    pub palette: Vec<u8>,
    /// The place of each of the picture's indices. `None` if all keep their own.
    places: Option<[u8; MAX_COLORS]>,
}

impl Order {
    pub(super) fn new(header: &Header, pipeline: &mut Pipeline) -> Self {
        let mut indices = Vec::from_iter(0..header.colors.len());
        let mut places = None;
        // A plain fire is already in order, from cold to hot.
        if header.unchanged_index().is_some() && indices.len() > HEATS {
            let count = (CELLS_JUDGED / header.canvas.grid().cells()).min(MOST_FRAMES_JUDGED);
            let uses = count_uses(&pipeline.look_ahead(count));
            indices.sort_by_key(|&index| Reverse(uses[index]));
            let places = places.insert([HOLE; _]);
            indices.iter().enumerate().for_each(|(place, &index)| places[index] = place as u8);
        }
        // Holes need a place of their own, whose colour never shows.
        indices.extend(header.unchanged_index().map(|_| 0));
        let colors = indices.into_iter().flat_map(|index| &header.colors[index][..3]);
        Self { palette: colors.copied().collect(), places }
    }

    /// Turns the picture's indices into the file's.
    pub(super) fn apply(&self, cells: &mut [u8]) {
        if let Some(places) = &self.places {
            cells.iter_mut().for_each(|cell| *cell = places[usize::from(*cell)]);
        }
    }
}

/// Gives holes the index after the greatest colour in the cells, and returns that index.
pub(super) fn number_holes(cells: &mut [u8]) -> u8 {
    // A hole wraps round to nothing.
    let hole = cells.iter().map(|cell| cell.wrapping_add(1)).max().unwrap_or(0);
    cells.iter_mut().for_each(|cell| *cell = if *cell == HOLE { hole } else { *cell });
    hole
}

/// For each colour, in how many frames some cell changes to it.
fn count_uses(frames: &[Frame]) -> [usize; MAX_COLORS] {
    /// Most of a picture stands still, and is passed over in stretches of this many cells.
    const STRETCH: usize = 32;
    let mut uses = [0; _];
    for [before, frame] in frames.array_windows() {
        let mut is_used = [false; MAX_COLORS];
        let stretches = iter::zip(before.cells.chunks(STRETCH), frame.cells.chunks(STRETCH));
        for (old, new) in stretches.filter(|(old, new)| old != new) {
            iter::zip(old, new).for_each(|(old, &new)| is_used[usize::from(new)] |= *old != new);
        }
        iter::zip(&mut uses, is_used).for_each(|(uses, is_used)| *uses += usize::from(is_used));
    }
    uses
}
