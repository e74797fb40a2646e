//! A backdrop is not stored, so the way that each release read it must live on.

use doomfire::{Backdrop, Look, Record, Setting, Verifier};

use crate::support::{assert_says, project_path, try_recipe};

/// Release 0.2.0 painted this SVG's `oklch()` black, and set its words in the built-in font.
#[test]
fn an_svg_backdrop_keeps_the_pixels_that_it_was_stored_with() {
    let folder = project_path("golden/svg-backdrop");
    let (file, svg) =
        (folder.join("version-2.gif"), Backdrop::open(folder.join("backdrop.svg")).unwrap());
    assert!(!Verifier::default().backdrop(svg.clone()).open(&file).unwrap().only_flames);

    let record = Record::open(&file).unwrap();
    let mut settings = record.settings().clone();
    assert_eq!(settings.look, Look::V0_2);
    settings.backdrop = Some(svg);
    settings.unset(Setting::Look);
    let sun = 4 * (12 * 60 + 45);
    assert!(record.recipe_with(settings).unwrap().frame(0).to_rgba()[sun] > 200);
}

/// Release 0.3.0 skipped this SVG's `:not()`, its CSS transform and its animation.
#[test]
fn an_svg_that_a_backdrop_would_draw_wrongly_serves_only_the_files_that_were_made_with_it() {
    let folder = project_path("golden/svg-backdrop");
    let svg = Backdrop::open(folder.join("newer-css.svg")).unwrap();
    let verified = Verifier::default().backdrop(svg.clone()).open(folder.join("version-3.gif"));
    assert!(!verified.unwrap().only_flames);
    assert_says(try_recipe(|own| own.backdrop = Some(svg)).unwrap_err(), "export it as a PNG");
}
