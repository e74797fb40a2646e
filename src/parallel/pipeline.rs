//! Encoding batches of frames on many threads, and handing them on in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::{hint, io, iter, mem, thread};

use super::threads::spawn_apart;
use crate::engine::paint::Frame;

/// Only one thread simulates at a time, and it cannot keep more workers than this busy.
const MAX_WORKERS: usize = 16;

const BATCHES_PER_WORKER: usize = 3;

/// How many batches the writing thread encodes between writes. With more than one, the other
/// threads get ahead of it, and need not wait for it in every turn.
const BATCHES_BETWEEN_WRITES: usize = 2;

/// About how many batches a job is split into. Long batches move the fire between cores less often,
/// but touch more fresh memory, and leave threads idle during the last one.
const BATCHES: usize = 64;
const BATCH_PIXELS: RangeInclusive<usize> = 120_000..=360_000;

/// Workers are added until their batches hold this many pixels together.
const PIXELS_AT_WORK: usize = 6_000_000;

/// Larger frames still get this many workers, within [`MOST_PIXELS_AT_WORK`].
const WORKERS_FOR_LARGE_FRAMES: usize = 4;
const MOST_PIXELS_AT_WORK: usize = 500_000_000;

/// However small frames are, progress is reported this often.
const LONGEST_BATCH: usize = 64;

/// Consecutive frames. How they are grouped never depends on the number of threads.
pub(crate) struct Batch {
    /// How many frames came before.
    pub first: usize,
    /// The frame just before, or `None` in the first batch.
    previous: Option<Frame>,
    pub frames: Vec<Frame>,
}

impl Batch {
    /// Each frame, paired with the frame before it if there is one.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Option<&Frame>, &Frame)> {
        iter::once(self.previous.as_ref()).chain(self.frames.iter().map(Some)).zip(&self.frames)
    }
}

/// The frames to encode, and how to go about it.
pub(crate) struct Pipeline<'a> {
    pub frames: Box<dyn Iterator<Item = Frame> + Send + 'a>,
    pub frame_count: usize,
    pub frame_pixels: usize,
    pub threads: NonZeroUsize,
    /// Told how many frames are done. An error from it ends the work.
    pub progress: &'a dyn Fn(usize) -> io::Result<()>,
}

