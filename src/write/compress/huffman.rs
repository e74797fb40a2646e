//! Canonical Huffman codes, as deflate wants them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// One symbol's bits, reversed for writing lowest bit first.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub bits: u16,
    pub width: u8,
}

/// A complete code, of at most `max_width` bits, for the symbols that occur.
pub(super) fn codes<const N: usize>(counts: &[u32; N], max_width: u8) -> [Code; N] {
    let mut used: Vec<_> = (0..N).filter(|&symbol| counts[symbol] > 0).collect();
    // Some decoders refuse a code of one symbol.
    if let [only] = used[..] {
        used = vec![0, only.max(1)];
    }
    let mut weights: Vec<_> = used.iter().map(|&symbol| counts[symbol]).collect();
    let mut widths = depths(&weights);
    while widths.iter().any(|&width| width > max_width) {
        // Evening out the weights makes the tree shallower, at almost no cost in size.
        weights.iter_mut().for_each(|weight| *weight = *weight / 2 + 1);
        widths = depths(&weights);
    }

    let mut order: Vec<_> = widths.into_iter().zip(used).collect();
    order.sort_unstable();
    let mut codes = [Code::default(); N];
    // Counting in the top bits leaves each code aligned for reversal.
    let mut next = 0_u16;
    for (width, symbol) in order {
        codes[symbol] = Code { bits: next.reverse_bits(), width };
        next = next.wrapping_add(1 << (16 - width));
    }
    codes
}

/// The depth of each leaf in a Huffman tree.
fn depths(weights: &[u32]) -> Vec<u8> {
    let node = |weight: u64, index: usize| Reverse(weight << 16 | index as u64);
    let mut heap: BinaryHeap<_> =
        weights.iter().enumerate().map(|(n, &weight)| node(weight.into(), n)).collect();
    let mut parents = vec![0; 2 * weights.len() - 1];
    for parent in weights.len()..parents.len() {
        let mut weight = 0;
        for Reverse(child) in [heap.pop(), heap.pop()].into_iter().flatten() {
            parents[usize::from(child as u16)] = parent;
            weight += child >> 16;
        }
        heap.push(node(weight, parent));
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len() - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.truncate(weights.len());
    depths
}
