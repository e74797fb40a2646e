//! What an export tells its caller, as it works and when it is done.

use std::fmt::{self, Debug};
use std::io;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Arc;

use crate::engine::plan::Clips;
use crate::engine::settings::Resolved;
use crate::error::Error;
use crate::formats::Format;

/// What an [`Export`](crate::Export) wrote.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Summary {
    /// The format that was written.
    pub format: Format,
    /// The width in pixels: for a sprite sheet the whole sheet's, and for a video with any padding.
    pub width: u32,
    /// The height in pixels, measured as the width is.
    pub height: u32,
    /// How many frames.
    pub frames: u32,
    /// The pixels on a cell's side.
    pub scale: u32,
    /// The recipe's number of colours, or the number that fitted the budget.
    pub colors: u32,
    /// The most colours that a photo was allowed. `None` if it had all that were left.
    pub photo_colors: Option<u32>,
    /// The most colours in a logo, if a budget has taken some away.
    pub logo_colors: Option<u32>,
    /// The [window](crate::Recipe::window) that was written, which a budget may have moved.
    pub window: Option<[Range<u32>; 2]>,
    /// The [clips](crate::Recipe::clips) that were written, which a budget may have changed.
    pub clips: Option<Clips>,
    /// The bytes that it was fitted into. `None` if it had no budget.
    pub budget: Option<u64>,
    /// Whether a video was compressed harder than usual, to fit the budget.
    pub is_quality_lowered: bool,
    /// The size of the picture, or of all a sequence's pictures.
    pub bytes: u64,
    /// The first and last file, which differ only for a sequence. `None` for a writer.
    pub paths: Option<[PathBuf; 2]>,
    /// Atlases and style sheets that were not asked for, but were rewritten to match their sheet.
    pub updated: Vec<PathBuf>,
}

impl Summary {
    /// What a budget changed from the recipe's own values, as phrases such as `36 → 12 colours`.
    pub fn changes_to_fit(&self, before: &Resolved) -> Vec<String> {
        let Self { frames, scale, colors, .. } = *self;
        let changes = [
            (frames < before.frames).then(|| format!("{} → {frames} frames", before.frames)),
            (scale != before.scale).then(|| format!("scale {} → {scale}", before.scale)),
            (colors != before.colors).then(|| format!("{} → {colors} colours", before.colors)),
            (self.photo_colors.filter(|&colors| Some(colors) != before.photo_colors))
                .map(|colors| format!("{colors} colours in the photo")),
            self.logo_colors.map(|colors| format!("{colors} colours in the logo")),
            self.is_quality_lowered.then(|| "more compression".into()),
        ];
        changes.into_iter().flatten().collect()
    }
}

/// How far along one stage of an export is. A stage may be run more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The ticks or frames that are done.
    pub done: u64,
    /// How many the stage has in all.
    pub total: u64,
}

/// A part of an export's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Running the ticks before the first frame.
    WarmingUp,
    /// Encoding frames only to see whether they fit the byte budget.
    Measuring,
    /// Encoding and writing frames.
    Writing,
}

#[derive(Clone, Default)]
pub(super) struct Reporter<'a>(Option<Arc<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a>>);

impl<'a> Reporter<'a> {
    pub(super) fn new(report: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'a) -> Self {
        Self(Some(Arc::new(report)))
    }

    /// Encoders know only I/O errors, so a cancellation travels inside one.
    pub(super) fn report(&self, stage: Stage, done: u64, total: u64) -> io::Result<()> {
        match &self.0 {
            Some(report) if report(Progress { stage, done, total }).is_break() => {
                Err(io::Error::other(Error::Cancelled))
            }
            _ => Ok(()),
        }
    }
}

impl Debug for Reporter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Reporter").finish_non_exhaustive()
    }
}
