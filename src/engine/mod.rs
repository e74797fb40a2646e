//! The core: from settings to pixels, with no files, parsers or threads. It is `no_std`.
//!
//! Settings become a recipe. Its timeline steps a fire, whose heats a painter makes pictures of.

pub(crate) mod artwork;
pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod error;
mod fire;
pub(crate) mod frames;
pub(crate) mod live;
mod pack;
pub(crate) mod picture;
pub(crate) mod plan;
pub(crate) mod player;
pub(crate) mod recipe;
pub(crate) mod settings;
pub(crate) mod shape;
mod simd;
pub(crate) mod timeline;
pub(crate) mod values;
