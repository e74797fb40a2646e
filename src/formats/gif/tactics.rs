//! Guesses at what makes LZW's output smallest. Their numbers gave the smallest files over many
//! sizes, scales and palettes. None affects the pixels.

use crate::engine::color::HEATS;
use crate::formats::header::Header;
use crate::formats::holes::{EVEN, edges};
use crate::formats::patch::SAMPLING;

/// The weight of an edge in a row that has holes. Among single pixels of many colours, it helps
/// that all holes look alike.
pub(super) fn hole_weight(header: &Header) -> usize {
    if header.cell_side == 1 && header.colors.len() > 12 { EVEN * 9 / 10 } else { EVEN }
}

/// How many codes the dictionary may hold before it is reset, for cells in rows of this length.
pub(super) fn code_limit(cells: &[u8], columns: usize, header: &Header) -> u16 {
    let sampled: usize = cells.chunks(columns).step_by(SAMPLING).map(edges).sum();
    // Where colours change from row to row, old entries stop being useful.
    let steadiness = match (header.is_banded, header.colors.len()) {
        (true, ..=HEATS) => 1,
        (true, _) => 2,
        (false, _) => 20,
    };
    match sampled.saturating_mul(SAMPLING * header.canvas.scale * header.cell_side * steadiness) {
        ..1_400 => 256,
        1_400..6_200 => 512,
        6_200..23_000 => 1024,
        23_000..70_000 => 2048,
        _ => 4096,
    }
}
