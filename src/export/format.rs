//! The formats, and what a path says about which is wanted.

use std::path::{self, Path};
use std::str::FromStr;

use super::Export;
use crate::error::{ParseError, Result, Setting};
use crate::output::Pattern;

/// A kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// A PNG for each frame. In a stream they follow one another; asked to
    /// share one file, they make an APNG.
    Png,
    /// One PNG with the frames side by side.
    Sheet,
}

impl FromStr for Format {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_str() {
            "gif" => Ok(Self::Gif),
            "apng" => Ok(Self::Apng),
            "png" => Ok(Self::Png),
            "sheet" => Ok(Self::Sheet),
            _ => Err(ParseError::new("expected gif, apng, png or sheet")),
        }
    }
}

pub(super) enum Destination {
    File(Format),
    Sequence(Pattern),
}

impl Destination {
    pub(super) fn of(path: &Path, export: &Export) -> Result<Self> {
        let shown = path.display();
        let extension = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let format = export.format.or(extension.filter(|&format| format != Format::Sheet));
        let is_folder = path.to_string_lossy().ends_with(path::is_separator) || path.is_dir();
        let last = export.frame.unwrap_or(u64::from(export.recipe.settings().frames) - 1);
        let (pattern, format) = match is_folder {
            true => (Some(Pattern::in_folder(path, last)), export.format.or(Some(Format::Png))),
            false => (Pattern::parse(path)?, format),
        };
        match (pattern, format) {
            (Some(pattern), Some(Format::Png)) => Ok(Self::Sequence(pattern)),
            (Some(_), Some(_)) => Err(Setting::Output.invalid(format!(
                "{shown} is a folder or a numbered pattern, which holds only a PNG sequence; name one file"
            ))),
            (None, Some(Format::Png)) if export.frame.is_none() => {
                let was_sheet = export.format.is_none() && export.original_columns.is_some();
                Ok(Self::File(if was_sheet { Format::Sheet } else { Format::Apng }))
            }
            (None, Some(format)) => Ok(Self::File(format)),
            (_, None) => Err(Setting::Output.invalid(format!(
                "cannot tell the format of {shown}; end it in .gif, .apng, .png or /, or give --format"
            ))),
        }
    }
}
