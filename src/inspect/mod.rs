//! Reading back what was written: the recipe, and whether the pixels match it.

mod compare;
mod embedded;
mod folder;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use self::embedded::Container;
use crate::error::{Error, Result};
use crate::input;
use crate::record::{Content, Record};

/// The largest recipe that is read. Only a huge, noisy shape comes near it.
const MAX_RECIPE_MEGABYTES: u64 = 16;

impl Record {
    /// Reads the recipe of a GIF, a PNG, a sequence's folder, or a file of [`to_json`](Self::to_json).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path.is_dir() {
            let first = folder::sequences(path)?.swap_remove(0);
            return Ok(Self { content: Content::Animation, ..first.record });
        }
        read(path)?.1.ok_or_else(|| no_recipe(path))
    }
}

/// Decodes a file, or the sequences in a folder, and compares every pixel with a fresh render.
///
/// Gives the number of frames compared, or an [`Error::Mismatch`] with the first that differs.
pub fn verify(path: impl AsRef<Path>) -> Result<u64> {
    let path = path.as_ref();
    if path.is_dir() {
        return folder::sequences(path)?.iter().map(folder::Sequence::verify).sum();
    }
    let (container, record) = read(path)?;
    let Record { recipe, content } = record.ok_or_else(|| no_recipe(path))?;
    let numbers = match content {
        Content::Frame(number) => number..=number,
        _ => 0..=u64::from(recipe.settings().frames) - 1,
    };
    let count = numbers.end() - numbers.start() + 1;
    let expected = numbers.clone().zip(recipe.frames_from(*numbers.start()));
    match (container, content) {
        (Container::Json, _) => {
            Err(Error::bad_file(path, "it holds a recipe but no pixels to verify"))
        }
        (Container::Png, Content::Frame(_)) => compare::sheet(path, &recipe, expected, 1, 1),
        (Container::Png, Content::Sheet { columns }) => {
            compare::sheet(path, &recipe, expected, count, columns)
        }
        (container, _) => compare::animation(path, container, &recipe, expected),
    }
    .map(|()| count)
}

fn no_recipe(path: &Path) -> Error {
    Error::bad_file(path, "it has no recipe: doomfire did not make it, or another tool removed it")
}

fn open(path: &Path) -> Result<BufReader<File>> {
    Ok(BufReader::with_capacity(1 << 16, File::open(path).map_err(Error::at(path))?))
}

fn read(path: &Path) -> Result<(Container, Option<Record>)> {
    let mut file = open(path)?;
    let container = Container::of(file.fill_buf().map_err(Error::at(path))?);
    let bytes = match container {
        Some(Container::Gif) => embedded::in_gif(file, path)?,
        Some(Container::Png) => embedded::in_png(file, path)?,
        Some(Container::Json) => Some(input::read_rest(file, path, MAX_RECIPE_MEGABYTES)?),
        None => {
            return Err(Error::bad_file(
                path,
                "it has no recipe: it is not a GIF, a PNG or a recipe's JSON",
            ));
        }
    };
    let record = bytes.map(|bytes| Record::from_json(&input::text(&bytes))).transpose();
    Ok((
        container.unwrap_or(Container::Json),
        record.map_err(|reason| Error::bad_file(path, reason))?,
    ))
}
