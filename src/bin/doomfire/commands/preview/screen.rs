//! The terminal as a picture: two pixels to a character, and a line of text below.

use std::io::{self, Write};

use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use doomfire::LiveFire;

use crate::signals::Stop;

/// The whole terminal, until it is dropped.
pub(super) struct Screen {
    columns: u16,
    lines: u16,
    indices: Vec<u8>,
    buffer: Vec<u8>,
}

impl Screen {
    pub(super) fn take_over() -> io::Result<Self> {
        Stop::deferred()?.enforce(|| {
            // Holding stdout keeps another frame from following.
            std::mem::forget(io::stdout().lock());
            restore();
        })?;
        let mut screen = Self { columns: 0, lines: 0, indices: Vec::new(), buffer: Vec::new() };
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap
        )?;
        screen.measure()?;
        Ok(screen)
    }

    /// Takes the terminal's present size, and clears it.
    pub(super) fn measure(&mut self) -> io::Result<()> {
        let (columns, lines) = terminal::size()?;
        (self.columns, self.lines) = (columns.max(1), lines.max(2));
        queue!(self.buffer, Clear(ClearType::All))
    }

    /// The width and height of the picture area, in pixels.
    pub(super) fn size(&self) -> (u32, u32) {
        (self.columns.into(), 2 * u32::from(self.lines - 1))
    }

    /// Draws the fire at the bottom, shrunk if it does not fit.
    pub(super) fn draw(&mut self, fire: &mut LiveFire, status: &str) -> io::Result<()> {
        let (room_x, room_y) = self.size();
        let shrink = (f64::from(fire.width()) / f64::from(room_x))
            .max(f64::from(fire.height()) / f64::from(room_y))
            .max(1.0);
        let shrunk = |side: u32| ((f64::from(side) / shrink) as u32).max(1);
        let (width, height) = (shrunk(fire.width()), shrunk(fire.height()));
        self.indices.resize(fire.width() as usize * fire.height() as usize, 0);
        fire.write_indices(&mut self.indices);
        // `up` counts from the bottom, so that an odd height leaves its spare half at the top.
        let pixel = |x: u32, up: u32| {
            let y = fire.height() - 1 - up.min(height - 1) * fire.height() / height;
            let index = self.indices[(y * fire.width() + x * fire.width() / width) as usize];
            let [red, green, blue, alpha] = fire.colors()[usize::from(index)].map(u16::from);
            [red, green, blue].map(|channel| channel * alpha / 255)
        };
        for line in (0..height.div_ceil(2)).rev() {
            queue!(
                self.buffer,
                cursor::MoveTo(((room_x - width) / 2) as u16, self.lines - 2 - line as u16)
            )?;
            let mut inks = [None; 2];
            for x in 0..width {
                let halves = [(38, pixel(x, 2 * line + 1)), (48, pixel(x, 2 * line))];
                for (ink, (layer, color @ [red, green, blue])) in inks.iter_mut().zip(halves) {
                    if ink.replace(color) != Some(color) {
                        write!(self.buffer, "\x1b[{layer};2;{red};{green};{blue}m")?;
                    }
                }
                self.buffer.extend_from_slice("▀".as_bytes());
            }
        }
        let status: String = status.chars().take(self.columns.into()).collect();
        queue!(self.buffer, SetAttribute(Attribute::Reset), cursor::MoveTo(0, self.lines - 1))?;
        queue!(self.buffer, Print(status), Clear(ClearType::UntilNewLine))?;
        let mut out = io::stdout().lock();
        out.write_all(&self.buffer)?;
        self.buffer.clear();
        out.flush()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are dropped: if the terminal has gone, so has the need.
fn restore() {
    let reset = SetAttribute(Attribute::Reset);
    let _ = execute!(
        io::stdout(),
        reset,
        terminal::EnableLineWrap,
        cursor::Show,
        terminal::LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}
