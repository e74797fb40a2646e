//! Checking that a file holds the pixels of its recipe.

mod compare;

use std::fs::File;
use std::io::{BufReader, Read};
use std::iter;
use std::path::Path;

use self::compare::{Fault, mismatch};
use super::formats::png;
use super::formats::sheet::Layout;
use super::record::file::Opened;
use super::record::folder::{self, Sequence};
use super::record::{Content, Record};
use crate::error::{Error, Result};
use crate::read::ReadError;

/// Decodes a file, or the sequences in a folder, and compares every pixel with a fresh render.
///
/// Gives the number of frames compared, or an [`Error::Mismatch`] with the first that differs.
pub fn verify(path: impl AsRef<Path>) -> Result<u64> {
    let path = path.as_ref();
    if path.is_dir() {
        return folder::sequences(path)?.iter().map(|sequence| frames_of(sequence, path)).sum();
    }
    Opened::path(path).map_err(Fault::Read).and_then(file).map_err(|fault| fault.at(path))
}

/// Like [`verify`], for a file in memory or a pipe. Errors call it `-`.
pub fn verify_stream(stream: impl Read) -> Result<u64> {
    Opened::stream(stream)
        .map_err(Fault::Read)
        .and_then(file)
        .map_err(|fault| fault.at("-".as_ref()))
}

fn file(Opened { record, container, source }: Opened) -> std::result::Result<u64, Fault> {
    let Record { recipe, content, .. } = &record;
    let no_pixels = || ReadError::unusable("it holds a recipe but no pixels to verify");
    let container = container.ok_or_else(no_pixels)?;
    let decode = container.decode.ok_or_else(no_pixels)?;
    let (first, frames) = match *content {
        Content::Frame(number) => (number, 1),
        _ => (0, recipe.settings().frames as usize),
    };
    let expected = (first..=u64::MAX).zip(recipe.frames_from(first)).take(frames);
    let one = Layout { frame: recipe.plan.painter.canvas, frames, columns: 1, padding: 0 };
    match *content {
        Content::Sheet { columns, padding } => {
            let layout = Layout { columns: columns.get() as usize, padding: padding.into(), ..one };
            compare::sheet(source, layout, expected)
        }
        Content::Frame(_) if container.name == png::CONTAINER.name => {
            compare::sheet(source, one, expected)
        }
        _ => compare::animation(source, decode, one.frame, expected),
    }?;
    Ok(frames as u64)
}

fn frames_of(Sequence { record, files }: &Sequence, folder: &Path) -> Result<u64> {
    let one =
        Layout { frame: record.recipe.plan.painter.canvas, frames: 1, columns: 1, padding: 0 };
    let mut paths = files.iter();
    for (number, frame) in (0..).zip(record.recipe.frames()) {
        let missing = || mismatch(number, "is missing").at(folder);
        let path = paths.next().ok_or_else(missing)?;
        let source = BufReader::new(File::open(path).map_err(Error::at(path))?);
        let compared = compare::sheet(source, one, iter::once((number, frame)));
        // A gap is the likelier story when the file says that it is a later frame.
        if compared.is_err() && folder::held_frame(path).is_some_and(|(_, own)| own > number) {
            return Err(missing());
        }
        compared.map_err(|fault| fault.at(path))?;
    }
    let count = record.recipe.settings().frames.into();
    paths.next().map_or(Ok(count), |extra| Err(mismatch(count, "is one too many").at(extra)))
}
