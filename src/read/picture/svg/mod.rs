//! SVG, drawn as a browser draws it, from its own bytes alone and within limits.

mod animation;
mod budget;
mod conic;
mod css;
mod exact_fonts;
mod extent;
mod font_face;
mod fonts;
mod foreign;
pub(crate) mod glyph;
mod lettering;
mod pictures;
pub(crate) mod pixmap;
pub(super) mod reading;
mod selector;
mod selector_syntax;
mod sheet;
mod simplify;
mod source;
mod style;
#[cfg(test)]
mod tests;
mod transform;
mod values;
mod work;

use image::RgbaImage;
use resvg::tiny_skia::{Color, Pixmap, Rect, Transform};
use resvg::usvg::roxmltree::{self, Document};
use resvg::usvg::{self, FontResolver, Options, Resolvers, Tree};

use self::budget::Budget;
use self::exact_fonts::ExactFonts;
use self::fonts::{DEFAULT_FAMILY, Fonts};
use self::lettering::Lettering;
use self::pictures::Pictures;
use self::reading::Reading;
use self::sheet::Sheet;
use super::raster;
use crate::engine::base::Size;
use crate::read::error::catching_panics;
use crate::read::{ReadError, file};

#[derive(Debug)]
pub(super) struct Svg {
    tree: Tree,
    /// The file's page, enlarged to hold any text that overflows it in another font.
    page: Rect,
    /// The part of the page that has anything on it.
    content: Rect,
    /// The plain colour of a page that was enlarged, which has to reach its new edges.
    paper: Option<Color>,
    borrowed_fonts: Vec<String>,
    pub is_animated: bool,
}

impl Svg {
    /// Reads an SVG or SVGZ file. `None` if the bytes are not markup.
    pub(super) fn read(bytes: &[u8], reading: Reading) -> Result<Option<Self>, ReadError> {
        source::markup(bytes)?.map(|text| Self::parse(&text, reading)).transpose()
    }

    /// Reads an SVG without simplifying it first, as release 0.2 did. `None` if that would have
    /// refused it.
    pub(super) fn read_verbatim(bytes: &[u8]) -> Option<Self> {
        source::markup(bytes).ok()??;
        let text = file::text(bytes);
        let xml = source::xml(&text).ok()?;
        let filter_steps = work::check_elements(&xml).ok()?;
        // The renderer would follow the selectors for however long that takes.
        let (css, steps) = (sheet::texts(&xml), Budget::of_steps());
        let sheet = Sheet::new(&css, Reading::Backdrop).ok()?;
        xml.descendants().try_for_each(|node| sheet.matching(node, &steps).map(drop)).ok()?;
        let tree = build_tree(&xml, &xml, "sans-serif", &ExactFonts::default()).ok()?;
        let page = tree.size().to_rect(0.0, 0.0)?;
        let content = tree.root().abs_layer_bounding_box()?.to_rect().intersect(&page)?;
        work::check_tree(&tree, content, filter_steps).ok()?;
        Some(Self {
            tree,
            page,
            content,
            paper: None,
            borrowed_fonts: Vec::new(),
            is_animated: false,
        })
    }

