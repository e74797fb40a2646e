//! [`Studio::exchange`], as a function that JavaScript can call. `worker.js` is its host.

#![cfg(any(target_arch = "wasm32", clippy))]

use std::panic;
use std::sync::LazyLock;

use doomfire::studio::Studio;

// SAFETY: `worker.js` gives these functions, and each touches only the bytes that it is shown.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the whole message to this place.
    unsafe fn read_message(start: *mut u8);
    safe fn take_reply(start: *const u8, length: usize);
    /// The module traps next. A trap without this call is a failed allocation.
    safe fn take_panic(start: *const u8, length: usize);
}

static STUDIO: LazyLock<Studio> = LazyLock::new(|| {
    panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        take_panic(message.as_ptr(), message.len());
    }));
    Studio::default()
});

/// Answers a message of this many bytes. The host cancels it by ending the whole worker.
// SAFETY: the module has no other symbol of this name.
#[unsafe(no_mangle)]
pub extern "C" fn exchange(length: usize) {
    let mut message = vec![0; length];
    // SAFETY: there is room for the length that the host gave.
    unsafe { read_message(message.as_mut_ptr()) };
    let reply = STUDIO.exchange(&message, || false);
    take_reply(reply.as_ptr(), reply.len());
}
