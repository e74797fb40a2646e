//! Pictures at other sizes. No filter here needs a function that differs between systems.

use image::imageops::{self, FilterType};
use image::{DynamicImage, GenericImageView, Rgba, RgbaImage};

use super::reel::Reel;
use super::rgb::opaque;
use crate::engine::base::Size;
use crate::parallel::jobs;

/// An opaque picture at another size. Stored backdrops depend on its exact pixels.
pub(super) fn opaque_picture(
    picture: &impl GenericImageView<Pixel = Rgba<u8>>,
    size: Size,
) -> RgbaImage {
    /// Averaging boxes is far quicker, and as good down to this many times the size.
    const ROUGH: u32 = 2;
    let (width, height) = (size.columns as u32, size.rows as u32);
    if picture.width() > 2 * ROUGH * width && picture.height() > 2 * ROUGH * height {
        let rough = imageops::thumbnail(picture, ROUGH * width, ROUGH * height);
        return imageops::resize(&rough, width, height, FilterType::CatmullRom);
    }
    imageops::resize(picture, width, height, FilterType::CatmullRom)
}

/// Any picture at another size, with smooth edges.
pub(super) fn smooth(reel: &Reel, size: Size) -> Reel {
    let scale_by_alpha = |picture: &mut RgbaImage, scale: fn(u32, u32) -> u32| {
        for Rgba([channels @ .., alpha]) in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX)
        {
            *channels =
                channels.map(|channel| scale(channel.into(), (*alpha).into()).min(255) as u8);
        }
    };
    reel.map(|pose| {
        // Premultiplying stops the colours of transparent pixels from bleeding into others.
        let mut weighted = Reel::new(pose.width() as usize, pose.to_vec(), &[]).strip;
        scale_by_alpha(&mut weighted, |channel, alpha| (channel * alpha + 127) / 255);
        let mut fitted = opaque_picture(&weighted, size);
        scale_by_alpha(&mut fitted, |channel, alpha| (channel * 255 + alpha / 2) / alpha.max(1));
        fitted
    })
}

/// Like [`smooth`], but pixels that are enlarged stay square.
pub(super) fn blocky(reel: &Reel, size: Size) -> Reel {
    if !reel.size().fits(size) {
        return smooth(reel, size);
    }
    reel.map(|pose| {
        imageops::resize(&pose, size.columns as u32, size.rows as u32, FilterType::Nearest)
    })
}

/// Averages each square of `factor` pixels a side into one. The usual kinds of picture are
/// read as they are, because an RGBA copy of a huge one would more than double the memory.
pub(super) fn shrunk(picture: DynamicImage, factor: usize) -> RgbaImage {
    let width = picture.width() as usize;
    match picture {
        _ if factor == 1 => picture.into_rgba8(),
        DynamicImage::ImageLuma8(grey) => averaged(&grey, width, factor, |[g]| opaque([g; 3])),
        DynamicImage::ImageRgb8(colored) => averaged(&colored, width, factor, opaque),
        other => averaged(&other.into_rgba8(), width, factor, |pixel| pixel),
    }
}

fn averaged<const CHANNELS: usize>(
    samples: &[u8],
    width: usize,
    factor: usize,
    to_rgba: impl Fn([u8; CHANNELS]) -> [u8; 4] + Sync,
) -> RgbaImage {
    let rows = jobs::map(samples.as_chunks().0.chunks(width * factor), |band| {
        let mut row = Vec::with_capacity(4 * width.div_ceil(factor));
        for left in (0..width).step_by(factor) {
            let (mut sums, mut count) = ([0_u32; 4], 0);
            for line in band.chunks_exact(width) {
                for &pixel in &line[left..width.min(left + factor)] {
                    let [red, green, blue, alpha] = to_rgba(pixel).map(u32::from);
                    let weighted = [red * alpha, green * alpha, blue * alpha, alpha];
                    sums = std::array::from_fn(|n| sums[n] + weighted[n]);
                    count += 1;
                }
            }
            let mean = |sum: u32, weight: u32| ((sum + weight / 2) / weight.max(1)) as u8;
            let [red, green, blue, alpha] = sums;
            row.extend([
                mean(red, alpha),
                mean(green, alpha),
                mean(blue, alpha),
                mean(alpha, count),
            ]);
        }
        row
    });
    Reel::new(width.div_ceil(factor), rows.concat(), &[]).strip
}
