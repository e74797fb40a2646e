//! Verifying files that another program has stored in its own way.

use std::io::Write;

use doomfire::{Background, Export, Format, Recipe, Verifier};
use flate2::write::ZlibEncoder;
use gif::DisposalMethod::{self, Background as Clear, Keep, Previous};

use crate::support::dice::Dice;
use crate::support::{assert_says, backdrop, encoded, recipe};

const WIDTH: usize = 41;
const HEIGHT: usize = 23;
const FRAMES: u32 = 6;

type Rgba = [u8; 4];

/// Its cells are cut at the top and the right.
fn small(change: impl FnOnce(&mut doomfire::Settings)) -> Recipe {
    recipe(|settings| {
        (settings.width, settings.height) = (Some(WIDTH as u32), Some(HEIGHT as u32));
        (settings.scale, settings.frames) = (Some(2), Some(FRAMES));
        change(settings);
    })
}

fn screens(recipe: &Recipe) -> Vec<Vec<Rgba>> {
    recipe.frames().map(|frame| frame.to_rgba().as_chunks().0.to_vec()).collect()
}

fn verified(file: &[u8]) -> Result<u64, String> {
    Verifier::default().read(file).map(|own| own.frames).map_err(|error| error.to_string())
}

/// The columns from `left` on, of the rows from `top` down.
#[derive(Clone)]
struct Patch {
    left: usize,
    top: usize,
    pixels: Vec<Rgba>,
    disposal: DisposalMethod,
}

/// Patches that show these screens, with holes wherever a pixel is right already.
fn patches(screens: &[Vec<Rgba>], disposals: &[DisposalMethod]) -> Vec<Patch> {
    let mut under = vec![[0; 4]; WIDTH * HEIGHT];
    let patch = |(screen, &disposal): (&Vec<Rgba>, _)| {
        let is_new = |at: usize| screen[at] != under[at] && screen[at][3] != 0;
        let changed = || (0..screen.len()).filter(|&at| is_new(at));
        let left = changed().map(|at| at % WIDTH).min().unwrap_or(0);
        let top = changed().next().unwrap_or(0) / WIDTH;
        let inside = (top * WIDTH..screen.len()).filter(|at| at % WIDTH >= left);
        let pixels =
            inside.clone().map(|at| if is_new(at) { screen[at] } else { [0; 4] }).collect();
        match disposal {
            Previous => {}
            Clear => inside.for_each(|at| under[at] = [0; 4]),
            _ => inside.for_each(|at| under[at] = screen[at]),
        }
        Patch { left, top, pixels, disposal }
    };
    screens.iter().zip(disposals.iter().cycle()).map(patch).collect()
}

/// Every frame has a palette of its own.
fn gif(recipe: &Recipe, patches: &[Patch], interlaced: bool) -> Vec<u8> {
    let mut gif = gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[]).unwrap();
    let comment = format!("doomfire {}", recipe.to_json());
    gif.write_raw_extension(gif::AnyExtension(0xfe), &[comment.as_bytes()]).unwrap();
    for patch in patches {
        let mut rows: Vec<_> = patch.pixels.chunks(WIDTH - patch.left).enumerate().collect();
        if interlaced {
            rows.sort_by_key(|&(y, _)| 3 - y.trailing_zeros().min(3));
        }
        let mut bytes: Vec<_> = rows.iter().flat_map(|row| row.1.as_flattened()).copied().collect();
        let frame =
            gif::Frame::from_rgba((WIDTH - patch.left) as u16, rows.len() as u16, &mut bytes);
        let (left, top, dispose) = (patch.left as u16, patch.top as u16, patch.disposal);
        gif.write_frame(&gif::Frame { left, top, dispose, interlaced, ..frame }).unwrap();
    }
    gif.into_inner().unwrap()
}

/// RGBA pixels as a PNG stores them.
fn compressed(pixels: &[Rgba], width: usize, interlaced: bool) -> Vec<u8> {
    const ADAM7: &[[usize; 4]] = &[
        [0, 8, 0, 8],
        [4, 8, 0, 8],
        [0, 4, 4, 8],
        [2, 4, 0, 4],
        [0, 2, 2, 4],
        [1, 2, 0, 2],
        [0, 1, 1, 2],
    ];
    let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    for &[left, step, top, row_step] in if interlaced { ADAM7 } else { &[[0, 1, 0, 1]] } {
        for row in pixels.chunks(width).skip(top).step_by(row_step).filter(|_| left < width) {
            let bytes = row.iter().skip(left).step_by(step).flatten();
            zlib.write_all(&[0].iter().chain(bytes).copied().collect::<Vec<_>>()).unwrap();
        }
    }
    zlib.finish().unwrap()
}

