//! A flag for each row of the library's table of settings, and two shorthands.

use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use doomfire::command::{SHORTHANDS, Shorthand};
pub(crate) use doomfire::command::{flag, long_name};
use doomfire::{Change, Group, Prominence, Setting, SettingInfo, SettingKind};

pub(super) const OUTPUT: &str = Group::Output.title();

/// What these flags change, in the order in which they were given.
pub(crate) struct Given {
    pub changes: Vec<Change>,
    /// The shorthands among them.
    pub shorthands: Vec<&'static Shorthand>,
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        let mut settings = Setting::ALL.to_vec();
        // What is in the fire and where it goes matter most, so help lists those first.
        settings.sort_by_key(|setting| {
            let group = setting.info().group;
            (!matches!(group, Group::Content | Group::Output), group)
        });
        let shorthands = SHORTHANDS.iter().map(|Shorthand { name, setting, meanings, help }| {
            let words: Vec<_> = meanings.iter().map(|&(word, _)| word).collect();
            let arg =
                listed(Arg::new(name).long(name).help(help), setting.info()).value_name("HOW");
            optional_value(arg, words[0])
                .value_parser(Suggesting(words))
                .conflicts_with(setting.name())
        });
        command.args(settings.into_iter().map(|setting| arg_for(setting.info())).chain(shorthands))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn arg_for(info @ &SettingInfo { name, kind, help, default, .. }: &SettingInfo) -> Arg {
    let help =
        if default.is_empty() { help.into() } else { format!("{help} [default: {default}]") };
    let british = long_name(name).replace("color", "colour");
    let arg =
        Arg::new(name).long(long_name(name)).aliases(name.contains("color").then_some(british));
    let arg = listed(arg.help(help), info).value_parser(Suggesting(kind.suggestions().into()));
    match kind {
        SettingKind::Switch => optional_value(arg.value_name("BOOL"), "true"),
        SettingKind::Number(..) => arg.value_name("N"),
        SettingKind::Pixels(..) => arg.value_name("PIXELS"),
        SettingKind::Choice(_) => arg.value_name("NAME"),
        SettingKind::Color(_) => arg.value_name("COLOR"),
        SettingKind::File(names) => {
            let arg = arg.value_name(if names.is_empty() { "FILE" } else { "NAME|FILE" });
            // A shell that is offered names does not offer files.
            arg.value_parser(Suggesting(Vec::new())).value_hint(clap::ValueHint::FilePath)
        }
        SettingKind::Value(_) => arg.value_name("VALUE"),
        SettingKind::Words => arg.value_name("TEXT").allow_hyphen_values(true),
    }
}

fn listed(arg: Arg, info: &SettingInfo) -> Arg {
    let arg = arg.action(ArgAction::Append).help_heading(info.group.title());
    arg.hide_short_help(info.prominence == Prominence::Rare).hide_possible_values(true)
}

/// The value, if it is given, follows `=`, so that it cannot swallow a frame's number.
fn optional_value(arg: Arg, when_bare: &'static str) -> Arg {
    arg.num_args(0..=1).require_equals(true).default_missing_value(when_bare)
}

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = |name: &str| {
            let places = matches.indices_of(name).into_iter().flatten();
            places.zip(matches.get_many::<OsString>(name).into_iter().flatten())
        };
        let (mut changes, mut shorthands) = (Vec::new(), Vec::new());
        for &setting in Setting::ALL {
            changes.extend(
                typed(setting.name())
                    .map(|(place, value)| (place, Change::Set(setting, value.clone()))),
            );
        }
        for shorthand @ &Shorthand { name, setting, meanings, .. } in &SHORTHANDS {
            let Some((place, word)) = typed(name).last() else { continue };
            let Some((_, meaning)) =
                meanings.iter().find(|(known, _)| word.eq_ignore_ascii_case(known))
            else {
                let words = meanings.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(", ");
                return Err(clap::Error::raw(
                    clap::error::ErrorKind::InvalidValue,
                    format!("--{name}: expected one of {words}, not {word:?}"),
                ));
            };
            changes.push((
                place,
                meaning.map_or(Change::Unset(setting), |value| Change::Set(setting, value.into())),
            ));
            shorthands.push(shorthand);
        }
        changes.sort_by_key(|&(place, _)| place);
        Ok(Self { changes: changes.into_iter().map(|(_, change)| change).collect(), shorthands })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

/// Takes any value, which the library then checks, and offers these to a shell's completions.
#[derive(Clone)]
struct Suggesting(Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(value.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(Into::into)) as _)
    }
}

/// What `--unset` can name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unset {
    Setting(Setting),
    MaxSize,
}

/// What a flag gives, in any spelling of its name.
pub(super) fn unset_of(flag: &str) -> Result<Unset, String> {
    let name = flag
        .trim()
        .trim_start_matches('-')
        .to_ascii_lowercase()
        .replace('-', "_")
        .replace("colour", "color");
    let shorthand = SHORTHANDS.iter().find(|shorthand| shorthand.name == name);
    let setting = Setting::named(&name).or(shorthand.map(|shorthand| shorthand.setting));
    setting.map(Unset::Setting).or((name == "max_size").then_some(Unset::MaxSize)).ok_or_else(
        || {
            let names: Vec<_> =
                Setting::ALL.iter().map(|setting| long_name(setting.name())).collect();
            format!("expected one of {}, max-size", names.join(", "))
        },
    )
}
