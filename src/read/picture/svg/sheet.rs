//! An SVG's style sheets, and which of their rules apply to an element.

use std::collections::{BTreeSet, HashMap};

use resvg::usvg::roxmltree::{Document, Node};

use super::budget::Budget;
use super::css::{self, Declaration};
use super::reading::Reading;
use super::selector::Selector;
use super::selector_syntax::{self, SelectorError};
use crate::engine::base::excerpt;
use crate::read::ReadError;

/// Blocks such as `@media` are read to this depth.
const MAX_NESTING: usize = 8;

#[derive(Default)]
pub(super) struct Sheet<'a> {
    /// Each selector with the index of its declarations, from the least specific to the most.
    selectors: Vec<(Selector, usize)>,
    declarations: Vec<Vec<Declaration<'a>>>,
    /// Indices into `selectors`, by [key](Selector::key). Those without one are under "".
    by_key: HashMap<String, Vec<usize>>,
    /// The body of each `@font-face`.
    pub font_faces: Vec<&'a str>,
    /// The body of each `@keyframes`, by its name.
    pub keyframes: HashMap<&'a str, &'a str>,
}

/// The CSS of each `style` element, ready for [`Sheet::new`].
pub(super) fn texts(xml: &Document) -> Vec<String> {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    let text = |style: Node| {
        let parts = style.children().filter(Node::is_text).filter_map(|part| part.text());
        css::without_comments(&parts.collect::<String>())
    };
    xml.descendants()
        .filter(|node| node.has_tag_name("style") && node.attribute("type").is_none_or(is_css))
        .map(text)
        .collect()
}

impl<'a> Sheet<'a> {
    pub(super) fn new(texts: &'a [String], reading: Reading) -> Result<Self, ReadError> {
        let mut sheet = Self::default();
        texts.iter().try_for_each(|text| sheet.add(text, reading, 0))?;
        sheet.selectors.sort_by_key(|(selector, _)| selector.specificity);
        for (index, (selector, _)) in sheet.selectors.iter().enumerate() {
            sheet.by_key.entry(selector.key().unwrap_or_default().into()).or_default().push(index);
        }
        Ok(sheet)
    }

    fn add(&mut self, text: &'a str, reading: Reading, depth: usize) -> Result<(), ReadError> {
        for (prelude, body) in css::blocks(text) {
            if prelude.eq_ignore_ascii_case("@font-face") {
                self.font_faces.push(body);
            } else if let Some(name) = prelude.strip_prefix("@keyframes") {
                self.keyframes.insert(css::unquote(name), body);
            } else if !prelude.starts_with('@') {
                for text in css::split(prelude, ',') {
                    let selector = match reading {
                        Reading::Backdrop => basic_selector(text),
                        Reading::Full => selector(text)?,
                    };
                    self.selectors.extend(selector.map(|it| (it, self.declarations.len())));
                }
                if reading == Reading::Full && !css::blocks(body).is_empty() {
                    return Err(cannot_follow("the rules nested in", prelude));
                }
                self.declarations.push(css::declarations(body).collect());
            } else if depth < MAX_NESTING && applies(prelude) {
                self.add(body, reading, depth + 1)?;
            }
        }
        Ok(())
    }

    /// The declarations of every rule that matches, from the least specific to the most.
    pub(super) fn matching(
        &self,
        element: Node,
        steps: &Budget,
    ) -> Result<Vec<Declaration<'a>>, ReadError> {
        let classes = element.attribute("class").unwrap_or_default().split(' ');
        let keys: BTreeSet<_> = classes.chain(element.attribute("id")).chain([""]).collect();
        let candidates = keys.into_iter().filter_map(|key| self.by_key.get(key)).flatten();
        let mut matches: Vec<_> =
            candidates.filter(|&&index| self.selectors[index].0.matches(element, steps)).collect();
        matches.sort_unstable();
        let rules = matches.iter().map(|&&index| &self.declarations[self.selectors[index].1]);
        steps.spend(rules.clone().map(Vec::len).sum())?;
        Ok(rules.flatten().cloned().collect())
    }
}

/// `None` if the selector is invalid.
fn selector(text: &str) -> Result<Option<Selector>, ReadError> {
    match selector_syntax::parse(text) {
        Err(SelectorError::Unsupported) => Err(cannot_follow("the selector", text)),
        parsed => Ok(parsed.ok()),
    }
}

/// A backdrop follows only `:root` and what `simplecss` parses, with that crate's specificity.
fn basic_selector(text: &str) -> Option<Selector> {
    let specificity = simplecss::Selector::parse(&text.replace(":root", "[root]"))?.specificity();
    Some(Selector { specificity: specificity.map(u32::from), ..selector_syntax::parse(text).ok()? })
}

fn cannot_follow(what: &str, selector: &str) -> ReadError {
    ReadError::unusable(format_args!(
        "{what} {} in its style sheet cannot be followed; export it with inline styles, or as a PNG",
        excerpt(selector)
    ))
}

/// Whether an at-rule's block applies in a current browser, on a screen with a light theme.
fn applies(prelude: &str) -> bool {
    let prelude = prelude.to_lowercase().replace(char::is_whitespace, "");
    let holds =
        |test| ["all", "screen", "onlyscreen", "(prefers-color-scheme:light)"].contains(&test);
    match prelude.strip_prefix("@media") {
        Some(queries) => queries.split(',').any(|query| query.split("and").all(holds)),
        None => prelude.starts_with("@layer") || prelude.starts_with("@supports("),
    }
}
