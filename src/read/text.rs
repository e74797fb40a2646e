//! Letters as a shape.

use std::path::Path;
use std::sync::Arc;

use ab_glyph::{Font as _, FontArc, Glyph, Rect, ScaleFont, point};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::ReadError;
use super::file::{self, Megabytes};
use crate::engine::canvas::GridSize;
use crate::engine::shape::{Draw, Shape, Text};

const FONT_LIMIT: Megabytes = Megabytes(128);
const MAX_CHARACTERS: usize = 2000;

/// The size at which text is measured; large, as glyph bounds round to whole pixels.
const MEASURING_SIZE: f32 = 2048.0;

/// Extra space between letters, as a share of the size, so that flames do not join them.
const TRACKING: f32 = 0.03;

/// A TrueType or OpenType font. The default is DejaVu Sans Bold.
#[derive(Clone, Debug)]
pub struct Font(FontArc);

impl Font {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    pub fn open(path: impl AsRef<Path>) -> crate::Result<Self> {
        file::open(path.as_ref(), FONT_LIMIT, Self::from_bytes)
    }

    /// Reads a TrueType or OpenType font.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, ReadError> {
        let font = FontArc::try_from_vec(bytes.into());
        let font = font.ok().filter(|font| font.height_unscaled() > 0.0);
        font.map(Self).ok_or(ReadError::Unsupported { expected: "a TrueType or OpenType font" })
    }
}

impl Default for Font {
    fn default() -> Self {
        Self(FontArc::try_from_slice(dejavu::sans::bold()).expect("the built-in font is valid"))
    }
}

/// Why some text cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// It has too many characters.
    #[error("it is over {MAX_CHARACTERS} characters long")]
    TooLong,
    /// It is blank.
    #[error("there are no visible letters to burn")]
    Blank,
    /// The font lacks this character.
    #[error("the font has no glyph for {0:?} (U+{code:04X})", code = u32::from(*.0))]
    NoGlyph(char),
}

#[derive(Debug)]
struct Letters {
    font: FontArc,
    glyphs: Vec<Glyph>,
    ink: Rect,
}

impl Text {
    /// Lays out `text`, left to right. Fails if it is blank or the font lacks a glyph.
    pub fn new(text: &str, Font(font): Font) -> Result<Self, TextError> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(TextError::TooLong);
        }
        let mut glyphs = Vec::new();
        for (number, line) in text.lines().enumerate() {
            glyphs.extend(lay_out_line(&font, line.trim(), number)?);
        }
        let outlines = glyphs.iter().filter_map(|glyph| font.outline_glyph(glyph.clone()));
        let ink = outlines.map(|outline| outline.px_bounds()).reduce(|a, b| Rect {
            min: point(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: point(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        });
        Ok(Self(Arc::new(Letters { font, glyphs, ink: ink.ok_or(TextError::Blank)? })))
    }
}

impl Draw for Letters {
    fn proportions(&self) -> GridSize {
        let side = |length: f32| (length as usize).max(1);
        GridSize { columns: side(self.ink.width()), rows: side(self.ink.height()) }
    }

    fn draw(&self, size: GridSize) -> Option<Shape> {
        let zoom_x = size.columns as f32 / self.ink.width();
        let zoom_y = size.rows as f32 / self.ink.height();
        let mut coverage = vec![0_u8; size.cells()];
        for glyph in &self.glyphs {
            let at = glyph.position - self.ink.min;
            let scale =
                ab_glyph::PxScale { x: MEASURING_SIZE * zoom_x, y: MEASURING_SIZE * zoom_y };
            let glyph =
                glyph.id.with_scale_and_position(scale, point(at.x * zoom_x, at.y * zoom_y));
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, amount| {
                let x = ((corner.x + x as f32) as usize).min(size.columns - 1);
                let y = ((corner.y + y as f32) as usize).min(size.rows - 1);
                let cell = &mut coverage[y * size.columns + x];
                *cell = cell.saturating_add((255.0 * amount) as u8);
            });
        }
        Shape::from_coverage(size.columns, &coverage)
    }
}

fn lay_out_line(font: &FontArc, line: &str, number: usize) -> Result<Vec<Glyph>, TextError> {
    let scaled = font.as_scaled(MEASURING_SIZE);
    let mut pen = point(0.0, number as f32 * (scaled.height() + scaled.line_gap()));
    let mut glyphs: Vec<Glyph> = Vec::new();
    // Composing first gives accented letters the glyphs that were drawn for them.
    for letter in line.nfc().filter(|letter| !('\u{fe00}'..='\u{fe0f}').contains(letter)) {
        let letter = if letter.is_whitespace() { ' ' } else { letter };
        let id = font.glyph_id(letter);
        if id.0 == 0 || (letter != ' ' && font.outline(id).is_none()) {
            return Err(TextError::NoGlyph(letter));
        }
        if let Some(previous) = glyphs.last()
            && !is_combining_mark(letter)
        {
            pen.x += scaled.kern(previous.id, id) + TRACKING * MEASURING_SIZE;
        }
        glyphs.push(id.with_scale_and_position(MEASURING_SIZE, pen));
        pen.x += scaled.h_advance(id);
    }
    glyphs.iter_mut().for_each(|glyph| glyph.position.x -= pen.x / 2.0);
    Ok(glyphs)
}
