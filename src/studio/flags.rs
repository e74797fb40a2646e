//! The flags of `doomfire render` that decide the fire, and the recipe that they make.

use super::files::NamedFiles;
use crate::changes::Change;
use crate::command::CommandLine;
use crate::engine::recipe::Recipe;
use crate::engine::settings::Settings;
use crate::error::Result;
use crate::export::Export;
use crate::record::Record;

pub(super) struct Flags {
    /// The file of `--from`: its name and its record.
    pub from: Option<(String, Record)>,
    pub changes: Vec<Change>,
    budget: Budget,
}

/// What a command says about a byte budget.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Budget {
    /// Nothing, which keeps any that the `--from` file had.
    Unsaid,
    Bytes(u64),
    Unset,
}

impl Flags {
    pub(super) fn new(
        mut from: Option<(String, Record)>,
        changes: Vec<Change>,
        budget: Budget,
    ) -> Self {
        if budget != Budget::Unsaid {
            from.iter_mut().for_each(|(_, record)| record.forget_max_size());
        }
        Self { from, changes, budget }
    }

    pub(super) fn record(&self) -> Option<&Record> {
        self.from.as_ref().map(|(_, record)| record)
    }

    pub(super) fn settings(&self, files: &NamedFiles) -> Result<Settings> {
        self.record().map_or(&Settings::default(), Record::settings).changed(&self.changes, files)
    }

    pub(super) fn recipe(&self, settings: Settings) -> Result<Recipe> {
        Ok(match self.record() {
            Some(record) => record.recipe_with(settings),
            None => Recipe::new(settings),
        }?)
    }

    pub(super) fn export<'a>(&'a self, recipe: &'a Recipe) -> Export<'a> {
        let export = self.record().into_iter().fold(Export::new(recipe), Export::remake);
        if let Budget::Bytes(bytes) = self.budget { export.max_size(bytes) } else { export }
    }

    /// The command, as yet without an output.
    pub(super) fn command(&self) -> CommandLine {
        let mut command = CommandLine::new(&["render"]);
        self.from.iter().for_each(|(name, _)| command.option("--from", name));
        self.changes.iter().for_each(|change| command.change(change));
        match self.budget {
            Budget::Unsaid => {}
            Budget::Bytes(bytes) => command.option("--max-size", shortest_size(bytes)),
            Budget::Unset => command.option("--unset", "max-size"),
        }
        command
    }
}

fn shortest_size(bytes: u64) -> String {
    let units = [(1_000_000, "MB"), (1 << 20, "MiB"), (1000, "KB"), (1 << 10, "KiB")];
    let unit = units.into_iter().find(|&(size, _)| bytes.is_multiple_of(size));
    unit.map_or(bytes.to_string(), |(size, name)| format!("{}{name}", bytes / size))
}
