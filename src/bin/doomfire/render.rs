//! `doomfire render` and `doomfire frame`.

use std::io::{self, IsTerminal};
use std::path::Path;

use bytesize::ByteSize;
use doomfire::{Export, Extinguish, Recipe, Record, Settings, Summary};

use crate::args::RenderArgs;
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::{signals, terminal};

pub(crate) fn run(args: &RenderArgs, frame: Option<u64>) -> Outcome {
    let is_pipe = args.output == Path::new("-");
    if is_pipe && io::stdout().is_terminal() {
        return Err(Failure::Usage(
            "--output: will not write a picture to a terminal; pipe or redirect it".into(),
        ));
    }
    let record = args.fire.record()?;
    let mut settings = args.fire.settings(record.as_ref())?;
    if let Some(frame) = frame.filter(|_| args.fire.frames.is_none()) {
        lengthen_to_reach(frame, &mut settings);
    }
    let recipe = Recipe::new(settings)?;

    let progress = Progress::new(frame.map_or(recipe.settings().frames.into(), |_| 1));
    let show_progress = |done| progress.update(done);
    let mut export = export(&recipe, args, record.as_ref());
    export = apply(export, frame, Export::frame);
    export = apply(export, (!args.quiet).then_some(&show_progress as _), Export::on_progress);
    signals::before_stopping(doomfire::abandon_unfinished_outputs)?;
    let summary =
        if is_pipe { export.write(io::stdout().lock())? } else { export.save(&args.output)? };
    drop(progress);
    if !args.quiet {
        terminal::note(closing_line(args, summary));
    }
    Ok(())
}

/// `frame 170 --extinguish-at 150` should not need a `--frames` that changes nothing.
fn lengthen_to_reach(frame: u64, settings: &mut Settings) {
    if let Some(Extinguish::At(cut)) = settings.extinguish
        && u64::from(cut) <= frame
        && !settings.seamless
    {
        let last_event = settings.reignite_at.unwrap_or(cut);
        settings.frames = settings.frames.max(last_event.saturating_add(1));
    }
}

fn export<'a>(recipe: &'a Recipe, args: &RenderArgs, record: Option<&Record>) -> Export<'a> {
    let mut export = args.fire.inputs().fold(Export::new(recipe), Export::protect);
    export = apply(export, record.map(|record| record.content), Export::remake);
    export = apply(export, args.format, Export::format);
    export = apply(export, args.columns, Export::columns);
    export = apply(export, args.atlas.as_ref(), Export::atlas);
    export = apply(export, args.css.as_ref(), Export::css);
    export = apply(export, args.max_size, Export::max_size);
    export = apply(export, args.threads, Export::threads);
    if args.clean { export.clean() } else { export }
}

fn apply<'a, T>(
    export: Export<'a>,
    value: Option<T>,
    set: fn(Export<'a>, T) -> Export<'a>,
) -> Export<'a> {
    value.into_iter().fold(export, set)
}

fn closing_line(args: &RenderArgs, summary: Summary) -> String {
    let Summary { width, height, colors, bytes, .. } = summary;
    let (path, frames) = (args.output.display(), terminal::frames(summary.frames.into()));
    let line = format!("{path}: {width}×{height}, {frames}, {}", ByteSize(bytes).display().si());
    match args.max_size {
        Some(budget) => format!("{line}; {colors} colours fit in {budget} bytes"),
        None => line,
    }
}
