//! The cheapest literals and copies for a picture that repeats itself.
//!
//! Each row is a search for the cheapest path. Steps start and end only at *stops*: where a cell
//! starts or the colour changes. Most rows are much like the one above, and cost little time.

use std::iter;
use std::ops::Range;

use super::bands::Counts;
use super::distance::{self, ABOVE, LEFT};
use super::picture::Picture;
use super::prices::Prices;
use super::steps::{LONGEST_COPY, Steps};

const HASH_BITS: u32 = 14;

/// Symbol prices are recomputed after this many steps.
const STEPS_PER_PRICING: usize = 64;

/// How many earlier places with the same hash are tried. Single pixels far outnumber larger cells
/// and gain little from a search, so they try fewer places, and none from inside a run.
const PLACES_TRIED: usize = 16;
const PLACES_TRIED_BY_PIXELS: usize = 4;

/// A match of this many stops is taken without looking inside it. One with the row above is cheap
/// and common, and so may be shorter.
const LONG_ENOUGH: usize = 128;
const LONG_ENOUGH_FROM_ABOVE: usize = 12;

/// Where a run was seen.
#[derive(Clone, Copy)]
struct Place {
    x: u16,
    y: u16,
    /// The number of the place before that had the same hash.
    earlier: u32,
}

const NO_PLACE: u32 = u32::MAX;

/// The last step of the cheapest way to some stop.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    from: u16,
    /// How many of its pixels are literals. The rest are copied.
    literals: u16,
    distance_code: u32,
}

pub(super) fn parse(picture: Picture, steps: &mut Steps) {
    let mut search = Search {
        picture,
        places_tried: if picture.cell_height > 1 { PLACES_TRIED } else { PLACES_TRIED_BY_PIXELS },
        prices: Prices::GUESSED,
        latest: vec![NO_PLACE; 1 << HASH_BITS],
        places: Vec::new(),
        y: 0,
        stops: Vec::new(),
        ways: Vec::new(),
    };
    let mut priced = 0;
    for y in 0..picture.row_count() {
        search.y = y;
        let middle = search.between_margins();
        steps.copy(middle.start, ABOVE);
        if !middle.is_empty() {
            search.find_ways(middle.clone());
            search.follow_cheapest(steps);
        }
        steps.copy(picture.repeats_of(y) * picture.width - middle.end, ABOVE);
        if steps.all().len() >= priced + STEPS_PER_PRICING {
            search.prices.learn(&Counts::of(&steps.all()[priced..], picture.rows));
            priced = steps.all().len();
        }
    }
}

struct Search<'a> {
    picture: Picture<'a>,
    places_tried: usize,
    prices: Prices,
    /// For each hash, the number of the last place that had it.
    latest: Vec<u32>,
    places: Vec<Place>,
    /// The row that is being searched, its stops, and the cheapest way to each.
    y: usize,
    stops: Vec<u16>,
    ways: Vec<Way>,
}

