//! From cells to a PNG's compressed image data.

use std::ops::Range;

use png::BitDepth;

use crate::compress::zlib::{Compressor, Joiner, Method, Position, Segment};
use crate::engine::base::{Area, Canvas};
use crate::formats::header::Header;

/// The most bytes in a row that counts as short.
const SHORT_ROW: usize = 200;

/// How the first row of pixels in each row of cells is stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filter {
    /// As it is.
    None = 0,
    /// As its difference from the row above.
    Up = 2,
}

/// One thread's compressor and buffers.
pub(crate) struct Scanlines {
    depth: BitDepth,
    cell_side: usize,
    is_transparent: bool,
    /// Whether frames hold more than cells: a figure or a photo, whose detail needs matching.
    is_drawn: bool,
    compressor: Compressor,
    row: Vec<u8>,
    above: Vec<u8>,
    filtered: Vec<u8>,
}

impl Scanlines {
    pub(crate) fn new(header: &Header) -> Self {
        let (row, above, filtered) = Default::default();
        Self {
            depth: bit_depth(header),
            cell_side: header.cell_side,
            is_transparent: header.is_transparent(),
            is_drawn: header.canvas.scale < header.cell_side,
            compressor: Compressor::default(),
            row,
            above,
            filtered,
        }
    }

    /// The filter for a picture that is not a delta.
    pub(crate) fn picture_filter(header: &Header) -> Filter {
        // Matching works better on unfiltered cells.
        if header.cell_side == 1 { Filter::Up } else { Filter::None }
    }

    /// A whole zlib stream of the cells in `area`.
    pub(crate) fn stream(
        &mut self,
        canvas: Canvas,
        area: &Area,
        cells: &[u8],
        filter: Filter,
    ) -> Vec<u8> {
        let width = canvas.across(area.columns.clone()).len();
        let draw = |y: usize, row: &mut Vec<u8>| {
            let columns = area.columns.len();
            canvas.widen(&cells[(y - area.rows.start) * columns..][..columns], width, row);
            canvas.down(y..y + 1).len()
        };
        let segment = self.segment(area.rows.clone(), draw, filter, Position::Last);
        Joiner::default().push(&segment)
    }

    /// Part of a stream, in which `draw` appends the pixels for each of these rows of
    /// cells, and says how many pixels tall it is.
    pub(crate) fn segment(
        &mut self,
        rows: Range<usize>,
        draw: impl Fn(usize, &mut Vec<u8>) -> usize,
        filter: Filter,
        position: Position,
    ) -> Segment {
        self.filtered.clear();
        for y in rows.clone() {
            self.row.clear();
            let height = draw(y, &mut self.row);
            pack(&mut self.row, self.depth);
            let may_repeat = y > rows.start && height < self.cell_side;
            if may_repeat && self.row == self.above {
                self.repeat_row();
            } else if y > rows.start && filter == Filter::Up {
                self.filtered.push(Filter::Up as u8);
                self.filtered.extend(
                    self.row.iter().zip(&self.above).map(|(byte, above)| byte.wrapping_sub(*above)),
                );
            } else {
                self.filtered.push(Filter::None as u8);
                self.filtered.extend_from_slice(&self.row);
            }
            for _ in 1..height {
                self.repeat_row();
            }
            std::mem::swap(&mut self.row, &mut self.above);
        }
        let method =
            self.method(self.filtered.len() / (self.above.len() + 1) / self.cell_side, filter);
        self.compressor.segment(&self.filtered, method, position)
    }

    /// Adds a copy of the last row. Short rows are repeated as they are, since one match covers
    /// several. A long row is cheaper with the Up filter, as a run of zeros.
    fn repeat_row(&mut self) {
        if self.row.len() <= SHORT_ROW {
            self.filtered.push(Filter::None as u8);
            self.filtered.extend_from_slice(&self.row);
        } else {
            self.filtered.push(Filter::Up as u8);
            self.filtered.resize(self.filtered.len() + self.row.len(), 0);
        }
    }

    /// The fastest method that compresses this many rows of cells well. The choices come from measurements.
    fn method(&self, rows: usize, filter: Filter) -> Method {
        let row_bytes = self.above.len();
        match (self.cell_side, filter) {
            // Differences look alike all the way up; plain colours change every few rows.
            (1, Filter::Up) => Method::Entropy { block: 1 << 16 },
            (1, Filter::None) => Method::Entropy {
                block: (100 * row_bytes.isqrt()).max(self.filtered.len() / 12).max(400),
            },
            // Tall flames have long matches, which are worth a longer search.
            (2, _) if rows > 200 => Method::Matches { level: 6 },
            (7.., _) if row_bytes > SHORT_ROW && !self.is_drawn => Method::Runs,
            (6, _) if row_bytes > 2 * SHORT_ROW && !self.is_transparent => Method::Runs,
            // With no deltas to be had, only a harder search keeps these small.
            _ if self.is_transparent && row_bytes <= SHORT_ROW => Method::Matches { level: 9 },
            (4.., _) if self.is_transparent => Method::Matches { level: 6 },
            _ => Method::Matches { level: 5 },
        }
    }
}

/// With few colours, several pixels share a byte, so a Huffman code can spend under a bit on each.
pub(super) fn bit_depth(header: &Header) -> BitDepth {
    match header.colors.len() + usize::from(header.unchanged_index().is_some()) {
        ..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    }
}

fn pack(row: &mut Vec<u8>, depth: BitDepth) {
    let mut width = depth as u8;
    while width < 8 {
        row.resize(row.len().next_multiple_of(2), 0);
        *row = row.as_chunks().0.iter().map(|[left, right]| left << width | right).collect();
        width *= 2;
    }
}
