//! `doomfire preview`.

mod screen;

use std::io::{self, IsTerminal};
use std::time::Instant;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use doomfire::{Frame, Frames, Fuel, FuelState, Recipe, Record, Settings};

use self::screen::Screen;
use crate::command_line::{self, CommandLine};
use crate::failure::{Failure, Outcome};
use crate::fire_args::FireArgs;
use crate::terminal;

pub(crate) fn run(args: &FireArgs) -> Outcome {
    let record = args.record()?;
    let settings = args.settings(record.as_ref())?;
    if !io::stdout().is_terminal() {
        return Err(Failure::Usage("preview needs a terminal; to write a file, use render".into()));
    }
    let shown = play(settings, &mut Screen::take_over()?)?;
    Ok(terminal::print(render_command(args, record.as_ref(), &shown))?)
}

/// Plays until the viewer quits, and gives the recipe that was showing.
fn play(mut settings: Settings, screen: &mut Screen) -> Outcome<Recipe> {
    let mut player = Player::new(&settings, screen, 0)?;
    let mut fuel = FuelState::Lit;
    let mut due = Instant::now();
    loop {
        if Instant::now() >= due {
            let action = if fuel == FuelState::Lit { "cut" } else { "light" };
            let status =
                format!("space {action} the fuel   n next seed   q quit   seed {}", settings.seed);
            screen.draw(&player.next(fuel), &status)?;
            due = (due + settings.fps.frame_time()).max(Instant::now());
        }
        if !event::poll(due.saturating_duration_since(Instant::now()))? {
            continue;
        }
        match event::read()? {
            Event::Resize(..) => {
                screen.measure()?;
                player = Player::new(&settings, screen, player.number)?;
            }
            Event::Key(key) if key.is_press() => match key.code {
                KeyCode::Char(' ') if fuel == FuelState::Lit => fuel = FuelState::Cut,
                KeyCode::Char(' ') => fuel = FuelState::Lit,
                KeyCode::Char('n' | 'N') => {
                    settings.seed = settings.seed.wrapping_add(1);
                    player = Player::new(&settings, screen, player.number)?;
                }
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(player.recipe),
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Ok(player.recipe);
                }
                _ => {}
            },
            _ => {}
        }
    }
}

struct Player {
    recipe: Recipe,
    frames: Frames,
    /// The number of the next frame.
    number: u64,
}

impl Player {
    /// A side that the settings leave open takes the screen's.
    fn new(settings: &Settings, screen: &Screen, number: u64) -> Outcome<Self> {
        let (width, height) = screen.size();
        let mut settings = settings.clone();
        settings.width.get_or_insert(width);
        settings.height.get_or_insert(height);
        let recipe = Recipe::new(settings)?;
        Ok(Self { frames: recipe.frames_from(number), recipe, number })
    }

    fn next(&mut self, fuel: FuelState) -> Frame {
        // A fire that is put out starts over, as its file would. Any other burns on.
        let settings = self.recipe.settings();
        if settings.extinguish.is_some()
            && !settings.seamless
            && self.number == u64::from(settings.frames)
        {
            (self.frames, self.number) = (self.recipe.frames_from(0), 0);
        }
        self.number += 1;
        match fuel {
            FuelState::Cut => self.frames.next_with(fuel),
            FuelState::Lit => self.frames.next().expect("frames never end"),
        }
    }
}

fn render_command(args: &FireArgs, record: Option<&Record>, recipe: &Recipe) -> CommandLine {
    let mut base = Settings::default();
    let mut command = CommandLine::new(&["render"]);
    if let Some(text) = &args.text {
        command.option("--text", text.replace('\n', "\\n"));
        args.font.iter().for_each(|font| command.option("--font", font));
    } else if let Some(mask) = &args.mask {
        command.option("--mask", mask);
        if args.invert_mask {
            command.switch("--invert-mask");
        }
    } else if let (Some(from), Some(record), Fuel::Shape(_)) =
        (&args.from, record, &recipe.settings().fuel)
    {
        command.option("--from", from);
        base = record.recipe.to_settings();
    }
    command.settings(recipe, &base);
    command.option("-o", format!("fire.{}", command_line::extension(recipe)));
    command
}