impl Search<'_> {
    /// The row, less the ends that are as in the row above. Copies of those join the copies of the
    /// rows around them, and so are nearly free.
    fn between_margins(&self) -> Range<usize> {
        let row = self.picture.row(self.y);
        let Some(above) = self.y.checked_sub(1).map(|y| self.picture.row(y)) else {
            return 0..row.len();
        };
        let left = common_start(row, above);
        let right = iter::zip(&row[left..], &above[left..]).rev().take_while(|(a, b)| a == b);
        left..row.len() - right.count()
    }

    fn find_stops(&mut self, span: Range<usize>) {
        let (row, cell_width) = (self.picture.row(self.y), self.picture.cell_width);
        self.stops.resize(span.len() + 1, 0);
        self.stops[0] = span.start as u16;
        let (mut count, mut next_cell) = (1, (span.start + 1).next_multiple_of(cell_width));
        // Without branches, which the noise of flames would defeat.
        for (x, [left, pixel]) in (span.start + 1..).zip(row[span.clone()].array_windows()) {
            self.stops[count] = x as u16;
            count += usize::from((left != pixel) | (x == next_cell));
            next_cell += usize::from(x == next_cell) * cell_width;
        }
        self.stops.truncate(count);
        self.stops.push(span.end as u16);
    }

    fn find_ways(&mut self, span: Range<usize>) {
        self.find_stops(span);
        let unreached = Way { cost: u32::MAX, from: 0, literals: 0, distance_code: 0 };
        self.ways.clear();
        self.ways.resize(self.stops.len(), unreached);
        self.ways[0].cost = 0;
        let mut stop = 0;
        while stop + 1 < self.stops.len() {
            stop = self.offer_all_from(stop);
        }
    }

    /// Offers every step that starts at a stop. Returns the next stop that is worth that.
    fn offer_all_from(&mut self, stop: usize) -> usize {
        let [x, next] = [stop, stop + 1].map(|stop| usize::from(self.stops[stop]));
        let (row, up) = (self.picture.row(self.y), self.y.wrapping_sub(1));
        let above = self.offer_match(stop, x, up, stop);
        if above - stop >= LONG_ENOUGH_FROM_ABOVE {
            return above;
        }
        let (is_in_run, run_end) =
            (x > 0 && row[x - 1] == row[x], x + 1 + common_start(&row[x..], &row[x + 1..]));
        let mut furthest = above.max(self.offer_run(stop, is_in_run, run_end));
        if !is_in_run || run_end == next {
            // Flames drift sideways as they rise.
            for source in [x.wrapping_sub(next - x), next] {
                furthest = furthest.max(self.offer_match(stop, source, up, stop));
            }
        }
        if (!is_in_run || self.picture.cell_height > 1) && furthest - stop < LONG_ENOUGH {
            let place = self.remember(x..run_end);
            furthest = self.offer_places(stop, place, furthest);
        }
        if furthest - stop < LONG_ENOUGH { stop + 1 } else { furthest }
    }

    fn follow_cheapest(&self, steps: &mut Steps) {
        let before = |&stop: &usize| Some(self.ways[stop].from.into()).filter(|&stop| stop > 0);
        let path: Vec<_> = iter::successors(Some(self.stops.len() - 1), before).collect();
        for stop in path.into_iter().rev() {
            let Way { from, literals, distance_code, .. } = self.ways[stop];
            let [start, end] = [from.into(), stop].map(|stop| usize::from(self.stops[stop]));
            let first = self.y * self.picture.width + start;
            steps.literals(first..first + usize::from(literals));
            steps.copy(end - start - usize::from(literals), distance_code);
        }
    }

    /// Offers literals, and copies of the pixel to the left. Returns the furthest stop reached.
    fn offer_run(&mut self, stop: usize, is_in_run: bool, run_end: usize) -> usize {
        let [x, next] = [stop, stop + 1].map(|stop| usize::from(self.stops[stop]));
        let literal = self.prices.literal(self.picture.row(self.y)[x]);
        if let pixels @ ..=2 = next - x {
            self.offer(stop, stop + 1, pixels as u32 * literal, pixels as u16, 0);
        }
        self.offer_copies(stop, stop, run_end, (!is_in_run).then_some(literal), LEFT)
    }

    /// Notes a run and the pixel after it, and returns the latest place with the same hash. Only a
    /// match that gets past the run can do better than a copy from the left.
    fn remember(&mut self, run: Range<usize>) -> u32 {
        let row = self.picture.row(self.y);
        let [own, next]: [u32; 2] =
            [run.start, run.end].map(|x| row.get(x).map_or(0, |&pixel| pixel.into()));
        let key = (run.len() as u32) << 16 | own << 8 | next;
        let hash = key.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
        // Later rows will find it nearest in the last row of its cell.
        let (x, y) = (run.start as u16, self.picture.last_like(self.y) as u16);
        let earlier = std::mem::replace(&mut self.latest[hash as usize], self.places.len() as u32);
        self.places.push(Place { x, y, earlier });
        earlier
    }

    /// Offers copies from a place and the earlier ones with its hash, where they get past the
    /// `furthest` stop so far. Returns the new furthest.
    fn offer_places(&mut self, stop: usize, mut place: u32, mut furthest: usize) -> usize {
        let (Picture { rows, width, .. }, x) = (self.picture, usize::from(self.stops[stop]));
        let mut tries = 0..self.places_tried;
        while let Some(&next) = self.stops.get(furthest + 1) {
            // Few places have the last pixel that a longer match needs, so that is looked at first.
            let last = usize::from(next) - 1 - x;
            let wanted = rows[self.y * width + x + last];
            let (from_x, from_y) = loop {
                let Some((_, found)) = tries.next().zip(self.places.get(place as usize)) else {
                    return furthest;
                };
                place = found.earlier;
                let (from_x, from_y) = (usize::from(found.x), self.y.min(found.y.into()));
                if rows.get(from_y * width + from_x + last) == Some(&wanted) {
                    break (from_x, from_y);
                }
            };
            furthest = self.offer_match(stop, from_x, from_y, furthest);
        }
        furthest
    }

    /// Offers copies from a pixel, if it has been coded, to the stops past `reached`. Returns the
    /// furthest stop reached.
    #[inline(always)]
    fn offer_match(&mut self, stop: usize, from_x: usize, from_y: usize, reached: usize) -> usize {
        let (picture, x) = (self.picture, usize::from(self.stops[stop]));
        let Some(&next) = self.stops.get(reached + 1) else { return reached };
        if (from_y, from_x) >= (self.y, x) || from_x >= picture.width {
            return reached;
        }
        let (wanted, source) = (&picture.row(self.y)[x..], &picture.row(from_y)[from_x..]);
        let last = usize::from(next) - 1 - x;
        if source.get(last) != Some(&wanted[last]) {
            return reached;
        }
        // A row's last repeat is its nearest.
        let up = (self.y - from_y).checked_sub(1).map_or(0, |rows| rows * picture.repeats + 1);
        let Some(code) = distance::code(x as isize - from_x as isize, up, picture.width) else {
            return reached;
        };
        self.offer_copies(stop, reached, x + common_start(wanted, source), None, code)
    }

    /// Offers a copy to each stop past `reached`, up to the pixel `end`. Its first pixel may be a
    /// literal of some price. Returns the furthest stop reached.
    #[inline(always)]
    fn offer_copies(
        &mut self,
        stop: usize,
        mut reached: usize,
        end: usize,
        literal: Option<u32>,
        distance_code: u32,
    ) -> usize {
        let fixed = literal.unwrap_or(0) + self.prices.distance(distance_code);
        let literals = u16::from(literal.is_some());
        let start = self.stops[stop] + literals;
        while let Some(&x) = self.stops.get(reached + 1).filter(|&&x| usize::from(x) <= end) {
            reached += 1;
            if x > start {
                let cost = fixed + self.prices.length(LONGEST_COPY.min((x - start).into()));
                self.offer(stop, reached, cost, literals, distance_code);
            }
        }
        reached
    }

    #[inline(always)]
    fn offer(&mut self, from: usize, to: usize, cost: u32, literals: u16, distance_code: u32) {
        let cost = self.ways[from].cost + cost;
        if cost < self.ways[to].cost {
            self.ways[to] = Way { cost, from: from as u16, literals, distance_code };
        }
    }
}

/// How many bytes at the start of `a` equal those of `b`.
#[inline]
fn common_start(a: &[u8], b: &[u8]) -> usize {
    let mut equal = 0;
    for (&a, &b) in iter::zip(a.as_chunks().0, b.as_chunks().0) {
        match u64::from_le_bytes(a) ^ u64::from_le_bytes(b) {
            0 => equal += size_of::<u64>(),
            unequal => return equal + unequal.trailing_zeros() as usize / 8,
        }
    }
    equal + iter::zip(&a[equal..], &b[equal..]).take_while(|(a, b)| a == b).count()
}
