//! Converting a picture's colours to sRGB by its ICC profile.
//!
//! `moxcms` only parses the profile. Its own conversions round differently on different
//! processors, even with its vector paths off, and a stored backdrop must keep its pixels.
//! The intent is perceptual with black point compensation, which is Little CMS's default.

mod stage;

use std::array;
use std::sync::LazyLock;

use moxcms::{
    ColorProfile, DataColorSpace, LutStore, LutType, LutWarehouse, ProfileVersion, ToneReprCurve,
};

use self::stage::{Curve, Grid, Sample, Stage};
use super::rgb::{distance, opaque, rgb};
use crate::parallel::jobs;

/// The white of every profile's XYZ.
const D50: [f32; 3] = [0.9642, 1.0, 0.8249];

const XYZ_TO_LINEAR_SRGB: [[f32; 3]; 3] = [
    [3.134_186, -1.617_209, -0.490_694],
    [-0.978_749, 1.916_13, 0.033_433],
    [0.071_964, -0.228_994, 1.405_754],
];

/// sRGB's 8-bit value for evenly spaced amounts of light.
static ENCODED: LazyLock<[u8; 1 << 14]> = LazyLock::new(|| {
    array::from_fn(|step| {
        let light = step as f32 / ((1 << 14) - 1) as f32;
        let curved = 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055;
        (255.0 * if light < 0.003_130_8 { 12.92 * light } else { curved } + 0.5) as u8
    })
});

/// What a profile describes. The number is how many channels that has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    Grey = 1,
    Rgb = 3,
    Cmyk = 4,
}

pub(super) struct Profile {
    channels: Channels,
    /// From the picture's channels to linear sRGB.
    stages: Vec<Stage>,
}

impl Profile {
    /// `None` if the profile is damaged, or is sRGB and so would only add rounding errors.
    pub(super) fn read(icc: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(icc).ok()?;
        let channels = match profile.color_space {
            DataColorSpace::Gray => Channels::Grey,
            DataColorSpace::Rgb => Channels::Rgb,
            DataColorSpace::Cmyk => Channels::Cmyk,
            _ => return None,
        };
        let is_lab = profile.pcs == DataColorSpace::Lab;
        let table = profile.lut_a_to_b_perceptual.as_ref();
        let mut stages = match (table.or(profile.lut_a_to_b_colorimetric.as_ref()), channels) {
            (Some(table), _) => by_table(table, channels as usize, is_lab)?,
            (None, Channels::Grey) => by_grey_curve(profile.gray_trc.as_ref()?, is_lab)?,
            (None, Channels::Rgb) => by_primaries(&profile)?,
            (None, Channels::Cmyk) => return None,
        };
        let black = if table.is_some() && profile.version() >= ProfileVersion::V4_0 {
            // Version 4 fixes the luminance of a perceptual table's black.
            0.003_473
        } else {
            let mut darkest = [[if channels == Channels::Cmyk { 1.0 } else { 0.0 }; 4]];
            stages.iter().for_each(|stage| stage.apply(&mut darkest));
            darkest[0][1].clamp(0.0, 0.184)
        };
        let stretched = |[x, y, z]: [f32; 3]| [x, y, z, -black].map(|own| own / (1.0 - black));
        stages.push(Stage::Matrix(XYZ_TO_LINEAR_SRGB.map(stretched)));
        Some(Self { channels, stages }).filter(|profile| !profile.is_srgb())
    }

    pub(super) fn channels(&self) -> Channels {
        self.channels
    }

    /// Converts RGBA pixels and keeps their alpha, or CMYK pixels and makes them opaque.
    pub(super) fn convert(&self, pixels: &mut [[u8; 4]]) {
        /// So many samples stay in the fastest cache from one stage to the next.
        const BATCH: usize = 1024;
        let (encoded, last) = (&*ENCODED, (ENCODED.len() - 1) as f32);
        let encode = |light: f32| encoded[usize::from((light.clamp(0.0, 1.0) * last + 0.5) as u16)];
        jobs::map(pixels.chunks_mut(BATCH), |pixels| {
            let to_sample = |pixel: &[u8; 4]| pixel.map(|channel| f32::from(channel) / 255.0);
            let mut samples: Vec<Sample> = pixels.iter().map(to_sample).collect();
            self.stages.iter().for_each(|stage| stage.apply(&mut samples));
            for (pixel, [red, green, blue, _]) in pixels.iter_mut().zip(samples) {
                let alpha = if self.channels == Channels::Cmyk { u8::MAX } else { pixel[3] };
                *pixel = [encode(red), encode(green), encode(blue), alpha];
            }
        });
    }

