//! Joining strips into bands that share their codes, and writing those.

use std::iter;

use super::prefix;
use super::steps::{DISTANCES, GREENS, LITERALS, Step, token};
use crate::compress::bits::Bits;
use crate::compress::huffman::{MAX_WIDTH, Tallies, put_literals};

/// Costs are whole numbers, so that every machine makes the same choices. This is one bit.
pub(super) const BIT: u32 = 1 << 10;

/// About how many bits it takes to describe a band, and each symbol in its codes.
const BITS_PER_BAND: u64 = 60;
const BITS_PER_SYMBOL: u64 = 3;

/// The most bits in a copy: two symbols and their extra bits.
const MOST_BITS_PER_COPY: usize = 2 * MAX_WIDTH as usize + 10 + 18;

/// How often each symbol occurs.
pub(super) struct Counts {
    pub greens: [u32; GREENS],
    pub distances: [u32; DISTANCES],
}

impl Counts {
    pub(super) const NONE: Self = Self { greens: [0; GREENS], distances: [0; DISTANCES] };

    pub(super) fn of(steps: &[Step], pixels: &[u8]) -> Self {
        let (mut counts, mut tallies) = (Self::NONE, Tallies::NONE);
        for step in steps {
            tallies.count(&pixels[step.literals.clone()]);
            if step.length > 0 {
                counts.greens[LITERALS + token(step.length).symbol] += 1;
                counts.distances[token(step.distance_code).symbol] += 1;
            }
        }
        tallies.add_to(&mut counts.greens);
        counts
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        let mut sum = Self { ..*self };
        add(&mut sum.greens, &other.greens);
        add(&mut sum.distances, &other.distances);
        sum
    }

    /// About the size of a band with these counts, leaving out the extra bits.
    fn cost(&self) -> u64 {
        BITS_PER_BAND * u64::from(BIT) + cost(&self.greens) + cost(&self.distances)
    }
}

fn add(sums: &mut [u32], counts: &[u32]) {
    sums.iter_mut().zip(counts).for_each(|(sum, &count)| *sum = sum.wrapping_add(count));
}

fn cost(counts: &[u32]) -> u64 {
    let total = log2(counts.iter().fold(0_u32, |sum, &count| sum.wrapping_add(count)).max(1));
    // No code is shorter than a bit.
    let of_symbol = |&count: &u32| {
        u64::from(count) * u64::from(total.saturating_sub(log2(count)).max(BIT))
            + BITS_PER_SYMBOL * u64::from(BIT)
    };
    let used = counts.as_chunks::<8>().0.iter().filter(|&&eight| eight != [0; 8]).flatten();
    used.filter(|&&count| count > 0).map(of_symbol).sum()
}

/// The logarithm in units of [`BIT`], to within a hundredth: a parabola between powers of two.
pub(super) fn log2(value: u32) -> u32 {
    const BULGE: u32 = 355;
    let whole = value.ilog2();
    let part = ((u64::from(value) * u64::from(BIT)) >> whole) as u32 - BIT;
    whole * BIT + part + part * (BIT - part) * BULGE / (BIT * BIT)
}

pub(super) struct Band<'a> {
    pub steps: &'a [Step],
    pub counts: Counts,
}

impl Band<'_> {
    pub(super) fn first_strip(&self) -> usize {
        self.steps[0].strip
    }
}

/// Each strip joins the band above, unless codes of its own would pay for themselves.
pub(super) fn gather<'a>(steps: &'a [Step], pixels: &[u8]) -> Vec<Band<'a>> {
    let mut bands = Vec::<Band>::new();
    let (mut end, mut last_cost) = (0, 0);
    for strip in steps.chunk_by(|a, b| a.strip == b.strip) {
        let counts = Counts::of(strip, pixels);
        let own_cost = counts.cost();
        if let Some(last) = bands.last_mut() {
            let joined = last.counts.plus(&counts);
            let joined_cost = joined.cost();
            if joined_cost <= last_cost + own_cost {
                let steps = &steps[end - last.steps.len()..end + strip.len()];
                *last = Band { steps, counts: joined };
                (end, last_cost) = (end + strip.len(), joined_cost);
                continue;
            }
        }
        bands.push(Band { steps: strip, counts });
        (end, last_cost) = (end + strip.len(), own_cost);
    }
    bands
}

/// Writes every band's codes, and then every band's pixels. The file numbers each pixel by its
/// place among the `literals`.
pub(super) fn write(bits: &mut Bits, bands: &[Band], pixels: &[u8], literals: &[usize]) {
    let describe = |band: &Band| {
        let mut counts = band.counts.greens;
        counts[..LITERALS].fill(0);
        iter::zip(&mut counts, literals)
            .for_each(|(count, &pixel)| *count = band.counts.greens[pixel]);
        let in_file = prefix::write(bits, &counts);
        let mut greens = in_file;
        iter::zip(in_file, literals).for_each(|(code, &pixel)| greens[pixel] = code);
        // Red, blue and alpha are unused.
        (0..3).for_each(|_| prefix::write_simple(bits, 0, None));
        (greens, prefix::write(bits, &band.counts.distances))
    };
    let codes: Vec<_> = bands.iter().map(describe).collect();
    for (band, (greens, distances)) in bands.iter().zip(&codes) {
        let most = |step: &Step| step.literals.len() * usize::from(MAX_WIDTH) + MOST_BITS_PER_COPY;
        let mut sink = bits.sink(band.steps.iter().map(most).sum());
        for step in band.steps {
            put_literals(&mut sink, &pixels[step.literals.clone()], greens);
            if step.length > 0 {
                token(step.length).put(&mut sink, &greens[LITERALS..]);
                token(step.distance_code).put(&mut sink, distances);
            }
        }
    }
}
