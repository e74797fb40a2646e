//! The options that decide the fire, and the recipe that they make.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use doomfire::{Change, Disk, Error, Recipe, RecipeError, Record, Setting, SettingKind, Settings};

use super::flags::{self, Given, Unset};
use super::pipe::open_record;
use crate::failure::{Failure, Outcome};
use crate::terminal;

#[derive(Args)]
pub(crate) struct FireArgs {
    #[command(flatten)]
    given: Given,
    /// Start from the settings in a file that doomfire wrote
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub from: Option<PathBuf>,
    /// Reset some of the --from file's settings to their defaults, as in wind,palette
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = flags::unset_of, hide_short_help = true)]
    unset: Vec<Unset>,
}

impl FireArgs {
    /// The record of the `--from` file. With a new budget, what the old one decided is forgotten.
    pub(crate) fn record(&self, has_new_budget: bool) -> doomfire::Result<Option<Record>> {
        let mut record = self.from.as_deref().map(open_record).transpose()?;
        if has_new_budget || self.unset.contains(&Unset::MaxSize) {
            record.iter_mut().for_each(Record::forget_max_size);
        }
        Ok(record)
    }

    /// What the flags change, in order.
    pub(crate) fn changes(&self) -> impl Iterator<Item = Change> {
        let unset = self.unset.iter().filter_map(|unset| match *unset {
            Unset::Setting(setting) => Some(Change::Unset(setting)),
            Unset::MaxSize => None,
        });
        unset.chain(self.given.changes.iter().cloned())
    }

    /// The [`changes`](Self::changes), with a number in place of `--seed random`.
    pub(crate) fn exact_changes(&self) -> Outcome<Vec<Change>> {
        self.changes().map(with_seed_chosen).collect()
    }

    pub(crate) fn sets(&self, wanted: Setting) -> bool {
        self.changes().any(|change| matches!(change, Change::Set(setting, _) if setting == wanted))
    }

    /// The record's settings, or the defaults, with these options over them.
    pub(crate) fn settings(&self, record: Option<&Record>) -> Outcome<Settings> {
        let changes = self.exact_changes()?;
        let base = record.map(Record::settings).cloned().unwrap_or_default();
        let settings = base.changed(&changes, &Disk).map_err(|error| match error {
            Error::Recipe(error) => self.refusal(&error),
            other => other.into(),
        })?;
        if settings.rise && self.given.changes.contains(&Change::Unset(Setting::Extinguish)) {
            let reason = "a title screen's fire always dies; put that off with --extinguish-at";
            return Err(Failure::Usage(format!("--extinguish: {reason}")));
        }
        if settings.backdrop.as_ref().is_some_and(|backdrop| !backdrop.has_photo()) {
            let reason = "a recipe does not store its photo; give that again, or --unset backdrop";
            return Err(Failure::Usage(format!("--backdrop: {reason}")));
        }
        Ok(settings)
    }

    pub(crate) fn recipe(&self, record: Option<&Record>, settings: Settings) -> Outcome<Recipe> {
        let recipe = match record {
            Some(record) => record.recipe_with(settings),
            None => Recipe::new(settings),
        };
        recipe.map_err(|error| self.refusal(&error))
    }

    /// The files, besides that of `--from`, that the fire may be made from.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.given.changes.iter().filter_map(|change| {
            let Change::Set(setting, value) = change else { return None };
            let SettingKind::File(names) = setting.info().kind else { return None };
            (!names.iter().any(|name| value.eq_ignore_ascii_case(name))).then(|| value.as_ref())
        })
    }

    /// Each setting is called by the flag that gave it.
    fn refusal(&self, error: &RecipeError) -> Failure {
        let naming = |name: &str| {
            let shorthand =
                self.given.shorthands.iter().find(|shorthand| shorthand.setting.name() == name);
            flags::flag(shorthand.map_or(name, |shorthand| shorthand.name))
        };
        let tip = match error {
            RecipeError::Invalid { setting, value, .. } if asks_for_the_default(value) => {
                format!("; for the default, give --unset {}", flags::long_name(setting.name()))
            }
            _ => String::new(),
        };
        Failure::Usage(error.describe(&naming) + &tip)
    }
}

fn asks_for_the_default(value: &str) -> bool {
    ["none", "off", "auto", "default", "unset"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn with_seed_chosen(change: Change) -> Outcome<Change> {
    if !matches!(&change, Change::Set(Setting::Seed, seed) if seed.eq_ignore_ascii_case("random")) {
        return Ok(change);
    }
    let seed =
        getrandom::u64().map_err(|error| io::Error::other(format!("--seed random: {error}")))?;
    terminal::note(format_args!("seed {seed}"));
    Ok(Change::Set(Setting::Seed, seed.to_string().into()))
}