    fn parse(text: &str, reading: Reading) -> Result<Self, ReadError> {
        let original = source::xml(text)?;
        original.root_element().has_tag_name("svg").ok_or(raster::UNSUPPORTED)?;
        foreign::check_uses(&original)?;
        let mut css = sheet::texts(&original);
        let svg = Self::styled(&original, &css, reading)?;

        // Figma clips a frame to its page, which would cut the text that the page has grown for.
        let own_page = svg.tree.size().to_rect(0.0, 0.0).filter(|&own| own != svg.page);
        let frames = own_page.map_or(vec![], |page| lettering::page_clips(svg.tree.root(), page));
        if frames.is_empty() {
            return Ok(svg);
        }
        css.extend(
            frames.iter().map(|id| format!(r#"[clip-path="url(#{id})"]{{clip-path:none}}"#)),
        );
        Self::styled(&original, &css, reading)
    }

    fn styled(original: &Document, css: &[String], reading: Reading) -> Result<Self, ReadError> {
        let filter_steps = work::check_elements(original)?;
        let sheet = Sheet::new(css, reading)?;
        let fonts = Fonts::new(&sheet.font_faces);
        let simplified = simplify::simplify(original, &sheet, reading)?;
        let tree = build_tree(&source::xml(&simplified)?, original, DEFAULT_FAMILY, &fonts)?;

        let own_page = tree.size().to_rect(0.0, 0.0).ok_or_else(ReadError::blank)?;
        let bounds = tree.root().abs_layer_bounding_box().filter(|_| tree.root().has_children());
        let within = |page| bounds?.to_rect().intersect(&page);
        work::check_tree(&tree, within(own_page).ok_or_else(ReadError::blank)?, filter_steps)?;

        let Lettering { stand_ins, unsure_bounds } = Lettering::of(tree.root(), &fonts)?;
        let on_page = unsure_bounds.iter().filter(|text| text.intersect(&own_page).is_some());
        let page = on_page.fold(own_page, |page, text| page.join(text).unwrap_or(page));
        let content = within(page).ok_or_else(ReadError::blank)?;
        let is_animated = animation::is_in(original, &sheet);
        let mut svg =
            Self { tree, page, content, paper: None, borrowed_fonts: stand_ins, is_animated };
        if page != own_page {
            svg.paper = svg.corner_color(own_page);
        }
        Ok(svg)
    }

    pub(super) fn proportions(&self) -> Size {
        fitted(self.content, u16::MAX.into())
    }

    /// The longer side of the page, in pixels.
    pub(super) fn longer_side(&self) -> usize {
        self.page.width().max(self.page.height()).round() as usize
    }

    /// The names of the fonts that stand in for those that its text asks for.
    pub(super) fn borrowed_fonts(&self) -> &[String] {
        &self.borrowed_fonts
    }

    /// Everything on the page, cropped, with `side` pixels on its longer side.
    pub(super) fn render_content(&self, side: usize) -> Option<RgbaImage> {
        self.render(self.content, side).map(pixmap::to_image)
    }

    pub(super) fn render_page(&self, side: usize) -> Option<RgbaImage> {
        self.render(self.page, side).map(pixmap::to_image)
    }

    fn render(&self, part: Rect, side: usize) -> Option<Pixmap> {
        // Stretching a sliver to one pixel would take its shapes out of the renderer's range.
        let (shorter, longer) = (part.width().min(part.height()), part.width().max(part.height()));
        (shorter * 1e6 > longer).then_some(())?;
        let Size { columns, rows } = fitted(part, side);
        let mut pixmap = Pixmap::new(columns as u32, rows as u32)?;
        if let Some(paper) = self.paper {
            pixmap.fill(paper);
        }
        let zoom =
            Transform::from_scale(columns as f32 / part.width(), rows as f32 / part.height());
        resvg::render(&self.tree, zoom.pre_translate(-part.x(), -part.y()), &mut pixmap.as_mut());
        Some(pixmap)
    }

    /// The colour of all four corners of `part`. `None` if they differ or are not opaque.
    fn corner_color(&self, part: Rect) -> Option<Color> {
        let sample = self.render(part, 128)?;
        let (right, bottom) = (sample.width() - 1, sample.height() - 1);
        let first = sample.pixel(0, 0).filter(|pixel| pixel.is_opaque())?;
        let others = [(right, 0), (0, bottom), (right, bottom)];
        let is_plain = others.iter().all(|&(x, y)| sample.pixel(x, y) == Some(first));
        is_plain.then(|| Color::from_rgba8(first.red(), first.green(), first.blue(), u8::MAX))
    }
}

fn fitted(part: Rect, side: usize) -> Size {
    let pixels = |length: f32| {
        ((length / part.width().max(part.height()) * side as f32).round() as usize).max(1)
    };
    Size { columns: pixels(part.width()), rows: pixels(part.height()) }
}

/// The tree of `xml`, which may refer to pictures in the `original` that it was simplified from.
fn build_tree(
    xml: &Document,
    original: &Document,
    family: &str,
    fonts: &dyn FontResolver,
) -> Result<Tree, ReadError> {
    let options =
        Options { max_depth: work::MAX_NESTING, font_family: family.into(), ..Options::default() };
    let pictures = Pictures::default();
    let tree = catching_panics("a number in it is too large to draw with", || {
        let resolvers = Resolvers { image_href: pictures.resolver(original), font: fonts };
        Tree::from_xmltree(xml, &options, &resolvers)
    })?;
    pictures.finish()?;
    tree.map_err(|error| match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => work::too_nested(),
        other => ReadError::damaged(other),
    })
}
