//! Writing a recipe back as a shell command.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};

use doomfire::{Background, Fps, Recipe, Settings};

use crate::terminal::is_unprintable;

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

    /// Adds the size, length and seed, and whatever else differs from `base`, but not the fuel.
    pub(crate) fn settings(&mut self, recipe: &Recipe, base: &Settings) {
        let own = recipe.to_settings();
        // An unset height would leave the base's own in force.
        let flame_height =
            own.flame_height.or(base.flame_height.and(recipe.settings().flame_height));
        let options = [
            ("--width", shown(own.width)),
            ("--height", shown(own.height)),
            ("--scale", changed(own.scale, base.scale)),
            ("--frames", shown(Some(own.frames))),
            ("--fps", changed(own.fps, base.fps)),
            ("--plays", changed(own.plays, base.plays)),
            ("--seed", shown(Some(own.seed))),
            ("--warmup", changed(own.warmup, base.warmup)),
            ("--style", changed(own.style, base.style)),
            ("--flame-height", shown(flame_height)),
            ("--wind", shown(own.wind)),
            ("--extinguish-at", shown(own.extinguish.map(|when| when.frame(own.frames)))),
            ("--reignite-at", shown(own.reignite_at)),
            ("--palette", changed(&own.palette, &base.palette)),
            ("--colors", changed(own.colors, base.colors)),
        ];
        for (flag, value) in options {
            value.into_iter().for_each(|value| self.option(flag, value));
        }
        match own.background {
            unchanged if unchanged == base.background => {}
            Background::Transparent => self.switch("--transparent"),
            Background::Soft => self.switch("--transparent=soft"),
            Background::Color(color) => self.option("--background", color.to_string()),
            _ => self.switch("--transparent=off"),
        }
        let switches = [
            ("--seamless", own.seamless, base.seamless),
            ("--full-frames", own.full_frames, base.full_frames),
            ("--extinguish", false, own.extinguish.is_none() && base.extinguish.is_some()),
        ];
        for (flag, is_on, was_on) in switches {
            if is_on != was_on {
                self.switch(&format!("{flag}{}", if is_on { "" } else { "=false" }));
            }
        }
    }
}

/// The extension of the plainest format that can hold this animation.
pub(crate) fn extension(recipe: &Recipe) -> &'static str {
    let settings = recipe.settings();
    let suits_gif =
        settings.background != Background::Soft && settings.fps.get() <= Fps::MAX_IN_GIF;
    if suits_gif { "gif" } else { "apng" }
}

fn shown(value: Option<impl Display>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn changed<T: PartialEq + Display>(own: T, base: T) -> Option<String> {
    shown((own != base).then_some(own))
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
