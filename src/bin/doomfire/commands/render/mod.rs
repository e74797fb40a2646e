//! `doomfire render` and `doomfire frame`.

mod closing_line;
mod outputs;

use std::ops::ControlFlow::{Break, Continue};
use std::thread;
use std::time::Duration;

use doomfire::command::{lengthen_to_reach, usual_still};
use doomfire::{Export, Recipe, Record, Setting};

use self::closing_line::closing_line;
use crate::args::RenderArgs;
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::signals::{self, Stop};
use crate::terminal;

/// How long a signal waits for a render that may be blocked.
const TIME_TO_UNWIND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Animation,
    Frame(u64),
    /// The frame of a `--from` still, or else whichever shows the fire best.
    Still,
}

pub(crate) fn run(args: &RenderArgs, wanted: Wanted) -> Outcome {
    outputs::refuse_a_terminal(args)?;
    let bar = Bar::new(!args.quiet);
    let record = args.fire.record(args.max_size.is_some())?;
    let mut settings = args.fire.settings(record.as_ref())?;
    if let Wanted::Frame(frame) = wanted
        && !args.fire.sets(Setting::Frames)
    {
        lengthen_to_reach(frame, &mut settings);
    }
    let recipe = args.fire.recipe(record.as_ref(), settings)?;
    let frame = match wanted {
        Wanted::Animation => None,
        Wanted::Frame(number) => Some(number),
        Wanted::Still => Some(usual_still(&recipe, record.as_ref())),
    };

    signals::report_file_size_limit()?;
    let stop = Stop::deferred()?;
    if outputs::may_wait_on_a_reader(args) {
        stop.enforce(|| thread::sleep(TIME_TO_UNWIND))?;
    }
    let export = apply(export(&recipe, args, record.as_ref()), frame, Export::frame);
    let export = export.on_progress(|progress| {
        bar.show(progress);
        if stop.is_asked_for() { Break(()) } else { Continue(()) }
    });
    let summaries = outputs::save(&export, &args.output);
    drop(export);
    drop(bar);
    stop.obey();
    for summary in summaries?.iter().filter(|_| !args.quiet) {
        terminal::note(closing_line(args, &recipe, summary));
    }
    Ok(())
}

fn export<'a>(recipe: &'a Recipe, args: &RenderArgs, record: Option<&'a Record>) -> Export<'a> {
    let mut export = args.fire.inputs().fold(Export::new(recipe), Export::protect);
    export = apply(export, record, Export::remake);
    export = apply(export, args.format, Export::format);
    export = apply(export, args.columns, Export::columns);
    export = apply(export, args.padding, Export::padding);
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
    match value {
        Some(value) => set(export, value),
        None => export,
    }
}
