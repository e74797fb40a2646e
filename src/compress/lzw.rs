//! GIF's LZW, with a choice of when to clear the dictionary, which no library offers.
//!
//! Each symbol costs a table lookup that depends on the last one, so a single
//! stream leaves the processor waiting. This coder advances several streams in
//! lock step, with no branch on whether a lookup hits.

use std::array;
use std::hint::select_unpredictable;
use std::io::Read;

use bytemuck::Zeroable;

use super::bits::Bits;

/// How many streams advance together.
pub(crate) const LANES: usize = 4;

const MAX_CODES: usize = 4096;

/// Marks a string that is not in the dictionary. It lies above every code, so one comparison
/// both finds a miss and counts it.
const NO_CODE: u16 = u16::MAX;

/// The table slots for each symbol. The odd size spreads symbols over the cache's sets.
const STRIDE: usize = MAX_CODES + 40;

/// No string has this slot, so a lookup that hits can write there and avoid a branch.
const SPARE_SLOT: usize = MAX_CODES;

/// Any `u8` and `u16` index the tables in bounds, so the hot loop needs no checks.
/// The excess is never touched, and so takes no memory.
const TABLE_SLOTS: usize = 256 * STRIDE + (1 << 16);
const LOG_SLOTS: usize = LANES * STRIDE + (1 << 16);

/// How many symbols of each stream are read at a time.
const WINDOW: usize = 2048;

/// An image to compress.
pub(crate) struct Image<R> {
    /// Its symbols, in one or more non-empty pieces. With few images, more pieces keep every
    /// lane busy, but each costs a dictionary reset.
    pub pieces: Vec<R>,
    /// The greatest of its symbols, which sets the width of its first codes.
    pub last_symbol: u8,
    /// Clear when the dictionary has this many codes: a power of two up to 4096.
    pub code_limit: u16,
}

/// The code-size byte and the codes of one image, as `gif` takes them.
pub(crate) struct Compressed(pub Vec<u8>);

pub(crate) struct Lzw {
    tables: Box<Tables>,
    /// For each symbol, how many codes' part of the tables has been made ready.
    ready_codes: [usize; 256],
}

/// The dictionaries, in one block so that the hot loop reaches them all from one register.
#[derive(Zeroable)]
struct Tables {
    /// For each symbol, code and lane: the code of that string plus that symbol, or [`NO_CODE`].
    children: [[u16; LANES]; TABLE_SLOTS],
    /// For each lane and new code: its slot, which also tells the code that was emitted.
    slots: [u32; LOG_SLOTS],
    windows: [[u8; WINDOW]; LANES],
}

/// A run of symbols that one lane compresses.
struct Piece<R> {
    symbols: R,
    codes: Codes,
    /// The code that follows the last symbol.
    ending: u16,
    bits: Bits,
}

struct Lane<'a, R> {
    /// An idle lane goes over stale symbols, and its codes are thrown away.
    piece: Option<&'a mut Piece<R>>,
    /// Where its symbols end in its window.
    filled: usize,
    string: u16,
    next_code: u16,
    codes: Codes,
}

/// The codes of one image. Those of symbols come before `clear`, and those of strings after `end`.
#[derive(Clone, Copy)]
struct Codes {
    clear: u16,
    limit: u16,
}

impl Codes {
    fn new(last_symbol: u8, limit: u16) -> Self {
        let clear = (u16::from(last_symbol) + 1).next_power_of_two().max(4);
        // The symbols themselves take up codes, and must leave room for strings.
        Self { clear, limit: limit.max(4 * clear) }
    }

    fn end(self) -> u16 {
        self.clear + 1
    }

    fn first_string(self) -> u16 {
        self.clear + 2
    }
}

impl Lzw {
    pub(crate) fn new() -> Self {
        Self { tables: bytemuck::zeroed_box(), ready_codes: [0; _] }
    }

