//! Glyphs that have colours of their own, as emoji do.

use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Rect, Transform};
use resvg::usvg::Tree;
use skrifa::GlyphId;
use skrifa::font::glyph::bitmap::{BitmapGlyph, BitmapSource, Pixels};
use skrifa::raw::TableProvider;

use super::colr::GlyphPart;
use super::font::Font;
use crate::read::picture::svg::glyph::GlyphSvg;

/// A glyph with black as the text's colour, and with white. The two differ where it uses that colour.
pub(super) struct ColorGlyph {
    in_black: Art,
    /// `None` if it surely does not use the text's colour.
    in_white: Option<Art>,
}

/// What stands for the text's colour.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Black,
    White,
}

enum Art {
    /// From the COLR table.
    Layers(GlyphPart),
    /// From the SVG table, or a PNG.
    Picture(Box<Tree>),
}

impl ColorGlyph {
    /// `None` if the glyph is a plain outline, as most are in a font with a few emoji.
    pub(super) fn new(font: &Font, id: GlyphId) -> Option<Self> {
        if !font.has_colors {
            return None;
        }
        let layers = |ink| GlyphPart::of(&font.face, id, ink).map(Art::Layers);
        let of_layers = || Some((layers(Color::BLACK)?, layers(Color::WHITE)));
        let of_picture = |svg: GlyphSvg| {
            let art = |ink| svg.tree(ink).map(|tree| Art::Picture(tree.into()));
            Some((art("black")?, svg.uses_text_color().then(|| art("white")).flatten()))
        };
        let (in_black, in_white) = of_layers()
            .or_else(|| of_picture(svg(font, id)?))
            .or_else(|| of_picture(bitmap(font, id)?))?;
        Some(Self { in_black, in_white })
    }

    pub(super) fn may_use_ink(&self) -> bool {
        self.in_white.is_some()
    }

    /// `place` maps from font units with `y` down, here and in [`paint`](Self::paint).
    pub(super) fn bounds(&self, place: Transform) -> Option<Rect> {
        match &self.in_black {
            Art::Layers(layers) => layers.bounds()?.transform(place.pre_scale(1.0, -1.0)),
            Art::Picture(tree) => tree.root().abs_layer_bounding_box()?.to_rect().transform(place),
        }
    }

    pub(super) fn paint(&self, ink: Ink, place: Transform, canvas: &mut Pixmap) {
        let art = match (ink, &self.in_white) {
            (Ink::White, Some(in_white)) => in_white,
            _ => &self.in_black,
        };
        match art {
            Art::Picture(tree) => resvg::render(tree, place, &mut canvas.as_mut()),
            Art::Layers(layers) => {
                // Each group takes a copy of its canvas, so that is no larger than the glyph.
                let all = Rect::from_xywh(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
                let area = self
                    .bounds(place)
                    .and_then(|it| it.outset(1.0, 1.0)?.intersect(&all?)?.round_out());
                let Some(area) = area else { return };
                let mut own = Pixmap::new(area.width(), area.height()).expect("it fits the canvas");
                let place =
                    place.pre_scale(1.0, -1.0).post_translate(-area.x() as f32, -area.y() as f32);
                layers.paint(place, &mut own);
                let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
                canvas.draw_pixmap(area.x(), area.y(), own.as_ref(), &paint, unmoved, None);
            }
        }
    }
}

fn svg(font: &Font, id: GlyphId) -> Option<GlyphSvg> {
    GlyphSvg::find(font.face.tables().svg().ok()?.glyph_data(id)?, id.to_u32())
}

fn bitmap(font: &Font, id: GlyphId) -> Option<GlyphSvg> {
    let glyph = font.face.bitmap_strikes().select_bitmap(id, None)?;
    let Pixels::Png(png) = glyph.pixels() else { return None };
    Some(GlyphSvg::of_png(png, bitmap_place(font, &glyph)))
}

/// From a bitmap's pixels to font units.
fn bitmap_place(font: &Font, glyph: &BitmapGlyph) -> Transform {
    let em = f32::from(font.face.units_per_em());
    let zoom = em / f32::from(glyph.ppem_x());
    let (left, top) = (glyph.inner_x_bearing() as f32, -glyph.inner_y_bearing() as f32);
    let place = Transform::from_scale(zoom, zoom).pre_translate(left, top);
    if glyph.source() != BitmapSource::Sbix {
        return place;
    }
    // These stand on their bottom edge. Apple's own need a drop that their font does not record.
    let (right, down) = match font.name() {
        "AppleColorEmoji" => (0.0, em / 8.0),
        _ => (glyph.x_bearing() as f32, -glyph.y_bearing() as f32),
    };
    place.pre_translate(0.0, -(glyph.height() as f32)).post_translate(right, down)
}
