//! Finding the PNG sequences in a folder, whatever pattern named them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::iter;
use std::path::{Path, PathBuf};

use super::compare::{self, mismatch};
use crate::error::{Error, Result};
use crate::record::{Content, Record};

/// Files whose names differ only in their digits, in order.
pub(super) struct Sequence<'a> {
    folder: &'a Path,
    names: Vec<OsString>,
    /// That of the first file that has one.
    pub record: Record,
}

/// One or more sequences. Other files are passed over.
pub(super) fn sequences(folder: &Path) -> Result<Vec<Sequence<'_>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in fs::read_dir(folder).map_err(Error::at(folder))? {
        let name = entry.map_err(Error::at(folder))?.file_name();
        let letters =
            name.to_string_lossy().to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
        if letters.ends_with(".png") && name.as_encoded_bytes().iter().any(u8::is_ascii_digit) {
            groups.entry(letters).or_default().push(name);
        }
    }
    let mut sequences = Vec::new();
    for mut names in groups.into_values() {
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let mut records =
            names.iter().filter_map(|name| frame_record(&folder.join(name)).transpose());
        if let Some(record) = records.next().transpose()? {
            sequences.push(Sequence { folder, names, record: record.1 });
        }
    }
    if sequences.is_empty() {
        return Err(Error::bad_file(folder, "the folder has no numbered PNG frames with a recipe"));
    }
    Ok(sequences)
}

/// The number and record of a file that holds one frame.
fn frame_record(path: &Path) -> Result<Option<(u64, Record)>> {
    let record = if path.is_file() { super::read(path)?.1 } else { None };
    Ok(record.and_then(|record| match record.content {
        Content::Frame(number) => Some((number, record)),
        _ => None,
    }))
}

impl Sequence<'_> {
    pub(super) fn verify(&self) -> Result<u64> {
        let recipe = &self.record.recipe;
        let count = u64::from(recipe.settings().frames);
        let mut paths = self.names.iter().map(|name| self.folder.join(name));
        for (number, frame) in (0..).zip(recipe.frames()) {
            let missing = || mismatch(self.folder, number, "is missing");
            let path: PathBuf = paths.next().ok_or_else(missing)?;
            let compared = compare::sheet(&path, recipe, iter::once((number, frame)), 1, 1);
            // A gap is the likelier story when the file says that it is a later frame.
            let is_later = || matches!(frame_record(&path), Ok(Some((own, _))) if own > number);
            if compared.is_err() && is_later() {
                return Err(missing());
            }
            compared?;
        }
        paths.next().map_or(Ok(count), |extra| Err(mismatch(&extra, count, "is one too many")))
    }
}
