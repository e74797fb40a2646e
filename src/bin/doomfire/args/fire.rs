//! The options that decide the fire, and how they change a recipe's settings.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, ValueEnum};
use doomfire::{
    Background, Color, Extinguish, Font, Fuel, MaskPart, Palette, PaletteOrder, Recipe, Record,
    Setting, Settings, Shape, Text,
};

use super::flags::{self, COLOUR, FIRE, Given};
use super::open_record;
use crate::command_line::CommandLine;
use crate::failure::{Failure, Outcome};
use crate::terminal;

/// No option has a default here, so that only those given override `--from`.
#[derive(Args)]
pub(crate) struct FireArgs {
    /// Start from a file's recipe; other options override it
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub from: Option<PathBuf>,
    /// Take these of its settings back to their defaults, as in wind,palette
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = flags::setting_of, hide_short_help = true)]
    unset: Vec<Setting>,
    #[command(flatten)]
    pub given: Given,

    /// Any 64-bit number, or random [default: 0]
    #[arg(long, value_name = "N", help_heading = FIRE)]
    seed: Option<Seed>,
    /// Burn these letters; \n starts a new line
    #[arg(long, allow_hyphen_values = true, conflicts_with = "mask", help_heading = FIRE)]
    text: Option<String>,
    /// A TrueType or OpenType font for --text [default: DejaVu Sans Bold]
    #[arg(long, value_name = "FILE", requires = "text", conflicts_with = "mask", help_heading = FIRE, hide_short_help = true)]
    font: Option<PathBuf>,
    /// Burn the logo in a PNG, JPEG, GIF or WebP
    #[arg(long, value_name = "FILE", help_heading = FIRE)]
    mask: Option<PathBuf>,
    /// Burn the mask's ground instead of its logo
    #[arg(long, requires = "mask", conflicts_with = "text", help_heading = FIRE, hide_short_help = true)]
    invert_mask: bool,
    /// Cut the fuel midway
    #[arg(long = "extinguish", value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true",
        hide_possible_values = true, conflicts_with = "extinguish", help_heading = FIRE)]
    midway: Option<bool>,

    /// A name, CSS colours from cold to hot, or a file [default: doom]
    ///
    /// `doomfire palettes` lists the names. Separate colours with commas. A file is .hex, GIMP
    /// .gpl, JASC .pal, Paint.NET .txt or a PNG strip.
    #[arg(long, help_heading = COLOUR)]
    palette: Option<OsString>,
    /// How a palette file's colours run from cold to hot [default: brightness]
    #[arg(long, value_name = "ORDER", requires = "palette", ignore_case = true, help_heading = COLOUR, hide_short_help = true)]
    palette_order: Option<Order>,
    /// Make the cold clear; =soft also fades the edge (not GIF)
    #[arg(long, value_name = "EDGE", num_args = 0..=1, require_equals = true, default_missing_value = "hard",
        ignore_case = true, hide_possible_values = true, conflicts_with = "background", help_heading = COLOUR)]
    transparent: Option<Edge>,
    /// Fade the flames into this CSS colour
    #[arg(long, value_name = "COLOR", value_parser = ground_color, help_heading = COLOUR)]
    background: Option<Color>,
}

#[derive(Clone, Copy)]
enum Seed {
    Number(u64),
    Random,
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(number) => Ok(Self::Number(number)),
            Err(_) if text.eq_ignore_ascii_case("random") => Ok(Self::Random),
            Err(_) => Err("expected a whole number from 0 to 18446744073709551615, or random"),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// Dark to light
    Brightness,
    /// As in the file
    Keep,
    /// The file's last colour first
    Reverse,
}

#[derive(Clone, Copy, ValueEnum)]
enum Edge {
    Hard,
    Soft,
    Off,
}

fn ground_color(text: &str) -> Result<Color, String> {
    text.parse().map_err(|error| format!("{error}; for a see-through fire use --transparent"))
}

impl FireArgs {
    pub(crate) fn record(&self) -> doomfire::Result<Option<Record>> {
        self.from.as_deref().map(open_record).transpose()
    }

    /// The `base` settings, or the defaults, with these options over them.
    pub(crate) fn settings(&self, base: Option<Settings>) -> Outcome<Settings> {
        let mut settings = base.unwrap_or_default();
        self.unset.iter().for_each(|&setting| settings.unset(setting));
        if self.midway == Some(false) || self.unset.contains(&Setting::Extinguish) {
            (settings.extinguish, settings.reignite_at) = (None, None);
        }
        self.given.apply(&mut settings);
        let midway = self.midway.filter(|&is_cut| is_cut).map(|_| Some(Extinguish::Midway));
        set(&mut settings.extinguish, midway);
        set(&mut settings.background, self.background());
        set(&mut settings.palette, self.palette()?);
        set(&mut settings.fuel, self.fuel()?);
        set(&mut settings.seed, self.seed.map(choose_seed).transpose()?);
        Ok(settings)
    }

