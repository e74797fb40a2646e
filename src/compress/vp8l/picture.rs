//! A picture of indices, and the cells that it mostly consists of.

/// Cells are laid out from the bottom left, so the top ones and the rightmost may be cut. They
/// need not be of one colour: a drawing may lie over them.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    /// Rows of `width` pixels, from the top.
    pub rows: &'a [u8],
    /// How many times each of those rows appears: once, or else `cell_height` times.
    pub repeats: usize,
    pub width: usize,
    pub height: usize,
    pub cell_width: usize,
    pub cell_height: usize,
}

impl<'a> Picture<'a> {
    pub(super) fn row_count(&self) -> usize {
        self.rows.len() / self.width
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &'a [u8] {
        &self.rows[y * self.width..][..self.width]
    }

    /// How many times a row appears. The top one may be cut.
    pub(super) fn repeats_of(&self, y: usize) -> usize {
        if y == 0 { self.height - (self.row_count() - 1) * self.repeats } else { self.repeats }
    }

    /// If a row is the top one of its cells, their bottom row. Otherwise, the row itself.
    pub(super) fn last_like(&self, y: usize) -> usize {
        let in_a_cell = self.cell_height / self.repeats;
        if (self.row_count() - y).is_multiple_of(in_a_cell) { y + in_a_cell - 1 } else { y }
    }
}
