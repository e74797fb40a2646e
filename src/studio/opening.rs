//! A whole draft for the page to take, such as an example or that of a dropped file.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::draft::{Draft, Values};
use super::files::{File, NamedFiles};
use super::message::Reply;
use super::spell::{Sources, Spelling};
use super::{extract, output};
use crate::changes::Change;
use crate::engine::settings::Settings;
use crate::error::Result;

/// A draft, and the files that it names.
#[derive(Debug)]
pub(super) struct Opening {
    pub draft: Draft,
    pub files: NamedFiles,
}

impl Opening {
    /// What `doomfire render --from FROM CHANGES…` asks for.
    pub(super) fn new(
        from: Option<&str>,
        changes: &[Change],
        mut files: NamedFiles,
    ) -> Result<Self> {
        let record = from.map(|name| files.read(Path::new(name), File::record)).transpose()?;
        let base = record.as_ref().map_or(Settings::default(), |record| record.settings().clone());
        let settings = base.changed(changes, &files)?;
        let Spelling { mut draft, stored } =
            Sources { from, changes, files: &files }.spell(&settings);
        for (name, bitmap) in stored {
            files.insert(name, Arc::new(File::new(&extract::to_png(&bitmap))));
        }
        draft.files =
            files.iter().map(|(name, file)| (name.clone(), Some(file.digest.clone()))).collect();
        draft.output = from.zip(record).map_or(Values::new(), |(name, it)| output::like(name, &it));
        Ok(Self { draft, files })
    }

    /// Attaches the files, which the page keeps in case it has to send them back.
    pub(super) fn attach_to(&self, reply: &mut Reply) -> Value {
        let files = self.files.iter().map(|(_, file)| (&file.digest, reply.attach(&*file.bytes)));
        json!({ "draft": self.draft, "files": files.collect::<Vec<_>>() })
    }
}
