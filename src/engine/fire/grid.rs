//! The cells of heat that every rule works on.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::engine::canvas::GridSize;

/// How hot a cell is: [`COLD`] to [`HOTTEST`], or [`UNKNOWN`].
pub(crate) type Heat = i8;

pub(crate) const COLD: Heat = 0;
pub(crate) const HOTTEST: Heat = 35;

/// "Could be any heat". A run-up starts from these, and the rules pass them on
/// to every cell whose heat could depend on one. No frame ever holds one.
pub(crate) const UNKNOWN: Heat = Heat::MIN;

/// One array of heats, top row first.
#[derive(Clone)]
pub(super) struct Grid {
    pub size: GridSize,
    /// The cells, then spare ones for the last vector to spill into.
    pub padded: Vec<Heat>,
}

impl Grid {
    pub(super) fn cold(size: GridSize, spare: usize) -> Self {
        Self { size, padded: vec![COLD; size.cells() + spare] }
    }

    pub(super) fn cells(&self) -> &[Heat] {
        &self.padded[..self.size.cells()]
    }

    /// Row `y` and all that follows it.
    #[inline(always)]
    pub(super) fn onward(&mut self, y: usize) -> &mut [Heat] {
        &mut self.padded[y * self.size.columns..]
    }

    #[inline(always)]
    pub(super) fn row(&mut self, y: usize) -> &mut [Heat] {
        &mut self.padded[y * self.size.columns..][..self.size.columns]
    }

    pub(super) fn set_floor(&mut self, heat: Heat) {
        self.row(self.size.rows - 1).fill(heat);
    }

    /// Whether these cells are all cold or all unknown, so that they can only
    /// pass each other what they already hold.
    #[inline(always)]
    pub(super) fn is_still(&self, cells: Range<usize>) -> bool {
        let cells = &self.padded[cells.start..cells.end.min(self.size.cells())];
        cells[0] <= COLD && cells[1..] == cells[..cells.len() - 1]
    }

    /// How many cells from the top left are cold, rounded down to a cheap number to check.
    #[inline(always)]
    pub(super) fn cold_sky(&self) -> usize {
        const BLOCK: usize = 256;
        let is_cold =
            |block: &&[Heat; BLOCK]| block.iter().fold(COLD, |any, heat| any | heat) == COLD;
        BLOCK * self.cells().as_chunks().0.iter().take_while(is_cold).count()
    }

    /// Whether row `y` and the row below it are still, together.
    #[inline(always)]
    pub(super) fn is_row_still(&self, y: usize) -> bool {
        self.is_still(y * self.size.columns..(y + 2) * self.size.columns)
    }
}

/// Sets each cell that has a heat in `held` to that heat.
#[inline(always)]
pub(super) fn hold(cells: &mut [Heat], held: &[u8]) {
    for (cell, &heat) in cells.iter_mut().zip(held) {
        *cell = if heat == 0 { *cell } else { heat.min(HOTTEST as u8) as Heat };
    }
}
