//! The flags that each spell one setting, a row each.

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use doomfire::{ParseError, Setting, Settings};

use self::Help::{Long, Short};
use self::Takes::{OneOf, Switch, Value};

pub(super) const OUTPUT: &str = "Output";
pub(super) const SIZE: &str = "Size and time";
pub(super) const FIRE: &str = "Fire";
pub(super) const COLOUR: &str = "Colour";

struct Flag {
    setting: Setting,
    takes: Takes,
    heading: &'static str,
    listed: Help,
    help: &'static str,
}

enum Takes {
    Value(&'static str),
    OneOf(&'static str, &'static [&'static str]),
    /// Nothing, or `=false`.
    Switch,
}

/// Which help lists the flag: `-h`, or only `--help`.
enum Help {
    Short,
    Long,
}

const fn row(
    setting: Setting,
    takes: Takes,
    heading: &'static str,
    listed: Help,
    help: &'static str,
) -> Flag {
    Flag { setting, takes, heading, listed, help }
}

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    row(Setting::Width, Value("PIXELS"), SIZE, Short, "Pixels across [default: 160 cells]"),
    row(Setting::Height, Value("PIXELS"), SIZE, Short, "Pixels down [default: 84 cells]"),
    row(Setting::Scale, Value("S"), SIZE, Short, "Pixels on a cell's side [default: 1, more if over 240 tall]"),
    row(Setting::Frames, Value("N"), SIZE, Short, "How many frames [default: 150]"),
    row(Setting::Duration, Value("TIME"), SIZE, Long, "How long it plays, as in 10s, in place of --frames"),
    row(Setting::Speed, Value("X"), SIZE, Long, "The fire's pace; 1 is 27 ticks a second [default: a tick a frame]"),
    row(Setting::Clips, Switch, SIZE, Long, "Igniting, burning and going out, as three animations in a sprite sheet"),
    row(Setting::Stir, Switch, FIRE, Long, "Keep very short loops and flames lively [default: true]"),
    row(Setting::Fps, Value("F"), SIZE, Short, "Frames a second, fractions too [default: 27]"),
    row(Setting::Seamless, Switch, SIZE, Short, "Make an exact loop, already burning at frame 0"),
    row(Setting::Plays, Value("N"), SIZE, Long, "Times the animation plays [default: forever, or 1 with --rise]"),
    row(Setting::Warmup, Value("K"), SIZE, Long, "Ticks to run before frame 0 [default: 0]"),
    row(Setting::Style, OneOf("STYLE", &["classic", "psx"]), FIRE, Long, "classic or psx [default: classic]"),
    row(Setting::FlameHeight, Value("H"), FIRE, Short, "Pixels, a percentage, or native [default: to suit the fuel]"),
    row(Setting::Wind, Value("W"), FIRE, Short, "From -100 (left) to 100 (right); 0 is upright"),
    row(Setting::Rise, Switch, FIRE, Short, "The title screen: the logo or text climbs out of a dying fire"),
    row(Setting::Blocky, Switch, FIRE, Long, "Draw letters, masks and logos on the fire's grid"),
    row(Setting::Fade, Value("N"), FIRE, Long, "Cool the fuel over this many frames once it is cut"),
    row(Setting::TextColor, Value("COLOR"), COLOUR, Long, "A CSS colour for letters and masks"),
    row(Setting::Extinguish, Value("A"), FIRE, Long, "Cut the fuel at this frame"),
    row(Setting::ReigniteAt, Value("B"), FIRE, Long, "Light the fuel again at this frame"),
    row(Setting::Colors, Value("N"), COLOUR, Long, "Merge the heats into 2 to 36 colours"),
    row(Setting::PhotoColors, Value("N"), COLOUR, Long, "Give a backdrop at most this many colours"),
    row(Setting::FullFrames, Switch, OUTPUT, Long, "Store whole frames, for simple decoders such as LED panels"),
];

/// The flag, without its dashes, for a name in the library.
pub(crate) fn long_name(name: &str) -> String {
    if name == Setting::Extinguish.name() { "extinguish-at".into() } else { name.replace('_', "-") }
}

pub(crate) fn flag(name: &str) -> String {
    format!("--{}", long_name(name))
}

pub(crate) fn is_switch(setting: Setting) -> bool {
    FLAGS.iter().any(|flag| flag.setting == setting && matches!(flag.takes, Switch))
}

/// The settings that these flags gave, each with its value in place.
pub(crate) struct Given {
    settings: Vec<Setting>,
    values: Settings,
}

impl Given {
    pub(crate) fn has(&self, setting: Setting) -> bool {
        self.settings.contains(&setting)
    }

    pub(super) fn apply(&self, settings: &mut Settings) {
        self.settings.iter().for_each(|&setting| settings.copy_from(&self.values, setting));
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.iter().map(|Flag { setting, takes, heading, listed, help }| {
            let arg = Arg::new(setting.name()).long(long_name(setting.name())).help(help);
            let arg = arg.help_heading(heading).hide_short_help(matches!(listed, Long));
            let arg = arg.conflicts_with_all(
                (*setting == Setting::Duration).then_some(Setting::Frames.name()),
            );
            let british = long_name(setting.name()).replace("color", "colour");
            let arg = arg.aliases(british.contains("colour").then_some(british));
            let (arg, choices) = match *takes {
                Value(name) => (arg.value_name(name), &[][..]),
                OneOf(name, choices) => (arg.value_name(name), choices),
                Switch => (optional_value(arg.value_name("BOOL"), "true"), &["true", "false"][..]),
            };
            arg.value_parser(Spelling { setting: *setting, choices }).hide_possible_values(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// The value, if it is given, follows `=`, so that it cannot swallow a frame's number.
fn optional_value(arg: Arg, when_bare: &'static str) -> Arg {
    arg.num_args(0..=1).require_equals(true).default_missing_value(when_bare)
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Self { settings: Vec::new(), values: Settings::default() };
        given.update_from_arg_matches(matches).map(|()| given)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for &Flag { setting, .. } in FLAGS {
            if let Some(value) = matches.get_one(setting.name()) {
                self.values.copy_from(value, setting);
                self.settings.push(setting);
            }
        }
        Ok(())
    }
}

/// Reads one setting into otherwise default settings. The choices are for completions.
#[derive(Clone)]
struct Spelling {
    setting: Setting,
    choices: &'static [&'static str],
}

impl TypedValueParser for Spelling {
    type Value = Settings;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Settings, clap::Error> {
        let setting = self.setting;
        let parse = move |text: &str| -> Result<Settings, String> {
            let mut settings = Settings::default();
            settings.set(setting, text).map_err(|error| with_tip(&error, setting, text))?;
            Ok(settings)
        };
        parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.choices.is_empty()).then(|| Box::new(self.choices.iter().map(Into::into)) as _)
    }
}

fn with_tip(error: &ParseError, setting: Setting, text: &str) -> String {
    match text.to_ascii_lowercase().as_str() {
        "none" | "off" | "auto" | "default" | "unset" => {
            format!("{error}; for the default, give --unset {}", long_name(setting.name()))
        }
        _ => error.to_string(),
    }
}

/// The setting that a flag gives, in any spelling of its name.
pub(super) fn setting_of(flag: &str) -> Result<Setting, String> {
    let flag = flag
        .trim()
        .trim_start_matches('-')
        .to_ascii_lowercase()
        .replace('_', "-")
        .replace("colour", "color");
    let name = match flag.as_str() {
        "text" | "mask" | "logo" => "fuel",
        "transparent" => "background",
        "extinguish" => "extinguish-at",
        other => other,
    };
    let names = || Setting::ALL.iter().map(|&setting| (long_name(setting.name()), setting));
    names().find(|(long, _)| long == name).map(|(_, setting)| setting).ok_or_else(|| {
        format!("expected one of {}", names().map(|(name, _)| name).collect::<Vec<_>>().join(", "))
    })
}
