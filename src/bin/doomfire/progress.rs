//! A progress bar that appears only on a terminal, and only for long work.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const LONG_WORK: Duration = Duration::from_millis(300);

pub(crate) struct Progress {
    frames: u64,
    start: Instant,
    bar: OnceCell<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(frames: u64) -> Self {
        Self { frames, start: Instant::now(), bar: OnceCell::new() }
    }

    pub(crate) fn update(&self, done: usize) {
        if self.start.elapsed() < LONG_WORK {
            return;
        }
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, ETA {eta}");
            let bar = ProgressBar::new(self.frames)
                .with_position(done as u64)
                .with_finish(ProgressFinish::AndClear);
            bar.reset_eta();
            bar.with_style(style.expect("the template is valid"))
        });
        bar.set_position(done as u64);
    }
}
