//! A progress bar that appears only on a terminal, and only for long work.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use doomfire::{Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

const LONG_WORK: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// It draws on a thread of its own, so that it also moves while nothing can be counted.
pub(crate) struct Bar {
    latest: Arc<Mutex<Option<Progress>>>,
    /// Dropping the sender ends the thread.
    drawing: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    pub(crate) fn new(is_wanted: bool) -> Self {
        let latest = Arc::new(Mutex::new(None));
        let start = || {
            let ((alive, ended), latest) = (mpsc::channel(), latest.clone());
            Some((alive, thread::Builder::new().spawn(move || draw(&latest, &ended)).ok()?))
        };
        Self { drawing: (is_wanted && io::stderr().is_terminal()).then(start).flatten(), latest }
    }

    pub(crate) fn show(&self, progress: Progress) {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(progress);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.drawing.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}

fn draw(latest: &Mutex<Option<Progress>>, ended: &Receiver<()>) {
    let (mut bar, mut wait) = (None, LONG_WORK);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let bar = bar.get_or_insert_with(ProgressBar::no_length);
        let progress = latest.lock().ok().and_then(|latest| *latest);
        let template = match progress.map(|progress| progress.stage) {
            None => "{spinner} working",
            Some(Stage::WarmingUp) => "warming up {wide_bar} {pos}/{len} ticks, ETA {eta}",
            Some(Stage::Measuring) => "trying a size {wide_bar} {pos}/{len} frames",
            Some(_) => "{wide_bar} {pos}/{len} frames, ETA {eta}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        if let Some(Progress { done, total, .. }) = progress {
            let is_new_stage = bar.length() != Some(total) || done < bar.position();
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            if is_new_stage {
                bar.reset_eta();
            }
        }
        bar.tick();
        wait = REDRAW;
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}
