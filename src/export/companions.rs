//! The atlas and style sheet that go with a sprite sheet.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::Export;
use super::job::{Job, Kind};
use crate::encode::{atlas, css};
use crate::error::{Error, Result, Setting};
use crate::output::{Staging, folder_of};

const UNSAFE_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

pub(super) struct Companions<'a> {
    atlas: Option<Companion<'a>>,
    css: Option<Companion<'a>>,
}

struct Companion<'a> {
    path: &'a Path,
    file: File,
    /// The steps from this file's folder to the sheet.
    way_to_sheet: Vec<OsString>,
}

impl<'a> Companions<'a> {
    /// Creates the files now, so that a bad path is refused before any rendering.
    pub(super) fn stage(export: &'a Export, sheet: &Path, staging: &mut Staging) -> Result<Self> {
        let mut stage = |path: &'a Path| {
            let file = staging.create(path)?;
            let folder = |path| folder_of(path).canonicalize().map_err(Error::at(path));
            let sheet = folder(sheet)?.join(sheet.file_name().unwrap_or_default());
            let way = pathdiff::diff_paths(&sheet, folder(path)?).unwrap_or(sheet);
            Ok(Companion { path, file, way_to_sheet: way.iter().map(Into::into).collect() })
        };
        Ok(Self {
            atlas: export.atlas.as_deref().map(&mut stage).transpose()?,
            css: export.css.as_deref().map(&mut stage).transpose()?,
        })
    }

    pub(super) fn write(self, job: &Job) -> Result<()> {
        let Kind::Sheet(layout) = job.kind else { return Ok(()) };
        let settings = job.recipe.settings();
        if let Some(Companion { path, file, way_to_sheet }) = self.atlas {
            let not_text = |_| {
                Setting::Atlas
                    .invalid("JSON cannot hold the sheet's name, which is not valid Unicode")
            };
            let image = way_to_sheet.join("/".as_ref()).into_string().map_err(not_text)?;
            atlas::write(BufWriter::new(file), layout, settings.fps, &image)
                .map_err(Error::at(path))?;
        }
        if let Some(Companion { path, file, way_to_sheet }) = self.css {
            let encode = |step: &OsString| {
                percent_encode(step.as_encoded_bytes(), UNSAFE_IN_URL).to_string()
            };
            let url = way_to_sheet.iter().map(encode).collect::<Vec<_>>().join("/");
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            // The fire is at its fullest just before it ends or is put out.
            let end =
                settings.extinguish.map_or(settings.frames, |when| when.frame(settings.frames));
            let still = end.saturating_sub(1) as usize;
            css::write(BufWriter::new(file), &job.header(""), layout, &name, &url, still)
                .map_err(Error::at(path))?;
        }
        Ok(())
    }
}
