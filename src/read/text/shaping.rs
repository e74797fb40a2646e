//! A line of text as glyphs at their places, from left to right.

use std::collections::HashMap;
use std::ops::Range;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use skrifa::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{Font, TextError};

/// The fonts that some words need, the user's own first.
#[derive(Debug)]
pub(super) struct Typesetter {
    pub fonts: Vec<Font>,
    font_of_grapheme: HashMap<String, usize>,
}

/// Lengths are in ems, and `y` is up.
pub(super) struct Glyph {
    pub font: usize,
    pub id: GlyphId,
    /// Where its characters start in the line.
    pub cluster: usize,
    pub x: f32,
    pub y: f32,
}

#[derive(Default)]
pub(super) struct Line {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

impl Typesetter {
    pub(super) fn new(words: &str, font: Font) -> Result<Self, TextError> {
        let mut typesetter = Self { fonts: vec![font], font_of_grapheme: HashMap::new() };
        for grapheme in words.graphemes(true).filter(|&grapheme| grapheme != "\n") {
            if !typesetter.font_of_grapheme.contains_key(grapheme) {
                let font = typesetter.find_font(grapheme)?;
                typesetter.font_of_grapheme.insert(grapheme.into(), font);
            }
        }
        Ok(typesetter)
    }

    fn find_font(&mut self, grapheme: &str) -> Result<usize, TextError> {
        const EMOJI_STYLE: char = '\u{fe0f}';
        const PICTOGRAPHS: Range<char> = '\u{1f1e6}'..'\u{1fb00}';
        let first = grapheme.chars().next().expect("a grapheme has a character");
        let is_emoji = grapheme.contains(EMOJI_STYLE) || PICTOGRAPHS.contains(&first);
        let has_it = |font: &Font| !first.is_control() && can_draw(font, grapheme);
        // The built-in font's few emoji are no match for an installed font's.
        let suits = |font: &Font| has_it(font) && !(is_emoji && font.is_built_in);
        if let Some(known) = self.fonts.iter().position(suits) {
            return Ok(known);
        }
        let found = Some(Font::default()).filter(suits).or_else(|| {
            let installed = Font::having(first, is_emoji).find(has_it);
            let built_in = Some(Font::default()).filter(has_it);
            if installed.as_ref().is_some_and(|font| font.has_colors) {
                installed
            } else {
                built_in.or(installed)
            }
        });
        let found = found.ok_or(TextError::NoGlyph(first))?;
        let known = self.fonts.iter().position(|font| font.name() == found.name() && has_it(font));
        Ok(known.unwrap_or_else(|| {
            self.fonts.push(found);
            self.fonts.len() - 1
        }))
    }

    /// The line runs as its first character with a direction does.
    pub(super) fn shape(&self, text: &str) -> Line {
        let (bidi, mut line) = (ParagraphBidiInfo::new(text, None), Line::default());
        if text.is_empty() {
            return line;
        }
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let is_backwards = levels[run.start].is_rtl();
            let mut items = self.items(text, run);
            if is_backwards {
                items.reverse();
            }
            for (font, item) in items {
                let direction =
                    if is_backwards { Direction::RightToLeft } else { Direction::LeftToRight };
                let shaped = shape(&self.fonts[font], text, item.clone(), Some(direction));
                let em = f32::from(self.fonts[font].face.units_per_em());
                for (glyph, at) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                    let (id, cluster) =
                        (glyph.glyph_id.into(), item.start + glyph.cluster as usize);
                    let (x, y) = (line.width + at.x_offset as f32 / em, at.y_offset as f32 / em);
                    line.glyphs.push(Glyph { font, id, cluster, x, y });
                    line.width += at.x_advance as f32 / em;
                }
            }
        }
        line
    }

    /// Splits a run where its font or its script changes.
    fn items(&self, text: &str, run: Range<usize>) -> Vec<(usize, Range<usize>)> {
        let (mut items, mut script) = (Vec::<(usize, Range<usize>)>::new(), None);
        for (start, grapheme) in text[run.clone()].grapheme_indices(true) {
            let (start, last_font) = (run.start + start, items.last().map_or(0, |item| item.0));
            let font = self.font_of_grapheme.get(grapheme).copied().unwrap_or(last_font);
            let mut scripts = grapheme.chars().map(|letter| letter.script());
            let its_script =
                scripts.find(|script| ![Script::Common, Script::Inherited].contains(script));
            match items.last_mut() {
                Some((_, item))
                    if font == last_font && script.zip(its_script).is_none_or(|(a, b)| a == b) =>
                {
                    item.end = start + grapheme.len();
                }
                _ => items.push((font, start..start + grapheme.len())),
            }
            script = its_script.or(script);
        }
        items
    }
}

