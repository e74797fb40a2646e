//! Lossless WebP (RFC 9649) of indexed pictures.
//!
//! Indices travel as green, under a colour table. Fire has few values in each row, so
//! each band of rows has codes of its own.

mod bands;
mod distance;
mod matching;
mod picture;
mod prefix;
mod prices;
mod steps;
mod table;

use self::bands::{Band, Counts};
use self::distance::LEFT;
pub(crate) use self::picture::Picture;
use self::steps::Steps;
pub(crate) use self::table::ColorTable;
use super::bits::Bits;
use super::entropy::find_runs;

const SIGNATURE: u64 = 0x2f;
const SIDE_BITS: u32 = 14;

/// The most pixels on a side.
pub(crate) const MAX_SIDE: u32 = 1 << SIDE_BITS;

/// Codes change between square blocks, whose side is 2 to one of these powers.
const LEAST_BLOCK_BITS: u32 = 2;
const MOST_BLOCK_BITS: u32 = 9;

/// With no more bands than this, a band's number fits in the green channel.
const MAX_BANDS: usize = 256;

/// Shorter runs cost more than their literals.
const SHORTEST_RUN: usize = 14;

/// What to look for, besides literals.
#[derive(Clone, Copy)]
pub(crate) enum Seek {
    /// Only long runs, which is many times quicker. No row of the picture may repeat.
    Runs,
    Matches,
}

/// One thread's buffers.
#[derive(Default)]
pub(crate) struct Vp8l {
    packed: Vec<u8>,
    steps: Steps,
}

impl Vp8l {
    /// The contents of a `VP8L` chunk.
    pub(crate) fn compress(&mut self, picture: Picture, table: &ColorTable, seek: Seek) -> Vec<u8> {
        let stored = table.pack(picture, &mut self.packed);
        let block_bits = block_bits(picture);
        self.steps.restart(stored.width << block_bits);
        match seek {
            Seek::Runs => parse_runs(stored.rows, &mut self.steps),
            Seek::Matches => matching::parse(stored, &mut self.steps),
        }
        let bands = bands::gather(self.steps.all(), stored.rows);

        let mut bits = Bits::default();
        bits.put(SIGNATURE, 8);
        bits.put(picture.width as u64 - 1, SIDE_BITS);
        bits.put(picture.height as u64 - 1, SIDE_BITS);
        // The alpha flag, and three bits for the version, which is 0.
        bits.put(table.has_alpha().into(), 4);
        let is_used = |index: usize| bands.iter().any(|band| band.counts.greens[index] > 0);
        let literals = table.write(&mut bits, is_used);
        // No more transforms, and no colour cache.
        bits.put(0, 2);
        bits.put((bands.len() > 1).into(), 1);
        if bands.len() > 1 {
            write_band_map(&mut bits, &bands, stored, block_bits);
        }
        bands::write(&mut bits, &bands, stored.rows, &literals);
        bits.into_bytes()
    }
}

/// The log of a block's side: a few rows of cells, within the format's limits.
fn block_bits(picture: Picture) -> u32 {
    let for_count = picture.height.div_ceil(MAX_BANDS).next_power_of_two().ilog2();
    (picture.cell_height.ilog2() + 2).max(for_count).clamp(LEAST_BLOCK_BITS, MOST_BLOCK_BITS)
}

/// Unscaled fire is noise, in which matching finds nothing but long runs.
fn parse_runs(pixels: &[u8], steps: &mut Steps) {
    let mut at = 0;
    for run in find_runs(pixels).into_iter().filter(|run| run.len() >= SHORTEST_RUN) {
        steps.literals(at..run.start);
        steps.copy(run.len(), LEFT);
        at = run.end;
    }
    steps.literals(at..pixels.len());
}

/// A small picture that gives each block the number of its band.
fn write_band_map(bits: &mut Bits, bands: &[Band], picture: Picture, block_bits: u32) {
    let [across, down] = [picture.width, picture.height].map(|side| side.div_ceil(1 << block_bits));
    let numbers: Vec<_> = (0..bands.len()).map(|number| number as u8).collect();
    let mut steps = Steps::default();
    steps.restart(across * down);
    for (number, band) in bands.iter().enumerate() {
        let end = bands.get(number + 1).map_or(down, Band::first_strip);
        steps.literals(number..number + 1);
        steps.copy((end - band.first_strip()) * across - 1, LEFT);
    }
    bits.put((block_bits - LEAST_BLOCK_BITS).into(), 3);
    // No colour cache.
    bits.put(0, 1);
    let whole = Band { steps: steps.all(), counts: Counts::of(steps.all(), &numbers) };
    bands::write(bits, &[whole], &numbers, &Vec::from_iter(0..bands.len()));
}
