//! The syntax of CSS. The renderer's own parser gives up at a custom property or a nested bracket.

use std::borrow::Cow;

/// A property and its value, such as `fill: red`.
#[derive(Clone)]
pub(super) struct Declaration<'a> {
    pub name: Cow<'a, str>,
    pub value: &'a str,
    pub is_important: bool,
}

/// A function call within a value, such as `var(--x)`, and the text on each side of it.
pub(super) struct Call<'a> {
    pub before: &'a str,
    pub name: &'a str,
    pub arguments: &'a str,
    pub after: &'a str,
}

/// The other functions here expect text that has been through this.
pub(super) fn without_comments(mut text: &str) -> String {
    let mut kept = String::new();
    loop {
        let is_opening = |&(at, _): &(usize, char)| text[at..].starts_with("/*");
        let Some((start, _)) = unquoted(text).find(is_opening) else { return kept + text };
        kept += &text[..start];
        text = text[start + 2..].split_once("*/").map_or("", |(_, rest)| rest);
    }
}

/// Each `prelude { body }` of a style sheet.
pub(super) fn blocks(sheet: &str) -> Vec<(&str, &str)> {
    let (mut blocks, mut start, mut open) = (Vec::new(), 0, None);
    for (at, letter) in outermost(sheet).chain([(sheet.len(), '}')]) {
        match (letter, open) {
            ('{', _) => open = Some(at),
            ('}', Some(brace)) => {
                blocks.push((sheet[start..brace].trim(), &sheet[brace + 1..at]));
                (start, open) = (at + 1, None);
            }
            // The end of a rule that has no body, such as `@import`.
            (';', None) => start = at + 1,
            _ => {}
        }
    }
    blocks
}

pub(super) fn declarations(body: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(body, ';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let name = name.trim();
        let name = if name.starts_with("--") { name.into() } else { name.to_lowercase().into() };
        let important = value.rsplit_once('!').filter(|(_, word)| word.trim() == "important");
        let value = important.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name, value, is_important: important.is_some() })
    })
}

/// Splits at each `separator` that is outside brackets and strings. Blank parts are left out.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(move |&(_, letter)| letter == separator).map(|(at, _)| at);
    let mut start = 0;
    let part = move |end| text[std::mem::replace(&mut start, end + 1)..end].trim();
    ends.chain([text.len()]).map(part).filter(|part| !part.is_empty())
}

pub(super) fn first_call(value: &str) -> Option<Call<'_>> {
    let mut letters = outermost(value);
    let (open, _) = letters.find(|&(_, letter)| letter == '(')?;
    let (close, _) = letters.next()?;
    let before = value[..open].trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    let (name, arguments) = (&value[before.len()..open], &value[open + 1..close]);
    Some(Call { before, name, arguments, after: &value[close + 1..] })
}

/// Removes a bracket that starts with `open` from the start of `text`, and returns what it holds.
pub(super) fn take_brackets<'a>(text: &mut &'a str, open: char) -> Option<&'a str> {
    text.starts_with(open).then_some(())?;
    let (close, _) = outermost(text).nth(1)?;
    let (inside, rest) = (&text[1..close], &text[close + 1..]);
    *text = rest;
    Some(inside)
}

/// Removes an identifier from the start of `text`, and returns it with its escapes undone.
pub(super) fn take_name(text: &mut &str) -> Option<String> {
    let mut name = String::new();
    let starts_with_digit = text.trim_prefix('-').starts_with(|it: char| it.is_ascii_digit());
    loop {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it) || !it.is_ascii();
        let rest = text.trim_start_matches(is_plain);
        name += &text[..text.len() - rest.len()];
        *text = rest;
        let Some(escaped) = rest.strip_prefix('\\') else { break };
        let digits = escaped.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        if let Ok(code) = u32::from_str_radix(&escaped[..digits], 16) {
            name.push(char::from_u32(code)?);
            *text = escaped[digits..].trim_prefix(' ');
        } else {
            let mut letters = escaped.chars();
            name.push(letters.next()?);
            *text = letters.as_str();
        }
    }
    (!name.is_empty() && !starts_with_digit).then_some(name)
}

pub(super) fn unquote(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// The characters that are outside strings and brackets, and the outermost brackets themselves.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    unquoted(text).filter(move |(_, letter)| {
        let before = depth;
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        before.min(depth) == 0
    })
}

/// The characters that are neither in a string nor escaped, with their positions.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.char_indices().filter(move |&(_, letter)| {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != letter),
            '"' | '\'' => quote = Some(letter),
            _ => return true,
        }
        false
    })
}
