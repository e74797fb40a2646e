//! One checked piece of encoding.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::thread;

use super::{Export, Format, Summary};
use crate::canvas::MAX_SIDE;
use crate::encode::png::Still;
use crate::encode::sheet::Layout;
use crate::encode::{self, Header, Pipeline};
use crate::error::{Result, Setting};
use crate::palette::Background;
use crate::recipe::Recipe;
use crate::record::{Content, Stored};
use crate::values::Fps;

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Gif,
    Apng,
    Stills,
    Sheet(Layout),
}

#[derive(Clone)]
pub(super) struct Job<'a> {
    pub export: &'a Export<'a>,
    /// The export's recipe, or one with fewer colours.
    pub recipe: Cow<'a, Recipe>,
    pub kind: Kind,
}

impl<'a> Job<'a> {
    /// Refuses what the format cannot do.
    pub(super) fn new(export: &'a Export<'a>, format: Format) -> Result<Self> {
        let kind = match format {
            Format::Gif => check_gif(export).map(|()| Kind::Gif)?,
            Format::Apng if export.frame.is_none() => Kind::Apng,
            Format::Apng | Format::Png => Kind::Stills,
            Format::Sheet => Kind::Sheet(sheet_layout(export)?),
        };
        let sheet_setting = export.columns.map(|_| Setting::Columns).or(export.companion_setting());
        if let Some(setting) = sheet_setting.filter(|_| format != Format::Sheet) {
            return Err(setting.invalid("only a sprite sheet has this; add --format sheet"));
        }
        if export.max_size.is_some() && export.frame.is_some() {
            let reason = "it picks colours for a whole animation; render that, then take the frame --from it";
            return Err(Setting::MaxSize.invalid(reason));
        }
        if export.max_size.is_some() && format == Format::Png {
            return Err(
                Setting::MaxSize.invalid("it limits one file, not a PNG sequence; use --colors")
            );
        }
        Ok(Self { export, recipe: Cow::Borrowed(export.recipe), kind })
    }

    pub(super) fn write(&self, out: impl Write) -> io::Result<Summary> {
        let content = match (self.kind, self.export.frame) {
            (Kind::Sheet(layout), _) => Content::Sheet { columns: layout.columns as u32 },
            (_, Some(number)) => Content::Frame(number),
            (_, None) => Content::Animation,
        };
        let comment = Stored::new(&self.recipe, content).to_compact_json();
        let header = self.header(&comment);
        let bytes = count_written(out, |out| match self.kind {
            Kind::Gif => encode::gif::write(out, &header, self.pipeline()),
            Kind::Apng => encode::apng::write(out, &header, self.pipeline()),
            Kind::Sheet(layout) => encode::sheet::write(out, &header, layout, self.pipeline()),
            Kind::Stills => self.for_each_still(|_, still, header| still.write(&mut *out, header)),
        })?;
        Ok(self.summary(bytes))
    }

    /// Passes on each frame's number, its data and a header that records that number.
    pub(super) fn for_each_still<E: From<io::Error>>(
        &self,
        mut consume: impl FnMut(u64, Still, &Header) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut stored = Stored::new(&self.recipe, Content::Animation);
        let mut number = self.first_frame();
        encode::png::stills(&self.header(""), self.pipeline(), |still| {
            stored.set_frame(number);
            consume(number, still, &self.header(&stored.to_compact_json()))?;
            number = number.wrapping_add(1);
            Ok(())
        })
    }

    pub(super) fn header<'b>(&'b self, comment: &'b str) -> Header<'b> {
        let settings = self.recipe.settings();
        let is_animation = matches!(self.kind, Kind::Gif | Kind::Apng) && self.frame_count() > 1;
        Header {
            canvas: self.recipe.canvas,
            colors: &self.recipe.table.colors,
            fps: settings.fps,
            plays: settings.plays,
            full_frames: settings.full_frames || !is_animation,
            is_banded: self.recipe.flames.shape.is_none(),
            comment,
        }
    }

    pub(super) fn summary(&self, bytes: u64) -> Summary {
        let (width, height) = match self.kind {
            Kind::Sheet(layout) => (layout.width() as u32, layout.height() as u32),
            _ => (self.recipe.width(), self.recipe.height()),
        };
        Summary {
            width,
            height,
            frames: self.frame_count(),
            colors: self.recipe.settings().colors,
            bytes,
        }
    }

    fn first_frame(&self) -> u64 {
        self.export.frame.unwrap_or(0)
    }

    pub(super) fn frame_count(&self) -> u32 {
        self.export.frame.map_or(self.recipe.settings().frames, |_| 1)
    }

    fn pipeline(&self) -> Pipeline<'_> {
        let all_cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let frame_count = self.frame_count() as usize;
        Pipeline {
            frames: Box::new(self.recipe.frames_from(self.first_frame()).take(frame_count)),
            frame_count,
            frame_pixels: self.recipe.canvas.pixels(),
            threads: self.export.threads.unwrap_or_else(all_cores),
            progress: self.export.progress,
        }
    }
}

fn check_gif(export: &Export) -> Result<()> {
    let settings = export.recipe.settings();
    if settings.background == Background::Soft {
        let reason = "GIF has no soft edges; bake the fade over the page's colour with \
                      --background COLOR, or write an .apng";
        return Err(Setting::Transparent.invalid(reason));
    }
    if settings.fps.get() > Fps::MAX_IN_GIF && export.frame.is_none() {
        let (most, fps) = (Fps::MAX_IN_GIF, settings.fps);
        return Err(Setting::Fps
            .invalid(format!("a GIF plays at most {most}, not {fps}; APNG (.apng) goes faster")));
    }
    Ok(())
}

fn sheet_layout(export: &Export) -> Result<Layout> {
    if export.frame.is_some() {
        return Err(Setting::Format.invalid("a sheet holds every frame; use png for one"));
    }
    let (frame, frames) = (export.recipe.canvas, export.recipe.settings().frames as usize);
    let columns = export.columns.or(export.original_columns);
    let layout = match columns {
        Some(columns) => Layout { frame, frames, columns: frames.min(columns.get() as usize) },
        None => Layout::near_square(frame, frames),
    };
    let (width, height) = (layout.width(), layout.height());
    if width.max(height) > MAX_SIDE as usize {
        let setting = columns.map_or(Setting::Frames, |_| Setting::Columns);
        return Err(setting.invalid(format!(
            "the sheet would be {width}×{height}, over the limit of {MAX_SIDE} pixels a side"
        )));
    }
    Ok(layout)
}

/// Lets `write` fill `out` through a buffer, and says how many bytes it took.
pub(super) fn count_written<W: Write>(
    out: W,
    write: impl FnOnce(&mut BufWriter<Counted<W>>) -> io::Result<()>,
) -> io::Result<u64> {
    let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, Counted { out, bytes: 0 });
    write(&mut buffer)?;
    buffer.flush()?;
    Ok(buffer.get_ref().bytes)
}

pub(super) struct Counted<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
