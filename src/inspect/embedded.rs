//! Finding our comment in a GIF or a PNG. The whole file is walked, without
//! decompressing it, so that a truncated one is noticed.

use std::fmt::Display;
use std::io::{BufRead, ErrorKind, Seek};
use std::path::Path;

use gif::Extension;
use gif::streaming_decoder::{Block, Decoded, OutputBuffer, StreamingDecoder};

use super::MAX_RECIPE_MEGABYTES;
use crate::encode::KEYWORD;
use crate::error::{Error, Result};
use crate::input;

const MAX_BYTES: usize = MAX_RECIPE_MEGABYTES as usize * 1_000_000;

#[derive(Clone, Copy)]
pub(super) enum Container {
    Gif,
    Png,
    Json,
}

impl Container {
    /// What a file that starts like this is.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'G', b'I', b'F', ..] => Some(Self::Gif),
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            _ => input::text(start).trim_start().starts_with('{').then_some(Self::Json),
        }
    }
}

pub(super) fn in_gif(mut file: impl BufRead, path: &Path) -> Result<Option<Vec<u8>>> {
    let mut decoder = StreamingDecoder::new();
    let (mut comment, mut found) = (Vec::new(), None);
    let mark = format!("{KEYWORD} {{");
    loop {
        let bytes = file.fill_buf().map_err(Error::at(path))?;
        if bytes.is_empty() {
            return Err(truncated(path));
        }
        let (used, event) =
            decoder.update(bytes, &mut OutputBuffer::None).map_err(|error| damaged(path, error))?;
        file.consume(used);
        match event {
            Decoded::BlockStart(Block::Trailer) => return Ok(found),
            Decoded::SubBlock { ext, is_last }
                if ext.0 == Extension::Comment as u8 && found.is_none() =>
            {
                comment.extend_from_slice(decoder.last_ext_sub_block());
                if comment.len() > MAX_BYTES {
                    return Err(too_large(path));
                }
                if is_last {
                    found = comment
                        .starts_with(mark.as_bytes())
                        .then(|| comment.split_off(mark.len() - 1));
                    comment.clear();
                }
            }
            _ => {}
        }
    }
}

pub(super) fn in_png(file: impl BufRead + Seek, path: &Path) -> Result<Option<Vec<u8>>> {
    let fault = |error| png_fault(path, error);
    let mut decoder = png::Decoder::new_with_limits(file, png::Limits { bytes: 4 * MAX_BYTES });
    decoder.set_ignore_iccp_chunk(true);
    let mut png = decoder.read_info().map_err(fault)?;
    png.finish().map_err(fault)?;
    let info = png.info();
    if let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD)
    {
        return Ok(Some(chunk.text.clone().into()));
    }
    // Optimisers compress long text.
    let Some(mut chunk) =
        info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned()
    else {
        return Ok(None);
    };
    chunk.decompress_text_with_limit(MAX_BYTES).map_err(fault)?;
    Ok(Some(chunk.get_text().map_err(fault)?.into()))
}

pub(super) fn png_fault(path: &Path, error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            truncated(path)
        }
        png::DecodingError::IoError(error) => Error::at(path)(error),
        png::DecodingError::LimitsExceeded => too_large(path),
        other => damaged(path, other),
    }
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::bad_file(path, format!("the file is damaged: {cause}"))
}

fn truncated(path: &Path) -> Error {
    Error::bad_file(path, "the file is truncated")
}

fn too_large(path: &Path) -> Error {
    Error::bad_file(
        path,
        format!(
            "its size or metadata is over the limit; a recipe is at most {MAX_RECIPE_MEGABYTES} MB"
        ),
    )
}
