//! Refusing what a format cannot do, before anything is written.

use std::num::NonZeroU32;

use super::Export;
use crate::engine::canvas::MAX_SIDE;
use crate::engine::recipe::Recipe;
use crate::engine::settings::Settings;
use crate::write::formats::Alpha;
use crate::write::formats::sheet::Layout;
use crate::write::{Content, ExportError, ExportSetting, Format};

/// Linear filtering reads at most one pixel past a frame's edge.
const PADDING_WITH_ATLAS: u16 = 1;

impl Format {
    /// Whether it can hold all of this recipe's animation.
    pub fn suits(self, recipe: &Recipe) -> bool {
        let Settings { background, fps, .. } = recipe.settings();
        self.plays_at(*fps) && Alpha::of(*background) <= self.abilities().alpha
    }
}

impl Export<'_> {
    /// Gives the format that is really written, which for one frame may be another.
    pub(super) fn check(&self, format: Format) -> Result<Format, ExportError> {
        let settings = self.recipe.settings();
        if !self.recipe.ever_burns() {
            return Err(ExportError::NothingBurns);
        }
        if self.recipe.lacks_photo() {
            return Err(ExportError::PhotoNeeded);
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

    fn sheet_setting(&self) -> Option<ExportSetting> {
        let companion = self.companion_paths().next().map(|(setting, _)| setting);
        let columns = self.columns.map(|_| ExportSetting::Columns);
        columns.or(self.padding.map(|_| ExportSetting::Padding)).or(companion)
    }

    /// The columns and padding of the sprite sheet that this export makes again.
    pub(super) fn original_sheet(&self) -> Option<(NonZeroU32, u16)> {
        match self.original?.content {
            Content::Sheet { columns, padding } => Some((columns, padding)),
            _ => None,
        }
    }

    pub(super) fn sheet_layout(&self, recipe: &Recipe) -> Result<Layout, ExportError> {
        let (frame, frames) = (recipe.plan.painter.canvas, recipe.frame_count() as usize);
        let (original_columns, original_padding) = self.original_sheet().unzip();
        let least = if self.atlas.is_some() { PADDING_WITH_ATLAS } else { 0 };
        let padding = self.padding.unwrap_or(original_padding.unwrap_or(0).max(least)).into();
        let columns = self.columns.or(original_columns);
        let layout = match columns {
            Some(columns) => {
                Layout { frame, frames, columns: frames.min(columns.get() as usize), padding }
            }
            None => Layout::near_square(frame, frames, padding),
        };
        let (width, height) = (layout.width() as u64, layout.height() as u64);
        if width.max(height) > MAX_SIDE.into() {
            let columns_were_given = columns.is_some();
            return Err(ExportError::SheetTooLarge { width, height, columns_were_given });
        }
        Ok(layout)
    }
}
