//! Joins a recipe's frames, an encoder and an output.

mod budget;
mod companions;
mod format;
mod job;
mod sequence;

use std::io::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use self::companions::Companions;
use self::format::Destination;
pub use self::format::Format;
use self::job::Job;
use crate::error::{Error, Result, Setting};
use crate::output::{Staging, folder_of};
use crate::recipe::Recipe;
use crate::record::Content;

/// Writes a recipe's frames to a file, a folder or any writer.
///
/// The bytes depend on the recipe and the format alone, never on the threads.
#[derive(Clone)]
#[must_use]
pub struct Export<'a> {
    recipe: &'a Recipe,
    format: Option<Format>,
    frame: Option<u64>,
    columns: Option<NonZeroU32>,
    /// The columns of the sprite sheet that this export makes again.
    original_columns: Option<NonZeroU32>,
    atlas: Option<PathBuf>,
    css: Option<PathBuf>,
    max_size: Option<u64>,
    clean: bool,
    protected: Vec<PathBuf>,
    threads: Option<NonZeroUsize>,
    progress: &'a dyn Fn(usize),
}

/// What an [`Export`] wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The picture's width; for a sprite sheet, the whole sheet's.
    pub width: u32,
    /// The picture's height, likewise.
    pub height: u32,
    /// How many frames.
    pub frames: u32,
    /// The recipe's number of colours, or the number that fitted the budget.
    pub colors: u32,
    /// The size of the picture, or of all a sequence's pictures.
    pub bytes: u64,
}

impl<'a> Export<'a> {
    /// An export of all the recipe's frames, on all cores.
    pub fn new(recipe: &'a Recipe) -> Self {
        Self {
            recipe,
            format: None,
            frame: None,
            columns: None,
            original_columns: None,
            atlas: None,
            css: None,
            max_size: None,
            clean: false,
            protected: Vec::new(),
            threads: None,
            progress: &|_| (),
        }
    }

    /// Uses this format, whatever the path's extension.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Writes only this frame, which may lie past the last.
    pub fn frame(self, number: u64) -> Self {
        Self { frame: Some(number), ..self }
    }

    /// Puts this many frames in each row of a sprite sheet, instead of making it near square.
    pub fn columns(self, columns: NonZeroU32) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Follows the file that the recipe came from: if that was a sprite sheet, a
    /// `.png` is a sheet again, with the same columns unless others are given.
    pub fn remake(self, original: Content) -> Self {
        let Content::Sheet { columns } = original else { return self };
        Self { original_columns: NonZeroU32::new(columns), ..self }
    }

    /// Also saves a sprite sheet's JSON atlas, for Phaser and PixiJS.
    pub fn atlas(self, path: impl Into<PathBuf>) -> Self {
        Self { atlas: Some(path.into()), ..self }
    }

    /// Also saves a CSS class, named after this file, that plays a sprite sheet.
    pub fn css(self, path: impl Into<PathBuf>) -> Self {
        Self { css: Some(path.into()), ..self }
    }

    /// Keeps as many colours as fit in this many bytes.
    pub fn max_size(self, bytes: u64) -> Self {
        Self { max_size: Some(bytes), ..self }
    }

    /// Removes the leftovers of a longer sequence, instead of refusing to mix with them.
    pub fn clean(self) -> Self {
        Self { clean: true, ..self }
    }

    /// Refuses to replace or remove this file, such as the mask that the fire is made from.
    pub fn protect(mut self, input: impl Into<PathBuf>) -> Self {
        self.protected.push(input.into());
        self
    }

    /// Encodes on at most this many threads.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `progress`, on this thread, with the number of frames done. The
    /// count starts again for each trial of a [`max_size`](Self::max_size).
    pub fn on_progress(self, progress: &'a dyn Fn(usize)) -> Self {
        Self { progress, ..self }
    }

    /// Streams into `out`: by default a GIF or, for one frame, a PNG.
    pub fn write(&self, out: impl Write) -> Result<Summary> {
        let default = if self.frame.is_some() { Format::Png } else { Format::Gif };
        let job = Job::new(self, self.format.unwrap_or(default))?;
        if let Some(setting) = self.companion_setting() {
            return Err(setting.invalid("it has to name the sheet, so the sheet must be a file"));
        }
        job.fit_budget()?.write(out).map_err(Error::Write)
    }

    /// Saves to a file, a folder or a pattern such as `out/fire_%03d.png`.
    ///
    /// Until everything is written, whatever was there stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Summary> {
        let path = path.as_ref();
        let mut staging = Staging::new(&self.protected);
        let summary = match Destination::of(path, self)? {
            Destination::Sequence(pattern) => {
                sequence::stage(Job::new(self, Format::Png)?, &pattern, &mut staging)?
            }
            Destination::File(format) => {
                let job = Job::new(self, format)?;
                let companions = Companions::stage(self, path, &mut staging)?;
                let file = staging.create(path)?;
                let job = job.fit_budget()?;
                let summary = job.write(file).map_err(Error::at(path))?;
                if self.companion_setting().is_some() {
                    companions.write(&job)?;
                    staging.take_turn_in(folder_of(path));
                }
                summary
            }
        };
        staging.commit().map(|()| summary)
    }

    /// A setting that asks for a file beside a sprite sheet.
    fn companion_setting(&self) -> Option<Setting> {
        self.atlas.as_ref().map(|_| Setting::Atlas).or(self.css.as_ref().map(|_| Setting::Css))
    }
}
