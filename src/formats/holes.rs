//! Leaving holes in a patch, through which the frame before shows.
//!
//! Holes usually join into long runs, which compress well. In fast, smooth flames they break more
//! runs than they join, so those rows are left whole. Trying both ways would cost a compression
//! each, so they are judged by their *edges*: how often one cell differs from the next.

use std::iter;

use super::patch::{Patch, differences};
use crate::engine::paint::Frame;

/// The weight of an edge in a whole row.
pub(super) const EVEN: usize = 100;

/// Rows are judged in strips of this many of the fire's cells, by the first row of each.
const STRIP_CELLS: usize = 4;

/// What a coder loses when it goes from one way to the other.
const COST_OF_A_SWITCH: usize = 25 * EVEN;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Holed,
    Whole,
}

/// A cost for each [`Way`].
type Costs = [usize; 2];

impl<'a> Patch<'a> {
    /// Replaces `out` with the patch's cells. Where it helps, those that did not change become
    /// `hole`. An edge in a row with holes counts for this `weight`.
    pub(super) fn copy_with_holes(
        &self,
        previous: &'a Frame,
        hole: u8,
        weight: usize,
        out: &mut Vec<u8>,
    ) {
        out.clear();
        for (row, old) in self.rows().zip(self.rows_of(previous)) {
            out.extend(iter::zip(row, old).map(|(&new, &old)| if new == old { hole } else { new }));
        }
        let (columns, strip_rows) = (self.area.columns.len(), STRIP_CELLS * self.cell_rows);
        let firsts = out.chunks(columns).zip(self.rows()).step_by(strip_rows);
        let costs = firsts.map(|(holed, whole)| [weight * edges(holed), EVEN * edges(whole)]);
        let ways = cheapest_ways(costs.collect());
        for (y, (stored, row)) in out.chunks_mut(columns).zip(self.rows()).enumerate() {
            if ways[y / strip_rows] == Way::Whole {
                stored.copy_from_slice(row);
            }
        }
    }
}

/// The way for each strip, given its own costs.
fn cheapest_ways(mut strips: Vec<Costs>) -> Vec<Way> {
    let best_after = |before: Way, costs: Costs| {
        let cost = |way: Way| costs[way as usize] + usize::from(way != before) * COST_OF_A_SWITCH;
        let way = if cost(Way::Whole) < cost(Way::Holed) { Way::Whole } else { Way::Holed };
        (way, cost(way))
    };
    // From the bottom up, each strip's costs come to include those of all the strips below it.
    for below in (1..strips.len()).rev() {
        for way in [Way::Holed, Way::Whole] {
            strips[below - 1][way as usize] += best_after(way, strips[below]).1;
        }
    }
    let next = |way: &mut Way, costs| {
        *way = best_after(*way, costs).0;
        Some(*way)
    };
    strips.into_iter().scan(Way::Holed, next).collect()
}

pub(super) fn edges(row: &[u8]) -> usize {
    differences(row, &row[1..])
}

#[cfg(test)]
mod tests {
    use super::Way::{Holed, Whole};
    use super::*;

    #[test]
    fn only_a_saving_that_pays_for_its_switches_changes_the_way() {
        let (small, large) = (COST_OF_A_SWITCH, 3 * COST_OF_A_SWITCH);
        let strips = vec![[0, large], [small, 0], [0, large], [large, 0], [0, large]];
        assert!(cheapest_ways(strips) == [Holed, Holed, Holed, Whole, Holed]);
    }
}
