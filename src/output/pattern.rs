//! The names of a numbered sequence of files.

use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folder_of;
use crate::error::{Error, Result, Setting};

const MAX_DIGITS: usize = 20;
const DEFAULT_DIGITS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pattern {
    pub folder: PathBuf,
    prefix: String,
    digits: usize,
    suffix: String,
    /// Whether the padding depends on the length of the sequence.
    pads_to_fit: bool,
}

impl Pattern {
    /// `frame_0000.png` onward, all padded alike.
    pub(crate) fn in_folder(folder: &Path, last: u64) -> Self {
        Self {
            folder: folder.into(),
            prefix: "frame_".into(),
            digits: last.to_string().len().max(DEFAULT_DIGITS),
            suffix: ".png".into(),
            pads_to_fit: true,
        }
    }

    /// The pattern in a file name such as `fire_%03d.png`, if it has one. As in
    /// ffmpeg, the number is padded with zeros and `%%` is a percent sign.
    pub(crate) fn parse(path: &Path) -> Result<Option<Self>> {
        let name = path.file_name().unwrap_or_default();
        let refuse =
            |fault: &str| Err(Setting::Output.invalid(format!("{} {fault}", path.display())));
        let (mut before, mut text) = (None, String::new());
        let mut rest = &*name.to_string_lossy();
        while let Some((literal, after)) = rest.split_once('%') {
            text += literal;
            let (digits, tail) =
                after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            let Some(tail) = tail.strip_prefix('d') else {
                text.push('%');
                rest = after.strip_prefix('%').unwrap_or(after);
                continue;
            };
            let digits = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
            if before.replace((std::mem::take(&mut text), digits)).is_some() {
                return refuse("has more than one frame number; write %% for a percent sign");
            }
            rest = tail;
        }
        match before {
            None => Ok(None),
            Some(_) if name.to_str().is_none() => {
                refuse("is a pattern, and so must be valid Unicode")
            }
            Some((_, digits)) if digits > MAX_DIGITS => {
                refuse(&format!("pads to more than {MAX_DIGITS} digits"))
            }
            Some((prefix, digits)) => {
                let folder = folder_of(path).into();
                Ok(Some(Self { folder, prefix, digits, suffix: text + rest, pads_to_fit: false }))
            }
        }
    }

    fn name(&self, number: u64) -> String {
        format!("{}{number:0digits$}{}", self.prefix, self.suffix, digits = self.digits)
    }

    pub(crate) fn path(&self, number: u64) -> PathBuf {
        self.folder.join(self.name(number))
    }

    /// The files that belong to this pattern but not to a sequence of `count`, in order.
    pub(crate) fn leftovers(&self, count: u64) -> Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::at(&self.folder))?,
        };
        let mut leftovers = Vec::new();
        for entry in entries {
            let entry = entry.map_err(Error::at(&self.folder))?;
            if self.is_leftover(&entry.file_name(), count) == Some(true) && !entry.path().is_dir() {
                leftovers.push(entry.path());
            }
        }
        leftovers.sort();
        Ok(leftovers)
    }

    fn is_leftover(&self, name: &OsStr, count: u64) -> Option<bool> {
        let name = name.to_str()?;
        let digits = name.strip_prefix(&self.prefix)?.strip_suffix(&self.suffix)?;
        let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        if name == self.name(number) {
            return Some(number >= count);
        }
        Some(self.pads_to_fit && digits.len() >= DEFAULT_DIGITS)
    }
}
