//! Where an SVG's animations come to rest.
//!
//! A logo that fades or draws itself in starts out hidden, so an animation that ends and holds its
//! last value is drawn at that value. Any other is left out.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::budget::Budget;
use super::css::{self, Declaration};
use super::foreign;
use super::sheet::Sheet;
use crate::read::ReadError;

pub(super) fn is_in(xml: &Document, sheet: &Sheet) -> bool {
    !sheet.keyframes.is_empty()
        || xml.descendants().any(|node| node.tag_name().name().starts_with("animate"))
}

/// For each element, the attributes that elements such as `animate` leave it with.
pub(super) type FinalAttributes<'a> = HashMap<NodeId, HashMap<&'a str, String>>;

pub(super) fn final_attributes<'a>(
    xml: &'a Document,
    by_id: &HashMap<&str, Node<'a, 'a>>,
) -> Result<FinalAttributes<'a>, ReadError> {
    let mut all = FinalAttributes::new();
    for animation in xml.descendants().filter(holds_last_value) {
        let target = match foreign::link(animation) {
            Some(link) => by_id.get(link.trim_prefix('#')).copied(),
            None => animation.parent_element(),
        };
        let Some(target) = target else { continue };
        let last = animation.attribute("values").and_then(|all| css::split(all, ';').last());
        let (Some(name), Some(value)) =
            (animation.attribute("attributeName"), last.or(animation.attribute("to")))
        else {
            return Err(ReadError::unusable(format_args!(
                "the end of its {} cannot be drawn; export it as a GIF, an APNG or a still",
                animation.tag_name().name()
            )));
        };
        // The name is about to be written as markup.
        if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-') {
            continue;
        }
        let attributes = all.entry(target.id()).or_default();
        let value = if animation.has_tag_name("animateTransform") {
            let earlier = attributes.remove(name).or_else(|| Some(target.attribute(name)?.into()));
            let earlier = earlier.filter(|_| animation.attribute("additive") == Some("sum"));
            let kind = animation.attribute("type").unwrap_or("translate");
            earlier.unwrap_or_default() + &format!(" {kind}({value})")
        } else {
            value.into()
        };
        attributes.insert(name, value);
    }
    Ok(all)
}

fn holds_last_value(animation: &Node) -> bool {
    let is = |name, value| animation.attribute(name) == Some(value);
    let holds = match animation.tag_name().name() {
        "set" => is("fill", "freeze") || !animation.has_attribute("dur"),
        "animate" | "animateTransform" | "animateMotion" => is("fill", "freeze"),
        _ => return false,
    };
    // It starts at a time or after another one, and not on a click. A list of starts makes a loop.
    let begin = animation.attribute("begin").unwrap_or("0").trim();
    let starts_once = !begin.contains(';')
        && (!begin.starts_with(char::is_alphabetic)
            || begin.contains(".end")
            || begin.contains(".begin"));
    holds && starts_once && !is("repeatCount", "indefinite") && !is("repeatDur", "indefinite")
}

/// The declarations that are left in force by the CSS animations among an element's `own`.
pub(super) fn final_declarations<'a>(
    own: &[Declaration],
    sheet: &Sheet<'a>,
    steps: &Budget,
) -> Result<Vec<Declaration<'a>>, ReadError> {
    let list = |name| {
        let last = own.iter().rfind(|it| it.name == name);
        last.map_or(Vec::new(), |it| css::split(it.value, ',').collect())
    };
    let properties = [
        "animation",
        "animation-name",
        "animation-fill-mode",
        "animation-iteration-count",
        "animation-direction",
    ];
    let (lists, mut found) = (properties.map(list), Vec::new());
    for index in 0..lists[0].len().max(lists[1].len()) {
        // CSS repeats a list that is too short.
        let items = lists.iter().filter(|list| !list.is_empty()).map(|it| it[index % it.len()]);
        steps.spend(items.clone().map(str::len).sum())?;
        let words: Vec<_> = items.flat_map(str::split_whitespace).map(css::unquote).collect();
        let has = |word| words.contains(&word);
        let Some(keyframes) = words.iter().rev().find_map(|name| sheet.keyframes.get(name)) else {
            continue;
        };
        if (has("forwards") || has("both")) && !has("infinite") {
            steps.spend(keyframes.len())?;
            let end = if has("reverse") { ["from", "0%"] } else { ["to", "100%"] };
            let blocks = css::blocks(keyframes).into_iter();
            let last =
                blocks.filter(|(times, _)| css::split(times, ',').any(|it| end.contains(&it)));
            found.extend(last.flat_map(|(_, body)| css::declarations(body)));
        }
    }
    Ok(found)
}
