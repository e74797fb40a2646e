//! Fitting a number of bytes: by fewer colours while it still looks like fire, then by larger cells.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, ErrorKind, Write};

use super::job::Job;
use super::{Stage, write_error};
use crate::engine::recipe::Recipe;
use crate::error::Result;
use crate::write::ExportError;

const FEWEST_COLORS: u32 = 2;

/// In fewer colours than this, flames are a slab.
const FEWEST_GOOD_COLORS: u32 = 12;

/// Cells grow only while there are this many along each side.
const FEWEST_CELLS: u32 = 16;

/// A number of colours and the size of its file. One that is over the budget may be an estimate.
#[derive(Clone, Copy)]
struct Trial {
    colors: u32,
    bytes: u64,
}

impl Job<'_> {
    /// This job with a number of colours that fits the budget, where one more does not.
    pub(super) fn fit_budget(self) -> Result<Self> {
        let Some(budget) = self.export.max_size else { return Ok(self) };
        let mut over = self.trial(budget)?;
        if over.bytes <= budget {
            return Ok(self);
        }
        // Counts between these two give the same pixels, in much the same bytes.
        let distinct = self.recipe.plan.painter.colors.chunk_by(|a, b| a == b).count();
        over.colors = over.colors.min(distinct.max(2) as u32 + 1);
        let nothing = Trial { colors: FEWEST_COLORS - 1, bytes: 0 };
        let (own_scale, asked) =
            (self.recipe.plan.painter.canvas.scale as u32, self.recipe.to_settings());
        let largest = self.recipe.width().min(self.recipe.height()) / FEWEST_CELLS;
        if asked.scale.is_some() || own_scale >= largest {
            return self.most_colors(None, nothing, over, budget);
        }

        let (good, mut scale) = (FEWEST_GOOD_COLORS.min(asked.colors), own_scale);
        loop {
            let enlarged = Some(scale).filter(|&scale| scale > own_scale);
            let trial = self.with(enlarged, good)?.trial(budget)?;
            if trial.bytes <= budget {
                // One more colour than was asked for stands in for a trial that is over.
                let beyond = Trial {
                    colors: asked.colors + 1,
                    bytes: (3 * trial.bytes / 2).max(budget + 1),
                };
                return self.most_colors(
                    enlarged,
                    trial,
                    enlarged.map_or(over, |_| beyond),
                    budget,
                );
            }
            if scale == largest {
                return self.most_colors(enlarged, nothing, trial, budget);
            }
            // Bytes fall more slowly than the number of cells, so this never passes a scale that fits.
            let least = f64::from(scale) * (trial.bytes as f64 / budget as f64).sqrt();
            scale = (least as u32).clamp(scale + 1, largest);
        }
    }

    fn most_colors(
        &self,
        scale: Option<u32>,
        mut under: Trial,
        mut over: Trial,
        budget: u64,
    ) -> Result<Self> {
        while over.colors > under.colors + 1 {
            let trial = self.with(scale, guess(under, over, budget))?.trial(budget)?;
            *if trial.bytes <= budget { &mut under } else { &mut over } = trial;
        }
        if under.colors >= FEWEST_COLORS {
            return self.with(scale, under.colors);
        }
        let smallest = self.with(scale, FEWEST_COLORS)?.trial(u64::MAX)?.bytes;
        let frames = self.frames_that_fit(scale, budget)?;
        Err(ExportError::OverBudget { budget, smallest, frames }.into())
    }

    /// A number of frames that does fit, if halving finds one.
    fn frames_that_fit(&self, scale: Option<u32>, budget: u64) -> Result<Option<u32>> {
        let mut settings = self.with(scale, FEWEST_COLORS)?.recipe.to_settings();
        while settings.frames > 1 {
            (settings.frames, settings.duration) = (settings.frames / 2, None);
            let Ok(recipe) = Recipe::new(settings.clone()) else { break };
            if self.of(recipe)?.trial(budget)?.bytes <= budget {
                return Ok(Some(settings.frames));
            }
        }
        Ok(None)
    }

    /// Bytes are only counted, so that memory does not grow with the
    /// file, and only up to the budget, so that hopeless trials end early.
    fn trial(&self, budget: u64) -> Result<Trial> {
        let (bytes, done, colors) = (Cell::new(0), Cell::new(0), self.recipe.settings().colors);
        match self.write_counting_frames(Meter { bytes: &bytes, budget }, Stage::Measuring, &done) {
            Ok(_) => Ok(Trial { colors, bytes: bytes.get() }),
            Err(_) if bytes.get() > budget => {
                let frames = u64::from(self.frame_count());
                Ok(Trial {
                    colors,
                    bytes: bytes.get() * frames / (done.get() as u64 + 1).min(frames),
                })
            }
            Err(error) => Err(write_error(error)),
        }
    }

    fn with(&self, scale: Option<u32>, colors: u32) -> Result<Self> {
        let mut settings = self.recipe.to_settings();
        (settings.scale, settings.colors) = (scale.or(settings.scale), colors);
        self.of(Recipe::new(settings)?)
    }

    fn of(&self, recipe: Recipe) -> Result<Self> {
        let sheet = self.sheet.map(|_| self.export.sheet_layout(&recipe)).transpose()?;
        Ok(Self { recipe: Cow::Owned(recipe), sheet, ..self.clone() })
    }
}

/// Size grows about as the logarithm of the colours, from nothing at just under two.
fn guess(under: Trial, over: Trial, budget: u64) -> u32 {
    let [low, high] = [under, over].map(|trial| f64::from(trial.colors).max(1.8).ln());
    let share = (budget - under.bytes) as f64 / (over.bytes - under.bytes) as f64;
    ((low + share * (high - low)).exp() as u32).clamp(under.colors + 1, over.colors - 1)
}

/// Counts what is written, and fails once that is over the budget.
struct Meter<'a> {
    bytes: &'a Cell<u64>,
    budget: u64,
}

impl Write for Meter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.get() <= self.budget {
            self.bytes.update(|so_far| so_far + bytes.len() as u64);
        }
        if self.bytes.get() > self.budget {
            Err(ErrorKind::FileTooLarge.into())
        } else {
            Ok(bytes.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
