//! Choosing what to store of each frame.

use std::ops::Range;

use crate::compress::vp8l::{ColorTable, Picture, Seek, Vp8l};
use crate::engine::paint::Frame;
use crate::formats::header::Header;
use crate::formats::holes::EVEN;
use crate::formats::patch::Patch;

pub(super) struct Tables {
    plain: ColorTable,
    /// The transparent index that means "as in the frame before", and the table that has it.
    delta: Option<(u8, ColorTable)>,
    is_opaque: bool,
}

impl Tables {
    pub(super) fn new(header: &Header) -> Self {
        let Header { colors, cell_side, .. } = *header;
        // Decoders blend alike only where a pixel is fully transparent or fully opaque.
        let is_opaque = colors.iter().all(|color| color[3] == u8::MAX);
        let delta = header.unchanged_index().filter(|_| is_opaque).map(|unchanged| {
            let [red, green, blue, _] = colors[colors.len() - 1];
            (unchanged, ColorTable::new([colors, &[[red, green, blue, 0]]].concat(), cell_side))
        });
        Self { plain: ColorTable::new(colors.into(), cell_side), delta, is_opaque }
    }

    pub(super) fn have_alpha(&self) -> bool {
        !self.is_opaque || self.delta.is_some()
    }
}

/// A compressed rectangle of pixels.
pub(super) struct Coded {
    pub across: Range<usize>,
    pub down: Range<usize>,
    /// Whether the frame before shows through its transparent pixels.
    pub blends: bool,
    pub data: Vec<u8>,
}

/// One thread's coder and buffers.
pub(super) struct FrameEncoder<'a> {
    header: &'a Header<'a>,
    tables: &'a Tables,
    coder: Vp8l,
    cells: Vec<u8>,
    rows: Vec<u8>,
}

impl<'a> FrameEncoder<'a> {
    pub(super) fn new(header: &'a Header, tables: &'a Tables) -> Self {
        Self { header, tables, coder: Vp8l::default(), cells: Vec::new(), rows: Vec::new() }
    }

    pub(super) fn encode(&mut self, previous: Option<&Frame>, frame: &Frame) -> Coded {
        let Header { cell_side, is_banded, .. } = *self.header;
        let mut patch = Patch::to_store(self.header, previous, frame);
        let down = align(&mut patch, cell_side);
        let delta = previous.zip(self.tables.delta.as_ref());
        match delta {
            Some((previous, (hole, _))) => {
                patch.copy_with_holes(previous, *hole, EVEN, &mut self.cells)
            }
            None => patch.copy_to(&mut self.cells),
        }
        let table = delta.map_or(&self.tables.plain, |(_, (_, table))| table);
        let across = patch.across();
        self.rows.clear();
        for row in self.cells.chunks(patch.area.columns.len()) {
            patch.canvas.widen(row, across.len(), &mut self.rows);
        }
        let picture = Picture {
            rows: &self.rows,
            repeats: patch.canvas.scale,
            width: across.len(),
            height: down.len(),
            cell_width: cell_side,
            cell_height: cell_side,
        };
        // Flames of single pixels are noise, but tall ones, letters and logos may repeat themselves.
        let may_repeat =
            patch.has_tall_flames(self.header, previous) || (delta.is_none() && !is_banded);
        let ways: &[_] = match (cell_side, may_repeat) {
            (1, false) => &[Seek::Runs],
            (1, true) => &[Seek::Runs, Seek::Matches],
            _ => &[Seek::Matches],
        };
        let files = ways.iter().map(|&seek| self.coder.compress(picture, table, seek));
        let data = files.min_by_key(Vec::len).expect("there is a way");
        Coded { across, down, blends: delta.is_some(), data }
    }
}

/// Grows a patch to even offsets, which WebP needs, and to the corner of a cell at its bottom left,
/// which the coder expects. Returns its rows of pixels, which may start inside a cell.
fn align(patch: &mut Patch, cell_side: usize) -> Range<usize> {
    let (top, cell) = (patch.down().start, patch.cell_rows);
    let rows_below = patch.canvas.grid().rows - patch.area.rows.end;
    patch.area.rows.start -= top % 2;
    patch.area.rows.end += rows_below % cell;
    patch.area.columns.start -= patch.area.columns.start % (cell << (cell_side % 2));
    top - top % 2..patch.down().end
}
