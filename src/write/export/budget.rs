//! Finding the most colours that fit a number of bytes.

use std::borrow::Cow;
use std::io;

use super::job::Job;
use super::{Stage, write_error};
use crate::engine::recipe::Recipe;
use crate::error::Result;
use crate::write::ExportError;

const FEWEST_COLORS: u32 = 2;

/// A number of colours and the size of its file.
#[derive(Clone, Copy)]
struct Trial {
    colors: u32,
    bytes: u64,
}

impl Job<'_> {
    /// This job with a number of colours that fits the budget, where one more does not.
    /// Trials are only counted, so that memory does not grow with the file.
    pub(super) fn fit_budget(self) -> Result<Self> {
        let Some(budget) = self.export.max_size else { return Ok(self) };
        let mut over = self.trial()?;
        if over.bytes <= budget {
            return Ok(self);
        }
        // Counts between these two give the same pixels, in much the same bytes.
        let distinct = self.recipe.plan.painter.colors.chunk_by(|a, b| a == b).count();
        over.colors = over.colors.min(distinct.max(2) as u32 + 1);
        let mut under = Trial { colors: FEWEST_COLORS - 1, bytes: 0 };
        while over.colors > under.colors + 1 {
            let trial = self.with_colors(guess(under, over, budget))?.trial()?;
            *if trial.bytes <= budget { &mut under } else { &mut over } = trial;
        }
        match under.colors {
            FEWEST_COLORS.. => self.with_colors(under.colors),
            _ => Err(ExportError::OverBudget { budget, smallest: over.bytes }.into()),
        }
    }

    fn trial(&self) -> Result<Trial> {
        let summary = self.write(io::sink(), Stage::Measuring).map_err(write_error)?;
        Ok(Trial { colors: summary.colors, bytes: summary.bytes })
    }

    fn with_colors(&self, colors: u32) -> Result<Self> {
        let mut settings = self.recipe.to_settings();
        settings.colors = colors;
        Ok(Self { recipe: Cow::Owned(Recipe::new(settings)?), ..self.clone() })
    }
}

/// Size grows about as the logarithm of the colours, from nothing at just under two.
fn guess(under: Trial, over: Trial, budget: u64) -> u32 {
    let [low, high] = [under, over].map(|trial| f64::from(trial.colors).max(1.8).ln());
    let share = (budget - under.bytes) as f64 / (over.bytes - under.bytes) as f64;
    ((low + share * (high - low)).exp() as u32).clamp(under.colors + 1, over.colors - 1)
}
