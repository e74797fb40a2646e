//! Refusing a scene that is too large or does not hold together, before anything large is
//! allocated. One that was read from a file may hold anything.

use alloc::format;

use super::parts::{Figure, PlacedLayer, Scene, Subject};
use crate::engine::art::{DrawError, Photo, checked_size};
use crate::engine::base::{
    Canvas, MAX_FRAMES, MAX_GIGAPIXELS, MAX_LAYERS, MAX_MOVING_MEGAPIXELS, MAX_SIDE, ParseError,
};
use crate::engine::settings::{RecipeError, Resolved, Setting};

const MAX_PIXELS: u64 = MAX_GIGAPIXELS * 1_000_000_000;

impl Resolved {
    pub(crate) fn check(&self) -> Result<(), RecipeError> {
        for (side, pixels) in [(Setting::Width, self.width), (Setting::Height, self.height)] {
            (pixels <= MAX_SIDE).ok_or(RecipeError::ScaleTooLarge { side, pixels })?;
        }
        self.check_length(self.frames)?;
        self.check_events()
    }

    /// Whether this many of its frames are within the limits.
    pub(crate) fn check_length(&self, frames: u32) -> Result<(), RecipeError> {
        let (canvas, pace) = (self.canvas(), self.pace());
        let most_frames = (MAX_PIXELS / canvas.pixels() as u64).min(MAX_FRAMES.into());
        if u64::from(frames) > most_frames {
            let Self { width, height, .. } = *self;
            return Err(RecipeError::TooManyPixels { frames, width, height, most_frames });
        }
        let ticks = u64::from(frames) * pace.steps / pace.frames;
        let cells = ticks.saturating_mul(canvas.grid().cells() as u64);
        (cells <= MAX_PIXELS && ticks <= u32::MAX.into()).ok_or(RecipeError::TooFast)
    }

    fn check_events(&self) -> Result<(), RecipeError> {
        let (cut, last) = (self.extinguish.unwrap_or(0), self.frames - 1);
        let events = [
            (Setting::Extinguish, self.extinguish, 0),
            (Setting::ReigniteAt, self.reignite_at, cut.saturating_add(1)),
            (Setting::ColdAt, self.cold_at, cut),
        ];
        events.into_iter().try_for_each(|(setting, frame, earliest)| match frame {
            Some(frame) if frame < earliest => Err(RecipeError::BeforeCut { setting, frame, cut }),
            Some(frame) if frame > last => {
                Err(RecipeError::AfterLastFrame { setting, frame, last })
            }
            _ => Ok(()),
        })
    }

    /// Whether the fuel is lit in any tick at all.
    pub(crate) fn ever_burns(&self) -> bool {
        self.extinguish != Some(0)
            || self.fade > 0
            || self.reignite_at.is_some()
            || (self.warmup > 0 && !self.seamless)
    }
}

impl Scene {
    /// Whether its layers are such as resolving gives, so that building a plan cannot go wrong.
    pub(crate) fn check_layers(&self) -> Result<(), ParseError> {
        let count = |is_it: fn(&PlacedLayer) -> bool| {
            self.layers.iter().filter(|layer| is_it(layer)).count()
        };
        let check = |is_sound: bool, fault| is_sound.ok_or_else(|| ParseError::new(fault));
        let photos = count(|layer| matches!(layer.subject, Subject::Photo { .. }));
        check(count(|layer| layer.burns) > 0, "none of them burns")?;
        check(photos <= 1 && self.layers.len() <= MAX_LAYERS + 2, "there are too many")?;
        let all_fit = self.layers.iter().all(|layer| layer.fits(self.resolved.canvas()));
        check(all_fit, "they do not fit the picture or its frames")
    }

    /// Whether each layer's cells and poses are within the limits.
    pub(crate) fn check_sizes(&self) -> Result<(), RecipeError> {
        let canvas = self.resolved.canvas();
        let check_field = |poses| checked_size(canvas.grid(), poses).map(drop);
        let check_poses = |rows: usize, poses: usize| {
            let pixels = (canvas.width * rows) as u64 * poses as u64;
            (pixels <= MAX_MOVING_MEGAPIXELS * 1_000_000).ok_or_else(|| DrawError::Other {
                cause: format!("its {poses} frames would pass {MAX_MOVING_MEGAPIXELS} million pixels at this size"),
            })
        };
        self.layers.iter().try_for_each(|layer| {
            let (setting, checked) = match &layer.subject {
                Subject::Floor => return Ok(()),
                Subject::Flame | Subject::Border | Subject::Ring => (Setting::Fuel, check_field(1)),
                Subject::Map(heats) => (Setting::Fuel, check_field(heats.pose_count())),
                Subject::Photo { backdrop, .. } => {
                    let photo = backdrop.photo_in(self.resolved.look);
                    let check = |photo: &dyn Photo| match photo.fault() {
                        Some(cause) => Err(DrawError::Other { cause: cause.into() }),
                        None => check_poses(canvas.height, photo.delays().len()),
                    };
                    (
                        Setting::Backdrop,
                        photo.as_deref().map_or_else(|| check_poses(canvas.height, 1), check),
                    )
                }
                Subject::Figure(figure) => {
                    let setting = if figure.is_stencil() { Setting::Mask } else { Setting::Logo };
                    (
                        setting,
                        check_poses(
                            layer.outer_area().rows.len(),
                            figure.drawing.bitmap.pose_count(),
                        ),
                    )
                }
            };
            checked.map_err(RecipeError::drawing(setting))
        })
    }
}

impl PlacedLayer {
    fn fits(&self, canvas: Canvas) -> bool {
        let (area, size) = (&self.area, self.area.size());
        let lies_inside = size.cells() > 0 && area.lies_in(canvas.size());
        let has_its_size = || match &self.subject {
            Subject::Map(heats) => heats.size() == canvas.cells_of(area).size(),
            Subject::Photo { .. } => !self.burns,
            Subject::Figure(Figure { drawing, zoom, outline, is_bare_fuel, .. }) => {
                let zoomed = Canvas { width: size.columns, height: size.rows, scale: *zoom };
                (1..=MAX_SIDE as usize).contains(zoom)
                    && zoomed.grid() == drawing.bitmap.size()
                    && outline
                        .as_ref()
                        .is_none_or(|line| line.width <= area.least_margin(canvas.size()))
                    && (!is_bare_fuel || drawing.bitmap.size() == canvas.cells_of(area).size())
            }
            _ => true,
        };
        lies_inside && has_its_size() && self.climb.is_none_or(|climb| climb.start < climb.end)
    }
}
