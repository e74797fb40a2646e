//! Version 1 of the stored form. Files in the wild hold it: never change what it means.

use std::num::NonZeroU32;
use std::ops::Not;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::fields::{HexPalette, Text, decode_shape, encode_shape};
use super::{Content, Record};
use crate::error::ParseError;
use crate::palette::{Background, HEATS};
use crate::recipe::{Extinguish, Fuel, Recipe, Settings};
use crate::values::{FlameHeight, Fps, Plays, Style, Wind};

const VERSION: u64 = 1;

/// The longest that the cause of a fault is quoted.
const LONGEST_FAULT: usize = 400;

/// A field that is left out is a feature that is off, whatever the defaults become.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    version: u64,
    width: u32,
    height: u32,
    scale: u32,
    frames: u32,
    fps: Text<Fps>,
    /// Text, because many JSON tools round large numbers.
    seed: Text<u64>,
    style: Text<Style>,
    flame_height: Text<FlameHeight>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plays: Option<Text<Plays>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warmup: Option<Text<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wind: Option<Text<Wind>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extinguish_at: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reignite_at: Option<u32>,
    #[serde(default, skip_serializing_if = "Not::not")]
    seamless: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    colors: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<Text<Background>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    full_frames: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet_columns: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Text<u64>>,
    palette: Text<HexPalette>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
}

impl Stored {
    pub(crate) fn new(recipe: &Recipe, content: Content) -> Self {
        let settings = recipe.settings();
        let (frame, sheet_columns) = match content {
            Content::Animation => (None, None),
            Content::Frame(number) => (Some(Text(number)), None),
            Content::Sheet { columns } => (None, NonZeroU32::new(columns)),
        };
        Self {
            version: VERSION,
            width: recipe.width(),
            height: recipe.height(),
            scale: settings.scale,
            frames: settings.frames,
            fps: Text(settings.fps),
            seed: Text(settings.seed),
            style: Text(settings.style),
            flame_height: Text(settings.flame_height.expect("a recipe has resolved it")),
            plays: unless(Plays::Forever, settings.plays).map(Text),
            warmup: unless(0, settings.warmup).map(Text),
            wind: settings.wind.map(Text),
            extinguish_at: settings.extinguish.map(|when| when.frame(settings.frames)),
            reignite_at: settings.reignite_at,
            seamless: settings.seamless,
            colors: unless(HEATS as u32, settings.colors),
            background: unless(Background::Opaque, settings.background).map(Text),
            full_frames: settings.full_frames,
            sheet_columns,
            frame,
            palette: Text(HexPalette(settings.palette.clone())),
            shape: recipe.flames.shape.as_ref().map(|placed| encode_shape(&placed.shape)),
        }
    }

    /// Renumbers it for another frame of a sequence, which saves encoding the shape again.
    pub(crate) fn set_frame(&mut self, number: u64) {
        self.frame = Some(Text(number));
    }

    pub(crate) fn to_compact_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub(super) fn parse(json: &str) -> Result<Self, ParseError> {
        /// A newer version may have any other fields.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        match parse_json::<Versioned>(json)?.version {
            VERSION => parse_json(json),
            0 => Err(ParseError::new("there is no recipe version 0")),
            newer => Err(ParseError::new(format!(
                "the recipe is version {newer}, newer than the version {VERSION} that this doomfire reads; upgrade doomfire"
            ))),
        }
    }

    pub(super) fn into_record(self) -> Result<Record, ParseError> {
        let content = match (self.frame, self.sheet_columns) {
            (None, None) => Content::Animation,
            (Some(Text(number)), None) => Content::Frame(number),
            (None, Some(columns)) => Content::Sheet { columns: columns.get() },
            (Some(_), Some(_)) => return Err(fault("it has both frame and sheet_columns")),
        };
        let shape = self.shape.as_deref().map(decode_shape).transpose();
        let shape = shape.map_err(|reason| fault(format!("shape: {reason}")))?;
        let settings = Settings {
            width: Some(self.width),
            height: Some(self.height),
            scale: self.scale,
            frames: self.frames,
            fps: self.fps.0,
            plays: self.plays.map_or(Plays::Forever, |plays| plays.0),
            seed: self.seed.0,
            warmup: self.warmup.map_or(0, |warmup| warmup.0),
            style: self.style.0,
            flame_height: Some(self.flame_height.0),
            wind: self.wind.map(|wind| wind.0),
            fuel: shape.map_or(Fuel::Floor, Fuel::Shape),
            extinguish: self.extinguish_at.map(Extinguish::At),
            reignite_at: self.reignite_at,
            seamless: self.seamless,
            palette: self.palette.0.0,
            colors: self.colors.unwrap_or(HEATS as u32),
            background: self.background.map_or(Background::Opaque, |background| background.0),
            full_frames: self.full_frames,
        };
        Ok(Record { recipe: Recipe::new(settings).map_err(fault)?, content })
    }
}

fn unless<T: PartialEq>(off: T, value: T) -> Option<T> {
    (value != off).then_some(value)
}

fn parse_json<T: DeserializeOwned>(json: &str) -> Result<T, ParseError> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let value =
        serde_path_to_error::deserialize(&mut reader).map_err(|error| match error.inner() {
            cause if cause.is_eof() => ParseError::new("the recipe is truncated"),
            _ => fault(error),
        })?;
    reader.end().map(|()| value).map_err(fault)
}

fn fault(cause: impl ToString) -> ParseError {
    let cause: String = cause.to_string().chars().take(LONGEST_FAULT).collect();
    ParseError::new(format!("bad recipe: {cause}"))
}
