//! The names of flags, and the two shorthands.

use crate::engine::settings::Setting;

/// The flag for a name in the library, without its dashes.
pub fn long_name(name: &str) -> String {
    name.replace('_', "-")
}

/// The flag for a name in the library.
pub fn flag(name: &str) -> String {
    format!("--{}", long_name(name))
}

/// A switch that stands for some values of a setting.
#[derive(Debug)]
pub struct Shorthand {
    pub name: &'static str,
    pub setting: Setting,
    /// What may follow it, the first by default, and the value that each stands for. `None` unsets.
    pub meanings: &'static [(&'static str, Option<&'static str>)],
    pub help: &'static str,
}

/// Every shorthand.
pub const SHORTHANDS: [Shorthand; 2] = [
    Shorthand {
        name: "transparent",
        setting: Setting::Background,
        meanings: &[
            ("hard", Some("transparent")),
            ("soft", Some("soft")),
            ("off", Some("opaque")),
            ("true", Some("transparent")),
            ("false", Some("opaque")),
        ],
        help: "No background; =soft fades the edges (not in GIF)",
    },
    Shorthand {
        name: "extinguish",
        setting: Setting::Extinguish,
        meanings: &[("true", Some("midway")), ("false", None)],
        help: "Start putting the fire out halfway through",
    },
];
