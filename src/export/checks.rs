//! Refusing what a format cannot do or a destination would reject, before anything is written.

use super::Export;
use crate::engine::recipe::Recipe;
use crate::engine::settings::Resolved;
use crate::engine::values::Destination;
use crate::error::{ExportError, ExportSetting};
use crate::formats::{Alpha, Format};

impl Destination {
    /// The formats that it takes, the best first. There is at least one.
    pub fn formats(self) -> Vec<Format> {
        let format = |name: &&str| name.parse().expect("the table names only formats");
        self.needs().formats.iter().map(format).collect()
    }
}

impl Format {
    /// Whether it can hold all of this recipe's animation, and any destination takes it.
    pub fn suits(self, recipe: &Recipe) -> bool {
        let is_taken = |destination: Destination| destination.formats().contains(&self);
        self.can_hold(recipe.resolved()) && recipe.settings().destination.is_none_or(is_taken)
    }

    /// Whether it can hold an animation with these values.
    pub fn can_hold(self, Resolved { background, fps, .. }: &Resolved) -> bool {
        self.plays_at(*fps) && Alpha::of(*background) <= self.abilities().alpha
    }
}

impl Export<'_> {
    /// The recipe's destination. Returns `None` for one frame, which is only a still of the fire.
    pub(super) fn destination(&self) -> Option<Destination> {
        self.recipe.settings().destination.filter(|_| self.frame.is_none())
    }

    /// Returns the format that is really written, which for one frame may be another.
    pub(super) fn check(&self, format: Format) -> Result<Format, ExportError> {
        let settings = self.recipe.resolved();
        if self.recipe.lacks_photo() {
            return Err(ExportError::PhotoNeeded);
        }
        if let Some(destination) = self.destination() {
            self.check_accepted(destination, format)?;
        }
        let format = match self.frame {
            None => format,
            Some(_) => {
                format.abilities().single_frame.ok_or(ExportError::NoSingleFrame { format })?
            }
        };
        match Alpha::of(settings.background) {
            needed if needed <= format.abilities().alpha => {}
            _ if format.abilities().alpha == Alpha::None => {
                return Err(ExportError::NoClearGround { format });
            }
            _ => return Err(ExportError::NoSoftEdges { format }),
        }
        if self.frame.is_none() && !format.plays_at(settings.fps) {
            return Err(ExportError::TooFast { format, fps: settings.fps });
        }
        if let Some(setting) = self.sheet_setting().filter(|_| format != Format::Sheet) {
            return Err(ExportError::OnlyForSheets { setting });
        }
        match self.max_size {
            Some(_) if self.frame.is_some() => Err(ExportError::BudgetForOneFrame),
            Some(_) if !format.abilities().takes_budget => Err(ExportError::NoBudget { format }),
            _ => Ok(format),
        }
    }

    fn check_accepted(&self, destination: Destination, format: Format) -> Result<(), ExportError> {
        if !destination.formats().contains(&format) {
            return Err(ExportError::FormatRejected { destination, format });
        }
        match self.max_size.zip(destination.most_bytes()) {
            Some((budget, most)) if budget > most => {
                Err(ExportError::BudgetRejected { destination, budget })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn sheet_setting(&self) -> Option<ExportSetting> {
        let companion = self.companion_paths().next().map(|(companion, _)| companion.setting());
        let columns = self.columns.map(|_| ExportSetting::Columns);
        columns.or(self.padding.map(|_| ExportSetting::Padding)).or(companion)
    }
}
