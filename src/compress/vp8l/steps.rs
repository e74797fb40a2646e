//! A picture as literals and copies.

use std::ops::Range;

use crate::compress::huffman::Token;

/// Green's alphabet has the literals, and then the lengths of copies.
pub(super) const LITERALS: usize = 256;
pub(super) const GREENS: usize = LITERALS + 24;
pub(super) const DISTANCES: usize = 40;

pub(super) const LONGEST_COPY: usize = 4096;

/// A length or a distance code, as a symbol and the extra bits that follow it.
#[inline]
pub(super) fn token(value: u32) -> Token {
    let over = value - 1;
    let extra_width = (over | 2).ilog2() - 1;
    let symbol = (2 * extra_width + (over >> extra_width)) as usize;
    Token { symbol, extra: (over & ((1 << extra_width) - 1)).into(), extra_width }
}

/// Some literals and then a copy, all of which start in one strip: a row of blocks.
pub(super) struct Step {
    pub strip: usize,
    /// Where the literals lie among the picture's pixels.
    pub literals: Range<usize>,
    /// The copy's length, or 0 if there is no copy.
    pub length: u32,
    pub distance_code: u32,
}

#[derive(Default)]
pub(super) struct Steps {
    steps: Vec<Step>,
    strip_pixels: usize,
    /// The strip that the next pixel is in, and how far into it.
    strip: usize,
    offset: usize,
}

impl Steps {
    pub(super) fn restart(&mut self, strip_pixels: usize) {
        self.steps.clear();
        (self.strip_pixels, self.strip, self.offset) = (strip_pixels, 0, 0);
    }

    pub(super) fn all(&self) -> &[Step] {
        &self.steps
    }

    /// Adds these of the picture's pixels as they are.
    pub(super) fn literals(&mut self, mut literals: Range<usize>) {
        while !literals.is_empty() {
            let count = literals.len().min(self.strip_pixels - self.offset);
            let (strip, part) = (self.strip, literals.start..literals.start + count);
            self.steps.push(Step { strip, literals: part, length: 0, distance_code: 0 });
            self.advance(count);
            literals.start += count;
        }
    }

    /// Adds a copy of any length, joined to the one before if they have one distance.
    pub(super) fn copy(&mut self, mut length: usize, distance_code: u32) {
        let strip = self.strip;
        let can_grow = |last: &&mut Step| match last.length {
            0 => last.strip == strip,
            _ => last.distance_code == distance_code,
        };
        if let Some(last) = self.steps.last_mut().filter(can_grow) {
            let more = length.min(LONGEST_COPY - last.length as usize);
            (last.length, last.distance_code) = (last.length + more as u32, distance_code);
            self.advance(more);
            length -= more;
        }
        while length > 0 {
            let (strip, part) = (self.strip, length.min(LONGEST_COPY));
            self.steps.push(Step { strip, literals: 0..0, length: part as u32, distance_code });
            self.advance(part);
            length -= part;
        }
    }

    fn advance(&mut self, pixels: usize) {
        self.offset += pixels;
        while self.offset >= self.strip_pixels {
            (self.strip, self.offset) = (self.strip + 1, self.offset - self.strip_pixels);
        }
    }
}
