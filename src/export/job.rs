//! One checked piece of encoding.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::ops::ControlFlow::{Break, Continue};

use super::{Export, Stage, Summary, write_error};
use crate::engine::recipe::Recipe;
use crate::engine::scene::Subject;
use crate::engine::settings::Resolved;
use crate::error::{Error, ExportError};
use crate::formats::player::Live;
use crate::formats::sheet::Layout;
use crate::formats::video::{Codec, QualityScale};
use crate::formats::{Encode, Format, Header, LABEL_LIMIT, video};
use crate::parallel::pipeline::Pipeline;
use crate::parallel::threads::cores;
use crate::record::{Content, FileKind, Label};

const BUFFER_BYTES: usize = 1 << 18;

#[derive(Clone)]
pub(super) struct Job<'a> {
    pub export: &'a Export<'a>,
    /// The export's recipe, or one that a budget has changed.
    pub recipe: Cow<'a, Recipe>,
    pub format: Format,
    pub sheet: Option<Layout>,
    /// The stem of the file's name.
    pub name: Cow<'a, str>,
    /// The bytes that it has been fitted into.
    pub budget: Option<u64>,
    /// A video's quality, if a budget has lowered it.
    pub quality: Option<u32>,
}

impl<'a> Job<'a> {
    pub(super) fn new(export: &'a Export<'a>, format: Format) -> Result<Self, ExportError> {
        let format = export.check(format)?;
        let sheet =
            (format == Format::Sheet).then(|| export.sheet_layout(export.recipe)).transpose()?;
        Ok(Self {
            export,
            recipe: Cow::Borrowed(export.recipe),
            format,
            sheet,
            name: "fire".into(),
            budget: None,
            quality: None,
        })
    }

    pub(super) fn with_recipe(&self, recipe: Recipe) -> Result<Self, ExportError> {
        let sheet = self.sheet.map(|_| self.export.sheet_layout(&recipe)).transpose()?;
        Ok(Self { recipe: Cow::Owned(recipe), sheet, ..self.clone() })
    }

