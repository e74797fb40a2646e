//! A kind of file, as it is read back.

use std::io::{BufReader, Read, Seek};

use image::Limits;

use super::decoded::subframe::Decoded;
use crate::read::ReadError;

/// A file on disk, or its bytes in memory.
pub(crate) type Input = BufReader<Box<dyn Seekable>>;

pub(crate) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// How to recognise and read one kind of file. Several formats may share one.
pub(crate) struct Container {
    pub name: &'static str,
    /// Whether a file that starts like this is one.
    pub starts: fn(&[u8]) -> bool,
    /// Returns `None` if there is no label. A picture is read to its end and no further, which
    /// shows whether it is cut short or followed by something else.
    pub find_label: fn(&mut Input) -> Result<Option<Vec<u8>>, ReadError>,
    /// A decoder that shares no code with our encoder, so that verifying is a real check.
    /// `None` for a script, which has no pixels, and for video, which has no exact ones.
    pub decode: Option<Decode>,
}

pub(crate) type Decode = fn(Input, Limits) -> Result<Decoded, ReadError>;
