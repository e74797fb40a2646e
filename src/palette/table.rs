//! The colour table of an output file, and each heat's index in it.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, i8x32, prelude::*, u8x16, u8x32};

use super::{Background, HEATS, Palette, Rgba, merge};

const BLOCK: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColorTable {
    /// If any is clear, it is the first.
    pub colors: Arc<[Rgba]>,
    index_of_heat: [u8; HEATS.next_multiple_of(BLOCK)],
}

impl ColorTable {
    /// A table of all 36 colours or, with a `count` below that, of that many.
    pub(crate) fn new(palette: &Palette, background: Background, count: usize) -> Self {
        let ramp = background.apply(palette);
        let runs = match count {
            HEATS.. => (0..HEATS).map(|heat| heat..heat + 1).collect(),
            _ => merge::runs(&ramp, count),
        };
        let colors: Arc<[Rgba]> = runs.iter().map(|run| merge::mean(&ramp[run.clone()])).collect();
        let mut index_of_heat = [0; _];
        for (index, run) in runs.into_iter().enumerate() {
            // Heats that look the same share an index, which compresses better.
            let first_alike = colors.iter().position(|&color| color == colors[index]);
            index_of_heat[run].fill(first_alike.unwrap_or(index) as u8);
        }
        Self { colors, index_of_heat }
    }

    /// The fewest colours into which the heats merge without loss.
    pub(crate) fn distinct(&self) -> usize {
        self.colors.chunk_by(|a, b| a == b).count()
    }

    /// Replaces `indices` with those of the `heats`.
    pub(crate) fn write_indices(&self, heats: &[i8], indices: &mut Vec<u8>, simd: Level) {
        indices.clear();
        indices.reserve(heats.len());
        let (vectors, rest) = heats.as_chunks();
        dispatch!(simd, simd => self.look_up(simd, vectors, indices));
        indices.extend(rest.iter().map(|&heat| self.index_of_heat[heat as usize]));
    }

    /// A byte shuffle looks up 16 entries, so three of them cover the table.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, vectors: &[[i8; 32]], indices: &mut Vec<u8>) {
        let table = &self.index_of_heat;
        let cool = u8x32::block_splat(u8x16::from_slice(simd, &table[..BLOCK]));
        let warm = u8x32::block_splat(u8x16::from_slice(simd, &table[BLOCK..2 * BLOCK]));
        let hot = u8x32::block_splat(u8x16::from_slice(simd, &table[2 * BLOCK..]));
        for &heats in vectors {
            let heats = i8x32::load_array(simd, heats);
            let entry = (heats & 15).to_bytes();
            let warm_or_hot = (heats.simd_gt(31)).select(
                hot.swizzle_dyn_within_blocks(entry),
                warm.swizzle_dyn_within_blocks(entry),
            );
            let found =
                heats.simd_gt(15).select(warm_or_hot, cool.swizzle_dyn_within_blocks(entry));
            indices.extend_from_slice(found.as_slice());
        }
    }
}