    pub(crate) fn compress(&mut self, images: Vec<Image<impl Read>>) -> Vec<Compressed> {
        let counts: Vec<_> = images.iter().map(|image| image.pieces.len()).collect();
        let mut pieces = Vec::new();
        for Image { pieces: parts, last_symbol, code_limit } in images {
            let codes @ Codes { clear, .. } = Codes::new(last_symbol, code_limit);
            self.make_ready(last_symbol, codes.limit.into());
            let last = parts.len() - 1;
            for (n, symbols) in parts.into_iter().enumerate() {
                let mut bits = Bits::default();
                if n == 0 {
                    bits.put(clear.ilog2().into(), 8);
                    bits.put(clear.into(), clear.ilog2() + 1);
                }
                let ending = if n == last { codes.end() } else { clear };
                pieces.push(Piece { symbols, codes, ending, bits });
            }
        }
        self.compress_pieces(&mut pieces);

        let mut bits = pieces.into_iter().map(|piece| piece.bits);
        let join = |count: usize| {
            let mut image = bits.next().expect("each image has a piece");
            bits.by_ref().take(count - 1).for_each(|piece| image.append(&piece));
            Compressed(image.into_bytes())
        };
        counts.into_iter().map(join).collect()
    }

    /// Only the part in use is written to, as each fresh page costs a fault.
    fn make_ready(&mut self, last_symbol: u8, codes: usize) {
        let rows = self.tables.children.chunks_mut(STRIDE).zip(&mut self.ready_codes);
        for (row, ready) in rows.take(usize::from(last_symbol) + 1).filter(|row| *row.1 < codes) {
            row[*ready..codes].fill([NO_CODE; LANES]);
            *ready = codes;
        }
    }

    fn compress_pieces(&mut self, pieces: &mut [Piece<impl Read>]) {
        let codes = Codes::new(0, 256);
        let next_code = codes.first_string();
        let mut lanes: [_; LANES] =
            array::from_fn(|_| Lane { piece: None, filled: 0, string: 0, next_code, codes });
        let mut waiting = pieces.iter_mut();
        let mut step = 0;
        loop {
            for (index, lane) in lanes.iter_mut().enumerate() {
                if lane.next_code == lane.codes.limit {
                    self.flush(index, lane, lane.codes.clear);
                }
                if lane.filled == step || step == 0 {
                    self.refill(index, lane, step, &mut waiting);
                }
            }
            if lanes.iter().all(|lane| lane.piece.is_none()) {
                break;
            }
            step = advance(&mut self.tables, &mut lanes, step);
        }
        lanes.iter_mut().enumerate().for_each(|(index, lane)| self.flush(index, lane, 0));
    }

