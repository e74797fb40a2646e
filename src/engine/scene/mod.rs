//! What settings resolve into: values with nothing left open, and a list of placed layers.
//!
//! A file stores its scene, so what is decided here may improve from one release to the next.

mod acceptance;
mod defaults;
mod ink;
mod layout;
mod limits;
mod old_outline;
mod outline;
mod parts;
mod resolve;
mod roles;
mod rooms;
mod size;
mod surroundings;
mod survey;
mod window;

#[cfg(feature = "write")]
pub(crate) use self::layout::MOST_FIGURE_COLORS;
pub(crate) use self::parts::{Figure, Line, PlacedLayer, Scene, Stroke, Subject};
