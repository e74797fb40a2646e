//! The atlas and style sheet that go with a sprite sheet.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, percent_encode};

use super::job::Job;
use super::{Export, guard};
use crate::engine::recipe::{Clips, Recipe};
use crate::error::{Error, Result};
use crate::write::formats::sheet::css::StyleSheet;
use crate::write::formats::sheet::{atlas, css};
use crate::write::output::{Staging, folder_of};
use crate::write::{ExportError, ExportSetting};

pub(super) struct Companions<'a>(Vec<Companion<'a>>);

struct Companion<'a> {
    setting: ExportSetting,
    path: &'a Path,
    file: File,
    /// The sheet's URL, relative to this file.
    url: String,
}

impl<'a> Companions<'a> {
    /// Creates the files now, so that a bad path is refused before any rendering.
    pub(super) fn stage(export: &'a Export, sheet: &Path, staging: &mut Staging) -> Result<Self> {
        let stage = |(setting, path): (ExportSetting, &'a Path)| {
            let (is_ours, escaped): (fn(&str) -> bool, _) = match setting {
                ExportSetting::Atlas => (atlas::is_ours, atlas::ESCAPED),
                _ => (css::is_ours, css::ESCAPED),
            };
            export.check_is_no_input(setting, path, None)?;
            let file = staging.create(path)?;
            guard::check_is_our_text(setting, path, is_ours)?;
            let folder = |path| folder_of(path).canonicalize().map_err(Error::at(path));
            let sheet = folder(sheet)?.join(sheet.file_name().unwrap_or_default());
            let cause = "so both must be on one drive";
            let way = way_between(&folder(path)?, &sheet);
            let way = way.ok_or(ExportError::NoWayToSheet { setting, cause })?;
            Ok(Companion { setting, path, file, url: url(&way, escaped) })
        };
        export.companion_paths().map(stage).collect::<Result<_>>().map(Self)
    }

    pub(super) fn write(self, job: &Job) -> Result<()> {
        let Some(layout) = job.sheet else { return Ok(()) };
        let settings = job.recipe.settings();
        let (fps, plays) = (settings.fps, settings.plays);
        let still = (job.recipe.fullest_frame() as usize).min(layout.frames - 1);
        for Companion { setting, path, mut file, url } in self.0 {
            let name = &path.file_stem().unwrap_or_default().to_string_lossy();
            let text = match setting {
                ExportSetting::Atlas => {
                    atlas::to_text(&animations(name, &job.recipe), &url, layout, fps)
                }
                _ => StyleSheet { name, url: &url, layout, fps, plays, still }.to_text(),
            };
            file.write_all(text.as_bytes()).map_err(Error::at(path))?;
        }
        Ok(())
    }
}

fn animations(name: &str, recipe: &Recipe) -> Vec<(String, Range<u32>)> {
    let Some(Clips { ignite, burn, out }) = recipe.clips().cloned() else {
        return vec![(name.into(), 0..recipe.frame_count())];
    };
    [("ignite", ignite), ("burn", burn), ("out", out)]
        .map(|(clip, own)| (format!("{name}-{clip}"), own))
        .into()
}

/// No relative path leads from one drive to another.
fn way_between(folder: &Path, file: &Path) -> Option<PathBuf> {
    pathdiff::diff_paths(file, folder).filter(|_| folder.iter().next() == file.iter().next())
}

/// Letters beyond ASCII are kept where only what breaks a URL is escaped.
fn url(way: &Path, escaped: &'static AsciiSet) -> String {
    let encode = |bytes: &[u8]| percent_encode(bytes, escaped).to_string();
    let keeps_letters = escaped == atlas::ESCAPED;
    let step = |name: &std::ffi::OsStr| match name.to_str().filter(|_| keeps_letters) {
        Some(name) => {
            let keep = |c: char| if c.is_ascii() { encode(&[c as u8]) } else { c.into() };
            name.chars().map(keep).collect()
        }
        None => encode(name.as_encoded_bytes()),
    };
    way.iter().map(step).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_way_between_drives() {
        let way = |folder: &str, file: &str| way_between(folder.as_ref(), file.as_ref());
        assert_eq!(way("C:/site/css", "C:/site/a.png"), Some(Path::new("..").join("a.png")));
        assert_eq!(way("C:/site/css", "D:/site/a.png"), None);
    }
}
