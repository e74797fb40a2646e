//! MP4, WebM and MOV, through the user's own ffmpeg.
//!
//! It works in a folder of its own on names of ours, so none of the user's ever reaches it.

use std::fs::{self, File};
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{iter, thread};

use tempfile::TempDir;

use super::{Container, Header, KEYWORD, LABEL_LIMIT, Source};
use crate::engine::picture::Frame;
use crate::read::ReadError;
use crate::write::pipeline::{Batch, Pipeline};

/// Chromium's software path turns BT.709 back with too little blue, which is 6 off in a flame's orange.
const MATRIX_FOR_BROWSERS: &str = "smpte170m";
/// Editors take HD for BT.709, whatever it says.
const MATRIX_FOR_EDITORS: &str = "bt709";

/// The metadata goes first in the file, in a form that has no limit on its length.
const QUICKTIME_FLAGS: &str = "-movflags +faststart+use_metadata_tags";

const POLL: Duration = Duration::from_millis(5);

pub(super) const QUICKTIME: Container = Container {
    name: "MP4 or MOV",
    starts: |start| start.get(4..8) == Some(b"ftyp"),
    find_label,
    decode: None,
};

pub(super) const WEBM: Container =
    Container { name: "WebM", starts: |start| start.starts_with(b"\x1a\x45\xdf\xa3"), ..QUICKTIME };

struct Codec {
    options: &'static [&'static str],
    /// ffmpeg's pixel formats without alpha and with it.
    pixels: [&'static str; 2],
    /// Where colour has half the resolution, each side must be a multiple of 2.
    side_multiple: usize,
    /// How RGB becomes YUV. Left to itself, ffmpeg does not say which it used, and players guess.
    matrix: &'static str,
}

const FOR_BROWSERS: Codec = Codec {
    options: &[],
    pixels: ["yuv420p", "yuva420p"],
    side_multiple: 2,
    matrix: MATRIX_FOR_BROWSERS,
};

pub(super) fn write_mp4(
    out: &mut dyn Write,
    header: &Header,
    pipeline: Pipeline,
) -> io::Result<()> {
    let options = &["-c:v libx264 -crf 18 -preset fast -f mp4", QUICKTIME_FLAGS];
    write(out, header, pipeline, &Codec { options, ..FOR_BROWSERS })
}

pub(super) fn write_webm(
    out: &mut dyn Write,
    header: &Header,
    pipeline: Pipeline,
) -> io::Result<()> {
    let options = &["-c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -deadline good -cpu-used 5 -f webm"];
    write(out, header, pipeline, &Codec { options, ..FOR_BROWSERS })
}

pub(super) fn write_mov(
    out: &mut dyn Write,
    header: &Header,
    pipeline: Pipeline,
) -> io::Result<()> {
    let options = &["-c:v prores_ks -profile:v 4444 -f mov", QUICKTIME_FLAGS];
    write(
        out,
        header,
        pipeline,
        &Codec {
            options,
            pixels: ["yuv444p10le", "yuva444p10le"],
            side_multiple: 1,
            matrix: MATRIX_FOR_EDITORS,
        },
    )
}

fn write(
    out: &mut dyn Write,
    header: &Header,
    pipeline: Pipeline,
    codec: &Codec,
) -> io::Result<()> {
    let size = [header.canvas.width, header.canvas.height]
        .map(|side| side.next_multiple_of(codec.side_multiple));
    let mut ffmpeg = Ffmpeg::start(header, size, codec)?;
    let (progress, frames) = (pipeline.progress, pipeline.frame_count);

    let mut input = ffmpeg.child.stdin.take().expect("it is piped");
    let new_encoder =
        || |batch: &Batch| batch.frames.iter().map(|frame| padded_rgba(frame, size)).collect();
    let fed = pipeline.run(1, new_encoder, |frames: Vec<Vec<u8>>| {
        frames.iter().try_for_each(|rgba| input.write_all(rgba))
    });
    drop(input);
    // If it has stopped reading, what it has to say is the better error.
    let has_hung_up = fed.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
    if !has_hung_up {
        fed?;
    }
    while ffmpeg.child.try_wait()?.is_none() {
        progress(frames)?;
        thread::sleep(POLL);
    }
    let mut video = ffmpeg.result(has_hung_up)?;
    // The open file outlives its folder, which must not wait on a slow reader.
    drop(ffmpeg);
    io::copy(&mut video, out).map(drop)
}

