//! Rewriting an SVG as a plainer one, which the renderer draws as a browser draws the original.
//!
//! Each element gets its final styles, with no sheet, variable or modern colour left in them.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};

use super::animation::{self, FinalAttributes};
use super::budget::Budget;
use super::css::{self, Declaration};
use super::foreign::{self, BackgroundBlur, Treatment};
use super::reading::Reading;
use super::sheet::Sheet;
use super::style::{Attributes, SVG, styled_attributes};
use super::values::Scope;
use super::work::{MAX_NESTING, too_nested};
use crate::read::ReadError;

pub(super) fn simplify(
    xml: &Document,
    sheet: &Sheet,
    reading: Reading,
) -> Result<String, ReadError> {
    let mut by_id = HashMap::new();
    for node in xml.descendants() {
        if let Some(id) = node.attribute("id") {
            by_id.entry(id).or_insert(node);
        }
    }
    let animated = match reading {
        Reading::Backdrop => FinalAttributes::new(),
        Reading::Full => animation::final_attributes(xml, &by_id)?,
    };
    let (bytes, steps) = (&Budget::of_bytes(), &Budget::of_steps());
    let text = String::new();
    let mut writer =
        Writer { sheet, reading, by_id, animated: &animated, bytes, steps, copies: 0, text };
    writer.element(xml.root_element(), Place { inherited: None, depth: 0, id: Id::Own })?;
    Ok(writer.text)
}

struct Writer<'a> {
    sheet: &'a Sheet<'a>,
    reading: Reading,
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    animated: &'a FinalAttributes<'a>,
    bytes: &'a Budget,
    steps: &'a Budget,
    /// How many elements have been copied for a `use`.
    copies: usize,
    text: String,
}

/// Where an element is being written.
#[derive(Clone, Copy)]
struct Place<'a> {
    inherited: Option<&'a Scope<'a>>,
    depth: u32,
    id: Id<'a>,
}

/// The `id` to write. Those in a copy must not clash with the original's.
#[derive(Clone, Copy)]
enum Id<'a> {
    Own,
    OfCopy(&'a str),
    Dropped,
}

impl<'a> Writer<'a> {
    fn element(&mut self, node: Node<'a, 'a>, place: Place) -> Result<(), ReadError> {
        let is_svg = node.tag_name().namespace().is_none_or(|namespace| namespace == SVG);
        if !is_svg || node.has_tag_name("style") {
            return Ok(());
        }
        (place.depth <= MAX_NESTING).ok_or_else(too_nested)?;

        // A copy costs this much to read again, however little of it is written.
        self.steps.spend(if matches!(place.id, Id::Own) { 0 } else { node.range().len() / 16 })?;

        let inline = css::without_comments(node.attribute("style").unwrap_or_default());
        let declarations = self.declarations(node, &inline)?;
        let (variables, properties): (Vec<_>, Vec<_>) =
            declarations.iter().partition(|declaration| declaration.name.starts_with("--"));
        let variables = variables.iter().map(|it| (&*it.name, it.value)).collect();
        let scope = Scope { variables, parent: place.inherited, budget: self.bytes };

        let mut attributes = styled_attributes(node, &properties, &scope, self.reading)?;
        for (&name, value) in self.animated.get(&node.id()).into_iter().flatten() {
            attributes.insert(name.into(), value.clone());
        }
        match place.id {
            Id::Own => None,
            Id::OfCopy(id) => attributes.insert("id".into(), id.into()),
            Id::Dropped => attributes.remove("id"),
        };
        let id = if matches!(place.id, Id::Own) { Id::Own } else { Id::Dropped };
        let inside = Place { inherited: Some(&scope), depth: place.depth + 1, id };
        match foreign::treatment(node) {
            Treatment::Keep => self.with_content(node, attributes, inside),
            Treatment::Omit => match BackgroundBlur::of(node) {
                Some(blur) if self.reading == Reading::Full => {
                    self.background_blur(node, blur, attributes, inside)
                }
                _ => Ok(()),
            },
            Treatment::Picture => {
                attributes.extend(foreign::picture_attributes(node));
                self.tag("image", &attributes, |_| Ok(()))
            }
            Treatment::Pattern => {
                attributes.extend(["width", "height"].map(|side| (side.into(), "1".into())));
                let picture = foreign::picture_attributes(node).into();
                self.tag("pattern", &attributes, |this| this.tag("image", &picture, |_| Ok(())))
            }
        }
    }

