//! Words as letters to burn: choosing fonts, shaping, wrapping and drawing.

mod block;
mod breaks;
mod color_glyph;
mod colr;
mod container;
mod draw;
mod error;
pub(super) mod font;
pub(super) mod installed;
mod outline;
pub(super) mod presentation;
mod shaping;
mod stored;
#[cfg(test)]
mod tests;
mod wrap;

use self::block::Block;
use self::error::MAX_CHARACTERS;
pub use self::error::TextError;
pub use self::font::Font;
use self::shaping::Typesetter;
use crate::engine::art::DrawError;
use crate::engine::art::{Artwork, Bitmap, Brief, Draw, Text, Traits};

impl Text {
    /// Shapes `words` in any script and direction. Glyphs that the font lacks come from
    /// installed fonts.
    ///
    /// # Errors
    ///
    /// If the words are blank or over 2000 characters long, or if no font has one of their glyphs.
    pub fn new(words: &str, font: Font) -> Result<Self, TextError> {
        if words.chars().count() > MAX_CHARACTERS {
            return Err(TextError::TooLong);
        }
        let breaks = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
        let tidy = |line: &str| line.trim().replace('\t', " ");
        let lines: Vec<_> = words.replace("\r\n", "\n").trim().split(breaks).map(tidy).collect();
        let (words, name) = (lines.join("\n"), (!font.is_built_in).then(|| font.name().into()));
        let typesetter = Typesetter::new(&words, font)?;
        let block = Block::new(&typesetter, &lines, 0.0).ok_or(TextError::Blank)?;
        let has_emoji = !block.emoji.is_empty();
        let borrowed_fonts =
            typesetter.fonts[1..].iter().map(|font| font.postscript_name().into()).collect();
        Ok(Self {
            words,
            font: name,
            borrowed_fonts,
            letters: Artwork::new(Letters { typesetter, lines, has_emoji }),
        })
    }
}

#[derive(Debug)]
struct Letters {
    typesetter: Typesetter,
    lines: Vec<String>,
    has_emoji: bool,
}

impl Draw for Letters {
    fn draw(&self, brief: Brief) -> Result<Bitmap, DrawError> {
        let lines = wrap::to_fill(&self.typesetter, &self.lines, brief.room);
        draw::draw(&self.typesetter, &lines, brief)
    }

    fn traits(&self) -> Traits {
        Traits { has_emoji: self.has_emoji, ..Traits::default() }
    }
}
