//! Each format: from indexed frames and a label to bytes, and from bytes back to both.

mod container;
pub(super) mod decoded;
mod gif;
mod header;
mod holes;
mod label;
mod patch;
pub(super) mod player;
pub(super) mod png;
pub(super) mod sheet;
mod table;
#[cfg(test)]
mod tests;
pub(super) mod video;
mod webp;

pub(crate) use self::container::{Container, Decode, Input};
pub(crate) use self::header::Header;
pub(crate) use self::label::{LABEL_LIMIT, ascii_json};
pub use self::table::Format;
pub(crate) use self::table::{Alpha, Encode};
