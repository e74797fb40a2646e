//! Where an export goes, and which format and options each output gets.

use std::io::Write;
use std::path::{self, Path};

use super::Export;
use super::output::Output;
use crate::error::{ExportError, Result};
use crate::formats::Format;
use crate::output::Pattern;

impl Output<'_> {
    /// Whether its name leaves room for this format. A `.png` file can also be an APNG or a sheet.
    fn may_be(&self, format: Format) -> bool {
        let Self::Path(path) = self else { return true };
        if is_folder(path) || matches!(Pattern::parse(path), Ok(Some(_))) {
            return format == Format::Png;
        }
        match Format::of_path(path) {
            Some(Format::Png) => matches!(format, Format::Png | Format::Apng | Format::Sheet),
            named => named.is_none_or(|named| named == format),
        }
    }
}

/// An output whose format is settled.
pub(super) enum Target<'a> {
    Writer(&'a mut dyn Write, Format),
    File(&'a Path, Format),
    Sequence(Pattern),
}

impl<'a> Target<'a> {
    fn of(output: Output<'a>, export: &Export) -> Result<Self> {
        match output {
            Output::Path(path) => Self::at(path, export),
            Output::Writer(out) => Ok(Self::Writer(out, export.format_for_writer())),
        }
    }

    fn at(path: &'a Path, export: &Export) -> Result<Self> {
        let (pattern, format) = match is_folder(path) {
            true => (Some(in_folder(path, export)?), export.format.or(Some(Format::Png))),
            false => (Pattern::parse(path)?, export.format.or(Format::of_path(path))),
        };
        match (pattern, format) {
            (Some(pattern), Some(Format::Png)) => Ok(Self::Sequence(pattern)),
            (Some(_), Some(_)) => Err(ExportError::NotOneFile { path: path.into() }.into()),
            (None, Some(Format::Png)) if export.frame.is_none() => {
                let is_sheet = export.format.is_none() && export.implies_sheet();
                Ok(Self::File(path, if is_sheet { Format::Sheet } else { Format::Apng }))
            }
            (None, Some(format)) => Ok(Self::File(path, format)),
            (_, None) => Err(ExportError::UnknownFormat { path: path.into() }.into()),
        }
    }

    pub(super) fn format(&self) -> Format {
        match self {
            Self::Writer(_, format) | Self::File(_, format) => *format,
            Self::Sequence(_) => Format::Png,
        }
    }
}

impl Export<'_> {
    /// The format to use where there is no file name to go by.
    pub(super) fn format_for_writer(&self) -> Format {
        self.format.unwrap_or(match self.destination() {
            Some(destination) => destination.formats()[0],
            None if self.frame.is_some() => Format::Png,
            None => Format::Gif,
        })
    }

    /// For each output, this export with only the options that are meant for it.
    pub(super) fn share_out<'o>(
        &self,
        outputs: Vec<Output<'o>>,
    ) -> Result<Vec<(Self, Target<'o>)>> {
        // A lone output is given the format whatever its name.
        let shared_format = self.format.filter(|_| outputs.len() > 1);
        if let Some(format) = shared_format
            && !outputs.iter().any(|output| output.may_be(format))
        {
            return Err(ExportError::FormatUnused { format }.into());
        }
        let mut shares = Vec::new();
        for output in outputs {
            let mut export = self.clone();
            if shared_format.is_some_and(|format| !output.may_be(format)) {
                export.format = None;
            }
            let target = Target::of(output, &export)?;
            shares.push((export, target));
        }
        // With no sheet, a sheet's options stay, so that they are refused.
        let has_sheet = shares.iter().any(|(_, to)| to.format() == Format::Sheet);
        for (export, target) in &mut shares {
            match target {
                Target::File(path, Format::Sheet) if export.needs_atlas_beside(path) => {
                    export.atlas = Some(path.with_extension("json"));
                }
                _ if has_sheet && target.format() != Format::Sheet => {
                    (export.columns, export.padding) = (None, None);
                    (export.atlas, export.css) = (None, None);
                }
                _ => {}
            }
        }
        Ok(shares)
    }

    /// Whether anything about it would make sense only for a sprite sheet.
    fn implies_sheet(&self) -> bool {
        let has_clips = self.recipe.clips().is_some();
        has_clips || self.original_sheet().is_some() || self.sheet_setting().is_some()
    }

    /// Only an atlas can tell clips apart. A FIFO or a device gets none.
    fn needs_atlas_beside(&self, sheet: &Path) -> bool {
        self.recipe.clips().is_some()
            && self.atlas.is_none()
            && (sheet.is_file() || !sheet.exists())
    }
}

fn is_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator) || path.is_dir()
}

/// A single frame is padded like the sequence in the folder, or else like its recipe's would be.
fn in_folder(folder: &Path, export: &Export) -> Result<Pattern> {
    let pattern = Pattern::in_folder(folder, export.recipe.frame_count() - 1);
    if export.frame.is_some() { pattern.padded_as_existing() } else { Ok(pattern) }
}
