//! Which edges of a logo or some words get a line, and what it looks like.

use doomfire::{Background, Bitmap, Layer, Recipe, Settings, Shape, Source};

type Rgba = [u8; 4];

const NOTHING: Rgba = [0; 4];
const BLACK: Rgba = [0, 0, 0, 255];
const WHITE: Rgba = [255; 4];
const SILVER: Rgba = [208, 208, 208, 255];
const COLD: Rgba = [7, 7, 7, 255];
const CHARCOAL: Rgba = [17, 17, 17, 255];
const IVORY: Rgba = [255, 255, 245, 255];
const ORANGE: Rgba = [230, 96, 0, 255];
const BLUE: Rgba = [30, 144, 255, 255];

/// Upright stripes of these colours and widths, 60 pixels tall, at their own size.
fn stripes(stripes: &[(Rgba, usize)]) -> Layer {
    let colors: Vec<_> = stripes.iter().map(|&(color, _)| color).collect();
    let row: Vec<_> =
        (0..).zip(stripes).flat_map(|(index, &(_, width))| vec![index; width]).collect();
    let bitmap = Bitmap::new(row.len(), &colors, &row.repeat(60)).unwrap();
    with(Layer::new(Source::Logo(bitmap.into())), |layer| layer.size = "60px".parse().ok())
}

fn block(color: Rgba) -> Layer {
    stripes(&[(color, 60)])
}

fn with<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

fn on(background: Background, layer: Layer) -> Settings {
    with(Settings::default(), |settings| {
        (settings.width, settings.height, settings.scale) = (Some(480), Some(270), Some(2));
        (settings.background, settings.layers) = (background, vec![layer]);
    })
}

struct Picture {
    recipe: Recipe,
    pixels: Vec<u8>,
}

impl Picture {
    fn of(settings: Settings) -> Self {
        let recipe = Recipe::new(settings).unwrap();
        Self { pixels: recipe.frame(60).to_rgba(), recipe }
    }

    /// The pixel this far right of and below the layer's top left corner.
    fn at(&self, right: i32, down: i32) -> Rgba {
        let [columns, rows] = &self.recipe.layer_areas()[0];
        let (x, y) = (columns.start.strict_add_signed(right), rows.start.strict_add_signed(down));
        let pixel: Rgba = self.pixels.as_chunks().0[(y * self.recipe.width() + x) as usize];
        if pixel[3] == 0 { NOTHING } else { pixel }
    }

    /// How many rows of this colour lie just above the layer, where its flames are thickest.
    fn line_above(&self, right: i32, color: Rgba) -> usize {
        (1..).take_while(|up| self.at(right, -up) == color).count()
    }

    fn has(&self, color: Rgba) -> bool {
        self.pixels.as_chunks().0.contains(&color)
    }
}

#[test]
fn a_logo_gets_a_line_only_if_it_would_be_lost() {
    let white_page = Background::Color("white".parse().unwrap());
    for (background, color, line) in [
        (Background::Opaque, ORANGE, Some(COLD)),
        (Background::Opaque, CHARCOAL, Some(SILVER)),
        (Background::Opaque, BLUE, None),
        (Background::Transparent, ORANGE, Some(BLACK)),
        (Background::Transparent, IVORY, Some(BLACK)),
        (Background::Transparent, CHARCOAL, Some(WHITE)),
        (Background::Transparent, BLACK, Some(WHITE)),
        (Background::Transparent, BLUE, None),
        (white_page, IVORY, Some(BLACK)),
        (white_page, ORANGE, Some(WHITE)),
    ] {
        let picture = Picture::of(on(background, block(color)));
        let is_line = |&color: &Rgba| picture.line_above(30, color) == 2;
        let found = [COLD, SILVER, BLACK, WHITE].into_iter().find(is_line);
        assert_eq!(found, line, "{color:?} on {background:?}");
    }
}

#[test]
fn fine_strokes_of_any_colour_are_kept_apart_from_the_flames() {
    let picture =
        Picture::of(on(Background::Opaque, stripes(&[(BLUE, 4), (NOTHING, 9), (BLUE, 4)])));
    assert!((0..60).all(|down| picture.at(4, down) == COLD));
}

#[test]
fn a_white_tagline_beside_a_dark_mark_gets_a_dark_line() {
    let logo = stripes(&[(CHARCOAL, 100), (NOTHING, 20), (IVORY, 3)]);
    let picture = Picture::of(on(Background::Opaque, logo));
    assert_eq!([50, 121].map(|right| picture.at(right, -1)), [SILVER, COLD]);
}

