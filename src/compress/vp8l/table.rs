//! The colour table, and the packing of indices that a short one brings.

use std::{array, iter};

use super::picture::Picture;
use super::prefix;
use super::steps::{DISTANCES, GREENS, LITERALS};
use crate::compress::bits::Bits;
use crate::compress::huffman::MAX_WIDTH;

const COLOR_INDEXING: u64 = 3;

/// How many indices share a pixel, and the shortest and longest table for which they do.
const PACKINGS: [(usize, usize, usize); 4] = [(8, 1, 2), (4, 3, 4), (2, 5, 16), (1, 17, 256)];

/// Where green, red, blue and alpha, in the order that they are stored, lie in a colour.
const CHANNELS: [usize; 4] = [1, 0, 2, 3];

pub(crate) struct ColorTable {
    colors: Vec<[u8; 4]>,
    per_pixel: usize,
    shortest: usize,
}

impl ColorTable {
    /// A table of up to 256 RGBA colours, for pictures whose cells are this wide.
    pub(crate) fn new(colors: Vec<[u8; 4]>, cell_width: usize) -> Self {
        // A longer table packs less, which keeps large cells from sharing a pixel.
        let suits = |&(per_pixel, _, longest): &(usize, usize, usize)| {
            colors.len() <= longest && (cell_width == 1 || cell_width.is_multiple_of(per_pixel))
        };
        let (per_pixel, shortest, _) = PACKINGS.into_iter().find(suits).expect("the last suits");
        Self { colors, per_pixel, shortest }
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.colors.iter().any(|color| color[3] < u8::MAX)
    }

    /// The picture as it is stored, where a pixel may hold several indices.
    pub(super) fn pack<'a>(&self, picture: Picture<'a>, packed: &'a mut Vec<u8>) -> Picture<'a> {
        if self.per_pixel == 1 {
            return picture;
        }
        let index_bits = u8::BITS / self.per_pixel as u32;
        let join = |pixel: u8, &index: &u8| pixel << index_bits | index;
        packed.clear();
        for row in picture.rows.chunks(picture.width) {
            packed.extend(row.chunks(self.per_pixel).map(|indices| indices.iter().rfold(0, join)));
        }
        let [width, cell_width] =
            [picture.width, picture.cell_width].map(|pixels| pixels.div_ceil(self.per_pixel));
        Picture { rows: packed, width, cell_width, ..picture }
    }

    /// Writes the table, and returns the pixel that each of the file's literals stands for.
    ///
    /// Every frame has its own table, so colours that it does not use are left out.
    pub(super) fn write(&self, bits: &mut Bits, is_used: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_packed = self.per_pixel > 1;
        let mut kept: Vec<_> =
            (0..self.colors.len()).filter(|&at| is_packed || is_used(at)).collect();
        if !is_packed {
            self.put_alike_together(&mut kept);
        }
        let colors = kept.iter().map(|&index| self.colors[index]);
        let mut changes: Vec<[u8; 4]> = iter::zip(iter::once([0; 4]).chain(colors.clone()), colors)
            .map(|(before, color)| CHANNELS.map(|at| color[at].wrapping_sub(before[at])))
            .collect();
        changes.resize(self.shortest.max(kept.len()), [0; 4]);

        bits.put(1 | COLOR_INDEXING << 1, 1 + 2);
        bits.put(changes.len() as u64 - 1, 8);
        // No colour cache.
        bits.put(0, 1);
        let codes: [_; 4] = array::from_fn(|channel| {
            let mut counts = [0; GREENS];
            changes.iter().for_each(|change| counts[usize::from(change[channel])] += 1);
            prefix::write(bits, &counts)
        });
        prefix::write(bits, &[0; DISTANCES]);
        let mut sink = bits.sink(usize::from(MAX_WIDTH) * CHANNELS.len() * changes.len());
        for (&change, codes) in changes.as_flattened().iter().zip(codes.iter().cycle()) {
            codes[usize::from(change)].put(&mut sink);
        }
        if is_packed { (0..LITERALS).collect() } else { kept }
    }

    /// Each colour is stored as its change from the one before, so the nearest is taken next.
    fn put_alike_together(&self, indices: &mut [usize]) {
        let mut last = [0; 4];
        for at in 0..indices.len() {
            let distance = |&other: &usize| -> u32 {
                let channels = iter::zip(self.colors[indices[other]], last).take(3);
                channels.map(|(own, last)| u32::from(own.abs_diff(last))).sum()
            };
            let nearest = (at..indices.len()).min_by_key(distance).unwrap_or(at);
            indices.swap(at, nearest);
            last = self.colors[indices[at]];
        }
    }
}
