//! A failure, and the setting that is to blame for it.

use std::fmt::Display;

use serde_json::{Value, json};

use super::draft::Draft;
use super::message::BadMessage;
use super::names::Audience;
use crate::command::{CommandLine, Shell};
use crate::engine::settings::{RecipeError, Setting};
use crate::error::Error;
use crate::formats::Format;
use crate::read::TextError;

/// Whether ffmpeg and the installed fonts can be reached. WebAssembly has neither.
pub(super) const IS_NATIVE: bool = !cfg!(target_family = "wasm");

#[derive(Debug)]
pub(super) struct Problem {
    cause: Cause,
    /// The library's name for the setting that is to blame.
    setting: Option<String>,
    /// The layer that is to blame, if that can be told.
    layer: Option<usize>,
}

#[derive(Debug)]
enum Cause {
    Message(String),
    /// Its message is put together later, as it may mention other settings.
    Error(Box<Error>),
    /// The page must attach this file, and then ask again.
    Missing {
        name: String,
        digest: String,
    },
    /// The draft came from a link, and nobody has added the files of these names yet.
    Lacking(Vec<String>),
    /// Only the native program can do it, with this command.
    NeedsProgram(String, Option<CommandLine>),
}

impl Problem {
    fn new(setting: Option<&str>, cause: Cause) -> Self {
        Self { cause, setting: setting.map(Into::into), layer: None }
    }

    pub(super) fn general(message: impl Display) -> Self {
        Self::new(None, Cause::Message(message.to_string()))
    }

    pub(super) fn at(setting: &str, message: impl Display) -> Self {
        Self::new(Some(setting), Cause::Message(message.to_string()))
    }

    pub(super) fn missing(name: &str, digest: &str) -> Self {
        Self::new(None, Cause::Missing { name: name.into(), digest: digest.into() })
    }

    pub(super) fn lacking(names: Vec<String>) -> Self {
        Self::new(None, Cause::Lacking(names))
    }

    pub(super) fn needs_ffmpeg(format: Format) -> Self {
        let reason = "needs ffmpeg, which only the doomfire program can run";
        Self::new(Some("format"), Cause::NeedsProgram(format!("{} {reason}", format.title()), None))
    }

    /// Adds the command that would work, if the problem is that this is not the native program.
    pub(super) fn offering(mut self, command: impl FnOnce() -> Option<CommandLine>) -> Self {
        if let Cause::NeedsProgram(_, offered) = &mut self.cause {
            *offered = command();
        }
        self
    }

    /// Like `from`, but also finds the file or the layer in the draft that the error is about.
    pub(super) fn in_draft(error: Error, draft: &Draft) -> Self {
        let value = match &error {
            Error::BadFile { path, .. } => path.display().to_string(),
            Error::Recipe(RecipeError::Invalid { value, .. })
            | Error::Text(TextError::NoFont { name: value }) => value.clone(),
            _ => return error.into(),
        };
        let of_picture = draft.settings.iter().map(|(name, value)| (None, name, value));
        let of_layers = draft.layers.iter().enumerate().flat_map(|(index, layer)| {
            let values = layer.settings.iter().chain([(&layer.kind, &layer.source)]);
            values.map(move |(name, value)| (Some(index), name, value))
        });
        let problem = Self::from(error);
        let is_blamed = |name| problem.setting.as_ref().is_none_or(|blamed| blamed == name);
        match of_picture.chain(of_layers).find(|&(_, name, it)| *it == value && is_blamed(name)) {
            Some((layer, name, _)) => Self { setting: Some(name.clone()), layer, ..problem },
            None => problem,
        }
    }

    pub(super) fn to_json(&self, audience: Audience) -> Value {
        let mut json = json!({ "layer": self.layer });
        let message = match &self.cause {
            Cause::Message(message) => message.clone(),
            Cause::Error(error) => {
                json["isCancelled"] = matches!(**error, Error::Cancelled).into();
                let message = error.describe(&|name| audience.mention(name));
                let reason = blamed_by(error).and(message.split_once(": "));
                reason.map_or(&*message, |(_, reason)| reason).into()
            }
            Cause::Missing { name, digest } => {
                json["missing"] = digest.as_str().into();
                format!("{name}: add it again")
            }
            Cause::Lacking(names) => {
                json["lacking"] = json!(names);
                format!("A link carries no files, so this one lacks {}.", names.join(", "))
            }
            Cause::NeedsProgram(reason, command) => {
                json["command"] = command.as_ref().map(for_each_shell).into();
                reason.clone()
            }
        };
        if let Some(name) = &self.setting {
            json["setting"] = audience.key(name).into();
            json["summary"] = format!("{}: {message}", audience.title(name)).into();
        }
        json["message"] = message.into();
        json
    }
}

/// The setting whose name starts an error's message, before a colon.
fn blamed_by(error: &Error) -> Option<String> {
    match error {
        Error::Recipe(RecipeError::TooManyLayers) => None,
        Error::Recipe(_) | Error::Text(_) | Error::Export(_) => {
            let message = error.describe(&str::to_owned);
            Some(message.split_once(": ")?.0.replace("output", "format"))
        }
        _ => None,
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let blamed = blamed_by(&error);
        let needs_fonts = |lack: String| {
            let way_out = "only the doomfire program can use installed fonts; give a font’s file";
            Cause::NeedsProgram(format!("{lack}, and {way_out}"), None)
        };
        let cause = match error {
            Error::Text(TextError::NoFont { name }) if !IS_NATIVE => {
                needs_fonts(format!("{name:?} is not built in"))
            }
            Error::Text(TextError::NoGlyph(letter)) if !IS_NATIVE => {
                needs_fonts(format!("the font has no {letter:?} (U+{:04X})", u32::from(letter)))
            }
            error => Cause::Error(error.into()),
        };
        Self::new(blamed.as_deref(), cause)
    }
}

impl From<BadMessage> for Problem {
    fn from(error: BadMessage) -> Self {
        Self::general(error)
    }
}

pub(super) fn for_each_shell(command: &CommandLine) -> Value {
    json!({ "posix": command.quoted(Shell::Posix), "powershell": command.quoted(Shell::PowerShell) })
}

/// The setting of this name, which the page got from the catalogue.
pub(super) fn setting_named(name: &str) -> Result<Setting, Problem> {
    Setting::named(name).ok_or_else(|| Problem::general(format!("{name:?} is not a setting")))
}
