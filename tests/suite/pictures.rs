//! Pictures in the fire, in their own colours and finer than its cells.

use std::collections::HashSet;

use doomfire::{
    Artwork, Backdrop, Background, Bitmap, Export, Extinguish, Format, Layer, Look, Palette,
    Recipe, Record, Settings, Verifier,
};

use crate::support::{
    LOGO_COLORS, assert_says, backdrop, decode, encoded, logo, logo_of, photo, recipe, stored,
    stored_bitmap, text, try_recipe,
};

/// Its first layer, as it was drawn.
fn drawn(recipe: &Recipe) -> Bitmap {
    stored_bitmap(&stored(recipe)["layers"][0]["logo"])
}

fn svg(body: &str) -> Result<Layer, doomfire::ReadError> {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#);
    Artwork::from_bytes(svg.as_bytes()).map(logo_of)
}

fn count(recipe: &Recipe, frame: u64, color: [u8; 4]) -> usize {
    recipe.frame(frame).to_rgba().chunks(4).filter(|&pixel| pixel == color).count()
}

#[test]
fn only_a_whole_picture_can_be_made() {
    let colors = [[0; 4]; 257];
    assert!(Bitmap::new(2, &colors[..2], &[0, 1, 1, 0]).is_some());
    for (width, count, indices) in
        [(0, 2, &[][..]), (2, 2, &[]), (2, 2, &[0; 3]), (1, 2, &[2]), (1, 257, &[0])]
    {
        assert_eq!(Bitmap::new(width, &colors[..count], indices), None);
    }
}

#[test]
fn a_logo_keeps_its_colours_and_detail_at_any_scale_and_outlasts_its_fire() {
    let recipe = recipe(|s| {
        (s.width, s.height, s.scale, s.layers) = (Some(200), Some(160), Some(8), vec![logo()]);
        (s.extinguish, s.look) = (Some(Extinguish::Midway), Look::V0_2);
    });
    let fitted = drawn(&recipe);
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
            s.layers = vec![logo_of(Bitmap::new(64, &colors, &indices).unwrap())];
            (s.scale, s.frames, s.background) = (Some(2), Some(12), background);
        });
        let expected: Vec<_> = recipe.frames().map(decode::picture).collect();
        for format in [Format::Gif, Format::Apng] {
            let file = encoded(&recipe, format);
            assert!(decode::frames(&file) == expected, "{format}");
            assert!(encoded(&Record::read(&file[..]).unwrap().recipe().unwrap(), format) == file);
        }
    }
}

#[test]
fn an_svg_is_smooth_in_its_exact_colours_and_loses_its_paper() {
    let disc = r##"<rect width="100" height="100" fill="white"/><circle cx="30" cy="40" r="20" fill="#1877f2"/>"##;
    let recipe = recipe(|settings| settings.layers = vec![svg(disc).unwrap()]);
    let (logo, blue) = (drawn(&recipe), [0x18, 0x77, 0xf2, 255]);
    assert_eq!((recipe.width(), recipe.height()), (480, 270));
    assert!(logo.width().abs_diff(logo.height()) <= 1);
    let share = count(&recipe, 60, blue) as f64 / logo.indices().len() as f64;
    assert!((0.74..0.79).contains(&share), "{share}");
    assert!(logo.colors().iter().any(|color| color[3] == 128));
    assert_eq!(count(&recipe, 60, [255; 4]), 0);
}