fn png(label: &str, size: [usize; 2], interlaced: bool, chunks: &[(&[u8], Vec<u8>)]) -> Vec<u8> {
    let head = [numbers(&size), vec![8, 6, 0, 0, interlaced.into()]].concat();
    let first = [(&b"IHDR"[..], head), (b"tEXt", format!("doomfire\0{label}").into())];
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in first.iter().chain(chunks).chain(&[(&b"IEND"[..], vec![])]) {
        let (body, mut crc) = ([name, &data[..]].concat(), flate2::Crc::new());
        crc.update(&body);
        file.extend([numbers(&[data.len()]), body, numbers(&[crc.sum() as usize])].concat());
    }
    file
}

fn numbers(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&own| (own as u32).to_be_bytes()).collect()
}

/// It starts with a thumbnail, which is no part of the animation.
fn apng(recipe: &Recipe, patches: &[Patch], interlaced: bool) -> Vec<u8> {
    let thumbnail = compressed(&[[9; 4]; WIDTH * HEIGHT], WIDTH, interlaced);
    let mut chunks = vec![(&b"acTL"[..], numbers(&[patches.len(), 0])), (b"IDAT", thumbnail)];
    for (n, Patch { left, top, pixels, disposal }) in patches.iter().enumerate() {
        let place = numbers(&[2 * n, WIDTH - left, HEIGHT - top, *left, *top]);
        chunks.push((b"fcTL", [place, vec![0, 1, 0, 30, *disposal as u8 - 1, 1]].concat()));
        let data = compressed(pixels, WIDTH - left, interlaced);
        chunks.push((b"fdAT", [numbers(&[2 * n + 1]), data].concat()));
    }
    png(&recipe.to_json(), [WIDTH, HEIGHT], interlaced, &chunks)
}

/// What verifying says, which has to be the same however the patches are stored.
#[track_caller]
fn verdict(recipe: &Recipe, patches: &[Patch]) -> Result<u64, String> {
    let verdicts = [false, true]
        .map(|interlaced| [gif, apng].map(|store| verified(&store(recipe, patches, interlaced))));
    assert!(verdicts.as_flattened().iter().all(|own| *own == verdicts[0][0]), "{verdicts:?}");
    verdicts[0][0].clone()
}

#[test]
fn any_disposal_verifies_and_a_wrong_pixel_is_found_wherever_it_is() {
    let (mut dice, recipe) = (Dice::new(1), small(|_| {}));
    for _ in 0..40 {
        let disposals = [(); FRAMES as usize].map(|()| dice.pick(&[Keep, Clear, Previous]));
        let mut screens = screens(&recipe);
        assert_eq!(verdict(&recipe, &patches(&screens, &disposals)), Ok(FRAMES.into()));

        // Interlacing may come to the lower of the two first.
        let frame = dice.roll(0..=FRAMES - 1) as usize;
        let wrong = [(); 2].map(|()| dice.roll(0..=(WIDTH * HEIGHT - 1) as u32) as usize);
        wrong.iter().for_each(|&at| screens[frame][at] = [1, 2, 3, 255]);
        let (x, y) = (wrong[0].min(wrong[1]) % WIDTH, wrong[0].min(wrong[1]) / WIDTH);
        let error = verdict(&recipe, &patches(&screens, &disposals)).unwrap_err();
        assert_says(error, &format!("frame {frame} differs, first at x {x}, y {y}"));
    }
}

#[test]
fn what_a_patch_leaves_out_is_compared_too() {
    let recipe = small(|_| {});
    let screens = screens(&recipe);
    let mut patches = patches(&screens, &[Keep]);
    let at = (0..).find(|&at| screens[1][at] != screens[2][at]).unwrap();
    let patch = &mut patches[2];
    patch.pixels.drain(..WIDTH - patch.left);
    patch.top += 1;
    let place = format!("frame 2 differs, first at x {}, y {}", at % WIDTH, at / WIDTH);
    assert_says(verdict(&recipe, &patches).unwrap_err(), &place);
}

