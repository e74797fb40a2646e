//! The module that scripts carry, run in an interpreter against native frames.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use doomfire::{Export, Format, FuelState, Player, Recipe, Record, Settings, Steering};
use serde_json::Value;
use wasmi::{Engine, Instance, Module, Store, WasmParams, WasmResults};

use crate::support::dice::Dice;
use crate::support::{assert_says, encoded, recipe, text};

const STALE: &str = "if the core has changed, run player/build";

/// What a script passes to its element.
fn payload(script: &[u8]) -> Value {
    let call = str::from_utf8(script).unwrap().lines().rfind(|line| line.starts_with("addFire("));
    serde_json::from_str(call.unwrap()["addFire(".len()..].trim_end_matches(");")).unwrap()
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
        let recipe = recipe(|settings| {
            dice.any_fire(settings);
            dice.any_look(settings);
            settings.plays = Some(doomfire::Plays::Forever);
        });
        let (mut running, first) = (Running::new(&recipe), dice.pick(&[0, 0, 5, u64::MAX]));
        running.call::<()>("open", (running.engine, first, recipe.settings().seed, 0, 0));
        let frames = u64::from(recipe.settings().frames);
        let start_over = first.min(frames - 1);
        for number in [first].into_iter().chain((1..12).map(|n| (start_over + n) % frames)) {
            let expected = recipe.frame(number).to_rgba();
            assert!(running.shown(recipe.height()) == expected, "{STALE}: {number} of {recipe:?}");
            if first >= frames && recipe.settings().seamless {
                break;
            }
            assert_eq!(running.call::<u32>("advance", (running.engine, 1)), 1);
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

#[test]
fn it_rests_on_the_last_frame_of_its_last_play() {
    let recipe = recipe(|s| (s.frames, s.plays) = (7, "3".parse().ok()));
    let mut player = steered(&recipe, |_| ());
    assert_eq!((0..100).filter(|_| player.advance(FuelState::Lit)).count(), 20);
    assert_eq!(rgba(&mut player), recipe.frame(6).to_rgba());
}

#[test]
fn an_endless_loop_starts_as_the_loop_does_and_never_repeats() {
    let recipe = recipe(|s| (s.frames, s.seamless) = (20, true));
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
    let letters = recipe(|settings| settings.fuel = text("HI"));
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
        (tempfile::tempdir().unwrap(), recipe(|s: &mut Settings| s.fuel = text("<b>")));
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
            assert!(Record::read(saved.as_bytes()).unwrap().recipe.frames().eq(recipe.frames()));
        }
        Export::new(&recipe).save(&path).unwrap();
        std::fs::write(&path, "<!doctype html><script>mine()</script>").unwrap();
        assert_says(Export::new(&recipe).save(&path).unwrap_err(), "is in the way");
    }
}

#[test]
fn a_damaged_packing_is_refused_or_played() {
    let mut dice = Dice::new(12);
    let opened = (0..1000).filter(|_| {
        let mut packed = recipe(|settings| {
            (settings.width, settings.height) = (Some(20), Some(16));
            dice.any_look(settings);
        })
        .pack();
        // Zeros stay, as larger numbers are as sound but make long work.
        let at = dice.roll(0..=packed.len() as u32 - 1) as usize;
        packed[at] = dice.roll(0..=255) as u8 * u8::from(packed[at] > 0);
        packed.truncate(packed.len() - usize::from(dice.one_in(9)));
        let player = Player::open(&packed, Steering::default(), 0);
        player.is_some_and(|mut player| {
            player.advance(FuelState::Lit) && !rgba(&mut player).is_empty()
        })
    });
    assert!((100..990).contains(&opened.count()));
}