    /// Returns `None` unless it is a video.
    pub(super) fn codec(&self) -> Option<&'static Codec> {
        let Encode::Video(codec) = self.format.abilities().encode else { return None };
        Some(codec)
    }

    /// Returns `None` unless it is a lossy video.
    pub(super) fn quality_scale(&self) -> Option<QualityScale> {
        self.codec()?.quality_scale(self.recipe.plan.painter.colors[0][3] == 0)
    }

    pub(super) fn write(&self, out: impl Write) -> io::Result<Summary> {
        let out = BufWriter::with_capacity(BUFFER_BYTES, out);
        self.write_counting_frames(out, Stage::Writing, &Cell::default())
    }

    pub(super) fn write_counting_frames(
        &self,
        out: impl Write,
        stage: Stage,
        done: &Cell<usize>,
    ) -> io::Result<Summary> {
        let mut out = Counted { out, bytes: 0 };
        match self.format.abilities().encode {
            Encode::Frames(encode) => {
                self.run(stage, done, |header, frames| encode(&mut out, header, frames))
            }
            Encode::Video(codec) => self.run(stage, done, |header, frames| {
                video::write(&mut out, header, frames, codec, self.quality)
            }),
            Encode::Live(encode) => {
                let (name, label) = (&self.name, &self.label()?.to_line(0));
                encode(&mut out, &Live { recipe: &self.recipe, name, label })
            }
        }?;
        out.flush()?;
        Ok(self.summary(out.bytes))
    }

    /// Warms the fire up, and hands its frames to `encode`.
    pub(super) fn run(
        &self,
        stage: Stage,
        written: &Cell<usize>,
        encode: impl FnOnce(&Header, Pipeline) -> io::Result<()>,
    ) -> io::Result<()> {
        let (Export { reporter, threads, .. }, count) = (self.export, self.frame_count());
        let warm_up = |done, total| {
            reporter.report(Stage::WarmingUp, done, total).map_or_else(Break, Continue)
        };
        let frames = match self.recipe.try_frames_from(self.first_frame(), warm_up) {
            Continue(frames) => frames,
            Break(cancelled) => return Err(cancelled),
        };
        reporter.report(stage, 0, count.into())?;

        let (settings, painter) = (self.recipe.resolved(), &self.recipe.plan.painter);
        let (scene, label) = (&self.recipe.scene, self.label()?);
        let header = Header {
            canvas: painter.frame_canvas(),
            cell_side: painter.canvas.scale,
            colors: &painter.colors,
            fps: settings.fps,
            plays: self.recipe.plays(),
            full_frames: settings.full_frames || count == 1 || !self.format.abilities().has_deltas,
            is_banded: scene.fuel().is_some_and(|fuel| fuel.subject == Subject::Floor)
                && scene.backdrop().is_none(),
            sheet: self.sheet,
            label: &|later| label.to_line(later),
        };
        let pipeline = Pipeline {
            frames: Box::new(frames.take(count as usize)),
            frame_count: count as usize,
            frame_pixels: painter.canvas.pixels(),
            threads: threads.unwrap_or_else(cores),
            progress: &|done| {
                written.set(done);
                reporter.report(stage, done as u64, count.into())
            },
        };
        encode(&header, pipeline)
    }

    /// Lets the caller cancel once more, when all is written but nothing is replaced.
    pub(super) fn report_done(&self) -> crate::Result<()> {
        let count = self.frame_count().into();
        self.export.reporter.report(Stage::Writing, count, count).map_err(write_error)
    }

    /// A budget changes what is decided, and never what was asked for.
    fn label(&self) -> io::Result<Label> {
        let (settings, scene) = (self.export.recipe.settings(), &self.recipe.scene);
        let label = Label::new(settings, self.export.choices(), Some(scene), self.content());
        let can_be_read_back = label.to_line(0).len() <= LABEL_LIMIT.bytes();
        can_be_read_back
            .then_some(label)
            .ok_or_else(|| io::Error::other(Error::from(ExportError::RecipeTooLarge)))
    }

    fn content(&self) -> Content {
        match self.sheet {
            Some(Layout { columns, padding, .. }) => Content::Sheet {
                columns: NonZeroU32::new(columns as u32).expect("a sheet has a column"),
                padding: padding as u16,
            },
            None if self.export.frame.is_none() && self.format != Format::Png => Content::Animation,
            None => Content::Frame(self.first_frame()),
        }
    }

    pub(super) fn kind(&self) -> FileKind {
        FileKind::new(self.format.abilities().container, self.content())
    }

    pub(super) fn summary(&self, bytes: u64) -> Summary {
        let (format, canvas) = (self.format, self.recipe.plan.painter.canvas);
        let [width, height] = match (self.sheet, self.codec()) {
            (Some(layout), _) => [layout.width(), layout.height()],
            (None, Some(codec)) => codec.size(canvas),
            (None, None) => [canvas.width, canvas.height],
        }
        .map(|side| side as u32);
        let Resolved { scale, colors, photo_colors, .. } = *self.recipe.resolved();
        Summary {
            format,
            width,
            height,
            frames: self.frame_count(),
            scale,
            colors,
            photo_colors,
            logo_colors: self.lowered_logo_colors(),
            window: self.recipe.window(),
            clips: self.recipe.clips().cloned(),
            budget: self.budget,
            is_quality_lowered: self.quality.is_some(),
            bytes,
            paths: None,
            updated: Vec::new(),
        }
    }

    fn lowered_logo_colors(&self) -> Option<u32> {
        let figures = self.export.recipe.scene.figures().zip(self.recipe.scene.figures());
        let lowered = figures.filter_map(|((_, before), (_, after))| {
            let (colors, most) = (before.drawing.bitmap.colors(), after.drawing.brief.colors);
            let opaque = colors.iter().filter(|color| color[3] == u8::MAX).count();
            (most < opaque.min(before.drawing.brief.colors)).then_some(most as u32)
        });
        lowered.max()
    }

    pub(super) fn first_frame(&self) -> u64 {
        self.export.frame.unwrap_or(0)
    }

    pub(super) fn frame_count(&self) -> u32 {
        self.export.frame.map_or(self.recipe.frame_count(), |_| 1)
    }
}

struct Counted<W> {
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
