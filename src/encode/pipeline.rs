//! Encoding batches of frames on many threads, and handing them on in order.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{io, iter, thread};

use crate::frame::Frame;

/// The one thread that simulates cannot feed more than this.
const MAX_WORKERS: usize = 16;

/// Batches of about this many pixels make the cost of handing them over vanish.
const BATCH_PIXELS: usize = 200_000;

/// Consecutive frames. How they are grouped never depends on the number of threads.
pub(super) struct Batch {
    /// How many frames came before.
    pub first: usize,
    /// The last of those.
    previous: Option<Frame>,
    pub frames: Vec<Frame>,
}

impl Batch {
    /// Each frame, after the one before it.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Option<&Frame>, &Frame)> {
        iter::once(self.previous.as_ref()).chain(self.frames.iter().map(Some)).zip(&self.frames)
    }
}

/// The frames to encode, and how to go about it.
pub(crate) struct Pipeline<'a> {
    pub frames: Box<dyn Iterator<Item = Frame> + Send + 'a>,
    pub frame_count: usize,
    pub frame_pixels: usize,
    pub threads: NonZeroUsize,
    /// Told how many frames are done.
    pub progress: &'a dyn Fn(usize),
}

impl Pipeline<'_> {
    /// A batch length that suits the size of the frames.
    pub(super) fn batch_length(&self) -> usize {
        (BATCH_PIXELS / self.frame_pixels).clamp(1, 64)
    }

    /// Encodes each batch with some thread's own `new_encoder()`, and gives the
    /// results to `consume` in order, on this thread.
    pub(super) fn run<T: Send, E: From<io::Error>, Encoder: FnMut(&Batch) -> T>(
        self,
        batch_length: usize,
        new_encoder: impl Fn() -> Encoder + Sync,
        mut consume: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let workers = self.workers(batch_length);
        let mut batches = batches(self.frames, batch_length);
        let mut done = 0;
        let mut deliver = |result| {
            done = self.frame_count.min(done + batch_length);
            consume(result).map(|()| (self.progress)(done))
        };
        if workers == 1 {
            let mut encode = new_encoder();
            return batches.try_for_each(|batch| deliver(encode(&batch)));
        }

        // Each batch queues a slot for its result, so the queue both orders and bounds them.
        let (queue, slots) = mpsc::sync_channel(2 * workers);
        let source = Mutex::new(batches);
        thread::scope(|scope| {
            let (slots, source, new_encoder) = (slots, &source, &new_encoder);
            for queue in iter::repeat_n(queue, workers) {
                thread::Builder::new()
                    .spawn_scoped(scope, move || work(source, &queue, new_encoder()))?;
            }
            // A slot stays empty only if its worker panicked, which the scope passes on.
            slots.into_iter().map_while(|slot| slot.recv().ok()).try_for_each(deliver)
        })
    }

    /// Fewer workers share large frames, to bound memory.
    fn workers(&self, batch_length: usize) -> usize {
        let batch_pixels = batch_length * self.frame_pixels;
        let affordable = (12_000_000 / batch_pixels).max((500_000_000 / batch_pixels).min(6));
        let useful = self.frame_count.div_ceil(batch_length).min(MAX_WORKERS);
        self.threads.get().min(affordable).min(useful).max(1)
    }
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

/// Workers take turns to simulate, so that a batch is encoded on the core that made it.
fn work<T>(
    source: &Mutex<impl Iterator<Item = Batch>>,
    queue: &SyncSender<Receiver<T>>,
    mut encode: impl FnMut(&Batch) -> T,
) -> Option<()> {
    loop {
        let (result, slot) = mpsc::sync_channel(1);
        let batch = {
            let mut source = source.lock().ok()?;
            let batch = source.next()?;
            queue.send(slot).ok()?;
            batch
        };
        result.send(encode(&batch)).ok()?;
    }
}
