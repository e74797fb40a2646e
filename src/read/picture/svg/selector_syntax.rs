//! Parsing a CSS selector.

use super::css;
use super::selector::{AttributeTest, Position, Relatives, Selector, Test};

/// The most combinators and nested lists in a selector.
const MAX_DEPTH: usize = 32;

const ID: [u32; 3] = [1, 0, 0];
const CLASS: [u32; 3] = [0, 1, 0];
const NAME: [u32; 3] = [0, 0, 1];

#[derive(PartialEq)]
pub(super) enum SelectorError {
    /// Browsers skip it too.
    Invalid,
    /// Browsers follow it, but it is not implemented here.
    Unsupported,
}

use SelectorError::{Invalid, Unsupported};

pub(super) fn parse(text: &str) -> Result<Selector, SelectorError> {
    nested(text, 0)
}

fn nested(mut text: &str, mut depth: usize) -> Result<Selector, SelectorError> {
    let mut selector = Selector::default();
    loop {
        (depth <= MAX_DEPTH).ok_or(Unsupported)?;
        loop {
            let (test, specificity) = take_test(&mut text, depth)?;
            selector.tests.push(test);
            selector.specificity.iter_mut().zip(specificity).for_each(|(sum, own)| *sum += own);
            if text.is_empty() {
                return Ok(selector);
            } else if text.starts_with(|next: char| next.is_whitespace() || ">+~".contains(next)) {
                break;
            }
        }
        let relatives = match text.trim_start().chars().next() {
            Some('>') => Relatives::Parent,
            Some('+') => Relatives::PreviousSibling,
            Some('~') => Relatives::EarlierSiblings,
            _ => Relatives::Ancestors,
        };
        text = text.trim_start().trim_prefix(['>', '+', '~']).trim_start();
        let specificity = selector.specificity;
        selector = Selector { tests: vec![Test::Relative(relatives, selector)], specificity };
        depth += 1;
    }
}

/// Removes a simple selector from the start of `text`. Returns it with its specificity.
fn take_test(text: &mut &str, depth: usize) -> Result<(Test, [u32; 3]), SelectorError> {
    let has = |name: &str, operator, value| {
        Test::Attribute(AttributeTest { name: name.into(), operator, value: Some(value) })
    };
    if let Some(inside) = css::take_brackets(text, '[') {
        return Ok((Test::Attribute(attribute(inside)?), CLASS));
    }
    let Some(rest) = text.strip_prefix(['*', '#', '.', ':', '|', '&']) else {
        return Ok((Test::Name(css::take_name(text).ok_or(Invalid)?), NAME));
    };
    let mark = std::mem::replace(text, rest).chars().next();
    Ok(match mark {
        Some('*') => (Test::NoneOf(Vec::new()), [0; 3]),
        Some('#') => (has("id", None, css::take_name(text).ok_or(Invalid)?), ID),
        Some('.') => (has("class", Some('~'), css::take_name(text).ok_or(Invalid)?), CLASS),
        Some(':') => {
            let name = css::take_name(text).ok_or(Invalid)?.to_lowercase();
            pseudo_class(&name, css::take_brackets(text, '('), depth)?
        }
        _ => return Err(Unsupported),
    })
}

fn attribute(text: &str) -> Result<AttributeTest, SelectorError> {
    let mut text = text.trim();
    let name = css::take_name(&mut text).ok_or(Unsupported)?;
    let Some((operator, value)) = text.trim_start().split_once('=') else {
        return text.is_empty().ok_or(Unsupported).map(|()| AttributeTest {
            name,
            operator: None,
            value: None,
        });
    };
    ["", "~", "|", "^", "$", "*"].contains(&operator).ok_or(Unsupported)?;
    let mut value = value.trim();
    let quoted = ['"', '\''].iter().find_map(|&quote| value.strip_circumfix(quote, quote));
    let value = match quoted {
        Some(quoted) => quoted.into(),
        None if value.contains(' ') => return Err(Unsupported),
        None => css::take_name(&mut value).filter(|_| value.is_empty()).ok_or(Invalid)?,
    };
    Ok(AttributeTest { name, operator: operator.chars().next(), value: Some(value) })
}

fn pseudo_class(
    name: &str,
    arguments: Option<&str>,
    depth: usize,
) -> Result<(Test, [u32; 3]), SelectorError> {
    let position = |[step, offset]: [i32; 2], from_end| {
        Test::Position(Position { step, offset, from_end, of_type: name.ends_with("type") })
    };
    let test = match (name, arguments) {
        ("not" | "is" | "where", Some(list)) => {
            let list = css::split(list, ',').map(|text| nested(text, depth + 1));
            let list: Vec<_> = list.collect::<Result<_, _>>()?;
            let highest = list.iter().map(|it| it.specificity).max().filter(|_| name != "where");
            let test = if name == "not" { Test::NoneOf(list) } else { Test::AnyOf(list) };
            return Ok((test, highest.unwrap_or_default()));
        }
        ("root" | "scope", None) => Test::Root,
        ("empty", None) => Test::Empty,
        ("first-child" | "first-of-type", None) => position([0, 1], false),
        ("last-child" | "last-of-type", None) => position([0, 1], true),
        ("only-child" | "only-of-type", None) => {
            let tests = vec![position([0, 1], false), position([0, 1], true)];
            Test::AnyOf(vec![Selector { tests, specificity: CLASS }])
        }
        ("nth-child" | "nth-of-type" | "nth-last-child" | "nth-last-of-type", Some(formula)) => {
            position(step_and_offset(formula).ok_or(Unsupported)?, name.contains("last"))
        }
        (_, Some(_)) => return Err(Unsupported),
        // The rest are states such as `:hover`, which a picture is never in.
        (_, None) => Test::AnyOf(Vec::new()),
    };
    Ok((test, CLASS))
}

/// The numbers in a formula such as `2n+1`.
fn step_and_offset(formula: &str) -> Option<[i32; 2]> {
    let formula = formula.to_lowercase().replace(char::is_whitespace, "");
    let (step, offset) = match &*formula {
        "odd" => ("2", "1"),
        "even" => ("2", "0"),
        _ => formula.split_once('n').unwrap_or(("0", &formula)),
    };
    let step = match step {
        "" | "+" => 1,
        "-" => -1,
        _ => step.parse().ok()?,
    };
    Some([step, if offset.is_empty() { 0 } else { offset.parse().ok()? }])
}