#[test]
fn a_logo_gets_a_keyline_only_where_it_would_be_lost() {
    for (fill, ground, line) in [
        ("black", "opaque", Some([208, 208, 208, 255])),
        ("white", "ivory", Some([0, 0, 0, 255])),
        ("teal", "ivory", None),
    ] {
        let recipe = recipe(|settings| {
            settings.layers =
                vec![svg(&format!(r#"<circle cx="50" cy="50" r="40" fill="{fill}"/>"#)).unwrap()];
            (settings.background, settings.extinguish) =
                (ground.parse().unwrap(), Some(Extinguish::At(1)));
        });
        assert_eq!(
            count(&recipe, 149, line.unwrap_or([0, 0, 0, 255])) > 300,
            line.is_some(),
            "{fill}"
        );
    }
}

#[test]
fn an_svg_reads_no_other_file_and_keeps_to_its_limits() {
    let link = format!(
        r#"<image width="9" height="9" href="{}/golden/logo.png"/>"#,
        env!("CARGO_MANIFEST_DIR")
    );
    let dot = r#"<circle cx="50" cy="50" r="50"/>"#;
    let filtered = |steps: &str, uses: usize| {
        format!(
            r#"<filter id="f">{steps}</filter>{}"#,
            format!(r#"<g filter="url(#f)">{dot}</g>"#).repeat(uses)
        )
    };
    for (body, cause) in [
        (link, "may read no other file"),
        (format!("{}{dot}{}", "<g>".repeat(70), "</g>".repeat(70)), "64 levels"),
        (dot.repeat(200_001), "200000 nodes"),
        (filtered(&"<feGaussianBlur stdDeviation='1'/>".repeat(25), 1), "24 steps"),
        (filtered("<feTurbulence numOctaves='99'/>", 1), "numOctaves"),
        (filtered("<feGaussianBlur stdDeviation='1'/>", 700), "2000 times over"),
        (format!(r#"<path d="M0 0{}"/>"#, "L99 9L0 5".repeat(9000)), "2000 times over"),
        (r#"<circle r="40" stroke="red" stroke-dasharray=".0001"/>"#.into(), "2000 times over"),
        (String::new(), "empty"),
        ("<g>".into(), "damaged"),
    ] {
        assert_says(svg(&body).unwrap_err(), cause);
    }
}

#[test]
fn nothing_is_left_out_of_an_svg_in_silence() {
    let embedded = |kind: &str, bytes: &[u8]| {
        let data: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
        format!(r#"<image id="a" width="1" height="1" href="data:image/{kind},{data}"/>"#)
    };
    let encoded = |side, format| {
        let mut file = std::io::Cursor::new(Vec::new());
        image::GrayImage::new(side, side).write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    let reused = embedded("png", &encoded(2000, image::ImageFormat::Png))
        + &r##"<use href="#a"/>"##.repeat(60);
    for (part, cause) in [
        (r#"<use href="other.svg#a"/>"#.into(), r#"it links to "other.svg#a""#),
        (embedded("bmp", &encoded(4, image::ImageFormat::Bmp)), "not a PNG, JPEG, GIF or WebP"),
        (embedded("svg+xml", b"<svg/>"), "not a PNG, JPEG, GIF or WebP"),
        (reused, "2000 times over"),
    ] {
        assert_says(svg(&format!(r#"<circle r="90"/>{part}"#)).unwrap_err(), cause);
    }
}

#[test]
fn a_jpeg_that_is_cut_short_is_refused() {
    let whole = std::fs::read(crate::support::project_path("golden/photo.jpg")).unwrap();
    // A comment that holds an end marker, as a thumbnail would.
    let whole = [&whole[..2], b"\xff\xfe\x00\x04\xff\xd9", &whole[2..]].concat();
    for length in [30, whole.len() / 2, whole.len() - 9] {
        assert_says(Backdrop::from_bytes(&whole[..length]).unwrap_err(), "truncated");
    }
    assert!(Backdrop::from_bytes(&[&whole[..], b"a phone's trailer"].concat()).is_ok());
}

#[test]
fn a_title_climbs_from_behind_the_fire_and_ends_alone() {
    let recipe = recipe(|s| (s.layers, s.rise) = (vec![logo()], true));
    let top = |frame| {
        let at = recipe.frame(frame).to_rgba().chunks(4).position(|pixel| pixel == LOGO_COLORS[1]);
        at.map(|at| at / 480)
    };
    assert_eq!(top(15), None);
    assert!(top(55) > top(65) && top(65) > top(75) && top(75) == top(149));
    let whole = drawn(&recipe).indices().iter().filter(|&&index| index == 1).count();
    assert!(
        count(&recipe, 75, LOGO_COLORS[1]) < whole && count(&recipe, 149, LOGO_COLORS[1]) == whole
    );
    assert!(recipe.frame(142) == recipe.frame(149));
    assert_says(
        try_recipe(|settings| settings.rise = true).unwrap_err(),
        "needs `text`, `logo` or `mask`",
    );
}

#[test]
fn a_photo_sets_the_size_and_shows_where_no_flame_is() {
    let over = |photo: &[u8], change: fn(&mut Settings)| {
        recipe(|settings| {
            settings.backdrop = Some(Backdrop::from_bytes(photo).unwrap());
            change(settings);
        })
    };
    let size = |recipe: Recipe| (recipe.width(), recipe.height());
    assert_eq!(size(over(&photo(2000, 1000), |_| ())), (640, 320));
    assert_eq!(size(over(&photo(300, 400), |s| s.width = Some(90))), (90, 120));

    let (file, recipe) = (photo(300, 200), over(&photo(300, 200), |_| ()));
    let (shown, own) = (recipe.frame(149).to_rgba(), decode::frames(&file).remove(0));
    let upper_half = shown.iter().zip(own.iter()).take(4 * 300 * 100);
    let error: f64 = upper_half.map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2)).sum();
    assert!(10.0 * (255.0 * 255.0 * 3.0 * 300.0 * 100.0 / error).log10() > 33.0);
    let table: Vec<_> =
        recipe.frame(0).colors()[..36].iter().map(|own| own[..3].to_vec()).collect();
    assert_eq!(table, recipe.resolved().palette.colors().map(|color| color.to_rgb()));
}

#[test]
fn a_file_holds_only_its_photos_digest_and_is_verified_with_or_without_it() {
    let own =
        recipe(|s| (s.backdrop, s.layers, s.frames) = (backdrop(), vec![text("Hi")], Some(30)));
    let file = encoded(&own, Format::Gif);
    let read = Record::read(&file[..]).unwrap().recipe().unwrap();
    assert!(read.to_json().len() < 2500 && read.lacks_photo());
    assert_says(
        Export::new(&read).write(std::io::sink()).unwrap_err(),
        "`backdrop`: a recipe does not store",
    );

    let with = |photo: &[u8]| Verifier::default().backdrop(Backdrop::from_bytes(photo).unwrap());
    assert!(Verifier::default().read(&file[..]).unwrap().only_flames);
    assert!(!with(&photo(120, 90)).read(&file[..]).unwrap().only_flames);
    assert_says(with(&photo(120, 91)).read(&file[..]).unwrap_err(), "another photo");
    let mut lie = file.clone();
    lie[file.windows(10).position(|bytes| bytes == br#""seed":"0""#).unwrap() + 8] = b'1';
    assert_says(Verifier::default().read(&lie[..]).unwrap_err(), "differs");
}

#[test]
fn letters_are_smooth_but_never_past_the_colours_that_were_asked_for() {
    let colors = |change: &dyn Fn(&mut Settings)| {
        let recipe = recipe(|settings| {
            (settings.layers, settings.scale) = (vec![text("Og")], Some(4));
            change(settings);
        });
        recipe.frame(60).to_rgba().as_chunks::<4>().0.iter().copied().collect::<HashSet<_>>()
    };
    assert!(colors(&|_| ()).len() >= colors(&|s| s.layers[0].blocky = true).len() + 6);
    for background in [Background::Opaque, Background::Transparent] {
        assert!(
            colors(&|s| (s.colors, s.background, s.look) = (5, background, Look::V0_2)).len() <= 5
        );
        // Today the ink and its outline keep their own colours.
        assert!(colors(&|s| (s.colors, s.background) = (5, background)).len() <= 5 + 2);
        let own = ["navy", "crimson", "gold", "snow"].map(|name| name.parse().unwrap());
        let shown = colors(&|s| {
            (s.palette, s.background) = (Some(Palette::fixed(&own).unwrap()), background)
        });
        assert!(shown.iter().all(|&[r, g, b, _]| own.contains(&doomfire::Color::new(r, g, b))));
    }
    assert!(
        colors(&|s| s.layers[0].text_color = "aqua".parse().ok()).contains(&[0, 255, 255, 255])
    );
}

#[test]
fn default_letters_on_a_transparent_background_have_a_dark_edge_all_round() {
    let recipe = recipe(|s| (s.layers, s.background) = (vec![text("HI")], Background::Transparent));
    let pixels = recipe.frame(0).to_rgba();
    let touches = |pair: &[[u8; 4]]| pair.contains(&[255; 4]) && pair.iter().any(|own| own[3] == 0);
    assert!(count(&recipe, 0, [255; 4]) > 500 && !pixels.as_chunks().0.windows(2).any(touches));
}

#[test]
fn long_text_wraps_and_a_short_phrase_does_not() {
    let lines = |words: &str| {
        let pixels =
            recipe(|s| (s.layers, s.scale) = (vec![text(words)], Some(3))).frame(0).to_rgba();
        let mut inked: Vec<_> =
            pixels.as_chunks().0.chunks(480).map(|row| row.contains(&[255; 4])).collect();
        inked.dedup();
        inked.into_iter().filter(|&is_inked| is_inked).count()
    };
    assert_eq!((lines("GAME OVER"), lines(&"ALL IS LOST ".repeat(6))), (1, 4));
}

#[test]
fn stored_words_are_drawn_afresh_when_their_size_or_they_themselves_change() {
    let small = recipe(|settings| settings.layers = vec![text("Señor")]);
    let record = Record::from_json(&small.to_json()).unwrap();
    let mut settings = record.settings().clone();
    settings.width = Some(700);
    let larger = recipe(|s| (s.layers, s.width) = (vec![text("Señor")], Some(700)));
    assert!(record.recipe_with(settings).unwrap().frame(9) == larger.frame(9));
    let edited = Recipe::from_json(&small.to_json().replace("Señor", "Ma'am")).unwrap();
    assert_eq!(edited.frame(9), recipe(|settings| settings.layers = vec![text("Ma'am")]).frame(9));
}
