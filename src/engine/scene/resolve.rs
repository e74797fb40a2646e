//! From settings to a scene.

use alloc::vec::Vec;

use super::layout::{self, Fitted, MOST_FIGURE_COLORS};
use super::parts::{Figure, PlacedLayer, Scene, Subject};
use super::{acceptance, ink, window};
use crate::engine::art::{DrawError, Grain, INK_LEVELS, Map, Photo, checked_size};
use crate::engine::base::{Area, Canvas, Climb, Size};
use crate::engine::settings::{Fuel, RecipeError, Resolved, Setting, Settings};
use crate::engine::values::{Anchor, Length, Look};

/// The percentages of the frames at which a title starts to climb, and arrives.
const TITLE_CLIMB: [u32; 2] = [12, 46];

impl Resolved {
    /// Checks the settings and decides their values, without drawing anything.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, clashes with another or has nothing to act on, or if the whole
    /// is over a limit or would be rejected by its destination.
    pub fn new(settings: &Settings) -> Result<Self, RecipeError> {
        settings.check()?;
        let resolved = Self::of(settings);
        acceptance::check(settings, &resolved)?;
        if settings.rise && resolved.frames < 2 {
            return Err(RecipeError::AfterLastFrame { setting: Setting::Rise, frame: 1, last: 0 });
        }
        resolved.check().map(|()| resolved)
    }
}

impl Scene {
    pub(crate) fn resolve(settings: &Settings) -> Result<Self, RecipeError> {
        Self::resolve_within(settings, MOST_FIGURE_COLORS)
    }

    /// The scene in which no logo has more colours than these.
    pub(crate) fn resolve_within(
        settings: &Settings,
        logo_colors: usize,
    ) -> Result<Self, RecipeError> {
        let resolved = Resolved::new(settings)?;
        if let Some(omission) = settings.photo().as_deref().and_then(Photo::omission) {
            let cause = DrawError::Other { cause: omission.into() };
            return Err(RecipeError::CannotDraw { setting: Setting::Backdrop, cause });
        }
        let window =
            settings.fuel.has_window().then(|| window::area(settings, &resolved)).transpose()?;
        let fuel = settings.burning_fuel().map(|fuel| place_fuel(fuel, &resolved, window.clone()));
        let mut layers: Vec<_> =
            place_photo(settings, &resolved, window.clone()).into_iter().collect();
        layers.extend(fuel.transpose().map_err(RecipeError::drawing(Setting::Fuel))?);

        let fitted = layout::arrange(settings, &resolved, window.as_ref(), logo_colors)?;
        let fitted = fitted.into_iter().enumerate();
        let mut figures: Vec<_> =
            fitted.map(|(index, fitted)| dress(settings, &resolved, index, fitted)).collect();
        if settings.rise {
            let climb = climb(&figures, &resolved);
            figures.iter_mut().for_each(|figure| figure.climb = Some(climb));
        }
        layers.extend(figures);
        Ok(Self { resolved, layers })
    }
}

fn place_photo(
    settings: &Settings,
    resolved: &Resolved,
    window: Option<Area>,
) -> Option<PlacedLayer> {
    let (backdrop, is_round) = (settings.backdrop.clone()?, settings.fuel == Fuel::Ring);
    let own_size = settings.photo().map_or(resolved.canvas().size(), |photo| photo.size());
    let share = |length: Length, side: usize| match length {
        Length::Share(share) => share,
        Length::Pixels(pixels) => {
            (usize::from(pixels).min(side) * usize::from(Length::WHOLE) / side) as u16
        }
    };
    let focus = settings.backdrop_at.map(|anchor| match anchor {
        Anchor::Aligned(aligns) => aligns.map(|align| align as u16 * (Length::WHOLE / 2)),
        Anchor::Point([across, down]) => {
            [share(across, own_size.columns), share(down, own_size.rows)]
        }
    });
    let area = window.filter(|_| is_round).unwrap_or(Area::whole(resolved.canvas().size()));
    Some(PlacedLayer {
        subject: Subject::Photo { backdrop, focus, is_round },
        area,
        burns: false,
        climb: None,
    })
}

fn place_fuel(
    fuel: &Fuel,
    resolved: &Resolved,
    window: Option<Area>,
) -> Result<PlacedLayer, DrawError> {
    let canvas = resolved.canvas();
    let (subject, area) = match fuel {
        Fuel::Auto | Fuel::Floor => (Subject::Floor, None),
        Fuel::Flame => (Subject::Flame, None),
        Fuel::Border => (Subject::Border, window),
        Fuel::Ring => (Subject::Ring, window),
        Fuel::Map(map) => {
            let cells = map_cells(map, canvas, resolved.look);
            let size = checked_size(cells.size(), map.bitmap.pose_count())?;
            (Subject::Map(map.heats(size)), Some(canvas.pixels_of(&cells)))
        }
    };
    Ok(PlacedLayer {
        subject,
        area: area.unwrap_or(Area::whole(canvas.size())),
        burns: true,
        climb: None,
    })
}

/// A map keeps its proportions, and stands on the middle of the picture's bottom edge.
fn map_cells(map: &Map, canvas: Canvas, look: Look) -> Area {
    let (grid, fitted) = (canvas.grid(), map.own_size.fitted(canvas.grid()));
    let nearly_fills = grid.fits(Size { columns: fitted.columns + 1, rows: fitted.rows + 1 });
    let size = if nearly_fills || look == Look::V0_2 { grid } else { fitted };
    Area::new((grid.columns - size.columns) / 2, grid.rows - size.rows, size)
}

fn dress(
    settings: &Settings,
    resolved: &Resolved,
    index: usize,
    Fitted { drawing, zoom, mut area }: Fitted,
) -> PlacedLayer {
    let (layer, burns) = (&settings.layers[index], settings.burns(index));
    let ink = layer.takes(Setting::TextColor).then(|| ink::ink(layer, resolved));
    let mut figure = Figure { drawing, zoom, ink, outline: None, is_bare_fuel: false };
    let mut outline = ink::outline(settings, resolved, index, &figure, &area);
    if let Some(line) = &mut outline {
        let canvas = resolved.canvas();
        if resolved.look > Look::V0_2 {
            // A figure that lines up with the fire's cells must still do so.
            let step = if zoom.is_multiple_of(canvas.scale) { canvas.scale } else { 1 };
            area = layout::inside_margin(&area, line.width, step, canvas.size());
        }
        line.width = line.width.min(area.least_margin(canvas.size()));
    }
    figure.is_bare_fuel = burns
        && !settings.is_composed()
        && figure.drawing.brief.grain == Grain::Cells
        && ink.is_some()
        && figure.drawing.bitmap.colors().len() <= INK_LEVELS
        && (outline.is_none() || resolved.look == Look::V0_2);
    figure.outline = outline.filter(|_| !figure.is_bare_fuel);
    PlacedLayer { subject: Subject::Figure(figure), area, burns, climb: None }
}

/// The figures climb together, from just below the picture.
fn climb(figures: &[PlacedLayer], resolved: &Resolved) -> Climb {
    let [start, end] = TITLE_CLIMB.map(|percent| resolved.frames * percent / 100);
    let top = figures.iter().map(|figure| figure.outer_area().rows.start).min().unwrap_or(0);
    Climb { start, end: end.max(start + 1), distance: resolved.height - top as u32 }
}
