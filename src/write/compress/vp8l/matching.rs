//! The cheapest literals and copies for a picture that repeats itself.
//!
//! Only the top pixels of each row of cells are searched, a cell at a time. The
//! rest are a copy of those.

use std::iter;

use super::Grid;
use super::bands::{BIT, Counts, log2};
use super::distance::{self, ABOVE, LEFT};
use super::steps::{DISTANCES, GREENS, LITERALS, LONGEST_COPY, Split, Steps};

const HASH_BITS: u32 = 14;

/// How many cells are hashed, if they are large or if they are single pixels.
const KEY_CELLS: usize = 3;
const KEY_PIXELS: usize = 7;

const PLACES_TRIED: usize = 24;

/// A match of this many cells is taken without looking inside it.
const LONG_ENOUGH: usize = 48;

/// Prices are renewed after this many steps.
const STEPS_PER_PRICING: usize = 64;

/// A column and a row of cells.
type Place = (u16, u16);
const NOWHERE: Place = (u16::MAX, u16::MAX);

/// The last part of the cheapest way to some column.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    from: u16,
    /// How many of its pixels are literals. The rest are copied.
    literals: u16,
    distance_code: u32,
}

#[derive(Default)]
pub(super) struct Matcher {
    /// For each hash the last place that had it, and for each cell the place before.
    latest: Vec<Place>,
    earlier: Vec<Place>,
    ways: Vec<Way>,
}

impl Matcher {
    pub(super) fn parse(&mut self, grid: Grid, steps: &mut Steps) {
        self.latest.clear();
        self.latest.resize(1 << HASH_BITS, NOWHERE);
        self.earlier.resize(grid.cells.len(), NOWHERE);
        let columns = grid.width.div_ceil(grid.cell_width);
        let rows = grid.cells.len() / columns;
        let top_height = grid.height - (rows - 1) * grid.cell_height;
        let (mut prices, mut priced, mut path) = (Prices::new(), 0, Vec::new());
        for y in 0..rows {
            let row = Row { grid, columns, y, prices: &prices };
            self.search(&row);
            let mut end = columns;
            while end > 0 {
                path.push(end);
                end = self.ways[end].from.into();
            }
            for end in path.drain(..).rev() {
                let Way { from, literals, distance_code, .. } = self.ways[end];
                let cell = y * columns + usize::from(from);
                (0..literals).for_each(|_| steps.literals(cell..cell + 1));
                let copied = row.pixels(from.into(), end) - usize::from(literals);
                if copied > 0 {
                    steps.copy(copied, distance_code);
                }
            }
            let height = if y == 0 { top_height } else { grid.cell_height };
            if height > 1 {
                steps.copy((height - 1) * grid.width, ABOVE);
            }
            if steps.all().len() >= priced + STEPS_PER_PRICING {
                prices.learn(&Counts::of(&steps.all()[priced..], grid.cells));
                priced = steps.all().len();
            }
        }
    }

    /// Finds the cheapest way to each column.
    fn search(&mut self, row: &Row) {
        let unreached = Way { cost: u32::MAX, from: 0, literals: 0, distance_code: 0 };
        self.ways.clear();
        self.ways.push(Way { cost: 0, ..unreached });
        self.ways.resize(row.columns + 1, unreached);
        let mut x = 0;
        while x < row.columns {
            let longest = self.offer_near(row, x);
            let longest = if longest < LONG_ENOUGH { self.offer_far(row, x) } else { longest };
            x += if longest < LONG_ENOUGH { 1 } else { longest };
        }
    }

    /// Offers a literal, and copies of the cells beside and above. Gives the longest.
    fn offer_near(&mut self, row: &Row, x: usize) -> usize {
        let cells = row.cells_from(x, row.y);
        let literal = row.prices.greens[usize::from(cells[0])];
        let run = cells.iter().take_while(|&&cell| cell == cells[0]).count();
        if let pixels @ ..=2 = row.pixels(x, x + 1) {
            self.offer(x, x + 1, pixels as u32 * literal, pixels as u16, 0);
        }
        let follows_its_like = x > 0 && row.cells_from(x - 1, row.y)[0] == cells[0];
        self.offer_copies(row, x, (1, run), (!follows_its_like).then_some(literal), LEFT);

        let Some(above) = row.y.checked_sub(1) else { return run };
        let sources = x.saturating_sub(1)..row.columns.min(x + 2);
        let lengths = sources.map(|source| self.offer_match(row, x, (source, above), 1));
        lengths.fold(run, usize::max)
    }

