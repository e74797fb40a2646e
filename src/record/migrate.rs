//! Reading versions 1 and 2 of the recipe, which nothing else knows about.
//!
//! They hold one flat list of resolved values, and at most one picture. With the look of release
//! 0.2, those values as settings resolve into the very scene that they stood for.

use png::{BitDepth, ColorType};

use super::asked::stored_text;
use super::content::{Content, ExportChoices};
use super::members::{Members, fault, in_field, missing};
use super::pictures::{decode, decode_bitmap};
use crate::engine::art::{Artwork, Brief, Coloring, Cutout, Drawing, Grain, Shape};
use crate::engine::base::{MAX_SIDE, ParseError, Size, excerpt};
use crate::engine::color::{Color, HEATS, Palette};
use crate::engine::scene::Scene;
use crate::engine::settings::Setting::{self, *};
use crate::engine::settings::{self, Layer, Resolved, Settings, Source, unhex};
use crate::engine::values::{self, Look};
use crate::formats::sheet::Layout;
use crate::read::ReadError;

/// Fields that hold a setting, under the name that it still has.
const REQUIRED: [Setting; 8] = [Width, Height, Scale, Frames, Fps, Seed, Style, FlameHeight];
const OPTIONAL: [Setting; 17] = [
    Plays,
    Warmup,
    Wind,
    Extinguish,
    ReigniteAt,
    Seamless,
    Colors,
    Background,
    FullFrames,
    Duration,
    Speed,
    Clips,
    Stir,
    Fuel,
    Fade,
    Rise,
    PhotoColors,
];

const SINCE_VERSION_2: &str = "duration speed clips stir fuel fade rise blocky text_color backdrop \
    photo_colors fixed_palette mask logo map text font letters sheet_padding pinned before_budget";

/// These were stored whether or not they had been asked for.
const MAY_HAVE_BEEN_OPEN: [Setting; 7] =
    [Scale, FlameHeight, Speed, Plays, Fade, Extinguish, Setting::Palette];

/// What `before_budget` may hold.
const BUDGETED: [Setting; 3] = [Scale, Colors, PhotoColors];

/// The most opaque colours that a drawing had.
const DRAWING_COLORS: usize = 112;

pub(super) fn read(
    mut members: Members,
    version: u64,
) -> Result<(Settings, ExportChoices, Option<Scene>, Content), ReadError> {
    let is_too_new =
        |name: &&String| version == 1 && SINCE_VERSION_2.split(' ').any(|new| new == *name);
    if let Some(name) = members.0.iter().map(|(name, _)| name).find(is_too_new) {
        return Err(fault(format_args!("unknown field {} for version 1", excerpt(name))));
    }
    let mut settings = take_values(&mut members)?;
    take_picture(&mut members, &mut settings)?;
    let content = Content::take(&mut members)?;
    let pinned: Vec<String> = members.take("pinned")?.unwrap_or_default();
    let before_budget = members.take("before_budget")?.unwrap_or_default();
    members.finish()?;

    let resolved = Resolved::new(&settings).map_err(fault)?;
    reopen(&mut settings, &resolved, |setting| pinned.iter().any(|name| name == setting.name()));
    // This fails only if the JSON was edited, so that its words need drawing afresh.
    let scene = Scene::resolve(&settings).ok();
    undo_budget(before_budget, &mut settings)?;
    Ok((settings, sheet_choices(content, &resolved), scene, content))
}

fn take_values(members: &mut Members) -> Result<Settings, ReadError> {
    let mut settings = Settings {
        look: Look::V0_2,
        plays: Some(values::Plays::Forever),
        stir: Some(false),
        ..Settings::default()
    };
    let has = |setting: &Setting| {
        members.0.iter().any(|(name, value)| name == setting.name() && !value.is_null())
    };
    if let Some(setting) = REQUIRED.into_iter().find(|setting| !has(setting)) {
        return Err(missing(setting.name()));
    }
    for setting in REQUIRED.into_iter().chain(OPTIONAL).chain([Backdrop]) {
        members.take_setting(setting, |text| settings.set(setting, text))?;
    }
    if let Some(duration) = settings.duration
        && settings.frames.take().map(u64::from) != Some(settings.fps.frames_in(duration))
    {
        return Err(fault(
            "`duration` and `fps` do not come to `frames`; correct that, or remove `duration`",
        ));
    }
    // These were accepted, and stored, where they had nothing to act on.
    settings.photo_colors.take_if(|_| settings.backdrop.is_none());
    settings.fade.take_if(|fade| *fade == 0 && !settings.rise);
    if settings.fuel == settings::Fuel::Floor {
        settings.unset(Fuel);
    }

    let text = members.take_text("palette")?.ok_or_else(|| missing("palette"))?;
    let mut palette = read_palette(text.trim()).map_err(in_field("palette"))?;
    let looks_fixed = settings.colors == HEATS as u32 && steps_as_a_file_does(&palette);
    palette.is_fixed = members.take_spelled("fixed_palette")?.unwrap_or(looks_fixed);
    Ok(Settings { palette: Some(palette), ..settings })
}

/// It is 216 hex digits, or anything that the flag takes.
fn read_palette(text: &str) -> Result<Palette, ParseError> {
    let Some(channels) = unhex::<{ 3 * HEATS }>(text) else { return text.parse() };
    Ok(std::array::from_fn(|heat| Color(channels.as_chunks().0[heat])).into())
}

fn steps_as_a_file_does(palette: &Palette) -> bool {
    let mut steps = palette.colors.to_vec();
    steps.dedup();
    steps.len() < HEATS
        && Palette::fixed(&steps).is_ok_and(|spread| spread.colors == palette.colors)
}