    /// There are many sRGB profiles, so this goes by what a profile does and not by its name.
    fn is_srgb(&self) -> bool {
        /// The compact ones that phones and web sites use are out by up to this much.
        const TOLERANCE: u8 = 3;
        let greys = (0..=u8::MAX).map(|grey| [grey; 3]);
        let colors = (0..216).map(|n: u8| [n / 36, n / 6 % 6, n % 6].map(|level| 51 * level));
        let colors = colors.filter(|_| self.channels != Channels::Grey);
        let before: Vec<_> = greys.chain(colors).map(opaque).collect();
        let mut after = before.clone();
        self.convert(&mut after);
        before.into_iter().zip(after).all(|(a, b)| distance(rgb(a), rgb(b)) <= TOLERANCE)
    }
}

fn curves<'a>(curves: impl IntoIterator<Item = &'a ToneReprCurve>) -> Option<Stage> {
    curves.into_iter().map(Curve::read).collect::<Option<_>>().map(Stage::Curves)
}

fn scaling([x, y, z]: [f32; 3]) -> Stage {
    Stage::Matrix([[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, z, 0.0]])
}

/// From CIELAB to XYZ. Each channel is stored from 0 to `1 / stretch`.
fn from_lab(stretch: f32) -> [Stage; 3] {
    let (light, tint, base) = (stretch * 100.0 / 116.0, stretch * 255.0, 16.0 / 116.0);
    let roots = [
        [light, tint / 500.0, 0.0, base - 128.0 / 500.0],
        [light, 0.0, 0.0, base],
        [light, 0.0, -tint / 200.0, base + 128.0 / 200.0],
    ];
    [Stage::Matrix(roots), Stage::Cube, scaling(D50)]
}

fn by_primaries(profile: &ColorProfile) -> Option<Vec<Stage>> {
    let tones =
        [profile.red_trc.as_ref()?, profile.green_trc.as_ref()?, profile.blue_trc.as_ref()?];
    let primaries = [profile.red_colorant, profile.green_colorant, profile.blue_colorant];
    let [red, green, blue] = primaries.map(|own| [own.x, own.y, own.z].map(|part| part as f32));
    let rows = array::from_fn(|n| [red[n], green[n], blue[n], 0.0]);
    profile.is_matrix_shaper().then_some(vec![curves(tones)?, Stage::Matrix(rows)])
}

fn by_grey_curve(tone: &ToneReprCurve, is_lab: bool) -> Option<Vec<Stage>> {
    let mut stages = vec![curves([tone; 3])?];
    if is_lab {
        stages.extend([Stage::Matrix([[100.0 / 116.0, 0.0, 0.0, 16.0 / 116.0]; 3]), Stage::Cube]);
    }
    stages.push(scaling(D50));
    Some(stages)
}

fn by_table(table: &LutWarehouse, inputs: usize, is_lab: bool) -> Option<Vec<Stage>> {
    let fractions = |store: &LutStore| -> Vec<f32> {
        match store {
            LutStore::Store8(all) => all.iter().map(|&own| f32::from(own) / 255.0).collect(),
            LutStore::Store16(all) => all.iter().map(|&own| f32::from(own) / 65535.0).collect(),
        }
    };
    let tabled_curves = |store, entries: u16| {
        let values = fractions(store);
        let each = values.chunks(entries.max(1).into()).map(|own| Curve::new(own.into()));
        each.collect::<Option<_>>().map(Stage::Curves)
    };
    let grid = |points: &[u8], store| Grid::new(points, &fractions(store)).map(Stage::Grid);
    let (mut stages, mut lab_stretch) = (Vec::new(), 1.0);
    match table {
        LutWarehouse::Lut(old) => {
            stages.push(tabled_curves(&old.input_table, old.num_input_table_entries)?);
            stages.push(grid(&vec![old.num_clut_grid_points; inputs], &old.clut_table)?);
            stages.push(tabled_curves(&old.output_table, old.num_output_table_entries)?);
            if old.lut_type == LutType::Lut16 {
                lab_stretch = 65535.0 / 65280.0;
            }
        }
        LutWarehouse::Multidimensional(new) => {
            stages.push(curves(&new.a_curves)?);
            if let Some(store) = &new.clut {
                stages.push(grid(&new.grid_points[..inputs], store)?);
            }
            let rows = array::from_fn(|n| {
                let [a, b, c] = new.matrix.v[n];
                [a, b, c, new.bias.v[n]].map(|own| own as f32)
            });
            stages.extend([curves(&new.m_curves)?, Stage::Matrix(rows), curves(&new.b_curves)?]);
        }
    }
    if is_lab {
        stages.extend(from_lab(lab_stretch));
    } else {
        stages.push(scaling([65535.0 / 32768.0; 3]));
    }
    Some(stages)
}
