//! The line that tells the user what a render made.

use bytesize::ByteSize;
use doomfire::{Format, Recipe, Source, Summary};

use crate::args::RenderArgs;
use crate::terminal;

/// The longest side of a texture that nearly every phone can load.
const PHONE_TEXTURE_SIDE: u32 = 4096;

pub(super) fn closing_line(args: &RenderArgs, recipe: &Recipe, summary: &Summary) -> String {
    let Summary { width, height, scale, bytes, .. } = summary;
    let name = match &summary.paths {
        Some([first, last]) if first == last => first.display().to_string(),
        Some([first, last]) => format!("{} to {}", first.display(), last.display()),
        None => "-".into(),
    };
    let frames = terminal::frames(summary.frames.into());
    let mut line =
        format!("{name}: {width}×{height}, {frames}, {}", ByteSize(*bytes).display().si());
    if recipe.settings().scale.is_none() && *scale > 1 && *scale == recipe.resolved().scale {
        line += &format!("; scale {scale}");
    }
    if let Some([across, down]) = &summary.window {
        line += &format!(
            "; the window is {}×{} at {}, {}",
            across.len(),
            down.len(),
            across.start,
            down.start
        );
    }
    if let Some(clips) = &summary.clips {
        let [ignite, burn, out] = [&clips.ignite, &clips.burn, &clips.out].map(|clip| clip.len());
        line += &format!("; {ignite} igniting, {burn} burning and {out} going out");
    }
    if let Some(budget) = summary.budget {
        line += &match &summary.changes_to_fit(recipe.resolved())[..] {
            [] => format!("; it fits in {budget} bytes"),
            changes => format!("; to fit in {budget} bytes: {}", changes.join(", ")),
        };
    }
    let borrowed = recipe.settings().layers.iter().flat_map(|layer| match &layer.source {
        Source::Text(text) => text.borrowed_fonts(),
        Source::Logo(artwork) | Source::Mask(artwork) => artwork.borrowed_fonts(),
        _ => &[],
    });
    let borrowed: Vec<_> = borrowed.cloned().collect();
    if !borrowed.is_empty() {
        line += &format!("; with glyphs from {}", borrowed.join(", "));
    }
    if recipe.settings().layers.iter().any(
        |layer| matches!(&layer.source, Source::Logo(svg) | Source::Mask(svg) if svg.is_frozen()),
    ) {
        line += "; an animated SVG is drawn still, but a GIF, APNG or WebP of it would play";
    }
    if !summary.updated.is_empty() {
        let names: Vec<_> = summary.updated.iter().map(|path| path.to_string_lossy()).collect();
        line += &format!("; updated {} to match", names.join(", "));
    }
    if summary.format == Format::Sheet && *width.max(height) > PHONE_TEXTURE_SIDE {
        line += &format!(
            "; many phones refuse a sheet over {PHONE_TEXTURE_SIDE} pixels a side, so try {}",
            if args.columns.is_some() {
                "other --columns or fewer --frames"
            } else {
                "fewer --frames or a smaller size"
            }
        );
    }
    line
}
