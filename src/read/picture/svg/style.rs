//! One element's attributes and final style, in terms that the renderer knows.

use std::collections::{HashMap, HashSet};

use resvg::usvg::roxmltree::{Attribute, NS_XML_URI, Node};

use super::css::Declaration;
use super::reading::Reading;
use super::transform;
use super::values::{self, Effect, Scope};
use crate::read::ReadError;

pub(super) const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

pub(super) type Attributes = HashMap<String, String>;

/// An element's attributes, with a `style` that holds `properties` in their order.
pub(super) fn styled_attributes(
    node: Node,
    properties: &[&Declaration],
    scope: &Scope,
    reading: Reading,
) -> Result<Attributes, ReadError> {
    let mut attributes = Attributes::new();
    for attribute in node.attributes() {
        let (Some(name), value) = (plain_name(node, attribute), attribute.value()) else {
            continue;
        };
        if !values::needs_resolving(&name, value) {
            attributes.insert(name, value.into());
        } else if let Effect::Set(value) = scope.effect(&name, value)? {
            attributes.insert(name, value);
        }
    }

    // The last valid declaration of a property wins. Shorthands still need the winners in order.
    let (mut style, mut settled) = (Vec::new(), HashSet::new());
    for Declaration { name, value, .. } in properties.iter().rev() {
        if settled.contains(name) {
            continue;
        }
        let mut effect = scope.effect(name, value)?;
        // On the root, a transform would only move the whole picture in a page.
        if name == "transform"
            && reading == Reading::Full
            && node.parent_element().is_some()
            && let Effect::Set(value) = &mut effect
        {
            let is_own_box =
                |it: &&Declaration| it.name == "transform-box" && it.value != "view-box";
            *value = transform::plain(value, properties.iter().any(is_own_box))?;
        }
        match effect {
            Effect::Set(value) => match for_renderer(name, &value) {
                Some(declaration) => style.push(declaration),
                None => continue,
            },
            Effect::Unset => drop(attributes.remove(&**name)),
            Effect::Ignored => continue,
        }
        settled.insert(name);
    }
    style.reverse();
    attributes.extend((!style.is_empty()).then(|| ("style".into(), style.join(";"))));
    Ok(attributes)
}

/// An attribute's name in a file without namespaces. `None` if the renderer has no use for it.
fn plain_name(node: Node, attribute: Attribute) -> Option<String> {
    let has_plain_href =
        || node.attributes().any(|it| it.name() == "href" && it.namespace().is_none());
    match (attribute.namespace(), attribute.name()) {
        (_, "style") => None,
        (None | Some(SVG), name) => Some(name.into()),
        (Some(XLINK), "href") if !has_plain_href() => Some("href".into()),
        (Some(NS_XML_URI), name) => Some(format!("xml:{name}")),
        _ => None,
    }
}

/// `None` if the renderer's parser would stop at this declaration, and so lose those after it.
fn for_renderer(name: &str, value: &str) -> Option<String> {
    let declaration = format!("{name}:{value}");
    let parsed = simplecss::DeclarationTokenizer::from(declaration.as_str()).next()?;
    (parsed.value == value).then_some(declaration)
}
