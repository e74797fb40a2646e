//! Writing a recipe back as a shell command.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};

use doomfire::{Format, Recipe, Setting, Settings};

use crate::args::flags;
use crate::terminal::is_unprintable;

/// These are spelled out even when they are the defaults.
const ALWAYS_GIVEN: [Setting; 4] =
    [Setting::Width, Setting::Height, Setting::Frames, Setting::Seed];

/// A command for a POSIX shell, in which every word stays one word of text.
pub(crate) struct CommandLine(Vec<OsString>);

impl CommandLine {
    pub(crate) fn new(words: &[&str]) -> Self {
        Self(["doomfire"].iter().chain(words).map(Into::into).collect())
    }

    pub(crate) fn switch(&mut self, word: &str) {
        self.0.push(word.into());
    }

    pub(crate) fn option(&mut self, flag: &str, value: impl AsRef<OsStr>) {
        let words = [flag.into(), value.as_ref().to_owned()];
        if words[1].as_encoded_bytes().starts_with(b"-") {
            self.0.push(words.join("=".as_ref()));
        } else {
            self.0.extend(words);
        }
    }

    /// Adds the size, length and seed, and whatever else differs from `base`.
    pub(crate) fn settings(&mut self, recipe: &Recipe, base: &Settings) {
        let settings = recipe.to_settings();
        for &setting in Setting::ALL {
            let is_implied = setting == Setting::Frames && settings.duration.is_some();
            if !is_implied
                && (settings.differs_from(base, setting) || ALWAYS_GIVEN.contains(&setting))
            {
                self.setting(setting, settings.text_of(setting).as_deref());
            }
        }
    }

    fn setting(&mut self, setting: Setting, text: Option<&str>) {
        let flag = flags::flag(setting.name());
        match (setting, text) {
            (Setting::Extinguish, Some("midway")) => self.switch("--extinguish"),
            (Setting::Background, Some("transparent")) => self.switch("--transparent"),
            (Setting::Background, Some("soft")) => self.switch("--transparent=soft"),
            (Setting::Background, Some("opaque")) => self.switch("--transparent=off"),
            (_, Some("true")) if flags::is_switch(setting) => self.switch(&flag),
            (_, Some(text)) if flags::is_switch(setting) => self.switch(&format!("{flag}={text}")),
            (_, Some(text)) => self.option(&flag, text),
            (_, None) => self.option("--unset", flags::long_name(setting.name())),
        }
    }

    /// Adds an output called `stem`, in the `wanted` format or else the plainest that suits the recipe.
    pub(crate) fn output(&mut self, stem: &str, wanted: Option<Format>, recipe: &Recipe) {
        let mut formats = wanted.iter().chain(Format::ALL);
        match formats.find(|format| format.suits(recipe)).unwrap_or(&Format::Gif) {
            Format::Png => self.option("-o", format!("{stem}/")),
            format => self.option("-o", format!("{stem}.{format}")),
        }
    }
}

/// Flags alone cannot spell a picture, nor a palette file's own colours.
pub(crate) fn can_spell(recipe: &Recipe) -> bool {
    let settings = recipe.settings();
    settings.text_of(Setting::Fuel).is_some()
        && settings.backdrop.is_none()
        && !settings.palette.is_fixed()
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" "))
    }
}

fn quote(word: &OsStr) -> String {
    let text = word.to_str().filter(|text| !text.contains(is_unprintable));
    match text.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into(),
        // Only $'…' can carry such bytes without sending them to the terminal.
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
