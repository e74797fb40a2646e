//! Checking settings and filling in their defaults, once, before anything large is allocated.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use super::{Extinguish, Fuel, Recipe, Settings};
use crate::canvas::{Canvas, GridSize, MAX_SIDE};
use crate::error::{Result, Setting};
use crate::fire::{self, Flames, Schedule};
use crate::palette::{Background, Color, ColorTable, HEATS};
use crate::shape::{self, Placed, room_for_shape};
use crate::values::{FlameHeight, Style};

const DEFAULT_COLUMNS: u32 = 160;
const DEFAULT_ROWS: u32 = 84;
const PLAYSTATION_ROWS: usize = 128;
const MAX_FRAMES: u32 = 100_000;
const MAX_GIGAPIXELS: u64 = 50;

impl Recipe {
    /// Checks the settings and resolves their defaults.
    pub fn new(mut settings: Settings) -> Result<Self> {
        let canvas = canvas(&settings)?;
        check_length(&settings, canvas)?;
        let outage = outage(&settings)?;
        within(Setting::Colors, settings.colors, 2..=HEATS as u32)?;

        let flame_height =
            settings.flame_height.unwrap_or_else(|| default_flame_height(&settings, canvas.grid()));
        let rows = flame_rows(flame_height, settings.style, canvas);
        let shape = place_fuel(&settings.fuel, canvas.grid(), rows)?;

        settings.width = Some(canvas.width as u32);
        settings.height = Some(canvas.height as u32);
        settings.flame_height = Some(flame_height);
        settings.extinguish = settings.extinguish.map(|_| Extinguish::At(outage.start as u32));
        settings.fuel = shape.clone().map_or(Fuel::Floor, |placed| Fuel::Shape(placed.shape));
        Ok(Self {
            canvas,
            flames: Flames { style: settings.style, rows, wind: settings.wind, shape },
            schedule: Schedule {
                warmup: settings.warmup,
                outage,
                period: settings.seamless.then_some(settings.frames.into()),
            },
            table: color_table(&settings),
            settings,
        })
    }
}

fn within<T: PartialOrd + Display>(
    setting: Setting,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(setting.invalid(format!("must be from {} to {}, not {value}", range.start(), range.end())))
}

fn canvas(settings: &Settings) -> Result<Canvas> {
    let scale = within(Setting::Scale, settings.scale, 1..=MAX_SIDE)?;
    let side = |setting, pixels: Option<u32>, cells: u32| match pixels {
        Some(pixels) => within(setting, pixels, 1..=MAX_SIDE),
        None if cells * scale <= MAX_SIDE => Ok(cells * scale),
        None => Err(Setting::Scale.invalid(format!(
            "{cells} cells of {scale} pixels pass the limit of {MAX_SIDE} a side; give a {setting}"
        ))),
    };
    Ok(Canvas {
        width: side(Setting::Width, settings.width, DEFAULT_COLUMNS)? as usize,
        height: side(Setting::Height, settings.height, DEFAULT_ROWS)? as usize,
        scale: scale as usize,
    })
}

fn check_length(settings: &Settings, canvas: Canvas) -> Result<()> {
    let frames = within(Setting::Frames, settings.frames, 1..=MAX_FRAMES)?;
    let most_frames = MAX_GIGAPIXELS * 1_000_000_000 / canvas.pixels() as u64;
    if u64::from(frames) > most_frames {
        let Canvas { width, height, .. } = canvas;
        return Err(Setting::Frames.invalid(format!(
            "{frames} frames of {width}×{height} pass the limit of {MAX_GIGAPIXELS} billion pixels; \
             use at most {most_frames}, or a smaller --width or --height"
        )));
    }
    Ok(())
}

/// The frames during which the fuel is off.
fn outage(settings: &Settings) -> Result<Range<u128>> {
    let before_the_end = |setting: Setting, frame: u32| match settings.frames - 1 {
        last if frame <= last => Ok(u128::from(frame)),
        last => {
            Err(setting.invalid(format!("frame {frame} is after the last, {last}; raise --frames")))
        }
    };
    let cut = settings.extinguish.map(|when| when.frame(settings.frames));
    match (cut, settings.reignite_at) {
        (None, None) => Ok(0..0),
        (None, Some(_)) => {
            Err(Setting::ReigniteAt.invalid("needs --extinguish or --extinguish-at"))
        }
        (Some(cut), None) => Ok(before_the_end(Setting::ExtinguishAt, cut)?..u128::MAX),
        (Some(cut), Some(relight)) if relight <= cut => Err(Setting::ReigniteAt
            .invalid(format!("frame {relight} must come after the fuel is cut, at frame {cut}"))),
        (Some(cut), Some(relight)) => Ok(before_the_end(Setting::ExtinguishAt, cut)?
            ..before_the_end(Setting::ReigniteAt, relight)?),
    }
}

pub(super) fn default_flame_height(settings: &Settings, grid: GridSize) -> FlameHeight {
    let percent = match (&settings.fuel, settings.style) {
        (Fuel::Text(_) | Fuel::Shape(_), _) => 28.0,
        // These two give each rule's native height on its own grid.
        (Fuel::Floor, Style::Classic) => 62.0,
        (Fuel::Floor, Style::Psx) if grid.rows == PLAYSTATION_ROWS => 64.0,
        (Fuel::Floor, Style::Psx) => 72.0,
    };
    FlameHeight::percent(percent).expect("the defaults are in range")
}

fn flame_rows(height: FlameHeight, style: Style, canvas: Canvas) -> usize {
    let rounded = |amount: usize, unit: usize| ((amount + unit / 2) / unit).max(1);
    match height {
        FlameHeight::Native => fire::native_flame_rows(style),
        FlameHeight::Pixels(pixels) => rounded(pixels.get().into(), canvas.scale),
        FlameHeight::Share(share) => rounded(usize::from(share.get()) * canvas.grid().rows, 10_000),
    }
}

fn place_fuel(fuel: &Fuel, grid: GridSize, flame_rows: usize) -> Result<Option<Placed>> {
    let fit = |setting: Setting, size: GridSize| {
        let size = size.fitted(room_for_shape(grid, flame_rows));
        if size.cells() as u64 > shape::MAX_MEGAPIXELS * 1_000_000 {
            let limit = shape::MAX_MEGAPIXELS;
            return Err(setting
                .invalid(format!("the shape would pass {limit} million cells; raise --scale")));
        }
        Ok(size)
    };
    let shape = match fuel {
        Fuel::Floor => return Ok(None),
        Fuel::Text(text) => text.draw(fit(Setting::Text, text.size())?)?,
        Fuel::Shape(shape) => fit(Setting::Mask, shape.size()).map(|_| shape.clone())?,
    };
    Ok(Some(Placed::new(&shape, grid, flame_rows)))
}

fn color_table(settings: &Settings) -> ColorTable {
    let (mut palette, count) = (settings.palette.clone(), settings.colors as usize);
    if !matches!(settings.fuel, Fuel::Floor) {
        // Only the shape itself is hotter than its flames.
        let [coldest, .., shape] = &mut palette.0;
        let contrast = |a: Color, b: Color| a.brightness().abs_diff(b.brightness());
        if let Background::Color(ground) = settings.background
            && contrast(ground, *shape) < contrast(ground, *coldest)
        {
            *shape = *coldest;
        }
        if count < HEATS {
            // Heats that never occur should not use up colours.
            let shape = *shape;
            palette.0[fire::SHAPE_FLAME_HEAT + 1..].fill(shape);
        }
    }
    ColorTable::new(&palette, settings.background, count)
}
