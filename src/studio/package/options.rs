//! A JavaScript object of options, as a command line's flags.
//!
//! In its JSON every plain value is a string, and a number is that of an attached file.
//! `null` takes a setting of the `from` file back to its default.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::changes::{Change, Files, typed_words};
use crate::command::{SHORTHANDS, Shorthand};
use crate::engine::base::{ParseError, excerpt};
use crate::engine::settings::{Setting, SettingKind};
use crate::error::Error;
use crate::record::Record;
use crate::studio::draft::Values;
use crate::studio::files::{File, NamedFiles};
use crate::studio::flags::{Budget, Flags};
use crate::studio::names::{camel_case, snake_case};
use crate::studio::output;
use crate::studio::problem::Problem;

/// The layers that can be given beside the other options, in the order that they are stacked.
pub(super) const LAYER_KINDS: [Setting; 3] = [Setting::Logo, Setting::Mask, Setting::Text];

const EXPECTED_FILE: &str = "expected a file’s bytes, as a Uint8Array, an ArrayBuffer or a Blob";

pub(super) struct Options {
    pub flags: Flags,
    /// Each is named after its place in the object, such as `layers[1].font`.
    pub files: NamedFiles,
    pub output: Values,
}

impl Options {
    pub(super) fn read(options: &Value, attached: &[Arc<File>]) -> Result<Self, Problem> {
        let mut members = members("options", options)?;
        let mut reader = Reader { attached, changes: Vec::new(), files: NamedFiles::default() };
        let mut take = |name| members.remove(&camel_case(name));

        let (from, layers) = (take("from"), take("layers"));
        let from = from.filter(|from| !from.is_null());
        let from = from.map(|from| record_in("from", &from, attached)).transpose()?;
        let mut output = Values::new();
        let mut budget = Budget::Unsaid;
        for name in ["name", "max_size"].into_iter().chain(output::SHEET_LAYOUT) {
            match take(name) {
                Some(Value::Null) if name == "max_size" => budget = Budget::Unset,
                None | Some(Value::Null) => {}
                Some(value) => drop(output.insert(name.into(), text(name, &value)?.into())),
            }
        }
        let budget = output::max_size(&output)?.map_or(budget, Budget::Bytes);
        let sources = LAYER_KINDS.map(|kind| Some((kind, take(kind.name())?)));

        expand_shorthands(&mut members)?;
        // A layer's option goes before every layer, and so is for all of them. It must also go
        // before any backdrop, which would take an `at` for its own.
        let mut settings = settings_in(&members)?;
        settings.sort_by_key(|(setting, _)| !setting.is_per_layer());
        for (setting, value) in settings {
            reader.add("", setting, value)?;
        }
        for (kind, source) in sources.iter().flatten() {
            reader.add("", *kind, source)?;
        }
        match layers.unwrap_or_default() {
            Value::Null => {}
            Value::Array(layers) => {
                layers.iter().enumerate().try_for_each(|(index, it)| reader.add_layer(index, it))?
            }
            _ => return Err(Problem::at("layers", "expected an array")),
        }
        let from = from.map(|record| ("from".into(), record));
        Ok(Self { flags: Flags::new(from, reader.changes, budget), files: reader.files, output })
    }

    /// Lays a file's fault on the option that gave it.
    pub(super) fn blame(&self, error: Error) -> Problem {
        match error {
            Error::BadFile { path, source } if self.files.has(&path) => {
                Problem::at(&path.to_string_lossy(), source)
            }
            error => error.into(),
        }
    }
}

/// The record of an attached file.
pub(super) fn record_in(
    name: &str,
    value: &Value,
    attached: &[Arc<File>],
) -> Result<Record, Problem> {
    let file = file(value, attached).ok_or_else(|| Problem::at(name, EXPECTED_FILE))?;
    file.record().map_err(|error| Problem::at(name, error))
}

struct Reader<'a> {
    attached: &'a [Arc<File>],
    changes: Vec<Change>,
    files: NamedFiles,
}

