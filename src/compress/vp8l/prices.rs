//! What each symbol is likely to cost, going by the last few rows.

use super::bands::{BIT, Counts, log2};
use super::steps::{DISTANCES, GREENS, LITERALS, token};
use crate::compress::huffman::Token;

/// The guess for any symbol, before there are rows to go by.
const AT_FIRST: u32 = 4 * BIT;

/// A symbol that has not occurred is priced as this fraction of one that did once.
const RARITY: u32 = 2;

pub(super) struct Prices {
    recent: Counts,
    greens: [u32; GREENS],
    distances: [u32; DISTANCES],
}

impl Prices {
    pub(super) const GUESSED: Self =
        Self { recent: Counts::NONE, greens: [AT_FIRST; _], distances: [AT_FIRST; _] };

    pub(super) fn learn(&mut self, counts: &Counts) {
        self.recent = self.recent.plus(counts);
        let renew = |prices: &mut [u32], counts: &mut [u32]| {
            let total = log2(RARITY * (counts.iter().sum::<u32>() + 1));
            for (price, count) in prices.iter_mut().zip(counts) {
                *price = total.saturating_sub(log2(RARITY * *count + 1)).max(BIT);
                // Older rows count for less.
                *count -= *count / 4;
            }
        };
        renew(&mut self.greens, &mut self.recent.greens);
        renew(&mut self.distances, &mut self.recent.distances);
    }

    #[inline]
    pub(super) fn literal(&self, pixel: u8) -> u32 {
        self.greens[usize::from(pixel)]
    }

    #[inline]
    pub(super) fn length(&self, pixels: usize) -> u32 {
        with_extra_bits(pixels as u32, &self.greens[LITERALS..])
    }

    #[inline]
    pub(super) fn distance(&self, code: u32) -> u32 {
        with_extra_bits(code, &self.distances)
    }
}

#[inline]
fn with_extra_bits(value: u32, symbols: &[u32]) -> u32 {
    let Token { symbol, extra_width, .. } = token(value);
    symbols[symbol] + extra_width * BIT
}
