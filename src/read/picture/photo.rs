//! A photo, cropped and quantised to lie behind the fire.
//!
//! A recipe stores only the photo's digest, so these steps decide released pixels.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use image::{GenericImageView, RgbaImage};
use sha2::{Digest, Sha256};

use super::decode::Decoded;
use super::input::{self, LIMIT};
use super::memo::Memo;
use super::reel::Reel;
use super::rgb::common_alpha_bits;
use super::svg::Svg;
use super::svg::reading::Reading;
use super::{quantise, raster, resize};
use crate::engine::art::{Backdrop, Bitmap, Cover, Photo};
use crate::engine::base::{Area, MAX_MEGAPIXELS, Size};
use crate::engine::color::over;
use crate::read::error::{FileError, ReadError};
use crate::read::file;

/// What shows where a photo is transparent.
const BEHIND: [u8; 4] = [7, 7, 7, 255];

/// The longer side at which an SVG serves as a photo.
const SVG_SIDE: usize = 2048;

impl Backdrop {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or for any of that function's reasons.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        file::open(path.as_ref(), LIMIT, Self::read)
    }

    /// Reads a picture in any format that [`Artwork`](crate::Artwork) takes, which may be
    /// animated. Only its pixels ever reach an output.
    ///
    /// # Errors
    ///
    /// If the bytes are in another format, damaged or over a limit. A fault in an animation's
    /// later frames is reported when a recipe is made.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read(bytes)
    }

    fn read(bytes: impl AsRef<[u8]> + Into<Vec<u8>>) -> Result<Self, ReadError> {
        // Release 0.2 took some files that are now refused, and what it made of them must still verify.
        let whole = input::whole(bytes.as_ref(), Reading::Backdrop, |_| SVG_SIDE);
        let (Decoded { reel, is_raw }, fault) = match whole {
            Ok(decoded) => (decoded, None),
            Err(fault) => match raw_pixels(bytes.as_ref()) {
                Some(first) => {
                    (Decoded { reel: first.into(), is_raw: false }, Some(fault.to_string()))
                }
                None => return Err(fault),
            },
        };
        let digest = Sha256::digest(&bytes).into();
        let omission = fault.is_none().then(|| svg_omission(bytes.as_ref())).flatten();
        let photo =
            Opaque { fault, omission, ..Opaque::new(reel, (!is_raw).then(|| bytes.into())) };
        Ok(Self { digest, photo: Some(Arc::new(photo)) })
    }
}

/// What a backdrop would leave out of an SVG, as the reason to refuse it.
fn svg_omission(bytes: &[u8]) -> Option<String> {
    let small = |reading| {
        Svg::read(bytes, reading).map(|svg| svg.and_then(|svg| svg.render_page(SVG_SIDE / 8)))
    };
    match small(Reading::Full) {
        Ok(full) if small(Reading::Backdrop).is_ok_and(|page| page == full) => None,
        Ok(_) => Some(
            "a backdrop cannot show an SVG's background blur, animation, CSS transforms or \
             selectors such as :not(); export it as a PNG"
                .into(),
        ),
        Err(error) => Some(error.to_string()),
    }
}

/// What release 0.2 saw in a file. `None` if it refused it.
fn raw_pixels(bytes: &[u8]) -> Option<RgbaImage> {
    match Svg::read_verbatim(bytes) {
        Some(svg) => svg.render_page(SVG_SIDE),
        None => raster::decode(bytes, MAX_MEGAPIXELS).ok(),
    }
}

struct Opaque {
    reel: Arc<Reel>,
    fault: Option<String>,
    omission: Option<String>,
    /// The file, if its raw reading is different. That is decoded only when it is asked for.
    file: Option<Vec<u8>>,
    raw: OnceLock<Option<Arc<Opaque>>>,
    resampled: Memo<(Area, Size), Arc<Reel>, 1>,
    covers: Memo<Cover, Bitmap, 2>,
}

impl Opaque {
    fn new(mut reel: Reel, file: Option<Vec<u8>>) -> Self {
        if common_alpha_bits(reel.pixels()) < u8::MAX {
            for pixel in reel.strip.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
                pixel.0 = over(pixel.0, BEHIND);
            }
        }
        let (raw, resampled, covers) = Default::default();
        Self { reel: reel.into(), fault: None, omission: None, file, raw, resampled, covers }
    }

    /// The largest part that has the cover's proportions.
    fn part(&self, Cover { size, focus, .. }: Cover) -> Area {
        let (whole, part) = (self.size(), size.fitted(self.size()));
        // What matters in a photo is more often above its middle, and flames cover its foot.
        let usual = ((whole.columns - part.columns) / 2, (whole.rows - part.rows) / 3);
        let start = |focus: u16, part: usize, whole: usize| {
            (usize::from(focus) * whole / 10_000).saturating_sub(part / 2).min(whole - part)
        };
        let (left, top) = focus.map_or(usual, |[across, down]| {
            (start(across, part.columns, whole.columns), start(down, part.rows, whole.rows))
        });
        Area { columns: left..left + part.columns, rows: top..top + part.rows }
    }

    fn resample(&self, part: &Area, size: Size) -> Arc<Reel> {
        let Area { columns, rows } = part;
        let [left, top, width, height] =
            [columns.start, rows.start, columns.len(), rows.len()].map(|pixels| pixels as u32);
        if part.size() != size {
            self.reel
                .map(|pose| resize::opaque_picture(&*pose.view(left, top, width, height), size))
                .into()
        } else if size != self.size() {
            self.reel.cropped(part).into()
        } else {
            self.reel.clone()
        }
    }
}

impl Photo for Opaque {
    fn size(&self) -> Size {
        self.reel.size()
    }

    fn delays(&self) -> &[u32] {
        &self.reel.delays
    }

    fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    fn omission(&self) -> Option<&str> {
        self.omission.as_deref()
    }

    fn cover(&self, cover: Cover) -> Bitmap {
        self.covers.get_or(cover, || {
            let (part, Cover { size, colors, .. }) = (self.part(cover), cover);
            let reel = self.resampled.get_or((part.clone(), size), || self.resample(&part, size));
            // Dithering would carry a moving part's errors into still parts, and make them flicker.
            reel.indexed(if reel.delays.is_empty() {
                quantise::dithered(reel.pixels(), size.columns, colors)
            } else {
                quantise::hard_edged(reel.pixels(), colors)
            })
        })
    }

    fn raw(self: Arc<Self>) -> Arc<dyn Photo> {
        // A file that cannot be read raw was never the backdrop of an old recipe.
        let raw = self.raw.get_or_init(|| {
            let first = raw_pixels(self.file.as_ref()?)?;
            Some(Self::new(first.into(), None).into())
        });
        raw.clone().unwrap_or(self)
    }
}

impl fmt::Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.reel.fmt(f)
    }
}
