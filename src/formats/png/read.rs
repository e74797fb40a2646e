//! Reading a PNG back.

use std::io::{BufRead, Seek};
use std::mem;

use image::{ImageError, ImageFormat, ImageResult, Limits};
use png::{BitDepth, BlendOp, DecodingError, Info, Reader};

use crate::engine::base::Area;
use crate::formats::container::{Container, Input};
use crate::formats::decoded::{Decoded, Pixels, PngRows, Subframe, Subframes, undecodable};
use crate::formats::label::{KEYWORD, LABEL_LIMIT};
use crate::read::{ReadError, raster};

pub(crate) const CONTAINER: Container = Container {
    name: "PNG",
    starts: |start| start.starts_with(b"\x89PNG"),
    find_label,
    decode: Some(decode),
};

fn find_label(file: &mut Input) -> Result<Option<Vec<u8>>, ReadError> {
    let mut png = read_head(file)?;
    png.finish()?;
    label_in(png.info())
}

/// Finds a still's label without reading its pixels: we and optimisers both put it before them.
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

fn decode(mut file: Input, limits: Limits) -> Result<Decoded, ReadError> {
    raster::check_png_palette(&mut file)?;
    file.rewind()?;
    let bytes = limits.max_alloc.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX);
    let rows = PngRows::new(file, png::Limits { bytes })
        .map_err(|error| ReadError::damaged(image_error(error)))?;
    let info = rows.png.info();
    let (size, is_at_frame) = (info.size(), info.frame_control.is_some());
    let frames_left = info.animation_control.map_or(0, |control| control.num_frames);
    Ok((size, Box::new(Animation { rows, frames_left, is_at_frame })))
}

struct Animation {
    rows: PngRows,
    frames_left: u32,
    /// Whether a frame's rows come next. The first picture may be a thumbnail instead.
    is_at_frame: bool,
}

impl Subframes for Animation {
    fn next_subframe(&mut self) -> ImageResult<Option<Subframe>> {
        let Some(frames_left) = self.frames_left.checked_sub(1) else { return Ok(None) };
        self.frames_left = frames_left;
        if self.rows.png.info().bit_depth == BitDepth::Sixteen {
            return Err(undecodable(ImageFormat::Png, "16-bit animations are not supported"));
        }
        let control = match self.rows.png.info().frame_control {
            Some(control) if mem::take(&mut self.is_at_frame) => control,
            _ => {
                while self.next_row()?.is_some() {}
                *self.rows.png.next_frame_info().map_err(image_error)?
            }
        };
        let span = |start: u32, length: u32| start as usize..start as usize + length as usize;
        Ok(Some(Subframe {
            area: Area {
                columns: span(control.x_offset, control.width),
                rows: span(control.y_offset, control.height),
            },
            is_blended: control.blend_op == BlendOp::Over,
            disposal: control.dispose_op.into(),
            ..self.rows.picture()
        }))
    }

    fn next_row(&mut self) -> ImageResult<Option<Pixels<'_>>> {
        self.rows.next_row().map_err(image_error)
    }
}

fn image_error(error: DecodingError) -> ImageError {
    match error {
        DecodingError::IoError(error) => error.into(),
        other => undecodable(ImageFormat::Png, other),
    }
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
