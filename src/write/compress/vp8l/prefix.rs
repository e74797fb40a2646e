//! Making a prefix code, and describing it.

use crate::write::compress::bits::{BitSink, Bits};
use crate::write::compress::huffman::{self, Code};

/// Four codes this wide fit in one put.
pub(super) const MAX_WIDTH: u8 = 14;

/// The order in which a description lists the code for code widths.
const WIDTH_ORDER: [usize; 19] = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const FEWEST_LISTED: usize = 4;
const MAX_WIDTH_WIDTH: u8 = 7;

/// A symbol that repeats a width of 0, and the plain bits that it takes.
const FEW_ZEROS: (usize, u32) = (17, 3);
const MANY_ZEROS: (usize, u32) = (18, 7);
const MOST_ZEROS: usize = 138;

/// Describes a code for symbols that occur this often, and returns it.
pub(super) fn write<const N: usize>(bits: &mut Bits, counts: &[u32; N]) -> [Code; N] {
    let last = counts.iter().rposition(|&count| count > 0).unwrap_or(0);
    let mut others = (0..last).filter(|&symbol| counts[symbol] > 0);
    let mut codes = [Code::default(); N];
    match (others.next(), others.next(), u8::try_from(last)) {
        (None, _, Ok(only)) => write_simple(bits, only, None),
        // Decoders agree on which has which bit only if the lower comes first.
        (Some(first), None, Ok(second)) => {
            write_simple(bits, first as u8, Some(second));
            (codes[first], codes[last]) = (Code { bits: 0, width: 1 }, Code { bits: 1, width: 1 });
        }
        _ => {
            codes = huffman::codes(counts, MAX_WIDTH);
            write_widths(bits, &codes[..=last]);
        }
    }
    codes
}

/// A code of two symbols, or of one that then takes no bits.
pub(super) fn write_simple(bits: &mut Bits, first: u8, second: Option<u8>) {
    let is_wide = first > 1;
    let flags = 1 | u64::from(second.is_some()) << 1 | u64::from(is_wide) << 2;
    bits.put(flags | u64::from(first) << 3, if is_wide { 3 + 8 } else { 3 + 1 });
    if let Some(second) = second {
        bits.put(second.into(), 8);
    }
}

fn write_widths(bits: &mut Bits, codes: &[Code]) {
    let mut tokens = Vec::with_capacity(64);
    let stretches = codes.chunk_by(|a, b| a.width == 0 && b.width == 0);
    for alike in stretches.flat_map(|alike| alike.chunks(MOST_ZEROS)) {
        match alike.len() as u64 {
            zeros @ 11.. => tokens.push((MANY_ZEROS, zeros - 11)),
            zeros @ 3.. => tokens.push((FEW_ZEROS, zeros - 3)),
            _ => tokens.extend(alike.iter().map(|code| ((code.width.into(), 0), 0))),
        }
    }
    let mut counts = [0; WIDTH_ORDER.len()];
    tokens.iter().for_each(|&((symbol, _), _)| counts[symbol] += 1);
    let width_codes = huffman::codes(&counts, MAX_WIDTH_WIDTH);
    let widths = WIDTH_ORDER.map(|symbol| width_codes[symbol].width);
    let unlisted = widths.iter().rev().take_while(|&&width| width == 0).count();
    let listed = FEWEST_LISTED.max(widths.len() - unlisted);

    let mut sink = bits.sink(usize::from(MAX_WIDTH) * (tokens.len() + widths.len()));
    // The lowest bit says that the code is not simple.
    sink.put(((listed - FEWEST_LISTED) as u64) << 1, 1 + 4);
    widths[..listed].iter().for_each(|&width| sink.put(width.into(), 3));
    // Counting the tokens, from 2 and in pairs of bits, spares those for the last zeros.
    let count = tokens.len() as u64 - 2;
    let more_pairs = (count | 1).ilog2() / 2;
    sink.put(1 | u64::from(more_pairs) << 1, 1 + 3);
    sink.put(count, 2 + 2 * more_pairs);
    for ((symbol, extra_width), extra) in tokens {
        put(&mut sink, width_codes[symbol]);
        sink.put(extra, extra_width);
    }
}

#[inline(always)]
pub(super) fn put(sink: &mut BitSink, code: Code) {
    sink.put(code.bits.into(), code.width.into());
}