fn take_picture(members: &mut Members, settings: &mut Settings) -> Result<(), ReadError> {
    let artwork =
        |coloring| move |text: &str| read_drawing(text, coloring).map(Artwork::from_drawing);
    let map = take_with(members, "map", |text| decode_bitmap(text, &[]))?;
    let shape = take_with(members, "shape", decode_shape)?.map(Layer::from);
    let mask = take_with(members, "mask", artwork(Coloring::Stencil))?.map(Source::Mask);
    let logo = take_with(members, "logo", artwork(Coloring::Own))?.map(Source::Logo);
    let text = take_text(members)?;
    settings.layers =
        [mask, logo, text].into_iter().flatten().map(Layer::new).chain(shape).collect();
    if settings.layers.len() + usize::from(map.is_some()) + usize::from(settings.has(Fuel)) > 1 {
        return Err(fault("more than one field gives the fuel"));
    }
    if let Some(map) = map {
        settings.fuel = settings::Fuel::Map(map.into());
    }
    let (is_blocky, ink) = (members.take_spelled("blocky")?, members.take_spelled("text_color")?);
    for layer in &mut settings.layers {
        layer.blocky |= is_blocky == Some(true);
        layer.text_color = ink.filter(|_| layer.takes(TextColor));
    }
    Ok(())
}

fn take_text(members: &mut Members) -> Result<Option<Source>, ReadError> {
    let Some(words) = members.take_text("text")? else { return Ok(None) };
    let letters = take_with(members, "letters", |text| {
        let (check, drawing) = text.split_once(' ').unwrap_or_default();
        Ok((check.into(), read_drawing(drawing, Coloring::Stencil)?))
    })?;
    Ok(Some(Source::Text(stored_text(words, members.take_text("font")?, letters))))
}

fn take_with<T>(
    members: &mut Members,
    name: &str,
    read: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<Option<T>, ReadError> {
    members.take_text(name)?.map(|text| read(text.trim()).map_err(in_field(name))).transpose()
}

/// The room that it was drawn for, as in `420x150 pixels`, and then a PNG.
fn read_drawing(text: &str, coloring: Coloring) -> Result<Drawing, ParseError> {
    let [room, unit @ ("pixels" | "cells"), png] = text.split(' ').collect::<Vec<_>>()[..] else {
        return Err(ParseError::new("expected a size, pixels or cells, and a PNG in base64"));
    };
    let (room, grain): (Size, Grain) = (room.parse::<values::Window>()?.size(), unit.parse()?);
    let brief = Brief { room, grain, coloring, colors: DRAWING_COLORS, cutout: Cutout::Auto };
    Ok(Drawing { brief, bitmap: decode_bitmap(png, &[])? })
}

/// One bit a cell, white where it burns.
fn decode_shape(text: &str) -> Result<Shape, ParseError> {
    let (info, bits) = decode(text, (ColorType::Grayscale, BitDepth::One), "one-bit greyscale")?;
    let width = info.width as usize;
    let rows = bits.chunks(width.div_ceil(8));
    let covered: Vec<_> =
        rows.flat_map(|row| (0..width).map(|x| row[x / 8] & (0x80 >> (x % 8)) != 0)).collect();
    let shape = Shape::new(width, &covered).filter(|_| info.width.max(info.height) <= MAX_SIDE);
    shape.ok_or_else(|| ParseError::new("it is empty, or too long"))
}

/// Leaves open each value that would come to the same anyway, unless the file says that it was given.
fn reopen(settings: &mut Settings, resolved: &Resolved, is_pinned: impl Fn(Setting) -> bool) {
    for setting in MAY_HAVE_BEEN_OPEN.into_iter().filter(|&setting| !is_pinned(setting)) {
        let mut open = settings.clone();
        open.unset(setting);
        if Resolved::new(&open).as_ref() == Ok(resolved) {
            *settings = open;
        }
    }
    let midway = values::Extinguish::Midway;
    if settings.has(Extinguish)
        && resolved.extinguish == Some(midway.frame(resolved.frames))
        && !is_pinned(Extinguish)
    {
        settings.extinguish = Some(midway);
    }
    let has_floor = !settings.has(Fuel) && (settings.layers.is_empty() || settings.rise);
    let needs_stirring =
        resolved.short_period().is_some() || (has_floor && resolved.has_short_flames());
    settings.stir.take_if(|stir| *stir == needs_stirring && !is_pinned(Stir));
}

/// Puts back what was asked for, where a byte budget had changed it. Null was left open.
fn undo_budget(mut before: Members, settings: &mut Settings) -> Result<(), ReadError> {
    for setting in BUDGETED {
        if before.0.iter().any(|(name, _)| name == setting.name()) {
            settings.unset(setting);
            before.take_setting(setting, |text| settings.set(setting, text))?;
        }
    }
    before.finish()
}

/// A sheet that is near square was most likely left to be so.
fn sheet_choices(content: Content, resolved: &Resolved) -> ExportChoices {
    let Content::Sheet { columns, padding } = content else { return ExportChoices::default() };
    let layout = Layout {
        frame: resolved.canvas(),
        frames: resolved.frames as usize,
        columns: 1,
        padding: padding.into(),
    };
    let was_given = !resolved.clips && layout.near_square().columns != columns.get() as usize;
    // Clips always have an atlas, so their padding was chosen with one in mind.
    ExportChoices {
        max_size: None,
        columns: was_given.then_some(columns),
        padding: resolved.clips.then_some(padding),
    }
}