    /// All that apply to an element, from the weakest to the strongest.
    fn declarations<'b>(
        &self,
        node: Node,
        inline: &'b str,
    ) -> Result<Vec<Declaration<'b>>, ReadError>
    where
        'a: 'b,
    {
        let mut all = self.sheet.matching(node, self.steps)?;
        all.extend(css::declarations(inline));
        if self.reading == Reading::Full {
            all.extend(animation::final_declarations(&all, self.sheet, self.steps)?);
        }
        for (&name, value) in self.animated.get(&node.id()).into_iter().flatten() {
            all.push(Declaration { name: name.into(), value, is_important: false });
        }
        all.sort_by_key(|declaration| declaration.is_important);
        Ok(all)
    }

    /// Writes what is behind the blur again, filtered and clipped.
    fn background_blur(
        &mut self,
        node: Node<'a, 'a>,
        blur: BackgroundBlur,
        mut frame: Attributes,
        inside: Place,
    ) -> Result<(), ReadError> {
        let Some(behind) = foreign::behind(node) else {
            frame.extend(foreign::picture_attributes(node));
            return self.tag("image", &frame, |_| Ok(()));
        };
        // Blurring an earlier blur again would double the copies each time, and barely show.
        if !matches!(inside.id, Id::Own) {
            return Ok(());
        }
        self.steps.spend(behind.len())?;
        let [left, top] = ["x", "y"]
            .map(|name| frame.get(name).and_then(|it| it.parse().ok()).unwrap_or(0.0_f32));
        let clip =
            blur.clip_path.map(|link| ("clip-path".into(), link.into())).into_iter().collect();
        let filtered = Attributes::from([
            ("filter".into(), blur.filter.into()),
            ("transform".into(), format!("translate({} {})", -left, -top)),
        ]);
        let copy = |this: &mut Self| {
            behind
                .iter()
                .try_for_each(|&node| this.element(node, Place { id: Id::Dropped, ..inside }))
        };
        self.tag("svg", &frame, |this| this.tag("g", &clip, |this| this.tag("g", &filtered, copy)))
    }

    fn with_content(
        &mut self,
        node: Node<'a, 'a>,
        mut attributes: Attributes,
        inside: Place,
    ) -> Result<(), ReadError> {
        let name = node.tag_name().name();
        // What a `use` shows inherits the variables of the `use`, so it needs a copy of its own.
        let mut copy = None;
        if name == "use"
            && inside.inherited.is_some_and(Scope::has_local_variables)
            && let Some(link) = attributes.get_mut("href")
            && let Some(&target) = self.by_id.get(link.trim().trim_prefix('#'))
            && !node.ancestors().any(|ancestor| ancestor == target)
        {
            self.copies += 1;
            let id = format!("doomfire-copy-{}", self.copies);
            *link = format!("#{id}");
            copy = Some((target, id));
        }
        self.tag(name, &attributes, |this| {
            // The renderer draws no child of a `use`, so the copy can be kept there.
            if let Some((target, id)) = &copy {
                this.element(*target, Place { id: Id::OfCopy(id), ..inside })?;
            }
            node.children().try_for_each(|child| match child.text() {
                _ if child.is_element() => this.element(child, inside),
                Some(text) if child.is_text() => this.write(&escaped(text)),
                _ => Ok(()),
            })
        })
    }

    fn tag(
        &mut self,
        name: &str,
        attributes: &Attributes,
        content: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.write(&format!("<{name}"))?;
        for (name, value) in attributes {
            self.write(&format!(r#" {name}="{}""#, escaped(value)))?;
        }
        self.write(">")?;
        content(self)?;
        self.write(&format!("</{name}>"))
    }

    fn write(&mut self, text: &str) -> Result<(), ReadError> {
        self.bytes.spend(text.len()).map(|()| self.text += text)
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => {
                escaped += &format!("&#{};", letter as u8)
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
