//! Logos, masks, maps and photos.

mod cutout;
mod decode;
pub(super) mod disposal;
mod input;
mod logo;
mod map;
mod memo;
mod photo;
mod pixel_art;
mod profile;
pub(super) mod quantise;
pub(crate) mod raster;
mod reel;
mod resize;
mod rgb;
mod stencil;
mod stored;
pub(super) mod svg;
#[cfg(test)]
mod tests;

pub use self::cutout::MaskPart;
