//! Pictures in the fire, in their own colours and finer than its cells.

use doomfire::{Background, Extinguish, Format, Fuel, Palette, Picture, Record};

use crate::support::{LOGO_COLORS, decode, encoded, logo, recipe};

#[test]
fn only_a_whole_picture_can_be_made() {
    let colors = [[0; 4]; 257];
    assert!(Picture::new(2, &colors[..2], &[0, 1, 1, 0]).is_some());
    for (width, count, indices) in
        [(0, 2, &[][..]), (2, 2, &[]), (2, 2, &[0; 3]), (1, 2, &[2]), (1, 257, &[0])]
    {
        assert_eq!(Picture::new(width, &colors[..count], indices), None);
    }
}

#[test]
fn a_logo_keeps_its_colours_and_detail_at_any_scale_and_outlasts_its_fire() {
    let recipe = recipe(|s| {
        (s.width, s.height, s.scale, s.fuel) = (Some(200), Some(160), 8, logo());
        s.extinguish = Some(Extinguish::Midway);
    });
    let Fuel::Logo(fitted) = &recipe.settings().fuel else { panic!("the fuel is the logo") };
    for number in [50, 149] {
        let frame = recipe.frame(number);
        assert_eq!(
            frame.colors()[..36].iter().map(|own| &own[..3]).collect::<Vec<_>>(),
            Palette::default().colors().map(|color| color.to_rgb())
        );
        for (index, color) in (1..).zip(&LOGO_COLORS[1..3]) {
            let shown = frame.to_rgba().chunks(4).filter(|pixel| pixel == color).count();
            assert_eq!(shown, fitted.indices().iter().filter(|&&own| own == index).count());
        }
        assert_eq!(frame.to_indices().iter().any(|index| (3..20).contains(index)), number == 50);
    }
}

#[test]
fn a_picture_of_256_colours_is_written_and_read_back_in_every_format() {
    let colors: Vec<_> =
        (0..=255).map(|n: u8| [n, n.wrapping_mul(7), 255 - n, n.max(64) | 63]).collect();
    let indices: Vec<_> = (0..64 * 64).map(|n| (n % 251 + n / 700) as u8).collect();
    for background in [Background::Opaque, Background::Transparent] {
        let recipe = recipe(|s| {
            s.fuel = Fuel::Logo(Picture::new(64, &colors, &indices).unwrap());
            (s.scale, s.frames, s.background) = (2, 12, background);
        });
        let expected: Vec<_> = recipe.frames().map(decode::picture).collect();
        for format in [Format::Gif, Format::Apng] {
            let file = encoded(&recipe, format);
            assert!(decode::frames(&file) == expected, "{format}");
            assert!(encoded(&Record::read(&file[..]).unwrap().recipe, format) == file);
        }
    }
}
