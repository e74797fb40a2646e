//! Checking that a file holds the pixels of its recipe.

mod animation;
mod fault;
mod rows;
mod screen;
mod sheet;
mod stream;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::iter;
use std::path::{Path, PathBuf};

use self::fault::{Fault, mismatch};
use crate::engine::art::Backdrop;
use crate::engine::recipe::Recipe;
use crate::error::{Error, Result};
use crate::formats::sheet::Layout;
use crate::formats::{Input, png};
use crate::read::ReadError;
use crate::record::file::Opened;
use crate::record::folder::{self, Sequence};
use crate::record::{Content, Record};

/// Decodes a file, or the sequences in a folder, and compares every pixel with a fresh render.
///
/// Returns the number of frames compared. Over a backdrop it checks the flames alone; a
/// [`Verifier`] can be given the photo.
///
/// # Errors
/// - [`Error::Mismatch`] names the first frame that differs, is missing or is one too many.
/// - [`Error::BadFile`] if the file is damaged, or has no recipe or no exact pixels.
/// - [`Error::Io`] if it cannot be read.
pub fn verify(path: impl AsRef<Path>) -> Result<u64> {
    Verifier::default().open(path).map(|verified| verified.frames)
}

/// Checks that files hold the pixels of their recipes.
///
/// ```
/// use doomfire::{Export, Recipe, Settings, Verifier};
///
/// let recipe = Recipe::new(Settings::default())?;
/// let mut gif = Vec::new();
/// Export::new(&recipe).write(&mut gif)?;
///
/// let verified = Verifier::default().read(gif.as_slice())?;
/// assert_eq!(verified.frames, u64::from(recipe.frame_count()));
///
/// let first_half = &gif[..gif.len() / 2];
/// assert!(Verifier::default().read(first_half).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Verifier {
    backdrop: Option<Backdrop>,
}

/// What a [`Verifier`] has confirmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Verified {
    /// How many frames.
    pub frames: u64,
    /// Whether the backdrop's pixels went unchecked, because its photo was not given.
    pub only_flames: bool,
}

impl Verifier {
    /// Checks files that have a backdrop against this photo.
    pub fn backdrop(self, backdrop: Backdrop) -> Self {
        Self { backdrop: Some(backdrop) }
    }

    /// Checks a file, or the sequences in a folder.
    ///
    /// # Errors
    /// As for [`verify`], and [`Error::BadFile`] if the backdrop is another photo.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Verified> {
        let path = path.as_ref();
        if !path.is_dir() {
            return self.opened(Opened::path(path).map_err(Error::in_file(path))?, path);
        }
        let mut verified = Verified::default();
        for Sequence { record, files } in folder::sequences(path)? {
            let recipe = self.recipe(&record, path)?;
            verified.frames += compare_sequence(&recipe, &files, path)?;
            verified.only_flames |= recipe.lacks_photo();
        }
        Ok(verified)
    }

    /// Checks a file in memory or a pipe, which may carry a whole sequence of PNGs.
    ///
    /// # Errors
    /// As for [`open`](Self::open). They call the file `-`.
    pub fn read(&self, file: impl Read) -> Result<Verified> {
        let path = Path::new("-");
        self.opened(Opened::stream(file).map_err(Error::in_file(path))?, path)
    }

    fn opened(&self, opened: Opened, path: &Path) -> Result<Verified> {
        let recipe = self.recipe(&opened.record, path)?;
        let only_flames = recipe.lacks_photo();
        Ok(Verified {
            frames: compare_file(opened, &recipe).map_err(|fault| fault.at(path))?,
            only_flames,
        })
    }

    /// The record's recipe, with this verifier's photo if it needs one.
    fn recipe(&self, record: &Record, path: &Path) -> Result<Recipe> {
        let mut settings = record.settings().clone();
        if let Some((recorded, given)) = settings.backdrop.as_mut().zip(self.backdrop.clone()) {
            let other =
                || Error::in_file(path)(ReadError::unusable("its backdrop is another photo"));
            (*recorded == given).ok_or_else(other)?;
            *recorded = given;
        }
        record.recipe_with(settings).map_err(|error| {
            Error::in_file(path)(ReadError::BadRecipe { cause: error.to_string() })
        })
    }
}

/// Returns the number of frames.
fn compare_file(
    Opened { record, container, mut source, end }: Opened,
    recipe: &Recipe,
) -> std::result::Result<u64, Fault> {
    let no_pixels = || ReadError::unusable("it holds a recipe but no exact pixels to verify");
    let container = container.ok_or_else(no_pixels)?;
    let decode = container.decode.ok_or_else(no_pixels)?;
    let (is_png, following) = (container.name == png::CONTAINER.name, bytes_at(&mut source, end)?);
    if !following.is_empty() {
        return match record.content {
            Content::Frame(first) if is_png && stream::SIGNATURE.starts_with(&following) => {
                stream::compare(source, recipe, first)
            }
            _ => Err(ReadError::unusable(format_args!(
                "something follows the {}, which ends after {end} bytes; verify each file alone",
                container.name
            )))?,
        };
    }
    let (first, frames) = match record.content {
        Content::Frame(number) => (number, 1),
        _ => (0, recipe.frame_count() as usize),
    };
    let expected = (first..=u64::MAX).zip(recipe.frames_from(first)).take(frames);
    let one = Layout { frames, ..Layout::new(recipe, 1, 0) };
    match record.content {
        Content::Frame(_) if is_png => sheet::compare(source, one, expected),
        Content::Sheet { columns, padding } => {
            let layout = Layout { columns: columns.get() as usize, padding: padding.into(), ..one };
            sheet::compare(source, layout, expected)
        }
        _ => animation::compare(source, decode, one.frame, expected),
    }?;
    Ok(frames as u64)
}

/// Enough of them to recognise a PNG by. It leaves the source at its start.
fn bytes_at(source: &mut Input, position: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.seek(SeekFrom::Start(position))?;
    source.take(stream::SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
    source.rewind().map(|()| bytes)
}

/// Returns the number of frames.
fn compare_sequence(recipe: &Recipe, files: &[PathBuf], folder: &Path) -> Result<u64> {
    let one = Layout { frames: 1, ..Layout::new(recipe, 1, 0) };
    let mut paths = files.iter();
    for (number, frame) in (0..).zip(recipe.frames()) {
        let missing = || mismatch(number, "is missing").at(folder);
        let path = paths.next().ok_or_else(missing)?;
        let source = Input::new(Box::new(File::open(path).map_err(Error::at(path))?));
        let compared = sheet::compare(source, one, iter::once((number, frame)));
        // If the file says that it holds a later frame, this one is missing and not wrong.
        if compared.is_err() && folder::held_frame(path).is_some_and(|(_, held)| held > number) {
            return Err(missing());
        }
        compared.map_err(|fault| fault.at(path))?;
    }
    let count = recipe.frame_count().into();
    paths.next().map_or(Ok(count), |extra| Err(mismatch(count, "is one too many").at(extra)))
}
