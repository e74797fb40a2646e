//! GIF's LZW, with a choice of when to clear the dictionary, which no library offers.
//!
//! Each symbol costs a table lookup that depends on the last one, so a single
//! stream leaves the processor waiting. This coder advances several streams in
//! lock step, with no branch on whether a lookup hits.

use std::array;
use std::hint::select_unpredictable;

use super::bits::Bits;

/// How many streams advance together.
pub(super) const LANES: usize = 4;

/// Symbols are below this.
const SYMBOLS: usize = 64;

const MAX_CODES: usize = 4096;

/// The slots of one symbol. The odd size spreads symbols over the cache's sets.
const STRIDE: usize = MAX_CODES + 160;

const LANE_SLOTS: usize = SYMBOLS * STRIDE;

/// Any `u8` and `u16` index the tables in bounds, so the hot loop needs no checks.
/// The excess is never touched, and so takes no memory.
const TABLE_SLOTS: usize = (LANES - 1) * LANE_SLOTS + 256 * STRIDE + (1 << 16);
const LOG_SLOTS: usize = LANES * STRIDE + (1 << 16);

/// Symbols to compress.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a> {
    pub symbols: &'a [u8],
    /// Clear when the dictionary has this many codes: a power of two up to 4096.
    pub code_limit: u16,
}

/// The code-size byte and the codes of one image, as `gif` takes them.
pub(super) struct Compressed(pub Vec<u8>);

pub(super) struct Lzw {
    root_bits: u32,
    /// For each lane, symbol and code: the code of that string plus that symbol, or 0.
    children: Box<[u16; TABLE_SLOTS]>,
    /// For each lane and new code: its slot, which also tells the code that was emitted.
    slots: Box<[u32; LOG_SLOTS]>,
}

/// One stream in progress.
struct Lane<'a> {
    /// Where its bits go. An idle lane repeats another's work and throws it away.
    piece: Option<usize>,
    rest: Stream<'a>,
    string: u16,
    next_code: u16,
}

impl Lzw {
    pub(super) fn new(palette_size: usize) -> Self {
        assert!(palette_size <= SYMBOLS);
        Self {
            root_bits: palette_size.next_power_of_two().ilog2().max(2),
            children: vec![0; TABLE_SLOTS].try_into().expect("the sizes match"),
            slots: vec![0; LOG_SLOTS].try_into().expect("the sizes match"),
        }
    }

    /// Compresses non-empty images. If they are too few to fill the lanes, each is
    /// cut into pieces, at the price of a clear between them.
    pub(super) fn compress(&mut self, images: &[Stream], cuts: usize) -> Vec<Compressed> {
        let mut pieces = Vec::new();
        let mut bits = Vec::new();
        let mut counts = Vec::new();
        for image in images {
            let chunks = image.symbols.chunks(image.symbols.len().div_ceil(cuts));
            counts.push(chunks.len());
            pieces.extend(chunks.map(|symbols| Stream { symbols, ..*image }));
            let mut opening = Bits::default();
            opening.put(self.root_bits.into(), 8);
            opening.put(self.clear_code().into(), self.root_bits + 1);
            bits.push(opening);
            bits.resize_with(pieces.len(), Bits::default);
        }
        let end = self.clear_code() + 1;
        let endings =
            counts.iter().flat_map(|&count| (1..=count).map(move |n| end - u16::from(n < count)));
        self.compress_pieces(&pieces, &endings.collect::<Vec<_>>(), &mut bits);

        let mut bits = bits.into_iter();
        let join = |count: usize| {
            let mut image = bits.next().expect("each image has a piece");
            bits.by_ref().take(count - 1).for_each(|piece| image.append(&piece));
            Compressed(image.into_bytes())
        };
        counts.into_iter().map(join).collect()
    }

    fn clear_code(&self) -> u16 {
        1 << self.root_bits
    }

    fn first_code(&self) -> u16 {
        self.clear_code() + 2
    }

