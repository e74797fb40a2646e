//! Choosing, among the ways to store a patch, the one that LZW makes smallest.
//!
//! Trying them would cost a compression each, so they are judged by how often
//! one cell differs from the next. The thresholds gave the smallest files over
//! sizes, scales and palettes. None of them affects the pixels.

use crate::encode::Header;
use crate::encode::patch::{Patch, SAMPLING, differences};
use crate::frame::Frame;

pub(super) struct Plan {
    /// The index that stands for "as in the frame before", if the cells use it.
    pub unchanged: Option<u8>,
    pub code_limit: u16,
}

/// Fills `cells` with what to store.
pub(super) fn choose<'a>(
    patch: &Patch<'a>,
    previous: Option<&'a Frame>,
    header: &Header,
    cells: &mut Vec<u8>,
) -> Plan {
    let whole = sampled_edges(patch.rows());
    if let Some((previous, unchanged)) = previous.zip(header.unchanged_index()) {
        patch.copy_changes_to(previous, unchanged, cells);
        let holed = sampled_edges(cells.chunks(patch.area.columns.len()));
        // In fast, smooth flames, holes break more runs than they join. But the more
        // colours there are, the more it helps that all holes look alike.
        let tolerance = if unchanged > 12 { 110 } else { 100 };
        if 100 * holed <= tolerance * whole {
            if header.canvas.scale > 3 || holed > whole {
                bridge_holes(patch, cells);
            }
            fill_smooth_floor(patch, cells);
            return Plan { unchanged: Some(unchanged), code_limit: code_limit(holed, header) };
        }
    }
    patch.copy_to(cells);
    Plan { unchanged: None, code_limit: code_limit(whole, header) }
}

fn edges(row: &[u8]) -> usize {
    differences(row, &row[1..])
}

fn sampled_edges<'a>(rows: impl Iterator<Item = &'a [u8]>) -> usize {
    SAMPLING * rows.skip(SAMPLING / 2).step_by(SAMPLING).map(edges).sum::<usize>()
}

/// Gives a cell its colour back where that joins two runs of it.
fn bridge_holes(patch: &Patch, cells: &mut [u8]) {
    let mut holed = Vec::new();
    for (stored, row) in cells.chunks_mut(patch.area.columns.len()).zip(patch.rows()) {
        stored.clone_into(&mut holed);
        let neighbours = holed.iter().zip(holed.get(2..).unwrap_or_default());
        for ((stored, &own), (&left, &right)) in
            stored[1..].iter_mut().zip(&row[1..]).zip(neighbours)
        {
            *stored = if (left == own) & (right == own) { own } else { *stored };
        }
    }
}

/// The rows next to the fuel have so few colours that holes only add one.
fn fill_smooth_floor(patch: &Patch, cells: &mut [u8]) {
    let rows = cells.chunks_mut(patch.area.columns.len()).zip(patch.rows()).rev();
    for (stored, row) in rows.take_while(|(stored, row)| 11 * edges(row) < 10 * edges(stored)) {
        stored.copy_from_slice(row);
    }
}

/// Where colours change with the row, a dictionary goes stale after a share of the picture.
fn code_limit(edges: usize, header: &Header) -> u16 {
    let steadiness = if header.is_banded { 1 } else { 20 };
    match edges.saturating_mul(steadiness).saturating_mul(header.canvas.scale.pow(2)) {
        ..1_400 => 256,
        1_400..6_200 => 512,
        6_200..23_000 => 1024,
        23_000..70_000 => 2048,
        _ => 4096,
    }
}
