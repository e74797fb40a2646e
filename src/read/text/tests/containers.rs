//! The kinds of font file, and pixel fonts.

use super::tiny_font::{Tables, of_boxes, tables_of, ttc, ttf, woff, woff2};
use super::{INK, drawn};
use crate::read::text::font::Font;

/// An L on a grid of 8 pixels to the em, 3 wide and 4 tall.
fn pixel_font() -> Tables {
    of_boxes(&[('L', &[[0, 0, 125, 500], [125, 0, 375, 125]])])
}

#[test]
fn a_pixel_font_is_drawn_in_whole_pixels() {
    // There is room for 2.75 of the picture's pixels to each of the font's.
    let letter = drawn("L", &ttf(&pixel_font()), 50, 11);
    let sign = |pixel: [u8; 4]| match pixel {
        INK => '#',
        [.., 0] => '.',
        _ => '?',
    };
    let expected = ["##....".repeat(6), "######".repeat(2)].concat();
    assert_eq!((letter.width(), letter.pixels().map(sign).collect()), (6, expected));
}

#[test]
fn a_font_that_is_off_the_grid_fills_its_room() {
    let font = of_boxes(&[('L', &[[0, 0, 140, 500], [140, 0, 375, 125]])]);
    assert_eq!(drawn("L", &ttf(&font), 50, 11).height(), 11);
}

#[test]
fn web_fonts_draw_as_their_tables_do() {
    let expected = drawn("LL", &ttf(&pixel_font()), 90, 40);
    for file in [woff(&pixel_font()), woff2(&pixel_font())] {
        assert_eq!(drawn("LL", &file, 90, 40), expected);
        let error = Font::from_bytes(&file[..file.len() / 2]).unwrap_err();
        assert!(error.to_string().contains("do not unpack"), "{error}");
    }
}

#[test]
fn a_header_that_asks_for_gigabytes_is_refused() {
    let (collection, web_font) = (ttc(&[pixel_font()]), woff(&pixel_font()));
    for (mut file, field, cause) in [(collection, 8, "truncated"), (web_font, 56, "128 MB")] {
        file[field] = 0xff;
        let error = Font::from_bytes(file).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_collection_gives_its_face_that_is_nearest_to_bold() {
    let faces = [dejavu::serif::regular(), dejavu::serif::bold_italic(), dejavu::serif::bold()];
    let name = |faces: &[&[u8]]| {
        let faces: Vec<_> = faces.iter().copied().map(tables_of).collect();
        Font::from_bytes(ttc(&faces)).unwrap().name().to_owned()
    };
    assert_eq!(name(&faces), "DejaVuSerif-Bold");
    assert_eq!(name(&faces[..2]), "DejaVuSerif");
}
