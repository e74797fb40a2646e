//! Elements that the renderer would silently leave out.
//!
//! Each is replaced by an `image` that links back to it. The renderer follows only the links that
//! it has to draw, so one that is hidden or unused does no harm. The rest are drawn here or refused.

use data_url::DataUrl;
use image::RgbaImage;
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::{conic, css};
use crate::engine::base::excerpt;
use crate::read::ReadError;

const LINK_PREFIX: &str = "doomfire-element:";

/// What becomes of an element in the simplified SVG.
pub(super) enum Treatment {
    Keep,
    Omit,
    /// It is replaced by an `image`.
    Picture,
    /// It is a paint, and is replaced by a `pattern` that holds an `image`.
    Pattern,
}

pub(super) fn treatment(element: Node) -> Treatment {
    match element.tag_name().name() {
        "foreignObject" | "flowRoot" if has_alternative(element) || !shows_anything(element) => {
            Treatment::Omit
        }
        "foreignObject" | "flowRoot" => Treatment::Picture,
        "meshgradient" | "meshGradient" | "hatch" => Treatment::Pattern,
        "image" if link(element).is_some_and(is_damaged_data) => Treatment::Picture,
        _ => Treatment::Keep,
    }
}

/// Figma's background blur: an empty `div` in a `foreignObject`, which filters what is behind it.
pub(super) struct BackgroundBlur<'a> {
    pub filter: &'a str,
    /// In the coordinates of the `div`.
    pub clip_path: Option<&'a str>,
}

impl<'a> BackgroundBlur<'a> {
    /// `None` if the element is something else.
    pub(super) fn of(element: Node<'a, '_>) -> Option<Self> {
        let div =
            element.has_tag_name("foreignObject").then(|| element.first_element_child())??;
        let style = div.attribute("style")?;
        let value = |name| Some(css::declarations(style).find(|it| it.name == name)?.value);
        Some(Self { filter: value("backdrop-filter")?, clip_path: value("clip-path") })
    }
}

/// What a background blur filters, in painting order: all before it, within the nearest group that
/// is a layer of its own. `None` if a transform comes between them.
pub(super) fn behind<'a, 'input>(blur: Node<'a, 'input>) -> Option<Vec<Node<'a, 'input>>> {
    let is_layer = |group: Node| {
        let effects = ["clip-path", "filter", "mask", "opacity", "style"];
        !group.has_tag_name("g") || effects.into_iter().any(|name| group.has_attribute(name))
    };
    let mut nodes = Vec::new();
    for node in blur.ancestors() {
        if node != blur && is_layer(node) {
            break;
        } else if node.has_attribute("transform") {
            return None;
        }
        nodes.extend(node.prev_siblings().skip(1).filter(Node::is_element));
    }
    nodes.reverse();
    Some(nodes)
}

/// The attributes of the `image` that replaces an element.
pub(super) fn picture_attributes(element: Node) -> [(String, String); 2] {
    [
        ("href".into(), format!("{LINK_PREFIX}{}", element.id().get())),
        ("preserveAspectRatio".into(), "xMidYMid slice".into()),
    ]
}

/// The picture for an `image` whose link is not a data URL.
pub(super) fn picture(original: &Document, href: &str) -> Result<RgbaImage, ReadError> {
    let id = href.strip_prefix(LINK_PREFIX).and_then(|id| id.parse().ok());
    let element = id.filter(|&id| id < u32::MAX).and_then(|id| original.get_node(NodeId::new(id)));
    let element = element.ok_or_else(|| linked(href))?;
    Err(ReadError::unusable(match element.tag_name().name() {
        "foreignObject" => match conic::picture(element) {
            Some(gradient) => return Ok(gradient),
            None if BackgroundBlur::of(element).is_some() => {
                "its background blur cannot be drawn; export it as a PNG"
            }
            None => "the HTML in its foreignObject cannot be drawn; export it as a PNG",
        },
        "flowRoot" => {
            "its flowed text (flowRoot) cannot be drawn; in Inkscape, use Path > Object to Path, \
             or export it as a PNG"
        }
        "hatch" => "its hatch cannot be drawn; export it as a PNG",
        "image" => "a picture inside it is refused: its base64 is damaged",
        _ => "its mesh gradient cannot be drawn; export it as a PNG",
    }))
}

/// Refuses a `use` that takes a shape from another file.
pub(super) fn check_uses(xml: &Document) -> Result<(), ReadError> {
    let mut links = xml.descendants().filter(|node| node.has_tag_name("use")).filter_map(link);
    links.find(|link| !link.starts_with('#')).map_or(Ok(()), |link| Err(linked(link)))
}

fn linked(name: &str) -> ReadError {
    let name = excerpt(name);
    ReadError::unusable(format_args!(
        "it links to {name}, and an SVG may read no other file; embed that in it"
    ))
}

pub(super) fn link<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let links = element.attributes().filter(|attribute| attribute.name() == "href");
    let link = links.min_by_key(|link| link.namespace().is_some())?;
    Some(link.value().trim()).filter(|link| !link.is_empty())
}

fn is_damaged_data(link: &str) -> bool {
    DataUrl::process(link).is_ok_and(|url| url.decode(|_| Ok::<_, ()>(())).is_err())
}

/// Illustrator and draw.io follow a `foreignObject` with the same thing in plain SVG.
fn has_alternative(element: Node) -> bool {
    element.parent().is_some_and(|parent| parent.has_tag_name("switch"))
        && element.next_sibling_element().is_some()
}

/// Inkscape leaves empty text frames behind, and Figma an empty `div` for each background blur.
fn shows_anything(element: Node) -> bool {
    element.descendants().any(|node| {
        let style = node.attribute("style").unwrap_or_default();
        node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
            || ["img", "svg", "video"].contains(&node.tag_name().name())
            || node.has_tag_name("div")
                && (style.contains("background") || node.has_attribute("class"))
    })
}
