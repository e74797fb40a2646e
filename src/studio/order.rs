//! A draft as the shortest command that gives it, and the recipe that the command makes.

use std::path::Path;

use super::download::{self, Download};
use super::draft::{Draft, DraftLayer, Values};
use super::files::{File, NamedFiles};
use super::flags::{Budget, Flags};
use super::output::{self, Output};
use super::problem::{Problem, setting_named};
use super::spell::{ABSENT_PHOTO, Sources};
use crate::changes::{Change, Files, typed_words};
use crate::command::CommandLine;
use crate::engine::art::Bitmap;
use crate::engine::recipe::Recipe;
use crate::engine::settings::{Layer, Setting, Settings, Source};
use crate::error::{Error, ExportError};
use crate::record::Record;

/// Everything that `doomfire render` would be told.
pub(super) struct Order {
    pub flags: Flags,
    pub recipe: Recipe,
    pub output: Output,
    /// The files that the command reads.
    pub inputs: Vec<String>,
    /// Those of them that a link lacks. The recipe has stand-ins for these.
    lacking: Vec<String>,
}

impl Order {
    pub(super) fn new(draft: &Draft, files: &NamedFiles) -> Result<Self, Problem> {
        let flags = flags_for(draft, files)?;
        let output =
            |recipe| Output::new(&draft.output, recipe).map(|it| it.apart_from_inputs(draft));
        let recipe = flags.settings(files).and_then(|settings| flags.recipe(settings));
        let recipe = recipe.map_err(|error| {
            let command = || Some(output(None).ok()?.added_to(flags.command()));
            Problem::in_draft(error, draft).offering(command)
        })?;
        let output = output(Some(&recipe))?;

        let named = flags.changes.iter().filter_map(|change| match change {
            Change::Set(Setting::Text, _) | Change::Unset(_) => None,
            Change::Set(_, name) => files.has(name.as_ref()).then(|| name.display().to_string()),
        });
        let mut inputs: Vec<_> =
            flags.from.iter().map(|(name, _)| name.clone()).chain(named).collect();
        inputs.sort();
        inputs.dedup();
        Ok(Self { flags, recipe, output, inputs, lacking: draft.lacking() })
    }

    pub(super) fn command(&self) -> CommandLine {
        self.output.added_to(self.flags.command())
    }

    /// Fails if there is a picture to show, but no file can be made of it here.
    pub(super) fn download(&self) -> Result<Download<'_>, Problem> {
        self.lacking.is_empty().ok_or_else(|| Problem::lacking(self.lacking.clone()))?;
        download::check(self.output.format).map_err(|it| it.offering(|| Some(self.command())))?;
        Ok(self.output.download(self.flags.export(&self.recipe)))
    }
}

fn flags_for(draft: &Draft, files: &NamedFiles) -> Result<Flags, Problem> {
    let (from, changes) = match changes_to_original(draft, files)? {
        Some((name, record, changes)) => (Some((name, record)), changes),
        None => (None, all_changes(draft)?),
    };
    let earlier = from.as_ref().and_then(|(_, record)| record.max_size());
    let budget = match output::max_size(&draft.output)? {
        wanted if wanted == earlier => Budget::Unsaid,
        wanted => wanted.map_or(Budget::Unset, Budget::Bytes),
    };
    Ok(Flags::new(from, changes, budget))
}

/// The draft as changes to the file that it was read from. Returns `None` if there is no such file,
/// or if the layers or a sheet's layout have changed, which `--from` cannot say.
fn changes_to_original(
    draft: &Draft,
    files: &NamedFiles,
) -> Result<Option<(String, Record, Vec<Change>)>, Problem> {
    let Some(name) = &draft.from else { return Ok(None) };
    let record = files.read(Path::new(name), File::record).map_err(Error::from)?;
    let original = Sources { from: Some(name), changes: &[], files }.spell(record.settings()).draft;
    let had = output::like(name, &record);
    let is_dropped = |name| had.contains_key(name) && !draft.output.contains_key(name);
    if original.layers != draft.layers || output::SHEET_LAYOUT.into_iter().any(is_dropped) {
        return Ok(None);
    }
    let [before, after] = [&original.settings, &draft.settings].map(of_picture);
    let (before, after) = (before?, after?);
    let is_gone = |setting: &Setting| after.iter().all(|(kept, _)| kept != setting);
    let unset = before.iter().map(|&(setting, _)| setting).filter(is_gone).map(Change::Unset);
    let set = after.iter().filter(|option| !before.contains(option)).map(set);
    Ok(Some((name.clone(), record, unset.chain(set).collect())))
}

fn all_changes(draft: &Draft) -> Result<Vec<Change>, Problem> {
    let lacks_photo = draft.settings.values().any(|value| value == ABSENT_PHOTO);
    (!lacks_photo).ok_or_else(|| Error::from(ExportError::PhotoNeeded))?;
    let mut changes = Vec::new();
    for DraftLayer { kind, source, settings } in &draft.layers {
        let kind = setting_named(kind)?;
        let source = if kind == Setting::Text { typed_words(source) } else { source.clone() };
        changes.push(Change::Set(kind, source.into()));
        changes.extend(of_layer(settings)?.iter().map(set));
    }
    changes.extend(of_picture(&draft.settings)?.iter().map(set));
    Ok(changes)
}

type Typed<'a> = (Setting, &'a str);

fn set(&(setting, value): &Typed) -> Change {
    Change::Set(setting, value.into())
}

fn of_picture(values: &Values) -> Result<Vec<Typed<'_>>, Problem> {
    // A destination has other defaults.
    let destination = values.get(Setting::For.name()).and_then(|name| name.parse().ok());
    worth_saying(values, |setting, value| {
        let mut settings = Settings { destination, ..Settings::default() };
        settings.set(setting, value).is_ok() && settings.leaves_open(setting)
    })
}

fn of_layer(values: &Values) -> Result<Vec<Typed<'_>>, Problem> {
    let dot = Bitmap::new(1, &[[0; 4]], &[0]).expect("it has one pixel");
    worth_saying(values, |setting, value| {
        let mut layer = Layer::new(Source::Mask(dot.clone().into()));
        layer.set(setting, value).is_ok() && layer.text_of(setting).is_none()
    })
}

/// The values in the table's order, without those that only repeat a default.
fn worth_saying(
    values: &Values,
    is_default: impl Fn(Setting, &str) -> bool,
) -> Result<Vec<Typed<'_>>, Problem> {
    let typed = values.iter().map(|(name, value)| Ok((setting_named(name)?, &**value)));
    let mut typed = typed.collect::<Result<Vec<_>, Problem>>()?;
    typed.retain(|&(setting, value)| !is_default(setting, value));
    typed.sort_by_key(|&(setting, _)| (setting.info().group, setting));
    Ok(typed)
}