impl Pipeline<'_> {
    /// A batch length that suits the size and number of the frames.
    pub(crate) fn batch_length(&self) -> usize {
        let pixels = (self.frame_count / BATCHES).saturating_mul(self.frame_pixels);
        let pixels = pixels.clamp(*BATCH_PIXELS.start(), *BATCH_PIXELS.end());
        (pixels / self.frame_pixels).clamp(1, LONGEST_BATCH)
    }

    /// The first `count` frames, which are still to be encoded.
    pub(crate) fn look_ahead(&mut self, count: usize) -> Vec<Frame> {
        let first: Vec<_> = self.frames.by_ref().take(count).collect();
        let rest = mem::replace(&mut self.frames, Box::new(iter::empty()));
        self.frames = Box::new(first.clone().into_iter().chain(rest));
        first
    }

    /// Encodes each batch with some thread's own `new_encoder()`, and gives the
    /// results to `consume` in order, on this thread.
    ///
    /// Threads take turns to simulate, so a batch is encoded on the core that made
    /// it. This thread encodes too while it has nothing to consume, so that on a
    /// busy machine no thread has to be woken.
    pub(crate) fn run<T: Send, Encoder: FnMut(&Batch) -> T>(
        self,
        batch_length: usize,
        new_encoder: impl Fn() -> Encoder + Sync,
        mut consume: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let workers = self.workers(batch_length);
        let batch_pixels = batch_length * self.frame_pixels;
        keep_freed_memory(batch_pixels);
        let source = Mutex::new(batches(self.frames, batch_length));
        let encode_next = |encode: &mut Encoder| {
            let batch = source.lock().ok()?.next()?;
            Some((batch.first, encode(&batch)))
        };
        thread::scope(|scope| {
            // A batch holds a ticket until it is consumed, which bounds memory.
            let (take_ticket, tickets) = mpsc::sync_channel(BATCHES_PER_WORKER * workers);
            let (finish, finished) = mpsc::channel();
            for _ in 1..workers {
                let (take_ticket, finish) = (take_ticket.clone(), finish.clone());
                let (new_encoder, encode_next) = (&new_encoder, &encode_next);
                spawn_apart(scope, move || {
                    keep_freed_memory(batch_pixels);
                    let mut encode = None;
                    work(&take_ticket, &finish, || {
                        encode_next(encode.get_or_insert_with(new_encoder))
                    });
                })?;
            }

            let unwrap =
                |result: thread::Result<_>| result.unwrap_or_else(|p| panic::resume_unwind(p));
            let (mut encode, mut ready) = (new_encoder(), BTreeMap::new());
            for first in (0..self.frame_count).step_by(batch_length) {
                let result = loop {
                    ready.extend(finished.try_iter().map(unwrap));
                    if let Some(result) = ready.remove(&first) {
                        break result;
                    }
                    let encoded_here = iter::from_fn(|| {
                        take_ticket.try_send(()).ok().and_then(|()| encode_next(&mut encode))
                    });
                    let mut encoded_here = encoded_here.take(BATCHES_BETWEEN_WRITES).peekable();
                    match encoded_here.peek() {
                        Some(_) => ready.extend(encoded_here),
                        None => ready.extend(finished.recv().ok().map(unwrap)),
                    }
                };
                let _ = tickets.recv();
                consume(result)?;
                (self.progress)(self.frame_count.min(first + batch_length))?;
            }
            Ok(())
        })
    }

    /// The number of workers: as many as the threads, the work and the memory allow.
    fn workers(&self, batch_length: usize) -> usize {
        let batch_pixels = batch_length * self.frame_pixels;
        let for_large_frames = (MOST_PIXELS_AT_WORK / batch_pixels).min(WORKERS_FOR_LARGE_FRAMES);
        let affordable = (PIXELS_AT_WORK / batch_pixels).max(for_large_frames);
        let useful = self.frame_count.div_ceil(batch_length).min(MAX_WORKERS);
        self.threads.get().min(affordable).min(useful).max(1)
    }
}

/// A worker's loop: it sends results until batches or tickets run out. A panic is sent too, or the
/// consumer would wait for ever.
fn work<T>(
    take_ticket: &SyncSender<()>,
    finish: &Sender<thread::Result<T>>,
    mut next: impl FnMut() -> Option<T>,
) {
    while take_ticket.send(()).is_ok()
        && let Some(result) = panic::catch_unwind(AssertUnwindSafe(&mut next)).transpose()
    {
        let has_panicked = result.is_err();
        if finish.send(result).is_err() || has_panicked {
            break;
        }
    }
}

/// Allocates and frees one large block, so that glibc keeps freed memory for reuse.
///
/// glibc hands freed memory back to the system once there is more than twice the
/// largest block yet freed, and every frame would then fault its pages in again.
/// This block is never touched, and so costs nothing. It also grows a worker's heap in one step.
fn keep_freed_memory(bytes: usize) {
    const WORTH_KEEPING: usize = 1 << 20;
    const LARGEST_THAT_COUNTS: usize = 31 << 20;
    hint::black_box(Vec::<u8>::with_capacity(bytes.clamp(WORTH_KEEPING, LARGEST_THAT_COUNTS)));
}

fn batches(mut frames: impl Iterator<Item = Frame>, length: usize) -> impl Iterator<Item = Batch> {
    let (mut previous, mut count) = (None, 0);
    iter::from_fn(move || {
        let frames: Vec<_> = frames.by_ref().take(length).collect();
        let previous = previous.replace(frames.last()?.clone());
        let first = count;
        count += frames.len();
        Some(Batch { first, previous, frames })
    })
}
