//! The table of settings. The fields, the flags, the stored recipe and `info` all come from it.
//!
//! A row has two lines:
//!
//! ```text
//! Variant => field: Type = default => ResolvedType,
//!     [name, kind, group, prominence, help, the default in words];
//! ```
//!
//! A row has a resolved type only if it can be left open; `scene/defaults.rs` then decides it.
//! Released files lack any new row, so it must be `None` or `false` for the pixels that they have.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::fuel::Fuel;
use super::info::SettingKind::{self, Choice, File, Number, Pixels, Switch, Value, Words};
use super::info::{Group, Prominence, SettingInfo};
use super::rows::{by_setting, first, settings};
use super::source::Source;
use super::spelling::Spelled;
use crate::engine::art::{Backdrop, Cutout};
use crate::engine::base::{MAX_COLORS, MAX_FRAMES, MAX_SIDE, ParseError};
use crate::engine::color::{Background, Color, HEATS, Palette};
use crate::engine::values::{
    Anchor, Destination, Extinguish, FlameHeight, Fps, LayerSize, Look, Outline, Plays, Speed,
    Style, Wind, Window,
};

const SIDE: SettingKind = Pixels(1, MAX_SIDE as i32);
const FRAME: SettingKind = Number(0, MAX_FRAMES as i32);

