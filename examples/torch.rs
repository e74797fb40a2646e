//! A torch that swings to and fro and leaves a trail, drawn in the terminal.
//!
//! A game would hand `rgba` to its screen, and a panel to its LEDs.

use std::thread::sleep;

use doomfire::{FlameHeight, LiveFire, Recipe, RecipeError, Settings, Wind};

const COLUMNS: usize = 72;
const ROWS: usize = 22;

fn main() -> Result<(), RecipeError> {
    let mut settings = Settings::default();
    (settings.width, settings.height) = (Some(COLUMNS as u32), Some(ROWS as u32));
    (settings.flame_height, settings.wind) = (FlameHeight::pixels(20), Wind::new(0));
    let recipe = Recipe::new(settings)?;

    let mut fire = LiveFire::new(&recipe);
    let (mut fuel, mut rgba) = ([[0; COLUMNS]; ROWS], [[0; 4]; COLUMNS * ROWS]);
    print!("\x1b[2J");
    for tick in 0..200 {
        let left = (32.0 + 28.0 * (f64::from(tick) / 18.0).sin()) as usize;
        for row in &mut fuel[ROWS - 4..ROWS - 1] {
            row.fill(0);
            row[left..left + 8].fill(LiveFire::HOTTEST);
        }
        fire.step_with_cells(0, fuel.as_flattened());
        fire.write_rgba(rgba.as_flattened_mut());

        print!("\x1b[H");
        for row in rgba.chunks(COLUMNS) {
            row.iter().for_each(|[red, green, blue, _]| print!("\x1b[48;2;{red};{green};{blue}m "));
            println!("\x1b[m");
        }
        sleep(recipe.settings().fps.frame_time());
    }
    Ok(())
}
