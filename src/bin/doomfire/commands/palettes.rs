//! `doomfire palettes`.

use std::io::{self, IsTerminal, Write};

use crossterm::style::{Colored, Stylize};
use doomfire::Palette;

use crate::failure::Outcome;

pub(crate) fn run() -> Outcome {
    let mut out = io::stdout().lock();
    let shows_colour = out.is_terminal() && !Colored::ansi_color_disabled();
    for (name, palette) in Palette::presets() {
        if shows_colour {
            let swatches = palette
                .colors()
                .map(|color| " ".on(<(u8, u8, u8)>::from(color.to_rgb()).into()).to_string());
            writeln!(out, "{name:8}{}", swatches.concat())?;
        } else {
            writeln!(out, "{name}")?;
        }
    }
    Ok(())
}
