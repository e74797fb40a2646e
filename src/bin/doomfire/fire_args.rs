//! The options that decide the fire, and how they change a recipe's settings.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use doomfire::{
    Background, Color, Extinguish, FlameHeight, Font, Fps, Fuel, MaskPart, Palette, PaletteOrder,
    Plays, Record, Settings, Shape, Style, Text, Wind,
};

use crate::failure::{Failure, Outcome};
use crate::terminal;

const SIZE: &str = "Size and time";
const FIRE: &str = "Fire";
const COLOUR: &str = "Colour";

/// No option has a default here, so that only those given override `--from`.
#[derive(Args)]
pub(crate) struct FireArgs {
    /// Start from a file's recipe; other options override it
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Store whole frames, for simple decoders such as LED panels
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true,
        default_missing_value = "true", hide_possible_values = true, hide_short_help = true)]
    full_frames: Option<bool>,

    /// Pixels across [default: 160 cells]
    #[arg(long, value_name = "PIXELS", help_heading = SIZE)]
    width: Option<u32>,
    /// Pixels down [default: 84 cells]
    #[arg(long, value_name = "PIXELS", help_heading = SIZE)]
    height: Option<u32>,
    /// Pixels on a cell's side [default: 1]
    #[arg(long, value_name = "S", help_heading = SIZE)]
    scale: Option<u32>,
    /// Frames, one tick each [default: 150]
    #[arg(long, value_name = "N", help_heading = SIZE)]
    pub frames: Option<u32>,
    /// Frames a second, fractions too [default: 27]
    #[arg(long, value_name = "F", help_heading = SIZE)]
    fps: Option<Fps>,
    /// Make an exact loop, already burning at frame 0
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true,
        default_missing_value = "true", hide_possible_values = true, help_heading = SIZE)]
    seamless: Option<bool>,
    /// Times the animation plays [default: forever]
    #[arg(long, value_name = "N", help_heading = SIZE, hide_short_help = true)]
    plays: Option<Plays>,
    /// Ticks to run before frame 0 [default: 0]
    #[arg(long, value_name = "K", help_heading = SIZE, hide_short_help = true)]
    warmup: Option<u64>,

    /// Any 64-bit number, or random [default: 0]
    #[arg(long, value_name = "N", help_heading = FIRE)]
    seed: Option<Seed>,
    /// classic or psx [default: classic]
    #[arg(long, ignore_case = true, hide_possible_values = true, help_heading = FIRE,
        value_parser = PossibleValuesParser::new(["classic", "psx"]).try_map(|name| name.parse::<Style>()))]
    style: Option<Style>,
    /// Pixels, a percentage, or native [default: 62%]
    ///
    /// The default is 72% for psx, and 28% over text or a mask.
    #[arg(long, value_name = "H", help_heading = FIRE)]
    flame_height: Option<FlameHeight>,
    /// From -100 (left) to 100 (right); 0 is upright
    #[arg(long, value_name = "W", help_heading = FIRE)]
    wind: Option<Wind>,
    /// Burn these letters; \n starts a new line
    #[arg(long, allow_hyphen_values = true, conflicts_with = "mask", help_heading = FIRE)]
    pub text: Option<String>,
    /// A TrueType or OpenType font for --text [default: DejaVu Sans Bold]
    #[arg(long, value_name = "FILE", requires = "text", conflicts_with = "mask", help_heading = FIRE, hide_short_help = true)]
    pub font: Option<PathBuf>,
    /// Burn the logo in a PNG, JPEG, GIF or WebP
    #[arg(long, value_name = "FILE", help_heading = FIRE)]
    pub mask: Option<PathBuf>,
    /// Burn the mask's ground instead of its logo
    #[arg(long, requires = "mask", conflicts_with = "text", help_heading = FIRE, hide_short_help = true)]
    pub invert_mask: bool,
    /// Cut the fuel midway
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true",
        hide_possible_values = true, conflicts_with = "extinguish_at", help_heading = FIRE)]
    extinguish: Option<bool>,
    /// Cut the fuel at this frame
    #[arg(long, value_name = "A", help_heading = FIRE, hide_short_help = true)]
    extinguish_at: Option<u32>,
    /// Light the fuel again at this frame
    #[arg(long, value_name = "B", help_heading = FIRE, hide_short_help = true)]
    reignite_at: Option<u32>,

    /// A name, CSS colours from cold to hot, or a file [default: doom]
    ///
    /// `doomfire palettes` lists the names. Separate colours with commas. A file is .hex, GIMP
    /// .gpl, JASC .pal, Paint.NET .txt or a PNG strip.
    #[arg(long, help_heading = COLOUR)]
    palette: Option<OsString>,
    /// How a palette file's colours run from cold to hot [default: brightness]
    #[arg(long, value_name = "ORDER", requires = "palette", ignore_case = true, help_heading = COLOUR, hide_short_help = true)]
    palette_order: Option<Order>,
    /// Merge the heats into 2 to 36 colours
    #[arg(long, value_name = "N", alias = "colours", help_heading = COLOUR)]
    colors: Option<u32>,
    /// Make the cold clear; =soft also fades the edge (not GIF)
    #[arg(long, value_name = "EDGE", num_args = 0..=1, require_equals = true, default_missing_value = "hard",
        ignore_case = true, hide_possible_values = true, conflicts_with = "background", help_heading = COLOUR)]
    transparent: Option<Edge>,
    /// Fade the flames into this CSS colour
    #[arg(long, value_name = "COLOR", help_heading = COLOUR)]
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

