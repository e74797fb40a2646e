//! Reading a GIF back.

use std::io::BufRead;

use gif::Extension;
use gif::streaming_decoder::{Block, Decoded, OutputBuffer, StreamingDecoder};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, Limits};

use crate::read::ReadError;
use crate::write::formats::{self, Container, KEYWORD, LABEL_LIMIT, Source};

pub(crate) const CONTAINER: Container = Container {
    name: "GIF",
    starts: |start| start.starts_with(b"GIF"),
    find_label,
    decode: Some(decode),
};

fn find_label(file: &mut Source) -> Result<Option<Vec<u8>>, ReadError> {
    let mut decoder = StreamingDecoder::new();
    let (mut comment, mut found) = (Vec::new(), None);
    let mark = format!("{KEYWORD} {{");
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Err(ReadError::Truncated);
        }
        let (used, event) =
            decoder.update(bytes, &mut OutputBuffer::None).map_err(ReadError::damaged)?;
        file.consume(used);
        match event {
            Decoded::BlockStart(Block::Trailer) => return Ok(found),
            Decoded::SubBlock { ext, is_last }
                if ext.0 == Extension::Comment as u8 && found.is_none() =>
            {
                comment.extend_from_slice(decoder.last_ext_sub_block());
                LABEL_LIMIT.check(&comment)?;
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

fn decode(file: Source, limits: Limits) -> Result<formats::Decoded, ReadError> {
    let mut gif = GifDecoder::new(file).map_err(ReadError::damaged)?;
    gif.set_limits(limits).map_err(ReadError::damaged)?;
    Ok((gif.dimensions(), gif.into_frames()))
}