    /// Fills a lane's window from `step` on, moving to the next piece if its own has ended.
    fn refill<'a, R: Read>(
        &mut self,
        index: usize,
        lane: &mut Lane<'a, R>,
        step: usize,
        waiting: &mut impl Iterator<Item = &'a mut Piece<R>>,
    ) {
        const IN_MEMORY: &str = "symbols come from memory";
        loop {
            if let Some(Piece { symbols, ending, .. }) = lane.piece {
                lane.filled =
                    step + symbols.read(&mut self.tables.windows[index][step..]).expect(IN_MEMORY);
                if lane.filled > step {
                    return;
                }
                // The unfinished string goes out as if symbol 0 had missed.
                self.tables.slots[index * STRIDE + usize::from(lane.next_code)] =
                    lane.string.into();
                lane.next_code += 1;
                let ending = *ending;
                self.flush(index, lane, ending);
            }
            (lane.piece, lane.filled) = (waiting.next(), WINDOW);
            let Some(piece) = &mut lane.piece else { return lane.string = 0 };
            let mut first = [0];
            piece.symbols.read_exact(&mut first).expect(IN_MEMORY);
            (lane.string, lane.codes) = (first[0].into(), piece.codes);
            lane.next_code = lane.codes.first_string();
        }
    }

    /// Writes out a lane's codes and then `ending`, and empties its dictionary.
    fn flush<R>(&mut self, index: usize, lane: &mut Lane<R>, ending: u16) {
        let (mut code, end) = (usize::from(lane.codes.first_string()), usize::from(lane.next_code));
        lane.next_code = lane.codes.first_string();
        let slots = &self.tables.slots[index * STRIDE..];
        let mut emitted = |slot: u32| {
            self.tables.children[slot as usize][index] = NO_CODE;
            u64::from(slot % STRIDE as u32)
        };
        let Some(piece) = &mut lane.piece else {
            return slots[code..end].iter().for_each(|&slot| _ = emitted(slot));
        };
        let mut sink = piece.bits.sink(12 * (end + 1));
        // A decoder widens its codes once it has defined code 2^width - 1, one step behind us.
        let width_at = |code: usize| code.next_power_of_two().ilog2();
        while code < end {
            let width = width_at(code);
            let wider_from = end.min((1 << width) + 1);
            let (fours, rest) = slots[code..wider_from].as_chunks::<4>();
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

/// Consumes symbols until some lane runs out of them, or of codes. Returns the next step.
///
/// It is not inlined, so that the compiler keeps all its state in registers.
#[inline(never)]
fn advance<R>(
    Tables { children, slots, windows }: &mut Tables,
    lanes: &mut [Lane<R>; LANES],
    mut step: usize,
) -> usize {
    let end = lanes.iter().map(|lane| lane.filled).fold(WINDOW, usize::min);
    let limits = lanes.each_ref().map(|lane| usize::from(lane.codes.limit));
    let mut strings = lanes.each_ref().map(|lane| usize::from(lane.string));
    let mut next_codes = lanes.each_ref().map(|lane| usize::from(lane.next_code));
    while step < end && (0..LANES).all(|lane| next_codes[lane] < limits[lane]) {
        for lane in 0..LANES {
            let (symbol, next_code) = (usize::from(windows[lane][step]), next_codes[lane]);
            let slot = symbol * STRIDE + strings[lane];
            // Written on a hit too, where the next step overwrites it.
            slots[lane * STRIDE + next_code] = slot as u32;
            let child = usize::from(children[slot][lane]);
            let missed = next_code < child;
            strings[lane] = select_unpredictable(missed, symbol, child);
            children[select_unpredictable(missed, slot, SPARE_SLOT)][lane] = next_code as u16;
            next_codes[lane] += usize::from(missed);
        }
        step += 1;
    }
    for (index, lane) in lanes.iter_mut().enumerate() {
        (lane.string, lane.next_code) = (strings[index] as u16, next_codes[index] as u16);
    }
    step % WINDOW
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;
    use rand_pcg::Pcg64;

    use super::*;

    fn decode(Compressed(bytes): &Compressed) -> Vec<u8> {
        weezl::decode::Decoder::new(weezl::BitOrder::Lsb, bytes[0]).decode(&bytes[1..]).unwrap()
    }

    fn assert_round_trip(lzw: &mut Lzw, images: &[&[u8]], cuts: usize, code_limit: u16) {
        let cut = images.iter().map(|image| Image {
            pieces: image.chunks(image.len().div_ceil(cuts)).collect(),
            last_symbol: image.iter().copied().fold(0, u8::max),
            code_limit,
        });
        let decoded: Vec<_> = lzw.compress(cut.collect()).iter().map(decode).collect();
        assert!(decoded == images, "{} symbols, limit {code_limit}", images[0].len());
    }

    #[test]
    fn an_image_may_end_at_any_code_width_or_clear() {
        let mut random = Pcg64::new(1, 1);
        let noise: Vec<_> = (0..9000).map(|_| (random.next_u32() % 37) as u8).collect();
        let mut lzw = Lzw::new();
        for (code_limit, longest) in [(256, 700), (4096, 9000)] {
            let images: Vec<_> = (1..=longest).map(|length| &noise[..length]).collect();
            images.chunks(7).for_each(|images| assert_round_trip(&mut lzw, images, 1, code_limit));
        }
    }

    #[test]
    fn any_palette_runs_and_pieces_decode() {
        let mut random = Pcg64::new(2, 2);
        let mut below = |end: usize| random.next_u32() as usize % end;
        let mut lzw = Lzw::new();
        for most_colors in [2, 3, 4, 5, 8, 9, 17, 32, 33, 37, 64, 65, 128, 129, 255, 256] {
            for _ in 0..30 {
                let mut images = vec![Vec::new(); 1 + below(9)];
                for image in &mut images {
                    let (longest_run, colors) = ([1, 3, 40][below(3)], [2, most_colors][below(2)]);
                    for _ in 0..=below(8000) {
                        image.resize(image.len() + 1 + below(longest_run), below(colors) as u8);
                    }
                }
                let images: Vec<_> = images.iter().map(Vec::as_slice).collect();
                assert_round_trip(&mut lzw, &images, 1 + below(LANES), 256 << below(5));
            }
        }
    }
}
