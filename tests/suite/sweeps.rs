//! Any mixture of options is refused with an error, or gives what it promises.

use doomfire::{Destination, Export, Format, Plays, Recipe, Record, Verifier};

use crate::support::dice::{Dice, assert_mixed, mutants};
use crate::support::try_made;

/// At most one option is taken from each list.
type Choices = &'static [&'static [&'static str]];

const SCENES: Choices = &[
    &["--scale 2", "--scale 7", "--scale 300"],
    &[
        "--fuel floor",
        "--fuel flame",
        "--fuel ring",
        "--fuel border",
        "--fuel logo.png",
        "--fuel version-3/pixel-art.gif",
        "--fuel ring --window 5",
        "--fuel border --window 3x1",
    ],
    &[
        "--backdrop photo.jpg",
        "--backdrop version-3/pixel-art.gif",
        "--background soft",
        "--background white",
    ],
    &["--rise", "--seamless --frames 3", "--extinguish-at 1 --cold-at 1"],
    &["--flame-height 1", "--flame-height 500%"],
    &["--colors 2", "--palette only:black,red", "--look 0.2"],
];

const LAYERS: &[&str] = &[
    "--logo logo.svg",
    "--mask logo.png",
    "--logo version-3/pixel-art.gif",
    "--mask version-3/moving.apng",
    "--text I",
    "--text So hot",
];

const LAYER_OPTIONS: Choices = &[
    &["--at top-left", "--at bottom", "--at right", "--at 0,0", "--at 100%,100%", "--at 3,50%"],
    &["--size 1", "--size 100%", "--size 30%", "--size 1x"],
    &["--burn", "--burn false"],
    &["--outline red"],
    &["--blocky"],
];

fn any_layers(dice: &mut Dice, most: u32) -> String {
    let count = dice.roll(0..=most);
    let layer = |_| format!("{} {} ", dice.pick(LAYERS), dice.options(LAYER_OPTIONS, 4));
    (0..count).map(layer).collect()
}

/// Checks the recipe of each command that is not refused, and names the commands that panic.
fn sweep(commands: impl Iterator<Item = String>, check: fn(&Recipe)) {
    let mut faults = Vec::new();
    assert_mixed(commands.map(|options| {
        std::panic::catch_unwind(|| try_made(&options).inspect(check).is_ok()).unwrap_or_else(
            |_| {
                faults.push(options);
                false
            },
        )
    }));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn any_layers_in_any_picture_are_stored_whole() {
    let mut dice = Dice::new(22);
    let commands = mutants(300).map(|_| {
        let [width, height] =
            [(); 2].map(|()| dice.pick(&[3, 20, 150])).map(|most| dice.roll(1..=most));
        let (scene, layers) = (dice.options(SCENES, 2), any_layers(&mut dice, 3));
        format!("--width {width} --height {height} {scene} {layers}")
    });
    sweep(commands, |recipe| {
        let record = Record::from_json(&recipe.to_json()).unwrap();
        let mut settings = record.settings().clone();
        settings.backdrop = recipe.settings().backdrop.clone();
        let again = record.recipe_with(settings).unwrap();
        assert!(again == *recipe && again.frame(70) == recipe.frame(70));
    });
}

#[test]
fn whatever_is_made_for_a_destination_keeps_its_rules() {
    const ASKED: Choices = &[
        &["--width 40", "--height 128", "--width 512", "--width 320 --height 200"],
        &["--fps 0.5", "--fps 30", "--fps 50"],
        &["--frames 2", "--frames 51", "--duration 3s", "--duration 11s"],
        &["--plays 2", "--seamless false", "--speed 0.25"],
    ];
    let mut dice = Dice::new(24);
    let commands = mutants(80).map(|_| {
        let (place, layers) = (dice.pick(Destination::ALL), any_layers(&mut dice, 1));
        format!("--for {place} {} {} {layers}", dice.options(ASKED, 3), dice.options(SCENES, 5))
    });
    sweep(commands, |recipe| {
        let place = recipe.settings().destination.unwrap();
        assert!(is_accepted(place, recipe));
        // Only the smallest are exported, as fitting a budget takes many trials.
        if recipe.width() <= 128 && Format::Gif.suits(recipe) {
            let mut file = Vec::new();
            if Export::new(recipe).format(Format::Gif).write(&mut file).is_ok() {
                assert!(file.len() as u64 <= place.budget());
                Verifier::default().read(&file[..]).unwrap();
            }
        }
    });
}

/// The rules of `docs/chat.md`.
fn is_accepted(place: Destination, recipe: &Recipe) -> bool {
    let (width, height, frames) = (recipe.width(), recipe.height(), recipe.frame_count());
    let is_square = |least, most| width == height && (least..=most).contains(&width);
    let fps = recipe.resolved().fps.get();
    let seconds = f64::from(frames) / fps;
    match place {
        Destination::Slack => is_square(1, 128) && frames <= 50,
        Destination::DiscordEmoji => is_square(1, 128),
        Destination::DiscordSticker => is_square(320, 320) && seconds <= 5.0,
        Destination::Telegram => width.max(height) == 512 && seconds <= 3.0 && fps <= 30.0,
        Destination::WhatsApp => is_square(512, 512) && seconds <= 10.0,
        Destination::Signal => is_square(10, 512) && recipe.plays() == Plays::Forever,
        _ => true,
    }
}
