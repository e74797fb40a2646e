//! Tidying up before a signal ends the process.

use std::io;
use std::sync::{Arc, OnceLock};

pub(crate) use self::system::{Signal, on_stop, report_file_size_limit};

/// A request to stop, which waits until the work has unwound.
#[derive(Default)]
pub(crate) struct Stop(Arc<OnceLock<Signal>>);

impl Stop {
    /// From now on, a signal only asks.
    pub(crate) fn deferred() -> io::Result<Self> {
        let stop = Self::default();
        let asked = stop.0.clone();
        on_stop(move |signal| _ = asked.set(signal)).map(|()| stop)
    }

    pub(crate) fn is_asked_for(&self) -> bool {
        self.0.get().is_some()
    }

    /// Ends the process, if that was asked for.
    pub(crate) fn obey(&self) {
        self.0.get().into_iter().for_each(|signal| signal.end_process());
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::mem::MaybeUninit;
    use std::{io, ptr, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    pub(crate) struct Signal(c_int);

    impl Signal {
        /// By this same signal, so that a shell's loop stops too.
        pub(crate) fn end_process(&self) {
            let _ = signal_hook::low_level::emulate_default_handler(self.0);
        }
    }

    /// Calls `handle`, on another thread, in place of stopping. What the parent
    /// ignores, as `nohup` and background jobs do, stays ignored.
    pub(crate) fn on_stop(handle: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
        let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&own| !is_ignored(own));
        let mut signals = Signals::new(heeded)?;
        thread::Builder::new().spawn(move || signals.forever().map(Signal).for_each(handle))?;
        Ok(())
    }

    /// Once its signal is caught, the limit shows up as an ordinary write error.
    pub(crate) fn report_file_size_limit() -> io::Result<()> {
        signal_hook::flag::register(SIGXFSZ, Default::default()).map(drop)
    }

    #[expect(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
    fn is_ignored(signal: c_int) -> bool {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: given no new action, `sigaction` only writes the present one through the
        // pointer, which is valid. The struct is plain data, so zeros are valid if it fails.
        let action = unsafe {
            libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
            action.assume_init()
        };
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
mod system {
    use std::{io, process};

    /// What Windows itself ends a process with on Ctrl-C.
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

    pub(crate) struct Signal;

    impl Signal {
        pub(crate) fn end_process(&self) {
            process::exit(STATUS_CONTROL_C_EXIT as i32);
        }
    }

    /// Calls `handle`, on another thread, in place of stopping on Ctrl-C or Ctrl-Break.
    pub(crate) fn on_stop(handle: impl Fn(Signal) + Send + 'static) -> io::Result<()> {
        ctrlc::set_handler(move || handle(Signal)).map_err(io::Error::other)
    }

    pub(crate) fn report_file_size_limit() -> io::Result<()> {
        Ok(())
    }
}
