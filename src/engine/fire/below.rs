//! The row that a cell takes its heat from, with room to look past its ends.

use alloc::vec;
use alloc::vec::Vec;

use super::grid::{COLD, Heat};
use super::lanes::LANES;

/// How far past either edge a cell can look.
pub(super) const MARGIN: usize = 4;

#[derive(Clone)]
pub(super) struct Below {
    /// Column 0 is at [`MARGIN`].
    pub padded: Vec<Heat>,
    /// Whether the other side of the row lies beyond each edge. If not, cold does.
    wraps: bool,
}

impl Below {
    pub(super) fn new(columns: usize, wraps: bool) -> Self {
        Self { padded: vec![COLD; columns + 2 * MARGIN + LANES], wraps }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, row: &[Heat]) {
        let columns = row.len();
        self.padded[MARGIN..][..columns].copy_from_slice(row);
        if self.wraps {
            for x in 0..MARGIN {
                let (left, right) = (MARGIN - 1 - x, MARGIN + columns + x);
                self.padded[left] = self.padded[left + columns];
                self.padded[right] = self.padded[right - columns];
            }
        }
    }
}
