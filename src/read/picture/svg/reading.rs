//! How much of SVG is followed.

#[derive(Clone, Copy, PartialEq)]
pub(in crate::read::picture) enum Reading {
    Full,
    /// Without newer selectors, CSS transforms with units, animation and background blurs.
    /// Recipes do not store a backdrop's pixels, so this reading may never change.
    Backdrop,
}