/// What hides in a clear pixel becomes black, for the players that ignore alpha.
fn padded_rgba(frame: &Frame, [width, height]: [usize; 2]) -> Vec<u8> {
    let colors: Vec<_> =
        frame.colors().iter().map(|&color| if color[3] == 0 { [0; 4] } else { color }).collect();
    let (indices, mut rgba) = (frame.to_indices(), Vec::with_capacity(width * height));
    let rows = indices.chunks(frame.canvas.width);
    for row in rows.clone().chain(rows.last().into_iter().cycle()).take(height) {
        let spare = iter::repeat_n(&row[row.len() - 1], width - row.len());
        rgba.extend(row.iter().chain(spare).map(|&index| colors[usize::from(index)]));
    }
    rgba.into_flattened()
}

/// A running ffmpeg. Dropping it leaves no process and no file.
struct Ffmpeg {
    child: Child,
    folder: TempDir,
}

impl Ffmpeg {
    fn start(header: &Header, [width, height]: [usize; 2], codec: &Codec) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("doomfire-").tempdir()?;
        let escape = |letter| {
            iter::repeat_n('\\', matches!(letter, '=' | ';' | '#' | '\\').into()).chain([letter])
        };
        let label: String = (header.label)(0).chars().flat_map(escape).collect();
        fs::write(
            folder.path().join("metadata"),
            format!(";FFMETADATA1\ncomment={KEYWORD} {label}\n"),
        )?;

        let (fps, pixels) = (header.fps, codec.pixels[usize::from(header.is_see_through())]);
        let matrix = codec.matrix;
        let options = format!(
            "-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {}/{} -i - \
             -f ffmetadata -i metadata -map_metadata 1 \
             -vf scale=out_color_matrix={matrix}:out_range=tv:flags=accurate_rnd+full_chroma_int,format={pixels},\
             setparams=colorspace={matrix}:color_primaries=bt709:color_trc=bt709:range=tv \
             -colorspace {matrix} -color_primaries bt709 -color_trc bt709 -color_range tv -fflags +bitexact {} video",
            fps.frames,
            fps.seconds,
            codec.options.join(" "),
        );
        let mut command = Command::new("ffmpeg");
        command
            .args(options.split(' '))
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let child =
            command.stderr(File::create(folder.path().join("log"))?).spawn().map_err(|error| {
                io::Error::other(match error.kind() {
                    ErrorKind::NotFound => {
                        "video needs ffmpeg, and there is none on the PATH; install it".into()
                    }
                    _ => format!("cannot run ffmpeg: {error}"),
                })
            })?;
        Ok(Self { child, folder })
    }

    fn result(&mut self, has_hung_up: bool) -> io::Result<File> {
        const LONGEST_CAUSE: usize = 300;
        let status = self.child.wait()?;
        let log = String::from_utf8_lossy(&fs::read(self.folder.path().join("log"))?).into_owned();
        // Some versions end well after failing to write, and only say so.
        let has_failed = has_hung_up || !status.success() || log.to_lowercase().contains("error");
        match File::open(self.folder.path().join("video")) {
            Ok(video) if !has_failed => Ok(video),
            _ => {
                let cause: String =
                    log.trim().replace('\n', "; ").chars().take(LONGEST_CAUSE).collect();
                Err(io::Error::other(format!("ffmpeg failed ({status}): {cause}")))
            }
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Each of these containers stores a comment as its plain bytes.
fn find_label(file: &mut Source) -> Result<Option<Vec<u8>>, ReadError> {
    let (mark, mut stretch) = (format!("{KEYWORD} {{"), Vec::new());
    while !stretch.ends_with(mark.as_bytes()) {
        stretch.clear();
        if file.by_ref().take(LABEL_LIMIT.bytes() as u64).read_until(b'{', &mut stretch)? == 0 {
            return Ok(None);
        }
    }
    let mut label = b"{".to_vec();
    file.take(LABEL_LIMIT.bytes() as u64).read_to_end(&mut label)?;
    let mut values =
        serde_json::Deserializer::from_slice(&label).into_iter::<serde::de::IgnoredAny>();
    let end = values.next().and_then(Result::ok).map_or(label.len(), |_| values.byte_offset());
    label.truncate(end);
    Ok(Some(label))
}
