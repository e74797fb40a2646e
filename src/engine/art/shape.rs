//! A one-bit picture.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use core::ops::Range;

use crate::engine::base::{Area, Size};

/// A one-bit picture of what burns. As a [`Layer`](crate::Layer) it is a mask on the fire's grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    size: Size,
    /// 1 where it burns, and 0 elsewhere.
    covered: Arc<[u8]>,
}

impl Shape {
    /// A shape from rows of `width` cells, top row first.
    ///
    /// Returns `None` unless the rows are whole and some cell is covered.
    pub fn new(width: usize, covered: &[bool]) -> Option<Self> {
        let size = Size { columns: width, rows: covered.len().checked_div(width)? };
        let is_valid = size.cells() == covered.len() && covered.contains(&true);
        is_valid.then(|| Self { size, covered: bytemuck::cast_slice(covered).into() })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        &self.covered[y * self.size.columns..][..self.size.columns]
    }

    /// 255 for each cell that it covers, and 0 for the rest.
    pub(crate) fn coverage(&self) -> Vec<u8> {
        self.covered.iter().map(|&cell| cell.wrapping_neg()).collect()
    }

    /// The shape without its empty margins, and where that lay in it.
    pub(crate) fn cropped(self) -> (Self, Area) {
        let empty = vec![0; self.size.columns];
        let area = Area::of_difference(self.size, |y| self.row(y), |_| &empty);
        let area = area.expect("a shape covers something");
        let covered = area.rows_of(&self.covered, self.size.columns).collect::<Vec<_>>().concat();
        (Self { size: area.size(), covered: covered.into() }, area)
    }

    /// Covers the cells that [`bold`] picks.
    pub(crate) fn from_coverage(width: usize, coverage: &[u8]) -> Option<Self> {
        Self::new(width, &Vec::from_iter(bold(coverage)))
    }

    /// Scales by the area that each new cell covers, in integers.
    pub(crate) fn resized(&self, size: Size) -> Self {
        let whole = self.size.cells() as u64;
        let mut coverage = Vec::with_capacity(size.cells());
        let mut column_sums = vec![0; self.size.columns];
        let across: Vec<Vec<_>> = (0..size.columns)
            .map(|x| overlaps(x, size.columns, self.size.columns).collect())
            .collect();
        for y in 0..size.rows {
            column_sums.fill(0);
            for (old_y, weight) in overlaps(y, size.rows, self.size.rows) {
                for (sum, &covered) in column_sums.iter_mut().zip(self.row(old_y)) {
                    *sum += weight * u64::from(covered);
                }
            }
            coverage.extend(across.iter().map(|overlaps| {
                let area: u64 = overlaps.iter().map(|&(x, weight)| weight * column_sums[x]).sum();
                (255 * area).div_ceil(whole) as u8
            }));
        }
        Self::from_coverage(size.columns, &coverage).expect("what was covered lies in some cell")
    }
}

/// The old cells under new cell `index`, each with its overlap in `new`ths of an old cell.
fn overlaps(index: usize, new: usize, old: usize) -> impl Iterator<Item = (usize, u64)> {
    let Range { start, end } = index * old..(index + 1) * old;
    (start / new..end.div_ceil(new))
        .map(move |cell| (cell, (end.min((cell + 1) * new) - start.max(cell * new)) as u64))
}

/// Whether each cell holds two fifths or more of the most that any holds. That is a little bold, so
/// thin strokes survive at small sizes.
pub(crate) fn bold(coverage: &[u8]) -> impl Iterator<Item = bool> {
    let most = u16::from(coverage.iter().copied().fold(1, u8::max));
    coverage.iter().map(move |&cell| 5 * u16::from(cell) >= 2 * most)
}