#[test]
fn each_part_gets_the_line_that_it_needs() {
    let logo = stripes(&[(CHARCOAL, 40), (BLUE, 40), (IVORY, 40)]);
    let picture = Picture::of(on(Background::Transparent, logo));
    assert_eq!([20, 60, 100].map(|right| picture.at(right, 61)), [WHITE, NOTHING, BLACK]);
}

#[test]
fn a_dark_contour_is_not_outlined() {
    let is_inside = |at: usize| (2..98).contains(&(at % 100)) && (2..98).contains(&(at / 100));
    let indices: Vec<_> = (0..100 * 100).map(|at| u8::from(is_inside(at))).collect();
    let cartoon = Bitmap::new(100, &[CHARCOAL, BLUE], &indices).unwrap();
    assert!(
        !Picture::of(on(Background::Opaque, Layer::new(Source::Logo(cartoon.into())))).has(SILVER)
    );
}

#[test]
fn a_line_hugs_the_shape_and_not_its_shadow() {
    let shadow = ([0, 0, 0, 60], 20);
    let picture = Picture::of(on(Background::Opaque, stripes(&[shadow, (CHARCOAL, 40), shadow])));
    let is_pale = |&right: &i32| picture.at(right, 59)[2] > 100;
    assert_eq!((-4..84).filter(is_pale).collect::<Vec<_>>(), [18, 19, 60, 61]);
}

#[test]
fn a_given_outline_goes_all_round_and_none_removes_it() {
    let outlined = |color, outline: &str| {
        let layer = with(block(color), |layer| layer.outline = outline.parse().unwrap());
        Picture::of(on(Background::Opaque, layer))
    };
    assert_eq!(outlined(BLUE, "lime").line_above(30, [0, 255, 0, 255]), 2);
    assert!(!outlined(CHARCOAL, "none").has(SILVER));
}

#[test]
fn a_layer_in_a_corner_moves_in_only_as_far_as_its_line_needs() {
    let corner = |at: &str, color| {
        let layer = with(block(color), |layer| layer.at = at.parse().ok());
        Recipe::new(on(Background::Opaque, layer)).unwrap().layer_areas()[0].clone()
    };
    assert_eq!(corner("0,0", CHARCOAL), [2..62, 2..62]);
    assert_eq!(corner("100%,100%", CHARCOAL), [418..478, 208..268]);
    assert_eq!(corner("0,0", BLUE), [0..60, 0..60]);
}

#[test]
fn pixel_art_gets_a_line_of_its_own_pixels() {
    let sprite = Bitmap::new(8, &[CHARCOAL], &[0; 64]).unwrap();
    let layer = with(Layer::new(Source::Logo(sprite.into())), |it| it.size = "6x".parse().ok());
    let picture = Picture::of(on(Background::Opaque, layer));
    assert_eq!(picture.line_above(20, SILVER), 6);
    assert_eq!([picture.at(-6, 53), picture.at(-7, 53), picture.at(-6, 54)], [SILVER, COLD, COLD]);
}

#[test]
fn an_emoji_keeps_a_bold_line_in_any_ink_and_few_colours() {
    for (ink, colors) in [(None, 36), (Some("yellow"), 36), (None, 4)] {
        let mut bar = Layer::new(Source::Mask(Shape::new(3, &[true; 3]).unwrap().into()));
        (bar.blocky, bar.text_color) = (false, ink.map(|ink| ink.parse().unwrap()));
        let emoji = with(on(Background::Transparent, bar), |settings| {
            (settings.width, settings.height) = (Some(128), Some(128));
            settings.colors = colors;
        });
        assert_eq!(Picture::of(emoji).line_above(50, BLACK), 4, "{ink:?} in {colors} colours");
    }
}

#[test]
fn look_0_2_keeps_its_one_white_line() {
    let logo = stripes(&[(CHARCOAL, 40), (BLUE, 40)]);
    let old = with(on(Background::Opaque, logo), |it| it.look = "0.2".parse().unwrap());
    assert_eq!(Picture::of(old).line_above(60, WHITE), 2);
}

#[test]
fn a_stored_line_is_used_as_it_is_and_a_broken_one_is_refused() {
    let logo = stripes(&[(CHARCOAL, 40), (BLUE, 40), (IVORY, 40)]);
    let picture = Picture::of(on(Background::Transparent, logo));
    let json = picture.recipe.to_json();
    let pixels = |json: &str| Recipe::from_json(json).map(|recipe| recipe.frame(60).to_rgba());
    assert!(pixels(&json).unwrap() == picture.pixels);
    assert!(pixels(&json.replace("\"0-1\"", "\"0\"")).unwrap() != picture.pixels);
    assert!(pixels(&json.replace("\"0-1\"", "\"0-2\"")).is_err());
}
