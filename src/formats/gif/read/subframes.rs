//! A GIF's pictures. Other threads start on each while earlier ones are being compared.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use gif::{DecodingError, Frame};
use image::{ImageError, ImageFormat, ImageResult};
use weezl::{BitOrder, LzwStatus};

use crate::engine::base::Area;
use crate::formats::container::Input;
use crate::formats::decoded::{
    NOT_INTERLACED, Pass, Pixels, Subframe, Subframes, TRANSPARENT, undecodable,
};
use crate::parallel::threads::cores;

/// The one thread that compares cannot keep up with more decoding threads than this.
const MAX_WORKERS: usize = 4;

/// Subframes are read ahead until there are this many, or they have [`PIXELS_AHEAD`] together.
const PICTURES_AHEAD: usize = 32;
const PIXELS_AHEAD: usize = 4_000_000;

/// The most pixels of a picture that are decoded at once.
const BAND_PIXELS: usize = 500_000;

const INTERLACED: &[Pass] =
    &[[(0, 1), (0, 8)], [(0, 1), (4, 8)], [(0, 1), (2, 4)], [(0, 1), (1, 2)]];

/// A frame, and where to send it once its first band is decoded.
type Task = (Frame<'static>, Sender<ImageResult<Rows>>);

pub(super) struct GifSubframes {
    /// Reads the file's blocks, and leaves frames compressed.
    gif: gif::Decoder<Input>,
    /// How the file ended, once it has.
    end: Option<ImageResult<()>>,
    /// The decoding threads. They take turns, and stop when this is dropped.
    workers: VecDeque<Sender<Task>>,
    ahead: VecDeque<(Subframe, Receiver<ImageResult<Rows>>)>,
    rows: Option<Rows>,
}

impl GifSubframes {
    pub(super) fn new(gif: gif::Decoder<Input>) -> io::Result<Self> {
        let spawn = |_| {
            let (worker, jobs) = mpsc::channel::<Task>();
            thread::Builder::new().spawn(|| {
                jobs.into_iter().try_for_each(|(frame, done)| done.send(Rows::new(frame)).ok())
            })?;
            Ok(worker)
        };
        let workers = (0..cores().get().min(MAX_WORKERS)).map(spawn).collect::<io::Result<_>>()?;
        Ok(Self { gif, end: None, workers, ahead: VecDeque::new(), rows: None })
    }

    fn has_room(&self) -> bool {
        let pixels = self.ahead.iter().map(|(picture, _)| picture.area.size().cells());
        self.ahead.len() < PICTURES_AHEAD && pixels.sum::<usize>() < PIXELS_AHEAD
    }

    fn read_ahead(&mut self) {
        match self.gif.read_next_frame().map(Option::<&Frame>::cloned) {
            Ok(Some(frame)) => {
                let (done, rows) = mpsc::channel();
                self.ahead.push_back((picture(&frame, self.gif.global_palette()), rows));
                self.workers[0].send((frame, done)).expect("workers outlive their senders");
                self.workers.rotate_left(1);
            }
            end => self.end = Some(end.map(drop).map_err(image_error)),
        }
    }
}

impl Subframes for GifSubframes {
    fn next_subframe(&mut self) -> ImageResult<Option<Subframe>> {
        self.rows = None;
        while self.end.is_none() && self.has_room() {
            self.read_ahead();
        }
        let Some((picture, rows)) = self.ahead.pop_front() else {
            return self.end.replace(Ok(())).transpose().map(|_| None);
        };
        self.rows = Some(rows.recv().expect("every job is answered")?);
        Ok(Some(picture))
    }

    fn next_row(&mut self) -> ImageResult<Option<Pixels<'_>>> {
        self.rows.as_mut().map_or(Ok(None), Rows::next_row)
    }
}

fn picture(frame: &Frame, global_palette: Option<&[u8]>) -> Subframe {
    let colors = frame.palette.as_deref().or(global_palette).unwrap_or_default().as_chunks().0;
    let mut palette = [TRANSPARENT; _];
    for (entry, &[red, green, blue]) in palette.iter_mut().zip(colors) {
        *entry = [red, green, blue, u8::MAX];
    }
    if let Some(index) = frame.transparent {
        palette[usize::from(index)] = TRANSPARENT;
    }
    let span = |start: u16, length: u16| start.into()..usize::from(start) + usize::from(length);
    Subframe {
        area: Area { columns: span(frame.left, frame.width), rows: span(frame.top, frame.height) },
        passes: if frame.interlaced { INTERLACED } else { NOT_INTERLACED },
        palette,
        is_blended: true,
        disposal: frame.dispose.into(),
    }
}

pub(super) fn image_error(error: DecodingError) -> ImageError {
    match error {
        DecodingError::Io(error) => error.into(),
        other => undecodable(ImageFormat::Gif, other),
    }
}

/// One frame's rows, decoded a band at a time. `gif::FrameDecoder` only does whole frames.
struct Rows {
    frame: Frame<'static>,
    lzw: weezl::decode::Decoder,
    bytes_read: usize,
    rows_left: usize,
    band: Vec<u8>,
    pixels_given: usize,
}

impl Rows {
    fn new(frame: Frame<'static>) -> ImageResult<Self> {
        if frame.width == 0 || frame.height == 0 {
            return Err(undecodable(ImageFormat::Gif, "image empty"));
        }
        // The first byte is the code size, which `gif` has checked.
        let lzw = weezl::decode::Decoder::new(BitOrder::Lsb, frame.buffer[0]);
        let rows_left = frame.height.into();
        let mut rows =
            Self { frame, lzw, bytes_read: 1, rows_left, band: Vec::new(), pixels_given: 0 };
        rows.decode_band()?;
        Ok(rows)
    }

    fn decode_band(&mut self) -> ImageResult<()> {
        let width = usize::from(self.frame.width);
        self.band.resize(width * self.rows_left.min(BAND_PIXELS / width), 0);
        self.pixels_given = 0;
        let mut unfilled = &mut self.band[..];
        while !unfilled.is_empty() {
            let step = self.lzw.decode_bytes(&self.frame.buffer[self.bytes_read..], unfilled);
            let status =
                step.status.map_err(|error| undecodable(ImageFormat::Gif, error.to_string()))?;
            if step.consumed_out == 0 && !matches!(status, LzwStatus::Ok) {
                return Err(undecodable(ImageFormat::Gif, "image truncated"));
            }
            self.bytes_read += step.consumed_in;
            unfilled = &mut unfilled[step.consumed_out..];
        }
        Ok(())
    }

    fn next_row(&mut self) -> ImageResult<Option<Pixels<'_>>> {
        if self.rows_left == 0 {
            return Ok(None);
        }
        if self.pixels_given == self.band.len() {
            self.decode_band()?;
        }
        let row = &self.band[self.pixels_given..][..self.frame.width.into()];
        self.pixels_given += row.len();
        self.rows_left -= 1;
        Ok(Some(Pixels::Indices(row)))
    }
}
