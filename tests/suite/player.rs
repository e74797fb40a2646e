//! The module that scripts carry, run in an interpreter against native frames.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use doomfire::{Export, Extinguish, Format, FuelState, Player, Recipe, Record, Settings, Steering};
use serde_json::Value;
use wasmi::{Engine, Instance, Module, Store, WasmParams, WasmResults};

use crate::support::dice::{Dice, rolled};
use crate::support::{COMPOSITIONS, assert_says, composed, encoded, recipe, text};

const STALE: &str = "if the core has changed, run web/player/build";

/// What a script passes to its element.
fn payload(script: &[u8]) -> Value {
    let line = str::from_utf8(script).unwrap().lines().find(|line| line.starts_with("{\""));
    serde_json::from_str(line.unwrap()).unwrap()
}

fn inflated(text: &Value) -> Vec<u8> {
    let (deflated, mut bytes) =
        (BASE64_STANDARD.decode(text.as_str().unwrap()).unwrap(), Vec::new());
    flate2::read::ZlibDecoder::new(&deflated[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

/// An element's instance.
struct Running {
    store: Store<()>,
    instance: Instance,
    engine: u32,
}

impl Running {
    fn new(recipe: &Recipe) -> Self {
        let payload = payload(&encoded(recipe, Format::Js));
        let mut store = Store::new(&Engine::default(), ());
        let module = Module::new(store.engine(), inflated(&payload["module"])).unwrap();
        let instance = Instance::new(&mut store, &module, &[]).unwrap();
        let (mut own, packed) = (Self { store, instance, engine: 0 }, inflated(&payload["packed"]));
        own.engine = own.call("create", packed.len() as u32);
        let (memory, start) =
            (instance.get_memory(&own.store, "memory").unwrap(), own.get("packed"));
        memory.write(&mut own.store, start, &packed).unwrap();
        own
    }

    fn call<T: WasmResults>(&mut self, name: &str, arguments: impl WasmParams) -> T {
        let function = self.instance.get_typed_func(&self.store, name).expect(STALE);
        function.call(&mut self.store, arguments).expect(STALE)
    }

    fn get(&mut self, name: &str) -> usize {
        self.call::<u32>(name, self.engine) as usize
    }

    /// The picture, enlarged and cut as the element's style does it.
    fn shown(&mut self, height: u32) -> Vec<u8> {
        let [start, columns, rows, scale, width] =
            ["draw", "columns", "rows", "scale", "width"].map(|name| self.get(name));
        let memory = self.instance.get_memory(&self.store, "memory").unwrap();
        let cells: &[[u8; 4]] = memory.data(&self.store)[start..].as_chunks().0;
        let row = |y: usize| (0..width).flat_map(move |x| cells[y / scale * columns + x / scale]);
        (rows * scale - height as usize..rows * scale).flat_map(row).collect()
    }
}

#[test]
fn any_recipe_plays_its_own_frames_near_and_far() {
    let mut dice = Dice::new(11);
    for _ in 0..150 {
        let recipe = rolled(|settings| {
            dice.any_fire(settings);
            dice.any_look(settings);
            settings.plays = Some(doomfire::Plays::Forever);
        });
        let (mut running, first) = (Running::new(&recipe), dice.pick(&[0, 0, 5, u64::MAX]));
        running.call::<()>("open", (running.engine, first, recipe.resolved().seed, 0, 0, 0, 0));
        let settings = recipe.resolved();
        let starts_over = (settings.extinguish.is_some() || settings.clips) && !settings.seamless;
        let next = |&number: &u64| match number.checked_add(1) {
            Some(next) if !starts_over || next < recipe.frame_count().into() => Some(next),
            _ => starts_over.then_some(0),
        };
        for number in std::iter::successors(Some(first), next).take(12) {
            let expected = recipe.frame(number).to_rgba();
            assert!(running.shown(recipe.height()) == expected, "{STALE}: {number} of {recipe:?}");
            assert_eq!(running.call::<u32>("advance", (running.engine, 1)), 1);
        }
    }
}

#[test]
fn layers_play_as_they_render() {
    for options in COMPOSITIONS {
        let recipe = composed(options, "--frames 20");
        let mut running = Running::new(&recipe);
        running.call::<()>("open", (running.engine, 7_u64, 0_u64, 0, 0, 0, 0));
        for frame in recipe.frames_from(7).take(6) {
            assert!(running.shown(recipe.height()) == frame.to_rgba(), "{STALE}: {options}");
            assert_eq!(running.call::<u32>("advance", (running.engine, 1)), 1);
        }
        for width in [1, 98, 391] {
            let mut player = steered(&recipe, |steering| steering.width = Some(width));
            let expected = if options.contains("--backdrop") { 97 } else { width.max(97) };
            assert!(player.advance(FuelState::Lit) && !rgba(&mut player).is_empty());
            assert_eq!(player.width(), expected, "{options}");
        }
    }
}

fn rgba(player: &mut Player) -> Vec<u8> {
    let fire = player.fire();
    let mut rgba = vec![0; 4 * (fire.width() * fire.height()) as usize];
    fire.write_rgba(&mut rgba);
    rgba
}

fn steered(recipe: &Recipe, steer: impl FnOnce(&mut Steering)) -> Player {
    let mut steering = Steering::default();
    steer(&mut steering);
    Player::open(&recipe.pack(), steering, 0).unwrap()
}

/// How many more frames it shows, up to a thousand.
fn frames_left(player: &mut Player) -> usize {
    (0..1000).filter(|_| player.advance(FuelState::Lit)).count()
}

fn story(plays: &str) -> Recipe {
    recipe(|s| {
        (s.frames, s.extinguish, s.plays) = (Some(7), Some(Extinguish::At(4)), plays.parse().ok())
    })
}

#[test]
fn a_steady_fire_keeps_burning_until_its_plays_run_out() {
    for (plays, last) in [("forever", 1000), ("3", 20)] {
        let recipe = recipe(|s| (s.frames, s.plays) = (Some(7), Some(plays.parse().unwrap())));
        let mut player = steered(&recipe, |_| ());
        assert_eq!(frames_left(&mut player), last);
        assert_eq!(rgba(&mut player), recipe.frame(last as u64).to_rgba());
    }
}

#[test]
fn a_story_starts_over_and_rests_on_the_last_frame_of_its_last_play() {
    let mut player = steered(&story("3"), |_| ());
    assert_eq!(frames_left(&mut player), 20);
    assert_eq!(rgba(&mut player), story("3").frame(6).to_rgba());
}

#[test]
fn a_player_that_takes_over_has_only_the_plays_that_are_left() {
    let mut first = steered(&story("3"), |_| ());
    assert!((0..9).all(|_| first.advance(FuelState::Lit)));
    let mut steering = Steering::default();
    steering.replayed = first.replayed();
    assert_eq!(frames_left(&mut Player::new(&story("3"), steering, first.frame())), 11);
}

#[test]
fn a_fire_that_is_out_stays_cold_until_it_is_lit() {
    let (mut dice, mut steering) = (Dice::new(13), Steering::default());
    steering.is_out = true;
    let is_cold = |player: &mut Player| player.fire().heats().iter().all(|&heat| heat == 0);
    for _ in 0..60 {
        let recipe = rolled(|settings| dice.any_fire(settings));
        let mut player = Player::new(&recipe, steering, dice.pick(&[0, 5, 999]));
        for _ in 0..30 {
            assert!(is_cold(&mut player), "{recipe:?}");
            player.advance(FuelState::Cut);
        }
    }
    let mut player = Player::new(&recipe(|s| s.seamless = true), steering, 0);
    assert!(player.advance(FuelState::Lit) && !is_cold(&mut player));
}

/// The module is built on the assumption that it never panics.
#[test]
fn any_recipe_plays_at_any_width() {
    let mut dice = Dice::new(14);
    for _ in 0..400 {
        let recipe = rolled(|settings| {
            dice.any_fire(settings);
            dice.any_look(settings);
        });
        let mut player = steered(&recipe, |steering| {
            steering.width = Some(dice.pick(&[1, 2, 3, 17, 64, 65, 391]));
            (steering.is_endless, steering.is_out) = (dice.one_in(2), dice.one_in(2));
        });
        for fuel in [FuelState::Lit, FuelState::Cut].repeat(4) {
            player.advance(fuel);
            assert!(!rgba(&mut player).is_empty(), "{recipe:?}");
        }
    }
}

#[test]
fn a_player_of_a_recipe_draws_it_at_full_size() {
    let recipe = recipe(|settings| settings.scale = Some(3));
    let mut player = Player::new(&recipe, Steering::default(), 40);
    assert_eq!((player.scale(), rgba(&mut player)), (1, recipe.frame(40).to_rgba()));
}

#[test]
fn an_endless_loop_starts_as_the_loop_does_and_never_repeats() {
    let recipe = recipe(|s| (s.frames, s.seamless) = (Some(20), true));
    let mut player = steered(&recipe, |steering| steering.is_endless = true);
    assert_eq!(rgba(&mut player), recipe.frame(0).to_rgba());
    let frames = (0..400).map(|_| player.advance(FuelState::Lit).then(|| rgba(&mut player)));
    assert_eq!(frames.collect::<std::collections::HashSet<_>>().len(), 400);
}

#[test]
fn another_seed_or_width_is_the_fire_that_those_settings_make() {
    let of = |seed, width| recipe(|s| (s.seamless, s.seed, s.width) = (true, seed, Some(width)));
    for width in [1, 90, 999] {
        let mut player = steered(&of(0, 160), |own| (own.seed, own.width) = (Some(4), Some(width)));
        assert_eq!(rgba(&mut player), of(4, width).frame(0).to_rgba());
    }
    let letters = recipe(|settings| settings.layers = vec![text("HI")]);
    for (width, expected) in [(50, 160), (400, 400)] {
        let mut player = steered(&letters, |steering| steering.width = Some(width));
        let columns = player.fire().heats().iter().zip((0..expected).cycle());
        let burning: Vec<_> = columns.filter(|&(&heat, _)| heat == 35).map(|(_, x)| x).collect();
        let middle = (burning.iter().min().unwrap() + burning.iter().max().unwrap()) / 2;
        assert!(player.width() == expected && middle.abs_diff(expected / 2) <= 2, "{middle}");
    }
}

#[test]
fn a_script_or_a_page_gives_back_its_recipe_and_keeps_names_as_text() {
    let (folder, recipe) =
        (tempfile::tempdir().unwrap(), recipe(|s: &mut Settings| s.layers = vec![text("<b>")]));
    for name in ["a.js", "<!--<script>&'\u{2028}.js", "<!--<script>&'\u{2028}.html"] {
        let path = folder.path().join(if cfg!(windows) {
            name.replace(['<', '>'], "")
        } else {
            name.into()
        });
        Export::new(&recipe).save(&path).unwrap();
        let file = std::fs::read_to_string(&path).unwrap();
        assert_eq!(payload(file.as_bytes())["name"], path.file_stem().unwrap().to_str().unwrap());
        let before_last_line = file.trim_end().rsplit_once('\n').unwrap().0;
        assert!(!before_last_line.contains("<!--") && file.matches("<script").count() <= 1);
        for saved in [file.clone(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
            assert!(
                Record::read(saved.as_bytes())
                    .unwrap()
                    .recipe()
                    .unwrap()
                    .frames()
                    .eq(recipe.frames())
            );
        }
        Export::new(&recipe).save(&path).unwrap();
        std::fs::write(&path, "<!doctype html><script>mine()</script>").unwrap();
        assert_says(Export::new(&recipe).save(&path).unwrap_err(), "is in the way");
    }
}

#[test]
fn a_packing_cut_short_is_refused() {
    let mut dice = Dice::new(12);
    for _ in 0..100 {
        let recipe = recipe(|settings| {
            (settings.width, settings.height) = (Some(20), Some(16));
            dice.any_look(settings);
        });
        let packed = recipe.pack();
        let opens =
            |length: usize| Player::open(&packed[..length], Steering::default(), 0).is_some();
        assert!(opens(packed.len()) && !opens(packed.len() - 1));
        assert!(!opens(dice.roll(0..=packed.len() as u32 - 1) as usize));
    }
}
