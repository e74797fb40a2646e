//! The part of a frame that a file has to store.

use std::ops::Range;

use super::header::Header;
use crate::engine::base::{Area, Canvas};
use crate::engine::paint::Frame;

/// A rectangle of one frame.
pub(super) struct Patch<'a> {
    pub canvas: Canvas,
    pub area: Area,
    /// How many of its rows one of the fire's cells spans.
    pub cell_rows: usize,
    cells: &'a [u8],
}

impl<'a> Patch<'a> {
    fn whole(header: &Header, frame: &'a Frame) -> Self {
        let (canvas, cell_rows) = (frame.canvas, header.cell_side / frame.canvas.scale);
        Self { canvas, area: Area::whole(canvas.grid()), cell_rows, cells: &frame.cells }
    }

    /// The part of `frame` that must be stored, given the frame before if there is one.
    pub(super) fn to_store(header: &Header, previous: Option<&Frame>, frame: &'a Frame) -> Self {
        match previous.filter(|_| !header.full_frames) {
            Some(previous) => Self::differing(header, frame, |y| previous.row(y)),
            None => Self::whole(header, frame),
        }
    }

    /// The smallest rectangle around every cell that is not index 0.
    pub(super) fn visible(header: &Header, frame: &'a Frame) -> Self {
        let blank = vec![0; frame.canvas.grid().columns];
        Self::differing(header, frame, |_| &blank)
    }

    fn differing<'b>(header: &Header, frame: &'a Frame, other: impl Fn(usize) -> &'b [u8]) -> Self {
        match Area::of_difference(frame.canvas.grid(), |y| frame.row(y), other) {
            Some(area) => Self { area, ..Self::whole(header, frame) },
            // Decoders mishandle an empty frame, so this one repeats the top left pixel.
            None => {
                let canvas = Canvas { width: 1, height: 1, scale: 1 };
                Self { canvas, area: Area::whole(canvas.grid()), cell_rows: 1, cells: &frame.cells }
            }
        }
    }

    /// The pixel columns that it covers.
    pub(super) fn across(&self) -> Range<usize> {
        self.canvas.across(self.area.columns.clone())
    }

    /// The pixel rows that it covers.
    pub(super) fn down(&self) -> Range<usize> {
        self.canvas.down(self.area.rows.clone())
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator {
        self.area.rows_of(self.cells, self.canvas.grid().columns)
    }

    /// The same rectangle's rows in another frame.
    pub(super) fn rows_of(&self, other: &'a Frame) -> impl Iterator<Item = &'a [u8]> {
        self.area.rows_of(&other.cells, self.canvas.grid().columns)
    }

    /// Whether it has flames of single pixels that resemble the row above more than the frame
    /// before, as tall ones do.
    pub(super) fn has_tall_flames(&self, header: &Header, previous: Option<&'a Frame>) -> bool {
        let Some(previous) = previous.filter(|_| header.cell_side == 1) else { return false };
        let (mut from_before, mut from_above) = (0, 0);
        let lower = self.rows().zip(self.rows_of(previous)).skip(1);
        for ((row, old), above) in lower.zip(self.rows()).step_by(SAMPLING) {
            from_before += differences(row, old);
            from_above += differences(row, above);
        }
        from_above < from_before
    }

    /// Replaces `out` with the patch's cells.
    pub(super) fn copy_to(&self, out: &mut Vec<u8>) {
        out.clear();
        self.rows().for_each(|row| out.extend_from_slice(row));
    }
}

/// How many cells of `a` differ from those of `b`.
pub(super) fn differences(a: &[u8], b: &[u8]) -> usize {
    // Summing in `u8` vectorises best.
    let count = |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(a, b)| u8::from(a != b)).sum::<u8>();
    a.chunks(224).zip(b.chunks(224)).map(count).map(usize::from).sum()
}

/// Guesses are made from one row in this many.
pub(super) const SAMPLING: usize = 5;
