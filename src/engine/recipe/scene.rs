//! Fitting the fuel into the picture, and choosing the picture's colours.

use crate::engine::canvas::{Canvas, GridSize};
use crate::engine::color::{Background, Color, HEATS, HeatIndices, Palette};
use crate::engine::error::RecipeError;
use crate::engine::fire::SHAPE_FLAME_HEAT;
use crate::engine::picture::{Painter, Subject};
use crate::engine::settings::Settings;
use crate::engine::shape::{MAX_MEGAPIXELS, Placed, Room};
use crate::engine::values::Fuel;

/// Gives the painter, and the cells that burn if they are not the floor.
/// The settings' fuel becomes what was fitted.
pub(super) fn arrange(
    settings: &mut Settings,
    canvas: Canvas,
    flame_rows: usize,
) -> Result<(Painter, Option<Placed>), RecipeError> {
    let room = Room::for_shape(canvas.grid(), flame_rows);
    let fit = |size: GridSize, room: GridSize| match size.fitted(room) {
        size if size.cells() as u64 > MAX_MEGAPIXELS * 1_000_000 => Err(RecipeError::ShapeTooLarge),
        size => Ok(size),
    };
    let (mut flames, mut colors) =
        HeatIndices::new(&palette(settings), settings.background, settings.colors as usize);
    let mut subject = None;
    let shape = match &settings.fuel {
        Fuel::Floor => None,
        Fuel::Text(text) => {
            let letters = text.0.draw(fit(text.0.proportions(), room.size())?);
            Some(Placed::new(&letters.ok_or(RecipeError::NothingDrawn)?, room))
        }
        Fuel::Shape(shape) => {
            fit(shape.size(), room.size())?;
            Some(Placed::new(shape, room))
        }
        Fuel::Logo(logo) => {
            let room = room.in_pixels(canvas);
            let size = fit(logo.size(), room.size())?;
            let logo = Subject::new(logo.resized(size), room.centre(size), &mut colors);
            flames.hide_above(SHAPE_FLAME_HEAT);
            let fuel = Placed::under(&logo.coverage(canvas), canvas.grid());
            subject = Some(logo);
            Some(fuel.ok_or(RecipeError::NothingDrawn)?)
        }
    };
    settings.fuel = match (&subject, &shape) {
        (Some(subject), _) => Fuel::Logo(subject.picture.clone()),
        (None, Some(placed)) => Fuel::Shape(placed.shape.clone()),
        (None, None) => Fuel::Floor,
    };
    Ok((Painter { canvas, colors: colors.into(), flames, subject }, shape))
}

/// Only a shape itself is hotter than its flames, and it must stand out.
fn palette(settings: &Settings) -> Palette {
    let mut palette = settings.palette.clone();
    let [coldest, .., hottest] = palette.colors;
    let contrast = |a: Color, b: Color| a.brightness().abs_diff(b.brightness());
    let ink = match (&settings.fuel, settings.background) {
        (Fuel::Floor, _) => return palette,
        (Fuel::Logo(_), _) if settings.colors == HEATS as u32 => return palette,
        (Fuel::Logo(_), _) => palette.colors[SHAPE_FLAME_HEAT],
        (_, Background::Color(ground)) if contrast(ground, hottest) < contrast(ground, coldest) => {
            coldest
        }
        _ => hottest,
    };
    // Heats that never occur should not use up colours.
    let first_inked = if settings.colors < HEATS as u32 { SHAPE_FLAME_HEAT + 1 } else { HEATS - 1 };
    palette.colors[first_inked..].fill(ink);
    palette
}
