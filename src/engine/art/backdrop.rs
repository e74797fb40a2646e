//! A photo behind the fire.

use alloc::sync::Arc;
use core::fmt::Debug;

use super::bitmap::Bitmap;
use crate::engine::base::Size;

/// An opaque picture, still or moving, that can cover any size. Readers make these.
pub(crate) trait Photo: Debug + Send + Sync {
    fn size(&self) -> Size;

    /// How long each pose shows, in milliseconds. It is empty for a still.
    fn delays(&self) -> &[u32];

    /// Why only its [`raw`](Self::raw) reading may be used, if its later frames were refused.
    fn fault(&self) -> Option<&str>;

    /// What a backdrop leaves out of its file, if anything. Only a stored recipe may then use it.
    fn omission(&self) -> Option<&str>;

    fn cover(&self, cover: Cover) -> Bitmap;

    /// The file's first picture with no colour profile applied, which is how release 0.2
    /// read it.
    fn raw(self: Arc<Self>) -> Arc<dyn Photo>;
}

/// What a photo is cropped, resized and quantised to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cover {
    pub size: Size,
    /// The most colours.
    pub colors: usize,
    /// The point to keep nearest to the middle, in 10,000ths of the photo's width and height.
    /// `None` keeps the centre across, and the part a third of the way down.
    pub focus: Option<[u16; 2]>,
}

/// A photo to cover the picture, behind the fire. The `read` feature makes them.
///
/// A file stores only the photo's digest, so a backdrop that was read back from one has no
/// pixels. Whatever depends on them is then transparent in its frames.
#[derive(Clone, Debug)]
pub struct Backdrop {
    pub(crate) digest: [u8; 32],
    pub(crate) photo: Option<Arc<dyn Photo>>,
}

impl Backdrop {
    /// Whether it has its pixels, and not only their digest.
    pub fn has_photo(&self) -> bool {
        self.photo.is_some()
    }
}

/// Two are equal if they stand for the same file, even if one has only its digest.
impl PartialEq for Backdrop {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Backdrop {}