    fn compress_pieces(&mut self, pieces: &[Stream], endings: &[u16], bits: &mut [Bits]) {
        let first_code = self.first_code();
        let mut waiting = 0..pieces.len();
        let mut next_lane = || {
            let piece = waiting.next();
            let Stream { symbols, code_limit } = pieces[piece.unwrap_or(0)];
            let rest =
                Stream { symbols: &symbols[1..], code_limit: code_limit.max(2 * (first_code - 2)) };
            Lane { piece, rest, string: symbols[0].into(), next_code: first_code }
        };
        let mut lanes: [Lane; LANES] = array::from_fn(|_| next_lane());
        let mut discarded = Bits::default();
        while let Some(busy) = lanes.iter().find(|lane| lane.piece.is_some()) {
            let borrowed = busy.rest.symbols;
            lanes
                .iter_mut()
                .filter(|lane| lane.piece.is_none())
                .for_each(|lane| lane.rest.symbols = borrowed);
            self.advance(&mut lanes);
            for (index, lane) in lanes.iter_mut().enumerate() {
                if lane.next_code == lane.rest.code_limit {
                    self.flush(
                        index,
                        lane,
                        self.clear_code(),
                        lane.piece.map_or(&mut discarded, |piece| &mut bits[piece]),
                    );
                }
                if let Some(piece) = lane.piece.filter(|_| lane.rest.symbols.is_empty()) {
                    // The unfinished string goes out as if symbol 0 had missed.
                    self.slots[index * STRIDE + usize::from(lane.next_code)] = lane.string.into();
                    lane.next_code += 1;
                    self.flush(index, lane, endings[piece], &mut bits[piece]);
                    *lane = next_lane();
                }
            }
            discarded = Bits::default();
        }
        for (index, lane) in lanes.iter_mut().enumerate() {
            self.flush(index, lane, 0, &mut discarded);
        }
    }

    /// Consumes symbols until some lane runs out of them, or of codes.
    fn advance(&mut self, lanes: &mut [Lane; LANES]) {
        let steps = lanes.iter().map(|lane| lane.rest.symbols.len()).min().unwrap_or(0);
        let symbols = lanes.each_ref().map(|lane| &lane.rest.symbols[..steps]);
        let limits = lanes.each_ref().map(|lane| lane.rest.code_limit);
        let mut strings = lanes.each_ref().map(|lane| lane.string);
        let mut next_codes = lanes.each_ref().map(|lane| lane.next_code);
        let (children, slots) = (&mut *self.children, &mut *self.slots);
        let mut step = 0;
        while step < steps && (0..LANES).all(|lane| next_codes[lane] != limits[lane]) {
            for lane in 0..LANES {
                let (symbol, next_code) = (symbols[lane][step], next_codes[lane]);
                let slot = usize::from(symbol) * STRIDE + usize::from(strings[lane]);
                let child = &mut children[lane * LANE_SLOTS + slot];
                let missed = *child == 0;
                // Written on a hit too, where the next step overwrites it.
                slots[lane * STRIDE + usize::from(next_code)] = slot as u32;
                strings[lane] = select_unpredictable(missed, symbol.into(), *child);
                *child = select_unpredictable(missed, next_code, *child);
                next_codes[lane] += u16::from(missed);
            }
            step += 1;
        }
        for (index, lane) in lanes.iter_mut().enumerate() {
            lane.rest.symbols = &lane.rest.symbols[step..];
            (lane.string, lane.next_code) = (strings[index], next_codes[index]);
        }
    }

    /// Writes out a lane's codes and then `ending`, and empties its dictionary.
    fn flush(&mut self, index: usize, lane: &mut Lane, ending: u16, bits: &mut Bits) {
        let (mut code, end) = (usize::from(self.first_code()), usize::from(lane.next_code));
        lane.next_code = self.first_code();
        let children = &mut self.children[index * LANE_SLOTS..][..LANE_SLOTS];
        let mut emitted = |slot: u32| {
            children[slot as usize] = 0;
            u64::from(slot % STRIDE as u32)
        };
        let mut sink = bits.sink(12 * (end + 1));
        // A decoder widens its codes once it has defined code 2^width - 1, one step behind us.
        let width_at = |code: usize| code.next_power_of_two().ilog2();
        while code < end {
            let width = width_at(code);
            let wider_from = end.min((1 << width) + 1);
            let (fours, rest) = self.slots[index * STRIDE..][code..wider_from].as_chunks::<4>();
            for four in fours {
                let [a, b, c, d] = four.map(&mut emitted);
                sink.put(a | (b | (c | d << width) << width) << width, 4 * width);
            }
            rest.iter().for_each(|&slot| sink.put(emitted(slot), width));
            code = wider_from;
        }
        sink.put(ending.into(), width_at(end));
    }
}
