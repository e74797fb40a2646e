//! Reading a PNG back.

use std::io::{BufRead, Seek};

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, ImageDecoder, Limits};
use png::{DecodingError, Info, Reader};

use crate::read::{ReadError, raster};
use crate::write::formats::{Container, Decoded, KEYWORD, LABEL_LIMIT, Source};

pub(crate) const CONTAINER: Container = Container {
    name: "PNG",
    starts: |start| start.starts_with(b"\x89PNG"),
    find_label,
    decode: Some(decode),
};

fn find_label(file: &mut Source) -> Result<Option<Vec<u8>>, ReadError> {
    let mut png = read_head(file)?;
    png.finish()?;
    label_in(png.info())
}

/// Looks no further than the pixels' start, which is where we and optimisers leave a label.
pub(crate) fn peek_at_label(file: impl BufRead + Seek) -> Result<Option<Vec<u8>>, ReadError> {
    label_in(read_head(file)?.info())
}

fn read_head<R: BufRead + Seek>(file: R) -> Result<Reader<R>, DecodingError> {
    let limits = png::Limits { bytes: 4 * LABEL_LIMIT.bytes() };
    let mut decoder = png::Decoder::new_with_limits(file, limits);
    decoder.set_ignore_iccp_chunk(true);
    decoder.read_info()
}

fn label_in(info: &Info) -> Result<Option<Vec<u8>>, ReadError> {
    if let Some(chunk) = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD)
    {
        return Ok(Some(chunk.text.clone().into()));
    }
    // Optimisers compress long text.
    let compressed = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD);
    let Some(mut chunk) = compressed.cloned() else { return Ok(None) };
    chunk.decompress_text_with_limit(LABEL_LIMIT.bytes())?;
    Ok(Some(chunk.get_text()?.into()))
}

fn decode(mut file: Source, limits: Limits) -> Result<Decoded, ReadError> {
    raster::check_png_palette(&mut file)?;
    file.rewind()?;
    let png = PngDecoder::with_limits(file, limits).map_err(ReadError::damaged)?;
    Ok((png.dimensions(), png.apng().map_err(ReadError::damaged)?.into_frames()))
}

impl From<DecodingError> for ReadError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            DecodingError::LimitsExceeded => {
                Self::over_limit("its size or metadata", format_args!("{} MB", LABEL_LIMIT.0))
            }
            other => Self::damaged(other),
        }
    }
}