impl Reader<'_> {
    fn add_layer(&mut self, index: usize, layer: &Value) -> Result<(), Problem> {
        let place = format!("layers[{index}]");
        let members = members(&place, layer)?;
        let mut settings = settings_in(&members)?;
        settings.retain(|(_, value)| !value.is_null());
        settings.sort_by_key(|(setting, _)| !setting.adds_layer());
        if settings.iter().filter(|(setting, _)| setting.adds_layer()).count() != 1 {
            return Err(Problem::at(&place, "expected exactly one of `text`, `logo` and `mask`"));
        }
        let prefix = place + ".";
        settings.into_iter().try_for_each(|(setting, value)| {
            let stray = "it is for the whole picture, and not for a layer";
            (setting.adds_layer() || setting.is_per_layer())
                .ok_or_else(|| Problem::at(&format!("{prefix}{}", setting.name()), stray))?;
            self.add(&prefix, setting, value)
        })
    }

    /// `prefix` leads to the object that has the setting.
    fn add(&mut self, prefix: &str, setting: Setting, value: &Value) -> Result<(), Problem> {
        let name = format!("{prefix}{}", setting.name());
        let takes_file = matches!(setting.info().kind, SettingKind::File(_));
        let typed = match (value, file(value, self.attached)) {
            (Value::Null, _) => {
                self.changes.push(Change::Unset(setting));
                return Ok(());
            }
            (_, Some(file)) if takes_file => {
                self.files.insert(&name, file.clone());
                name
            }
            _ if takes_only_files(setting) => return Err(Problem::at(&name, EXPECTED_FILE)),
            (Value::Array(colors), _) if setting == Setting::Palette => {
                let colors = colors.iter().map(|color| text(&name, color));
                colors.collect::<Result<Vec<_>, _>>()?.join(",")
            }
            _ if setting == Setting::Text => typed_words(text(&name, value)?),
            _ => text(&name, value)?.into(),
        };
        self.changes.push(Change::Set(setting, typed.into()));
        Ok(())
    }
}

pub(super) fn takes_only_files(setting: Setting) -> bool {
    setting.info().kind == SettingKind::File(&[]) && setting != Setting::Font
}

/// Puts the setting that each shorthand stands for in its place.
fn expand_shorthands(members: &mut Map<String, Value>) -> Result<(), Problem> {
    for Shorthand { name, setting, meanings, .. } in &SHORTHANDS {
        let Some(value) = members.remove(*name) else { continue };
        let meaning = match meanings.iter().find(|(word, _)| value == *word) {
            Some(&(_, meaning)) => meaning,
            None if value.is_null() => None,
            None => {
                let words: Vec<_> = meanings.iter().map(|&(word, _)| word).collect();
                return Err(Problem::at(name, ParseError::expected_one_of(&words)));
            }
        };
        let key = camel_case(setting.name());
        if members.insert(key.clone(), meaning.into()).is_some() {
            return Err(Problem::at(name, format!("does not go with `{key}`")));
        }
    }
    Ok(())
}

fn members(name: &str, object: &Value) -> Result<Map<String, Value>, Problem> {
    object.as_object().cloned().ok_or_else(|| Problem::at(name, "expected an object"))
}

fn settings_in(members: &Map<String, Value>) -> Result<Vec<(Setting, &Value)>, Problem> {
    let setting = |key: &str| {
        let meant = Setting::named(&snake_case(key).replace("colour", "color"));
        match meant.map(|setting| (setting, camel_case(setting.name()))) {
            Some((setting, spelling)) if spelling == key => Ok(setting),
            Some((_, spelling)) => Err(format!("; did you mean `{spelling}`?")),
            None => Err(String::new()),
        }
        .map_err(|tip| Problem::general(format!("{} is not an option{tip}", excerpt(key))))
    };
    members.iter().map(|(key, value)| Ok((setting(key)?, value))).collect()
}

fn text<'a>(name: &str, value: &'a Value) -> Result<&'a str, Problem> {
    value.as_str().ok_or_else(|| Problem::at(name, "expected a string, a number or a boolean"))
}

fn file<'a>(value: &Value, attached: &'a [Arc<File>]) -> Option<&'a Arc<File>> {
    attached.get(usize::try_from(value.as_u64()?).ok()?)
}
