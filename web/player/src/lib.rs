//! The core's `Player`, as functions that JavaScript can call. `build` makes the module.
//!
//! Each element has an instance of its own, and so one player. Exporting is
//! `unsafe` only because names could clash, and these are the module's only ones.
//!
//! The first script on a page defines the element for all of them, and may be from another
//! release. So no function is removed, and a new argument goes last, with 0 as its default.

#![cfg(target_arch = "wasm32")]
#![no_std]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use doomfire::{FuelState, Player, Steering};
use lol_alloc::{AssumeSingleThreaded, FreeListAllocator};

// SAFETY: the module is built without shared memory, so it has one thread.
#[global_allocator]
static ALLOCATOR: AssumeSingleThreaded<FreeListAllocator> =
    unsafe { AssumeSingleThreaded::new(FreeListAllocator::new()) };

/// Assuming that nothing panics drops every check and message, a tenth of the module.
#[panic_handler]
fn never(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the module is given only the recipe that its own build checked and packed, and a
    // checked recipe renders without panicking. It has no imports, so whatever a bug or a failed
    // allocation might do stays inside the instance's own memory.
    unsafe { core::hint::unreachable_unchecked() }
}

/// The script holds the pointer that [`create`] gives, and passes it to each other function.
pub struct Engine {
    packed: Vec<u8>,
    player: Option<Player>,
    rgba: Vec<u8>,
}

impl Engine {
    fn player(&mut self) -> &mut Player {
        self.player.as_mut().expect("it has been opened")
    }
}

/// An engine with room for a packed recipe of this many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn create(length: usize) -> Box<Engine> {
    Box::new(Engine { packed: vec![0; length], player: None, rgba: Vec::new() })
}

/// Where the script is to put the packed recipe.
#[unsafe(no_mangle)]
pub extern "C" fn packed(engine: &mut Engine) -> *mut u8 {
    engine.packed.as_mut_ptr()
}

/// Shows `frame`. A `width` of 0 is the recipe's own. If it `resumes`, the plays so far still count.
#[unsafe(no_mangle)]
pub extern "C" fn open(
    engine: &mut Engine,
    frame: u64,
    seed: u64,
    width: u32,
    is_endless: bool,
    is_out: bool,
    resumes: bool,
) {
    let mut steering = Steering::default();
    steering.seed = Some(seed);
    steering.width = (width > 0).then_some(width);
    steering.is_endless = is_endless;
    steering.is_out = is_out;
    if resumes {
        steering.replayed = engine.player().replayed();
    }
    // Dropping the old one first lets the new one use its memory.
    engine.player = None;
    engine.player = Some(Player::open(&engine.packed, steering, frame).expect("it is our packing"));
    engine.rgba = vec![0; 4 * columns(engine) as usize * rows(engine) as usize];
}

/// Goes on to the next frame, and says whether there was one.
#[unsafe(no_mangle)]
pub extern "C" fn advance(engine: &mut Engine, is_lit: bool) -> bool {
    engine.player().advance(if is_lit { FuelState::Lit } else { FuelState::Cut })
}

/// Gives the frame as [`columns`] by [`rows`] pixels of RGBA.
#[unsafe(no_mangle)]
pub extern "C" fn draw(engine: &mut Engine) -> *const u8 {
    let Engine { player, rgba, .. } = engine;
    player.iter_mut().for_each(|player| player.fire().write_rgba(rgba));
    rgba.as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn frame(engine: &mut Engine) -> u64 {
    engine.player().frame()
}

#[unsafe(no_mangle)]
pub extern "C" fn columns(engine: &mut Engine) -> u32 {
    engine.player().fire().width()
}

#[unsafe(no_mangle)]
pub extern "C" fn rows(engine: &mut Engine) -> u32 {
    engine.player().fire().height()
}

#[unsafe(no_mangle)]
pub extern "C" fn scale(engine: &mut Engine) -> u32 {
    engine.player().scale()
}

#[unsafe(no_mangle)]
pub extern "C" fn width(engine: &mut Engine) -> u32 {
    engine.player().width()
}
