//! The palette formats that are text: GIMP, JASC, Paint.NET and plain hex.

use super::Color;
use crate::error::{ParseError, excerpt};

/// The colours of a file, in its own order. The `extension` is in lower case.
pub(super) fn parse(text: &str, extension: &str) -> Result<Vec<Color>, ParseError> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let lines = lines.map(|(number, text)| Line { number, text: text.trim() });
    let lines: Vec<_> = lines.filter(|line| !line.text.is_empty() && !line.is_comment()).collect();
    match lines.split_first() {
        Some((first, rest)) if first.starts_with("gimp palette") => gimp(rest),
        Some((first, rest)) if first.starts_with("jasc-pal") => jasc(first, rest),
        _ => {
            let is_paint_net = match extension {
                "hex" => false,
                "txt" => true,
                _ => text.trim_start().starts_with(';'),
            };
            hex_list(&lines, if is_paint_net { Alpha::First } else { Alpha::Last })
        }
    }
}

fn gimp(lines: &[Line]) -> Result<Vec<Color>, ParseError> {
    let is_header = |line: &Line| {
        ["#", "name:", "columns:", "channels:"].iter().any(|start| line.starts_with(start))
    };
    lines.iter().filter(|line| !is_header(line)).map(Line::decimal_color).collect()
}

fn jasc(signature: &Line, lines: &[Line]) -> Result<Vec<Color>, ParseError> {
    let [_version, count, colors @ ..] = lines else {
        return Err(signature.fault("is not followed by a version and a colour count"));
    };
    let colors = colors.iter().map(Line::decimal_color).collect::<Result<Vec<_>, _>>()?;
    if count.text.parse() != Ok(colors.len()) {
        return Err(
            count.fault(&format!("is not the number of colours that follow, {}", colors.len()))
        );
    }
    Ok(colors)
}

/// Where eight hex digits keep their alpha, which a palette ignores.
#[derive(Clone, Copy)]
enum Alpha {
    First,
    Last,
}

fn hex_list(lines: &[Line], alpha: Alpha) -> Result<Vec<Color>, ParseError> {
    let mut colors = Vec::new();
    for line in lines {
        for field in line.fields() {
            let color = hex_color(field, alpha);
            colors.push(color.ok_or_else(|| line.fault("is not a hex colour such as ff8800"))?);
        }
    }
    Ok(colors)
}

fn hex_color(field: &str, alpha: Alpha) -> Option<Color> {
    let digits = ["#", "0x", "0X"].iter().find_map(|mark| field.strip_prefix(mark));
    let digits = digits.unwrap_or(field);
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let rgb = match (digits.len(), alpha) {
        // Without its mark, a short form could as well be a decimal number.
        (3, _) if field.starts_with('#') => digits,
        (6, _) | (8, Alpha::Last) => &digits[..6],
        (8, Alpha::First) => &digits[2..],
        _ => return None,
    };
    rgb.parse().ok()
}

struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn starts_with(&self, start: &str) -> bool {
        let text = self.text.trim_start_matches('"');
        text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
    }

    fn is_comment(&self) -> bool {
        // "# ff8800" may be a colour, and dropping it silently would be worse than an error.
        let after_hash = self
            .text
            .strip_prefix('#')
            .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()));
        after_hash.is_some_and(|rest| hex_color(rest.trim(), Alpha::Last).is_none())
            || self.starts_with(";")
            || self.starts_with("//")
    }

    /// The words before any comment.
    fn fields(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split_whitespace();
        let words = words.take_while(|word| !word.starts_with(';') && !word.starts_with("//"));
        words.flat_map(|word| word.split([',', ';', '"'])).filter(|field| !field.is_empty())
    }

    /// Red, green and blue; an alpha or a name may follow.
    fn decimal_color(&self) -> Result<Color, ParseError> {
        let channels: Vec<u8> =
            self.fields().take(3).map_while(|field| field.parse().ok()).collect();
        let color = channels.try_into().map(Color);
        color.map_err(|_| self.fault("is not red, green and blue, each from 0 to 255"))
    }

    fn fault(&self, fault: &str) -> ParseError {
        ParseError::new(format!("line {}: {} {fault}", self.number, excerpt(self.text)))
    }
}
