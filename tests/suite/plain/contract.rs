//! The `classic` rule as `docs/algorithm.md` words it, with no thought for speed.
//! Tests hold the tuned tick to it, and benchmarks use it as their baseline.

use rand_core::Rng;
use rand_pcg::Pcg64;

pub(crate) fn generator(seed: u64) -> Pcg64 {
    Pcg64::new(seed.into(), 0x646f_6f6d_6669_7265)
}

/// The next `count` bytes. What is left of the last word is dropped.
pub(crate) fn noise(generator: &mut Pcg64, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count.next_multiple_of(8)];
    for word in bytes.as_chunks_mut().0 {
        *word = generator.next_u64().to_le_bytes();
    }
    bytes.truncate(count);
    bytes
}

pub(crate) fn classic_tick(grid: &mut [u8], width: usize, fuel: u8, generator: &mut Pcg64) {
    let floor = grid.len() - width;
    grid[floor..].fill(fuel);
    let old = grid.to_vec();
    for (i, byte) in noise(generator, old.len()).into_iter().enumerate() {
        let roll = u8::from(byte >= 43) + u8::from(byte >= 128) + u8::from(byte >= 213);
        let (shift, value) = match old.get(i + width) {
            None => (roll, old[i]),
            Some(0) => (roll, 0),
            Some(below) => (roll & 1, below - (roll & 1)),
        };
        if let Some(cell) = grid.get_mut(i.abs_diff(shift.into())) {
            *cell = value;
        }
    }
}
