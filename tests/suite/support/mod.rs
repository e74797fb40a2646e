//! What several groups of tests need.

pub(crate) mod decode;
pub(crate) mod dice;

use std::path::{Path, PathBuf};

use doomfire::{Export, Font, Format, Fuel, FuelState, Recipe, Settings, Text};

pub(crate) fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The default recipe, with some changes.
pub(crate) fn recipe(change: impl FnOnce(&mut Settings)) -> Recipe {
    try_recipe(change).unwrap()
}

pub(crate) fn try_recipe(change: impl FnOnce(&mut Settings)) -> doomfire::Result<Recipe> {
    let mut settings = Settings::default();
    change(&mut settings);
    Recipe::new(settings)
}

/// A recipe whose indices are its heats, as every heat has a grey of its own.
pub(crate) fn heat_recipe(change: impl FnOnce(&mut Settings)) -> Recipe {
    recipe(|settings| {
        settings.palette = "grey".parse().unwrap();
        change(settings);
    })
}

pub(crate) fn text(text: &str) -> Fuel {
    Fuel::Text(Text::new(text, Font::default()).unwrap())
}

/// Which pixels of a shaped fire are fuel: flames are never as hot.
pub(crate) fn fuel_cells(recipe: &Recipe) -> Vec<bool> {
    let frame = recipe.frames_from(0).next_with(FuelState::Lit);
    frame.to_indices().into_iter().map(|heat| heat == 35).collect()
}

pub(crate) fn encoded(recipe: &Recipe, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    Export::new(recipe).format(format).write(&mut bytes).unwrap();
    bytes
}

#[track_caller]
pub(crate) fn assert_says(message: impl ToString, expected: &str) {
    let message = message.to_string();
    assert!(message.contains(expected), "{message:?} does not say {expected:?}");
}