/// Shaping knows which characters are invisible, and which it can put together from parts.
fn can_draw(font: &Font, grapheme: &str) -> bool {
    let shaped = shape(font, grapheme, 0..grapheme.len(), None);
    let is_drawn = |id: u32| {
        id != 0 && (font.has_colors || font.face.outline_glyphs().get(id.into()).is_some())
    };
    shaped.glyph_infos().iter().all(|glyph| is_drawn(glyph.glyph_id))
}

fn shape(font: &Font, line: &str, part: Range<usize>, direction: Option<Direction>) -> Buffer {
    let mut buffer = Buffer::new();
    buffer.set_pre_context(&line[..part.start]);
    buffer.push_str(&line[part.clone()]);
    buffer.set_post_context(&line[part.end..]);
    direction.into_iter().for_each(|direction| buffer.set_direction(direction));
    buffer.guess_segment_properties();
    if harfrust::shape(&ShaperFont::new(&font.face), &mut buffer, ShapeOptions::new()).is_err() {
        buffer.clear();
    }
    buffer
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are those of `hb-shape` for DejaVu Sans Bold, run by run.
    #[test]
    fn glyphs_lie_where_harfbuzz_puts_them() {
        let cases: [(&str, &[(u32, i32)]); 7] = [
            (
                "AVATAR To",
                &[
                    (36, 0),
                    (57, 1446),
                    (36, 2892),
                    (55, 4318),
                    (36, 5556),
                    (53, 7141),
                    (3, 8718),
                    (55, 9431),
                    (82, 10556),
                ],
            ),
            ("office", &[(82, 0), (5040, 1407), (70, 3691), (72, 4905)]),
            ("x\u{301}a\u{200b}b", &[(91, 0), (690, 1171), (68, 1321), (3, 2703), (69, 2703)]),
            (
                "שָׁלוֹם",
                &[
                    (1332, 0),
                    (1306, 1426),
                    (1324, 1426),
                    (1331, 2129),
                    (1305, 3368),
                    (1314, 3368),
                    (1344, 3368),
                ],
            ),
            ("لا سلام", &[(1390, 0), (5362, 1501), (5289, 3056), (3, 5070), (5361, 5783)]),
            (
                "Hi אש 42!",
                &[
                    (43, 0),
                    (76, 1714),
                    (3, 2416),
                    (23, 3129),
                    (21, 4554),
                    (3, 5979),
                    (1344, 6692),
                    (1319, 8245),
                    (4, 9736),
                ],
            ),
            (
                "نار (GO)",
                &[
                    (11, 0),
                    (42, 936),
                    (50, 2617),
                    (12, 4358),
                    (3, 5294),
                    (1375, 6007),
                    (5252, 7186),
                    (5341, 7955),
                ],
            ),
        ];
        for (words, expected) in cases {
            let line = Typesetter::new(words, Font::default()).unwrap().shape(words);
            let place = |glyph: &Glyph| (glyph.id.to_u32(), (2048.0 * glyph.x).round() as i32);
            assert_eq!(line.glyphs.iter().map(place).collect::<Vec<_>>(), expected, "{words}");
        }
    }
}
