//! A CSS class that plays a sprite sheet.

use std::io::{self, Write};

use super::Header;
use super::sheet::Layout;
use crate::values::Plays;

/// A class name made of the safe letters in `name`.
fn class_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    match name.chars().next() {
        None => "fire".into(),
        Some(first) if first.is_ascii_digit() => format!("fire-{name}"),
        Some(_) => name,
    }
}

/// `url` must be percent-encoded. Frame `still` shows where motion is unwelcome.
pub(crate) fn write(
    mut out: impl Write,
    header: &Header,
    layout: Layout,
    name: &str,
    url: &str,
    still: usize,
) -> io::Result<()> {
    let class = class_name(name);
    let (width, height) = (layout.frame.width, layout.frame.height);
    let seconds = layout.frames as f64 / header.fps.get();
    let plays = match header.plays {
        Plays::Forever => "infinite".into(),
        Plays::Times(plays) => plays.to_string(),
    };
    let position = |frame| {
        let (x, y) = layout.corner(frame);
        format!("background-position: {}px {}px;", -(x as isize), -(y as isize))
    };
    let still = position(still);
    write!(
        out,
        r#".{class} {{
  width: {width}px;
  height: {height}px;
  background-image: url("{url}");
  background-repeat: no-repeat;
  {still}
  image-rendering: pixelated;
  animation: {class}-frames {seconds:.6}s step-end {plays} forwards;
}}

@media (prefers-reduced-motion: reduce) {{
  .{class} {{ animation: none; }}
}}

@keyframes {class}-frames {{
"#
    )?;
    for frame in 0..=layout.frames {
        let percent = 100.0 * frame as f64 / layout.frames as f64;
        writeln!(out, "  {percent:.5}% {{ {} }}", position(frame.min(layout.frames - 1)))?;
    }
    writeln!(out, "}}")?;
    out.flush()
}