#[test]
fn the_wrong_disposal_spoils_the_next_frame() {
    let see_through = small(|own| own.background = Background::Transparent);
    let lies =
        [(small(|_| {}), Keep, Clear), (small(|_| {}), Keep, Previous), (see_through, Clear, Keep)];
    for (recipe, right, wrong) in lies {
        let mut patches = patches(&screens(&recipe), &[right]);
        assert_eq!(verdict(&recipe, &patches), Ok(FRAMES.into()));
        patches[3].disposal = wrong;
        assert_says(verdict(&recipe, &patches).unwrap_err(), "frame 4 differs");

        // Our own palette lets indices be compared in place of colours.
        let mut file = encoded(&recipe, Format::Gif);
        let mut controls = (0..file.len()).filter(|&at| file[at..].starts_with(b"\0\x21\xf9\x04"));
        let flags = controls.nth(3).unwrap() + 4;
        file[flags] = file[flags] & 1 | (wrong as u8) << 2;
        assert_says(verified(&file).unwrap_err(), "frame 4 differs");
    }
}

#[test]
fn a_missing_photo_does_not_excuse_missing_flames() {
    let recipe = small(|own| own.backdrop = backdrop());
    let mut screens = screens(&recipe);
    assert_eq!(verdict(&recipe, &patches(&screens, &[Keep, Previous, Clear])), Ok(FRAMES.into()));

    let without = doomfire::Record::from_json(&recipe.to_json()).unwrap().recipe().unwrap();
    let known = self::screens(&without);
    let is_newly_lit = |&at: &usize| {
        known[1][at][3] == 0 && known[2][at][3] != 0 && screens[1][at] != screens[2][at]
    };
    let at = (0..WIDTH * HEIGHT).find(is_newly_lit).unwrap();
    screens[2][at] = screens[1][at];
    assert_says(verdict(&recipe, &patches(&screens, &[Keep])).unwrap_err(), "frame 2 differs");
}

#[test]
fn a_sheet_names_its_first_wrong_frame_interlaced_or_not() {
    let mut file = Vec::new();
    Export::new(&small(|_| {})).format(Format::Sheet).write(&mut file).unwrap();
    let label = doomfire::Record::read(&file[..]).unwrap().to_json();
    let sheet = image::load_from_memory(&file).unwrap().into_rgba8();
    let size = [sheet.width() as usize, sheet.height() as usize];
    assert_eq!(size, [2 * WIDTH, 3 * HEIGHT]);
    for interlaced in [false, true] {
        let mut pixels = sheet.as_chunks().0.to_vec();
        let check = |pixels: &[Rgba]| {
            let data = compressed(pixels, size[0], interlaced);
            verified(&png(&label, size, interlaced, &[(b"IDAT", data)]))
        };
        assert_eq!(check(&pixels), Ok(FRAMES.into()));
        for (frame, x, y) in [(5, 7, 2), (3, 0, 1), (2, 40, 22)] {
            pixels[(frame / 2 * HEIGHT + y) * size[0] + frame % 2 * WIDTH + x] = [1; 4];
            let place = format!("frame {frame} differs, first at x {x}, y {y}");
            assert_says(check(&pixels).unwrap_err(), &place);
        }
    }
}

#[test]
fn nothing_may_follow_a_file() {
    let recipe = small(|_| {});
    let animations = [Format::Gif, Format::Apng, Format::Webp, Format::Sheet];
    let stills = [Format::Gif, Format::Png, Format::Webp].map(|format| {
        let mut file = Vec::new();
        Export::new(&recipe).format(format).frame(2).write(&mut file).unwrap();
        file
    });
    let other = encoded(&recipe, Format::Gif);
    for file in animations.map(|format| encoded(&recipe, format)).into_iter().chain(stills) {
        assert!(verified(&file).is_ok());
        for more in [&other[..], b"\n"] {
            let error = verified(&[&file, more].concat()).unwrap_err();
            assert_says(error, &format!("which ends after {} bytes", file.len()));
        }
    }
}

#[test]
fn frames_too_large_to_decode_at_once_verify() {
    let recipe = small(|own| (own.width, own.height) = (Some(1201), Some(1003)));
    assert_eq!(verified(&encoded(&recipe, Format::Gif)), Ok(FRAMES.into()));
}

#[test]
fn a_frame_whose_pixels_end_early_cannot_be_decoded() {
    let recipe = small(|_| {});
    let mut file = gif(&recipe, &patches(&screens(&recipe), &[Keep]), false);
    let head = [b',', 0, 0, 0, 0, WIDTH as u8, 0, HEIGHT as u8, 0];
    let at = file.windows(head.len()).position(|own| own == head).unwrap();
    file[at + 7] += 1;
    assert_says(verified(&file).unwrap_err(), "frame 0 cannot be decoded");
}