impl FireArgs {
    pub(crate) fn record(&self) -> doomfire::Result<Option<Record>> {
        self.from.as_ref().map(Record::open).transpose()
    }

    /// The settings of `record`, or the defaults, with these options over them.
    pub(crate) fn settings(&self, record: Option<&Record>) -> Outcome<Settings> {
        let mut settings =
            record.map_or_else(Settings::default, |record| record.recipe.to_settings());
        if self.extinguish == Some(false) {
            (settings.extinguish, settings.reignite_at) = (None, None);
        }
        let midway = (self.extinguish == Some(true)).then_some(Extinguish::Midway);
        settings.extinguish =
            self.extinguish_at.map(Extinguish::At).or(midway).or(settings.extinguish);
        settings.reignite_at = self.reignite_at.or(settings.reignite_at);
        settings.width = self.width.or(settings.width);
        settings.height = self.height.or(settings.height);
        settings.flame_height = self.flame_height.or(settings.flame_height);
        settings.wind = self.wind.or(settings.wind);
        set(&mut settings.scale, self.scale);
        set(&mut settings.frames, self.frames);
        set(&mut settings.fps, self.fps);
        set(&mut settings.plays, self.plays);
        set(&mut settings.warmup, self.warmup);
        set(&mut settings.seamless, self.seamless);
        set(&mut settings.style, self.style);
        set(&mut settings.colors, self.colors);
        set(&mut settings.full_frames, self.full_frames);
        set(&mut settings.background, self.background());
        set(&mut settings.palette, self.palette()?);
        set(&mut settings.fuel, self.fuel()?);
        set(&mut settings.seed, self.seed.map(choose_seed).transpose()?);
        Ok(settings)
    }

    /// The files that an output must not replace. A picture given to `--from`
    /// may be: that is how one is changed in place, and its recipe lives on.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let is_json =
            |path: &&Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let recipe = self.from.as_deref().filter(is_json);
        [self.mask.as_deref(), self.font.as_deref(), self.palette_file(), recipe]
            .into_iter()
            .flatten()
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
                .map_err(|error| std::io::Error::other(format!("--seed random: {error}")))?;
            terminal::note(format_args!("seed {seed}"));
            Ok(seed)
        }
    }
}
