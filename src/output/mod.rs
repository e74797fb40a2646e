//! Files and folders that appear whole or not at all.

mod litter;
mod pattern;
mod staging;

pub use self::litter::abandon_unfinished_outputs;
pub(crate) use self::pattern::Pattern;
pub(crate) use self::staging::{Staging, folder_of};
