//! What to give up for a budget, and in which order: the loop's length, then some detail, then
//! small cells, and last the rest of the detail.

use std::iter;
use std::ops::RangeInclusive;

use super::trials::{Choice, Trials};
use crate::engine::values::Look;
use crate::error::Result;
use crate::export::job::Job;

/// In fewer colours than the first, flames are a slab. The second is the least that can be drawn.
const FEWEST_GOOD_COLORS: u32 = 12;
const FEWEST_COLORS: u32 = 2;

/// Cells grow only while there are this many along each side, and up the flames.
const FEWEST_CELLS: u32 = 16;
const FEWEST_FLAME_ROWS: u32 = 10;

pub(super) struct Search<'j, 'a> {
    job: &'j Job<'a>,
    trials: Trials<'j, 'a>,
    budget: u64,
    /// The job as it is.
    own: Choice,
    /// The lengths and the scales that it may have, each rising.
    lengths: Vec<u32>,
    scales: Vec<u32>,
    /// The least detail that looks good, and the least of all.
    good_detail: u32,
    least_detail: u32,
}

impl<'j, 'a> Search<'j, 'a> {
    pub(super) fn new(job: &'j Job<'a>, budget: u64, may_shorten: bool) -> Self {
        let (asked, own) = (job.recipe.settings(), Choice::of(job));
        let is_plain_loop = job.recipe.resolved().seamless && !asked.has_story();
        let shorter = (may_shorten && is_plain_loop).then(|| asked.loops_shorter_than(own.frames));
        let (good_detail, least_detail) = match job.quality_scale() {
            Some(scale) => (scale.good, scale.worst),
            None => (FEWEST_GOOD_COLORS.min(own.detail), FEWEST_COLORS),
        };
        Self {
            job,
            trials: Trials::new(job, budget),
            budget,
            own,
            lengths: shorter.into_iter().flatten().chain([own.frames]).collect(),
            scales: iter::once(own.scale).chain(larger_scales(job)).collect(),
            good_detail,
            least_detail,
        }
    }

    pub(super) fn shortens(&self) -> bool {
        self.lengths.len() > 1
    }

    pub(super) fn job(&mut self, choice: Choice) -> Result<Job<'a>> {
        self.trials.job(choice)
    }

    /// Returns `None` if nothing fits.
    pub(super) fn best(&mut self) -> Result<Option<Choice>> {
        self.good()?.map_or_else(|| self.poor(), |choice| Ok(Some(choice)))
    }

    /// The first choice that fits and looks good, if there is one.
    pub(super) fn good(&mut self) -> Result<Option<Choice>> {
        let (own, lengths) = (self.own, self.lengths.clone());
        if self.trials.fits(own)? {
            return Ok(Some(own));
        }
        // A little more compression shows less than a shorter loop does. Fewer colours show more.
        let detail = if self.job.quality_scale().is_some() { self.good_detail } else { own.detail };
        let mut frames = own.frames;
        if !self.trials.fits(Choice { detail, ..own })? {
            frames = lengths[0];
            let within = |most| lengths[lengths.partition_point(|&length| length <= most) - 1];
            let of_length = |most| Choice { frames: within(most), detail, ..own };
            if let Some(choice) = self.highest(frames..=own.frames, of_length)? {
                return Ok(Some(choice));
            }
        }
        for scale in self.scales.clone() {
            let of_detail = |detail| Choice { frames, scale, detail };
            if let Some(choice) = self.highest(self.good_detail..=own.detail, of_detail)? {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    /// The most detail that fits at any scale. Bytes do not always fall as cells grow, so scales
    /// are tried until one is far too heavy.
    fn poor(&mut self) -> Result<Option<Choice>> {
        let (frames, mut best) = (self.lengths[0], None);
        for scale in self.scales.clone().into_iter().rev() {
            let least = best.map_or(self.least_detail, |best: Choice| best.detail);
            let of_detail = |detail| Choice { frames, scale, detail };
            best = self.highest(least..=self.good_detail, of_detail)?.or(best);
            let is_hopeless = self.trials.bytes(of_detail(least))? / 3 > self.budget / 2;
            // Release 0.2 tried only the largest cells.
            if best.is_some() && (is_hopeless || self.job.recipe.resolved().look == Look::V0_2) {
                break;
            }
        }
        Ok(best)
    }

    /// The bytes of its smallest file, and of its smallest that looks good.
    pub(super) fn least_bytes(&mut self) -> Result<(u64, u64)> {
        let frames = self.lengths[0];
        let mut least = |detail| {
            let mut sizes = Vec::new();
            for choice in self.scales.iter().map(|&scale| Choice { frames, scale, detail }) {
                sizes.push((self.trials.bytes(choice)?, choice));
            }
            let (_, lightest) = sizes.into_iter().min().expect("it has its own scale");
            self.trials.exact_bytes(lightest)
        };
        Ok((least(self.least_detail)?, least(self.good_detail)?))
    }

    /// The choice at a level that fits where the next does not. Returns `None` if the lowest level
    /// does not fit.
    fn highest(
        &mut self,
        levels: RangeInclusive<u32>,
        choice_at: impl Fn(u32) -> Choice,
    ) -> Result<Option<Choice>> {
        let budget = self.budget;
        let mut measure =
            |level| self.trials.bytes(choice_at(level)).map(|bytes| Point { level, bytes });
        let mut under = measure(*levels.start())?;
        if under.bytes > budget {
            return Ok(None);
        }
        let mut over = measure(*levels.end())?;
        if over.bytes <= budget {
            under = over;
        }
        while over.level > under.level + 1 {
            let point = measure(guess(under, over, budget))?;
            *if point.bytes <= budget { &mut under } else { &mut over } = point;
        }
        Ok(Some(choice_at(under.level)))
    }
}

/// The scales above its own that a job may have, rising.
fn larger_scales(job: &Job) -> impl Iterator<Item = u32> {
    let resolved = job.recipe.resolved();
    let flame_pixels = resolved.flame_rows() as u32 * resolved.scale;
    let shorter_side = resolved.width.min(resolved.height);
    let largest = (shorter_side / FEWEST_CELLS).min(flame_pixels / FEWEST_FLAME_ROWS);
    // A video is slow to try, and gains most from cells that suit its blocks: 2, 4, 6, 8, 12, 16…
    let suits_blocks = |scale: u32| scale.is_multiple_of(2) && scale >> scale.trailing_zeros() <= 3;
    (resolved.scale + 1..=largest).filter(move |&scale| {
        job.recipe.settings().scale.is_none() && (job.codec().is_none() || suits_blocks(scale))
    })
}

/// The bytes at one level of whatever is being searched.
#[derive(Clone, Copy)]
struct Point {
    level: u32,
    bytes: u64,
}

/// A level between the two, where a power law through them meets the budget. It keeps away from
/// both, so that a bad estimate cannot make the search crawl.
fn guess(under: Point, over: Point, budget: u64) -> u32 {
    let growth = |bytes: u64| (bytes as f64 / under.bytes as f64).ln();
    let ratio = f64::from(over.level) / f64::from(under.level);
    let level = f64::from(under.level) * ratio.powf(growth(budget) / growth(over.bytes));
    let margin = ((over.level - under.level) / 16).max(1);
    (level as u32).clamp(under.level + margin, over.level - margin)
}