    /// A fault in the fuel is blamed on the flag that gave it.
    pub(crate) fn recipe(&self, settings: Settings) -> Outcome<Recipe> {
        let fuel = match (&self.text, &self.mask) {
            (Some(_), _) => "text",
            (_, Some(_)) => "mask",
            _ => "from",
        };
        let naming =
            |name: &str| flags::flag(if name == Setting::Fuel.name() { fuel } else { name });
        Recipe::new(settings).map_err(|error| Failure::Usage(error.describe(&naming)))
    }

    /// The files, besides that of `--from`, that the fire is made from.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        [self.mask.as_deref(), self.font.as_deref(), self.palette_file()].into_iter().flatten()
    }

    /// Gives `command` those of these options that a recipe cannot spell, and says what they set.
    pub(crate) fn repeat_sources(&self, command: &mut CommandLine) -> Vec<Setting> {
        let path = |path: Option<&Path>| path.map(OsString::from);
        let order = self.palette_order.and_then(|order| order.to_possible_value());
        let sources = [
            (
                "--text",
                Setting::Fuel,
                self.text.as_ref().map(|text| text.replace('\n', "\\n").into()),
            ),
            ("--font", Setting::Fuel, path(self.font.as_deref())),
            ("--mask", Setting::Fuel, path(self.mask.as_deref())),
            ("--palette", Setting::Palette, path(self.palette_file())),
            ("--palette-order", Setting::Palette, order.map(|order| order.get_name().into())),
        ];
        if self.invert_mask {
            command.switch("--invert-mask");
        }
        let repeat = |(flag, setting, value): (_, _, Option<OsString>)| {
            command.option(flag, value?);
            Some(setting)
        };
        sources.into_iter().filter_map(repeat).collect()
    }

    fn background(&self) -> Option<Background> {
        let transparent = self.transparent.map(|edge| match edge {
            Edge::Hard => Background::Transparent,
            Edge::Soft => Background::Soft,
            Edge::Off => Background::Opaque,
        });
        transparent.or(self.background.map(Background::Color))
    }

    fn fuel(&self) -> doomfire::Result<Option<Fuel>> {
        if let Some(text) = &self.text {
            let font = self.font.as_ref().map_or_else(|| Ok(Font::default()), Font::open)?;
            return Ok(Some(Fuel::Text(Text::new(&text.replace("\\n", "\n"), font)?)));
        }
        let part = if self.invert_mask { MaskPart::Ground } else { MaskPart::Logo };
        self.mask.as_ref().map(|mask| Shape::open(mask, part).map(Fuel::Shape)).transpose()
    }

    /// The palette's path, unless it is a name or a list of colours.
    fn palette_file(&self) -> Option<&Path> {
        let path = Path::new(self.palette.as_ref()?);
        let text = path.to_string_lossy();
        let looks_like_path = text.contains(['.', '/']) && !text.contains([',', '(']);
        (Palette::named(&text).is_none() && (looks_like_path || path.exists())).then_some(path)
    }

    fn palette(&self) -> Outcome<Option<Palette>> {
        let Some(text) = &self.palette else { return Ok(None) };
        let order = self.palette_order.map(|order| match order {
            Order::Brightness => PaletteOrder::Brightness,
            Order::Keep => PaletteOrder::Keep,
            Order::Reverse => PaletteOrder::Reverse,
        });
        if let Some(path) = self.palette_file() {
            return Ok(Some(Palette::open(path, order.unwrap_or_default())?));
        }
        if order.is_some() {
            return Err(Failure::Usage(
                "--palette-order: only a palette file has an order to choose".into(),
            ));
        }
        let palette = text.to_string_lossy().parse();
        palette.map(Some).map_err(|reason| Failure::Usage(format!("--palette: {reason}")))
    }
}

fn set<T>(setting: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *setting = value;
    }
}

fn choose_seed(seed: Seed) -> Outcome<u64> {
    match seed {
        Seed::Number(number) => Ok(number),
        Seed::Random => {
            let seed = getrandom::u64()
                .map_err(|error| io::Error::other(format!("--seed random: {error}")))?;
            terminal::note(format_args!("seed {seed}"));
            Ok(seed)
        }
    }
}
