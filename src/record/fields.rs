//! How values that JSON lacks are written in a record.

use std::fmt::{self, Display};
use std::io::Cursor;
use std::str::FromStr;

use base64::prelude::*;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::canvas::MAX_SIDE;
use crate::error::ParseError;
use crate::palette::{Color, HEATS, Palette};
use crate::shape::{MAX_MEGAPIXELS, Shape};

/// A value stored as the text that its flag takes. A bare number is read too.
#[derive(Clone, Copy)]
pub(super) struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Scalar)?.parse().map(Self).map_err(de::Error::custom)
    }
}

struct Scalar;

impl Visitor<'_> for Scalar {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a number")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        // With its point or exponent kept, a rounded seed cannot pass for a whole number.
        Ok(format!("{number:?}"))
    }
}

/// A palette as 216 hex digits. What `--palette` takes, files aside, is read too.
pub(super) struct HexPalette(pub Palette);

impl Display for HexPalette {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.0.iter().flat_map(|color| color.0).try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

impl FromStr for HexPalette {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() != 6 * HEATS || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return text.parse().map(Self);
        }
        let mut colors = [Color([0; 3]); HEATS];
        for (heat, color) in colors.iter_mut().enumerate() {
            *color = text[6 * heat..][..6].parse()?;
        }
        Ok(Self(Palette(colors)))
    }
}

/// A one-bit greyscale PNG in base64, white where the shape is.
pub(super) fn encode_shape(shape: &Shape) -> String {
    let size = shape.size();
    let byte = |cells: &[bool]| {
        cells.iter().zip((0..8).rev()).map(|(&cell, bit)| u8::from(cell) << bit).sum()
    };
    let bits: Vec<u8> = (0..size.rows).flat_map(|y| shape.row(y).chunks(8).map(byte)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.columns as u32, size.rows as u32);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_filter(png::Filter::Up);
    let written =
        encoder.write_header().and_then(|mut png| png.write_image_data(&bits).and(png.finish()));
    written.expect("the data fits the header");
    BASE64_STANDARD.encode(file)
}

pub(super) fn decode_shape(text: &str) -> Result<Shape, ParseError> {
    let file = BASE64_STANDARD.decode(text).map_err(ParseError::new)?;
    let mut png = png::Decoder::new(Cursor::new(file)).read_info().map_err(ParseError::new)?;
    let (width, height) = png.info().size();
    if png.output_color_type() != (png::ColorType::Grayscale, png::BitDepth::One) {
        return Err(ParseError::new("it is not a one-bit greyscale PNG"));
    }
    if width.max(height) > MAX_SIDE || u64::from(width * height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(ParseError::new(format!("{width}×{height} is over the limit for a shape")));
    }
    let (width, height) = (width as usize, height as usize);
    let mut bits = vec![0; width.div_ceil(8) * height];
    png.next_frame(&mut bits).map_err(ParseError::new)?;
    let rows = bits.chunks(width.div_ceil(8));
    let covered: Vec<_> =
        rows.flat_map(|row| (0..width).map(|x| row[x / 8] & (0x80 >> (x % 8)) != 0)).collect();
    Shape::new(width, &covered).ok_or_else(|| ParseError::new("it is empty"))
}
