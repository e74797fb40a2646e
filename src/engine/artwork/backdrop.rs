//! A photo behind the fire.

use alloc::sync::Arc;
use core::fmt::Debug;

use super::Picture;
use crate::engine::canvas::GridSize;

/// An opaque picture that can cover any size. Readers make these.
pub(crate) trait Photo: Debug + Send + Sync {
    fn size(&self) -> GridSize;

    /// Its middle, at exactly this size and in at most this many colours.
    fn cover(&self, size: GridSize, colors: usize) -> Picture;
}

/// A photo to cover the picture, behind the fire. The `read` feature makes them.
///
/// A recipe stores only its digest, so one that was read back has no photo until it is
/// given it again. Whatever depends on the photo is then clear in its frames.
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
