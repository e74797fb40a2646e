//! The glyphs of a colour font that are SVG documents or PNGs.

use std::sync::Arc;

use resvg::tiny_skia::Transform;
use resvg::usvg::{Options, Resolvers, Tree};

use super::reading::Reading;
use super::sheet::{self, Sheet};
use super::simplify::simplify;
use super::{pictures, source, work};

/// One glyph's document, ready to be drawn.
pub(crate) struct GlyphSvg {
    text: String,
    filter_steps: usize,
    /// What its `image` shows, if it is a bitmap.
    png: Option<Arc<Vec<u8>>>,
}

impl GlyphSvg {
    /// Finds a glyph in a document of the SVG table. `None` if that is damaged or over a limit.
    pub(crate) fn find(document: &[u8], glyph: u32) -> Option<Self> {
        let document = source::markup(document).ok()??;
        let xml = source::xml(&document).ok()?;
        let (css, filter_steps) = (sheet::texts(&xml), work::check_elements(&xml).ok()?);
        let sheet = Sheet::new(&css, Reading::Full).ok()?;
        let mut text = simplify(&xml, &sheet, Reading::Full).ok()?;
        let (root, name) = (xml.root_element(), format!("glyph{glyph}"));
        if root.attribute("id") != Some(&name) && !root.has_attribute("viewBox") {
            // One document may hold many glyphs.
            text = page(&format!(r##"<defs>{text}</defs><use href="#{name}"/>"##));
        }
        Some(Self { text, filter_steps, png: None })
    }

    /// A bitmap, scaled and moved by `place`.
    pub(crate) fn of_png(png: &[u8], place: Transform) -> Self {
        let Transform { sx, sy, tx, ty, .. } = place;
        let image = format!(r#"<image href="png" transform="matrix({sx} 0 0 {sy} {tx} {ty})"/>"#);
        Self { text: page(&image), filter_steps: 0, png: Some(Arc::new(png.into())) }
    }

    pub(crate) fn uses_text_color(&self) -> bool {
        self.text.contains("currentColor")
    }

    /// `None` if it is blank, or over a limit.
    pub(crate) fn tree(&self, text_color: &str) -> Option<Tree> {
        let mut resolvers = Resolvers::default();
        resolvers.image_href.resolve_data =
            Box::new(|_, bytes, _, _| pictures::embedded(bytes).ok());
        resolvers.image_href.resolve_string =
            Box::new(|_, _, _| pictures::embedded(self.png.clone()?).ok());
        let style_sheet = Some(format!("svg{{color:{text_color}}}"));
        let options = Options { style_sheet, max_depth: work::MAX_NESTING, ..Options::default() };
        let tree = Tree::from_str(&self.text, &options, &resolvers).ok()?;
        let bounds = tree.root().abs_layer_bounding_box().filter(|_| tree.root().has_children())?;
        work::check_tree(&tree, bounds.to_rect(), self.filter_steps).ok().map(|()| tree)
    }
}

fn page(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1">{content}</svg>"#)
}
