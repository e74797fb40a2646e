//! Bringing a picture down to a table of colours.

mod quantiser;

use image::RgbaImage;

use self::quantiser::{HASH_BITS, Quantiser, hash};
use super::rgb::{Rgb, common_alpha_bits, opaque, rgb};
use crate::engine::base::MAX_COLORS;
use crate::engine::color::Rgba;
use crate::parallel::jobs;

/// A table of colours, and an index into it for each pixel.
type Indexed = (Vec<Rgba>, Vec<u8>);

/// The alphas that an edge may have, besides none and full, and its number of colours.
const EDGE_ALPHAS: [u8; 5] = [43, 85, 128, 170, 213];
const EDGE_COLORS: usize = 16;

/// Of each pixel's error, these many 16ths go to the next pixel and to the three below it. They
/// come to less than all of it, which hides bands and leaves less noise for a file to store.
const DIFFUSION: [i16; 4] = [5, 2, 3, 1];

/// For a picture with soft edges. The first colour is transparent.
pub(crate) fn cutout(picture: &RgbaImage, most_opaque: usize) -> Indexed {
    let level = |pixel: &Rgba| (usize::from(pixel[3]) * (EDGE_ALPHAS.len() + 1) + 127) / 255;
    let (pixels, full) = (picture.as_chunks().0, EDGE_ALPHAS.len() + 1);
    let at_levels = |levels: std::ops::RangeInclusive<usize>, most| {
        let samples: Vec<_> =
            pixels.iter().filter(|pixel| levels.contains(&level(pixel))).copied().collect();
        Quantiser::new(&samples, most)
    };
    let (mut body, mut edge) =
        (at_levels(full..=full, most_opaque), at_levels(1..=full - 1, EDGE_COLORS));

    let (mut colors, mut numbers) = (vec![[0; 4]], vec![[0; MAX_COLORS]; full + 1]);
    let mut index_of = |pixel: &Rgba| {
        let (quantiser, alpha) = match level(pixel) {
            0 => return 0,
            level if level == full => (&mut body, u8::MAX),
            level => (&mut edge, EDGE_ALPHAS[level - 1]),
        };
        let nearest = usize::from(quantiser.index_of(rgb(*pixel)));
        let number = &mut numbers[level(pixel)][nearest];
        if *number == 0 {
            let [red, green, blue] = quantiser.colors[nearest];
            *number = colors.len() as u8;
            colors.push([red, green, blue, alpha]);
        }
        *number
    };
    let indices = pixels.iter().map(&mut index_of).collect();
    (colors, indices)
}

/// For an opaque photo, by error diffusion.
pub(super) fn dithered(pixels: &[Rgba], width: usize, most: usize) -> Indexed {
    let mut quantiser = Quantiser::new(pixels, most);
    let (mut indices, mut below) = (Vec::with_capacity(pixels.len()), vec![[0_i16; 3]; width + 2]);
    for row in pixels.chunks(width) {
        let mut errors = std::mem::replace(&mut below, vec![[0; 3]; width + 2]);
        for (x, pixel) in row.iter().enumerate() {
            let wanted: Rgb = std::array::from_fn(|n| {
                (i16::from(pixel[n]) + errors[x + 1][n] / 16).clamp(0, 255) as u8
            });
            let index = quantiser.index_of(wanted);
            for (n, found) in quantiser.colors[usize::from(index)].into_iter().enumerate() {
                let error = i16::from(wanted[n]) - i16::from(found);
                errors[x + 2][n] += DIFFUSION[0] * error;
                (0..3).for_each(|step| below[x + step][n] += DIFFUSION[step + 1] * error);
            }
            indices.push(index);
        }
    }
    (quantiser.colors.into_iter().map(opaque).collect(), indices)
}

/// For a picture whose pixels are to be either opaque or transparent. Equal pixels get equal
/// indices, and if there are few enough colours, all are kept exactly.
pub(super) fn hard_edged(pixels: &[Rgba], most_opaque: usize) -> Indexed {
    /// Each job copies the quantiser, which is worth it for this many pixels.
    const PIXELS_A_JOB: usize = 1 << 20;
    let has_holes = common_alpha_bits(pixels) < 128;
    let most = most_opaque.min(MAX_COLORS - usize::from(has_holes));
    let quantiser = match distinct(pixels, most) {
        Some(colors) => Quantiser::new(&colors, most),
        None if has_holes => {
            Quantiser::new(&Vec::from_iter(pixels.iter().copied().filter(is_solid)), most)
        }
        None => Quantiser::new(pixels, most),
    };
    let mut indices = vec![0; pixels.len()];
    let parts = pixels.chunks(PIXELS_A_JOB).zip(indices.chunks_mut(PIXELS_A_JOB));
    jobs::map(parts, |(pixels, indices)| {
        let mut quantiser = quantiser.clone();
        for (pixel, index) in pixels.iter().zip(indices) {
            if is_solid(pixel) {
                *index = u8::from(has_holes) + quantiser.index_of(rgb(*pixel));
            }
        }
    });
    let transparent = has_holes.then_some([0; 4]).into_iter();
    (transparent.chain(quantiser.colors.into_iter().map(opaque)).collect(), indices)
}

/// The colours of the pixels that are mostly opaque. `None` if there are more than `most`.
pub(super) fn distinct(pixels: &[Rgba], most: usize) -> Option<Vec<Rgba>> {
    let (mut colors, mut recent) = (Vec::new(), vec![[0; 4]; 1 << HASH_BITS]);
    for color in pixels.iter().copied().filter(is_solid).map(rgb) {
        let (known, color) = (&mut recent[hash(color)], opaque(color));
        if *known != color {
            *known = color;
            if let Err(place) = colors.binary_search(&color) {
                (colors.len() < most).then(|| colors.insert(place, color))?;
            }
        }
    }
    Some(colors)
}

fn is_solid(pixel: &Rgba) -> bool {
    pixel[3] > 127
}
