//! The pictures inside an SVG.

use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use image::ImageFormat;
use resvg::usvg::roxmltree::Document;
use resvg::usvg::{ImageHrefResolver, ImageKind};

use super::foreign;
use crate::read::ReadError;
use crate::read::picture::raster;

const MAX_MEGAPIXELS: u64 = 16;
const MAX_GRADIENTS: usize = 100;

/// Supplies the renderer with pictures. It would go on without one that is refused, so the
/// first refusal is kept for [`finish`](Self::finish).
#[derive(Default)]
pub(super) struct Pictures {
    refusal: OnceLock<ReadError>,
    gradients: AtomicUsize,
}

impl Pictures {
    pub(super) fn resolver<'a>(&'a self, original: &'a Document) -> ImageHrefResolver<'a> {
        let accept = |picture: Result<_, _>| picture.map_err(|error| self.refusal.set(error)).ok();
        ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, _, _| {
                accept(embedded(bytes).map_err(|cause| {
                    ReadError::unusable(format_args!("a picture inside it is refused: {cause}"))
                }))
            }),
            resolve_string: Box::new(move |href, _, _| accept(self.linked(original, href))),
        }
    }

    pub(super) fn finish(self) -> Result<(), ReadError> {
        self.refusal.into_inner().map_or(Ok(()), Err)
    }

    fn linked(&self, original: &Document, href: &str) -> Result<ImageKind, ReadError> {
        if self.gradients.fetch_add(1, Ordering::Relaxed) >= MAX_GRADIENTS {
            return Err(ReadError::over_limit("its number of angular gradients", MAX_GRADIENTS));
        }
        let mut png = Cursor::new(Vec::new());
        let picture = foreign::picture(original, href)?;
        picture.write_to(&mut png, ImageFormat::Png).expect("writing to memory succeeds");
        Ok(ImageKind::PNG(png.into_inner().into()))
    }
}

/// The bytes decide the format, as in a browser. Photoshop labels a PNG `img/png`.
pub(super) fn embedded(bytes: Arc<Vec<u8>>) -> Result<ImageKind, ReadError> {
    let kind = match image::guess_format(&bytes) {
        Ok(ImageFormat::Png) => ImageKind::PNG,
        Ok(ImageFormat::Jpeg) => ImageKind::JPEG,
        Ok(ImageFormat::Gif) => ImageKind::GIF,
        Ok(ImageFormat::WebP) => ImageKind::WEBP,
        _ => return Err(ReadError::Unsupported { expected: "a PNG, JPEG, GIF or WebP picture" }),
    };
    raster::decoder(&bytes, MAX_MEGAPIXELS)?;
    Ok(kind(bytes))
}
