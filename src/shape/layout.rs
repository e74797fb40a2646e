//! Where a shape goes in the picture, and at what size.

use std::ops::Range;

use super::Shape;
use crate::canvas::GridSize;

/// The largest that a shape may be: clear of the frame, with room for its flames.
pub(crate) fn room_for_shape(grid: GridSize, flame_rows: usize) -> GridSize {
    GridSize {
        columns: grid.columns - 2 * (grid.columns / 16),
        rows: grid.rows - headroom(grid, flame_rows) - grid.rows / 16,
    }
}

fn headroom(grid: GridSize, flame_rows: usize) -> usize {
    (flame_rows * 5 / 4).min(grid.rows * 3 / 5)
}

/// A shape at its place in a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub shape: Shape,
    pub left: usize,
    top: usize,
}

impl Placed {
    /// Centres the shape in its room. Placing the result's shape again changes nothing.
    pub(crate) fn new(shape: &Shape, grid: GridSize, flame_rows: usize) -> Self {
        let room = room_for_shape(grid, flame_rows);
        let size = shape.size.fitted(room);
        Self {
            shape: if size == shape.size { shape.clone() } else { shape.resized(size) },
            left: (grid.columns - size.columns) / 2,
            top: headroom(grid, flame_rows) + (room.rows - size.rows) / 2,
        }
    }

    /// The shape's part of the grid's row `y`, which starts at column `left`.
    pub(crate) fn row(&self, y: usize) -> Option<&[bool]> {
        let y = y.checked_sub(self.top).filter(|&y| y < self.shape.size.rows)?;
        Some(self.shape.row(y))
    }
}

impl GridSize {
    /// The largest size of these proportions that fits in `room`.
    pub(crate) fn fitted(self, room: Self) -> Self {
        let scaled = |side: usize, to: usize, from: usize| ((side * to + from / 2) / from).max(1);
        if self.columns * room.rows >= self.rows * room.columns {
            Self { rows: scaled(self.rows, room.columns, self.columns), ..room }
        } else {
            Self { columns: scaled(self.columns, room.rows, self.rows), ..room }
        }
    }
}

impl Shape {
    /// Scales by the area that each new cell covers, in integers.
    fn resized(&self, size: GridSize) -> Self {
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
