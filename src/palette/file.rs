//! An artist's palette file, spread over the heats.

use std::array;
use std::collections::HashSet;
use std::path::Path;

use image::RgbaImage;

use super::{Color, HEATS, Palette, text_formats};
use crate::error::{Error, Result};
use crate::input;

const MAX_MEGABYTES: u64 = 4;
const MAX_MEGAPIXELS: u64 = 16;
const MAX_COLORS: usize = 4096;

/// Which of a palette file's colours are the hot ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PaletteOrder {
    /// The darkest is coldest and the lightest is hottest.
    #[default]
    Brightness,
    /// The file runs from cold to hot.
    Keep,
    /// The file runs from hot to cold.
    Reverse,
}

impl Palette {
    /// Reads a `.hex`, GIMP `.gpl`, JASC `.pal` or Paint.NET `.txt` file, or a
    /// picture of swatches. Every heat gets one of the file's own colours.
    pub fn open(path: impl AsRef<Path>, order: PaletteOrder) -> Result<Self> {
        let path = path.as_ref();
        let mut colors = read_colors(path)?;
        let mut seen = HashSet::new();
        // In a short list repeats set proportions; in a long one they are padding.
        let keep_repeats = colors.len() <= HEATS;
        colors.retain(|&color| seen.insert(color) || keep_repeats);
        if !(2..=MAX_COLORS).contains(&seen.len()) {
            let found = match seen.len() {
                0 => "no colours".into(),
                1 => "only one colour".into(),
                count => format!("{count} colours"),
            };
            let reason = format!("it has {found}; a palette needs 2 to {MAX_COLORS}");
            return Err(Error::bad_file(path, reason));
        }
        match order {
            PaletteOrder::Brightness => colors.sort_by_key(|color| (color.brightness(), color.0)),
            PaletteOrder::Keep => {}
            PaletteOrder::Reverse => colors.reverse(),
        }
        // Rounding up leaves the first colour to heat 0 alone, so no flame is lost in it.
        Ok(Self(array::from_fn(|heat| colors[(heat * (colors.len() - 1)).div_ceil(HEATS - 1)])))
    }
}

fn read_colors(path: &Path) -> Result<Vec<Color>> {
    let bytes = input::read(path, MAX_MEGABYTES)?;
    if bytes.starts_with(b"\x89PNG") {
        return Ok(swatches(&input::picture(&bytes, path, MAX_MEGAPIXELS)?));
    }
    let text = input::text(&bytes);
    if text.contains('\0') {
        let kind = if bytes.starts_with(b"RIFF") { "a binary RIFF file" } else { "a binary file" };
        let reason = format!("{kind} cannot be read; save it as JASC .pal, .gpl, .hex or PNG");
        return Err(Error::bad_file(path, reason));
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    text_formats::parse(&text, &extension).map_err(|reason| Error::bad_file(path, reason))
}

/// The visible colours in reading order, one for each swatch of any size.
fn swatches(picture: &RgbaImage) -> Vec<Color> {
    let mut rows: Vec<_> = picture.chunks(4 * picture.width() as usize).collect();
    rows.dedup();
    let pixels = rows.into_iter().flat_map(|row| row.as_chunks().0);
    let colors: Vec<_> =
        pixels.filter_map(|&[r, g, b, alpha]| (alpha > 0).then_some(Color([r, g, b]))).collect();
    let runs = || colors.chunk_by(|a, b| a == b);
    let swatch = runs().map(<[_]>::len).min().unwrap_or(1);
    runs().flat_map(|run| &run[..run.len() / swatch]).copied().collect()
}
