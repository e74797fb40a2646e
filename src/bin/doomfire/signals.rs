//! Tidying up before a signal ends the process.

use std::io;

/// Runs `tidy` when the process is told to stop, then stops it by that same signal.
#[cfg(unix)]
pub(crate) fn before_stopping(tidy: fn()) -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    // Without a terminal we may be under nohup, which a handler would undo.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let wanted = [SIGINT, SIGTERM, SIGQUIT, SIGXFSZ].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || {
        // Once caught, a file size limit shows up as an ordinary write error.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            tidy();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn before_stopping(_tidy: fn()) -> io::Result<()> {
    Ok(())
}