    /// Offers copies of the places that start alike, the nearest first. Gives the longest.
    fn offer_far(&mut self, row: &Row, x: usize) -> usize {
        let key_length = if row.grid.cell_height > 1 { KEY_CELLS } else { KEY_PIXELS };
        let Some(key) = row.cells_from(x, row.y).get(..key_length) else { return 0 };
        let mix = |hash: u32, &cell: &u8| (hash ^ u32::from(cell)).wrapping_mul(0x9e37_79b1);
        let latest = &mut self.latest[(key.iter().fold(1, mix) >> (32 - HASH_BITS)) as usize];
        let mut place = std::mem::replace(latest, (x as u16, row.y as u16));
        self.earlier[row.y * row.columns + x] = place;
        let mut longest = 0;
        for _ in 0..PLACES_TRIED {
            if place == NOWHERE || longest >= LONG_ENOUGH {
                break;
            }
            let (column, y) = (place.0.into(), place.1.into());
            longest = longest.max(self.offer_match(row, x, (column, y), longest + 1));
            place = self.earlier[y * row.columns + column];
        }
        longest
    }

    /// Offers to copy `least` cells or more from a place. Gives the most that were offered.
    #[inline]
    fn offer_match(&mut self, row: &Row, x: usize, from: (usize, usize), least: usize) -> usize {
        let (wanted, mut source) = (row.cells_from(x, row.y), row.cells_from(from.0, from.1));
        if from.0 > x {
            // The last cell may be cut short.
            source = &source[..source.len() - 1];
        }
        if wanted.get(least - 1).is_none_or(|cell| source.get(least - 1) != Some(cell)) {
            return 0;
        }
        let length = iter::zip(wanted, source).take_while(|(a, b)| a == b).count();
        let Grid { width, cell_width, cell_height, .. } = row.grid;
        // The bottom pixels of a cell are its nearest.
        let up = (row.y - from.1).checked_sub(1).map_or(0, |between| between * cell_height + 1);
        let left = (x as isize - from.0 as isize) * cell_width as isize;
        let Some(code) = distance::code(left, up, width) else { return 0 };
        self.offer_copies(row, x, (least, length), None, code);
        length
    }

    /// Offers each number of cells in a range, whose first pixel may be a literal of some price.
    #[inline]
    fn offer_copies(
        &mut self,
        row: &Row,
        x: usize,
        (least, most): (usize, usize),
        literal: Option<u32>,
        distance_code: u32,
    ) {
        let fixed = literal.unwrap_or(0) + price(distance_code, &row.prices.distances);
        let literals = u16::from(literal.is_some());
        for end in x + if most < LONG_ENOUGH { least } else { most }..=x + most {
            let length = (row.pixels(x, end) - usize::from(literals)).min(LONGEST_COPY);
            if length > 0 {
                let cost = fixed + price(length as u32, &row.prices.greens[LITERALS..]);
                self.offer(x, end, cost, literals, distance_code);
            }
        }
    }

    #[inline]
    fn offer(&mut self, from: usize, to: usize, cost: u32, literals: u16, distance_code: u32) {
        let cost = self.ways[from].cost + cost;
        if cost < self.ways[to].cost {
            self.ways[to] = Way { cost, from: from as u16, literals, distance_code };
        }
    }
}

/// The row of cells that is being searched.
struct Row<'a> {
    grid: Grid<'a>,
    columns: usize,
    y: usize,
    prices: &'a Prices,
}

impl Row<'_> {
    /// The rest of any row.
    #[inline]
    fn cells_from(&self, x: usize, y: usize) -> &[u8] {
        &self.grid.cells[y * self.columns + x..(y + 1) * self.columns]
    }

    /// How many pixels lie between two columns.
    #[inline]
    fn pixels(&self, start: usize, end: usize) -> usize {
        (end * self.grid.cell_width).min(self.grid.width) - start * self.grid.cell_width
    }
}

/// What each symbol is likely to cost, going by the last few rows.
struct Prices {
    recent: Counts,
    greens: [u32; GREENS],
    distances: [u32; DISTANCES],
}

impl Prices {
    /// The guess for any symbol, before there are rows to go by.
    const AT_FIRST: u32 = 4 * BIT;

    /// A symbol that has not occurred is priced as this fraction of one that did once.
    const RARITY: u32 = 2;

    fn new() -> Self {
        let (greens, distances) = ([Self::AT_FIRST; GREENS], [Self::AT_FIRST; DISTANCES]);
        Self { recent: Counts::NONE, greens, distances }
    }

    fn learn(&mut self, counts: &Counts) {
        self.recent = self.recent.plus(counts);
        let renew = |prices: &mut [u32], counts: &mut [u32]| {
            let total = log2(Self::RARITY * (counts.iter().sum::<u32>() + 1));
            for (price, count) in prices.iter_mut().zip(counts) {
                *price = total.saturating_sub(log2(Self::RARITY * *count + 1)).max(BIT);
                // Older rows fade.
                *count -= *count / 4;
            }
        };
        renew(&mut self.greens, &mut self.recent.greens);
        renew(&mut self.distances, &mut self.recent.distances);
    }
}

/// Of a length or a distance code, with its plain bits.
#[inline]
fn price(value: u32, symbols: &[u32]) -> u32 {
    let Split { symbol, extra_width, .. } = Split::of(value);
    symbols[symbol] + extra_width * BIT
}
