//! What the user has asked for, as typed. The page keeps it, and undoes by going back to an old one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::settings::Setting;

/// Values as people type them, by the names of their settings.
pub(super) type Values = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draft {
    /// The file that it was read from. The command starts from that while the layers are unchanged.
    pub from: Option<String>,
    pub settings: Values,
    pub layers: Vec<DraftLayer>,
    /// The name, the format, the budget and the options of a sprite sheet.
    pub output: Values,
    /// The digest of each file, by the name that the values call it. It is `None` for a file that
    /// a link named, until somebody adds that.
    pub files: BTreeMap<String, Option<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DraftLayer {
    /// The setting that adds it: `text`, `logo` or `mask`.
    pub kind: String,
    /// Its words, or its file's name.
    pub source: String,
    #[serde(default)]
    pub settings: Values,
}

impl DraftLayer {
    pub(super) fn new(kind: Setting, source: impl Into<String>) -> Self {
        Self { kind: kind.name().into(), source: source.into(), settings: Values::new() }
    }
}

impl Draft {
    /// Whether some value names this file.
    pub(super) fn uses(&self, name: &str) -> bool {
        let pictures = self.layers.iter().filter(|layer| layer.kind != Setting::Text.name());
        let options = self.layers.iter().flat_map(|layer| layer.settings.values());
        (self.from.iter().chain(self.settings.values()).chain(options))
            .chain(pictures.map(|layer| &layer.source))
            .any(|value| value == name)
    }

    /// The files that it uses, but that a link could not bring.
    pub(super) fn lacking(&self) -> Vec<String> {
        let lacking =
            self.files.iter().filter(|(name, digest)| digest.is_none() && self.uses(name));
        lacking.map(|(name, _)| name.clone()).collect()
    }

    /// Makes each value that names the `old` file name the `new` one.
    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let of_layers = self.layers.iter_mut().flat_map(|DraftLayer { kind, source, settings }| {
            settings.values_mut().chain((kind != Setting::Text.name()).then_some(source))
        });
        let values = self.settings.values_mut().chain(of_layers);
        values.filter(|value| *value == old).for_each(|value| *value = new.into());
    }

    pub(super) fn forget_unused_files(&mut self) {
        let files = std::mem::take(&mut self.files);
        self.files = files.into_iter().filter(|(name, _)| self.uses(name)).collect();
    }
}