settings! {
    /// What is asked for. Start from the default, change some fields, and pass it to
    /// [`Recipe::new`](crate::Recipe::new), which checks it and decides whatever is left open.
    ///
    /// ```
    /// use doomfire::{Fuel, Recipe, Settings};
    ///
    /// let mut settings = Settings::default();
    /// settings.fuel = Fuel::Flame;
    /// settings.width = Some(128);
    /// assert_eq!(Recipe::new(settings)?.height(), 128);
    /// # Ok::<(), doomfire::RecipeError>(())
    /// ```
    Settings {
        Width => width: Option<u32> = None => u32,
            ["width", SIDE, Size, Common, "The picture's width", "to suit what burns"];
        Height => height: Option<u32> = None => u32,
            ["height", SIDE, Size, Common, "The picture's height", "to suit what burns"];
        Scale => scale: Option<u32> = None => u32,
            ["scale", SIDE, Size, Rare, "The size in pixels of the squares (cells) that the fire is made of", "1, or more in a tall picture"];
        Frames => frames: Option<u32> = None => u32,
            ["frames", Number(1, MAX_FRAMES as i32), Size, Common, "How many frames", "150"];
        Fps => fps: Fps = Fps::default(),
            ["fps", Value(&["27", "30", "60", "29.97"]), Size, Rare, "Frames a second", "27"];
        Speed => speed: Option<Speed> = None => Speed,
            ["speed", Value(&["1", "0.5", "2", "tick"]), Size, Rare, "How fast it burns: 1 is normal and 2 is double; tick moves the fire one step in each frame", "tick at 20 to 35 fps, else 1"];
        Seamless => seamless: bool = false => bool,
            ["seamless", Switch, Size, Common, "Loop without a jump, burning from the first frame", ""];
        Plays => plays: Option<Plays> = None => Plays,
            ["plays", Value(&["forever", "1"]), Size, Rare, "How many times the animation plays", "forever, or 1 for a title screen"];
        Warmup => warmup: u64 = 0,
            ["warmup", Value(&[]), Size, Rare, "Let the fire burn for this many steps before the first frame", "0"];
        Clips => clips: bool = false,
            ["clips", Switch, Size, Rare, "Make three animations for a game: igniting, a burning loop and going out", ""];

        Seed => seed: u64 = 0,
            ["seed", Value(&[]), Fire, Rare, "Each whole number gives different flames; the command line also takes random", "0"];
        Style => style: Style = Style::Classic,
            ["style", Choice(Style::NAMES), Fire, Rare, "How heat spreads: classic, or psx for taller, wispier flames", "classic"];
        FlameHeight => flame_height: FlameHeight = FlameHeight::AUTO => FlameHeight,
            ["flame_height", Value(&["30%", "60%", "40px", "native"]), Fire, Rare, "How tall the flames are, as in 40px, or 60% of the picture", "to suit what burns"];
        Wind => wind: Wind = Wind::NATURAL,
            ["wind", Number(-100, 100), Fire, Rare, "From -100 (left) to 100 (right); 0 is upright", ""];
        Extinguish => extinguish: Option<Extinguish> = None => Option<u32>,
            ["extinguish_at", Value(&["midway"]), Fire, Rare, "Start putting the fire out at this frame, or midway", ""];
        Fade => fade: Option<u32> = None => u32,
            ["fade", FRAME, Fire, Rare, "When the fire is put out, let it die down over this many frames", "0"];
        ReigniteAt => reignite_at: Option<u32> = None,
            ["reignite_at", FRAME, Fire, Rare, "Light the fire again at this frame", ""];
        ColdAt => cold_at: Option<u32> = None => Option<u32>,
            ["cold_at", FRAME, Fire, Rare, "Dim the flames so that none is left at this frame", "a title screen's last"];
        Stir => stir: Option<bool> = None => bool,
            ["stir", Switch, Fire, Rare, "Prevent holes in very short loops, and stripes in very low flames", "true"];

        Palette => palette: Option<Palette> = None => Palette,
            ["palette", File(Palette::NAMES), Color, Common, "A name such as blue, CSS colours, or a file", "doom or ember"];
        Background => background: Background = Background::Opaque => Background,
            ["background", SettingKind::Color(&["opaque", "transparent", "soft"]), Color, Common, "A CSS colour for the flames to fade into", ""];
        Colors => colors: u32 = HEATS as u32,
            ["colors", Number(2, HEATS as i32), Color, Rare, "Draw the fire in this many colours; fewer make a smaller file", "36"];
        PhotoColors => photo_colors: Option<u32> = None,
            ["photo_colors", Number(2, MAX_COLORS as i32), Color, Rare, "Give the photo at most this many colours", "as many as the fire leaves free"];
        Look => look: Look = Look::V0_3,
            ["look", Choice(Look::NAMES), Color, Rare, "Draw the fire as this release of doomfire did: 0.2 or 0.3", "0.3"];

        FullFrames => full_frames: bool = false,
            ["full_frames", Switch, Output, Rare, "Store whole frames instead of changes, for simple players such as LED panels", ""];
    }

    // Resolving turns these into layers, or into other values.
    only asked for {
        For => destination: Option<Destination> = None,
            ["for", Choice(Destination::NAMES), Output, Common, "Make it ready for slack, discord-emoji, discord-sticker, telegram, whatsapp, signal or readme", ""];
        Backdrop => backdrop: Option<Backdrop> = None,
            ["backdrop", File(&[]), Content, Common, "Put a photo behind the fire", ""];
        BackdropAt => backdrop_at: Option<Anchor> = None,
            ["backdrop_at", Value(Anchor::NAMES), Content, Rare, "The part of the photo to keep, if it has to be cropped", "a little above its centre"];
        Fuel => fuel: Fuel = Fuel::Auto,
            ["fuel", File(Fuel::NAMES), Content, Common, "What burns: floor, flame, border, ring or a picture", ""];
        Window => window: Option<Window> = None,
            ["window", Value(&["1280x720", "256"]), Content, Rare, "The size of the opening in a border or a ring, as in 1280x720", "two thirds of the picture"];
        Rise => rise: bool = false,
            ["rise", Switch, Content, Common, "A title screen: the words or logo rise from the fire", ""];
        Duration => duration: Option<Duration> = None,
            ["duration", Value(&["2s", "10s", "500ms"]), Size, Rare, "How long it plays, in place of a number of frames", ""];
    }

    /// A logo, a mask or some words, and how they are to appear.
    ///
    /// ```
    /// # #[cfg(feature = "read")] {
    /// use doomfire::{Font, Layer, Recipe, Settings, Source, Text};
    ///
    /// let mut caption = Layer::new(Source::Text(Text::new("THIS IS FINE", Font::default())?));
    /// caption.at = Some("top".parse()?);
    /// caption.burn = Some(false);
    ///
    /// let mut settings = Settings::default();
    /// settings.layers.push(caption);
    /// let recipe = Recipe::new(settings)?;
    /// assert!(recipe.layer_areas()[0][1].end < recipe.height() / 2);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Layer {
        At => at: Option<Anchor> = None,
            ["at", Value(Anchor::NAMES), Layer, Common, "Where it goes, as in top, bottom-left or 30%,70%", ""];
        Size => size: Option<LayerSize> = None,
            ["size", Value(&["25%", "40px", "2x"]), Layer, Common, "Its height, as in 40px or 25%; 2x doubles a picture", ""];
        Burn => burn: Option<bool> = None,
            ["burn", Switch, Layer, Rare, "Whether it is on fire", "only the first is, unless something else burns"];
        TextColor => text_color: Option<Color> = None,
            ["text_color", SettingKind::Color(&[]), Layer, Rare, "A CSS colour for letters or a mask", "one that stands out"];
        Outline => outline: Outline = Outline::Auto,
            ["outline", SettingKind::Color(&["auto", "none"]), Layer, Rare, "A thin line round it: auto, none or a CSS colour", "auto"];
        Cutout => cutout: Cutout = Cutout::Auto,
            ["cutout", Choice(Cutout::NAMES), Layer, Rare, "How much of a plain background to remove: auto, all, outside or none", "auto"];
        InvertMask => invert_mask: bool = false,
            ["invert_mask", Switch, Layer, Rare, "Use a mask's background in place of its shape", ""];
        Blocky => blocky: bool = false,
            ["blocky", Switch, Layer, Rare, "Draw it in squares as large as the fire's cells", ""];
    }

    // These say which files to read, and how. `Settings::changed` hands them to the readers.
    with no field {
        Text, ["text", Words, Content, Common, "Add these words; \\n starts a new line", ""];
        Logo, ["logo", File(&[]), Content, Common, "Add a logo, from an SVG, PNG or other picture", ""];
        Mask, ["mask", File(&[]), Content, Rare, "Add a logo as a stencil of one colour", ""];
        Font, ["font", File(&[]), Layer, Common, "A font's file or name", "DejaVu Sans Bold"];
        PaletteOrder, ["palette_order", Choice(&["auto", "fire", "brightness", "keep", "reverse"]), Color, Rare, "How to order a palette file's colours from cold to hot: auto, fire, brightness, keep or reverse", "auto"];
    }
}
