//! Fuel in the shape of letters or a logo.

mod layout;
mod mask;
mod text;

use std::sync::Arc;

pub(crate) use self::layout::{Placed, room_for_shape};
pub use self::mask::MaskPart;
pub use self::text::{Font, Text};
use crate::canvas::{Area, GridSize};

/// The most pixels in a mask, or cells in a shape, in millions.
pub(crate) const MAX_MEGAPIXELS: u64 = 64;

/// A one-bit picture of what burns. A recipe scales it to fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    size: GridSize,
    covered: Arc<[bool]>,
}

impl Shape {
    /// A shape from rows of `width` cells, top row first, if any cell is covered.
    pub fn new(width: usize, covered: &[bool]) -> Option<Self> {
        let size = GridSize { columns: width, rows: covered.len().checked_div(width)? };
        let is_valid = size.cells() == covered.len() && covered.contains(&true);
        is_valid.then(|| Self { size, covered: covered.into() })
    }

    pub(crate) fn size(&self) -> GridSize {
        self.size
    }

    pub(crate) fn row(&self, y: usize) -> &[bool] {
        &self.covered[y * self.size.columns..][..self.size.columns]
    }

    /// The shape without its empty margins.
    fn cropped(self) -> Self {
        let empty = vec![false; self.size.columns];
        let area = Area::of_difference(self.size, |y| self.row(y), |_| &empty);
        let area = area.expect("a shape covers something");
        let covered = area.rows_of(&self.covered, self.size.columns).collect::<Vec<_>>().concat();
        let size = GridSize { columns: area.columns.len(), rows: area.rows.len() };
        Self { size, covered: covered.into() }
    }

    /// Covers the cells that hold two fifths or more of the most that any holds.
    /// That is a little bold, so thin strokes survive at small sizes.
    fn from_coverage(width: usize, coverage: &[u8]) -> Option<Self> {
        let most = u16::from(*coverage.iter().max()?).max(1);
        let covered: Vec<_> =
            coverage.iter().map(|&cell| 5 * u16::from(cell) >= 2 * most).collect();
        Self::new(width, &covered)
    }
}
