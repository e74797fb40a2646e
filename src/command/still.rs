//! What `doomfire frame` decides for itself.

use crate::engine::recipe::Recipe;
use crate::engine::settings::{RecipeError, Resolved, Settings};
use crate::engine::values::Extinguish;
use crate::record::{Content, Record};

/// The frame of a `--from` still, or else whichever shows the fire best.
pub fn usual_still(recipe: &Recipe, from: Option<&Record>) -> u64 {
    match from.map(|record| record.content) {
        Some(Content::Frame(number)) => number,
        _ => recipe.fullest_frame(),
    }
}

/// `frame 170 --extinguish-at 150` should not need a `--frames` that changes nothing.
pub fn lengthen_to_reach(frame: u64, settings: &mut Settings) {
    if let Some(Extinguish::At(cut)) = settings.extinguish
        && u64::from(cut) <= frame
        && !settings.seamless
        && let Err(RecipeError::AfterLastFrame { .. }) = Resolved::new(settings)
    {
        let last_event = settings.reignite_at.or(settings.cold_at).unwrap_or(cut);
        (settings.frames, settings.duration) = (Some(last_event.saturating_add(1)), None);
    }
}
