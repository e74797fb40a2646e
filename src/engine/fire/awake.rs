//! The rows that a tick has to look at, so that a still sky costs nothing however tall it is.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

const WORD: usize = usize::BITS as usize;

/// A bit for each row. One that is not set cannot change until a row near it does.
#[derive(Clone)]
pub(super) struct Awake(Vec<usize>);

impl Awake {
    pub(super) fn none(rows: usize) -> Self {
        Self(vec![0; rows / WORD + 1])
    }

    pub(super) fn wake(&mut self, rows: Range<usize>) {
        rows.for_each(|y| self.0[y / WORD] |= 1 << (y % WORD));
    }

    pub(super) fn sleep(&mut self, y: usize) {
        self.0[y / WORD] &= !(1 << (y % WORD));
    }

    /// The first awake row from `y` down.
    pub(super) fn first_from(&self, y: usize) -> Option<usize> {
        let (mut index, mut word) = (y / WORD, self.0[y / WORD] & usize::MAX << (y % WORD));
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(index * WORD + word.trailing_zeros() as usize)
    }

    /// The first awake row above `y`, going up.
    pub(super) fn first_above(&self, y: usize) -> Option<usize> {
        let (mut index, mut word) = (y / WORD, self.0[y / WORD] & !(usize::MAX << (y % WORD)));
        while word == 0 {
            index = index.checked_sub(1)?;
            word = self.0[index];
        }
        Some(index * WORD + word.ilog2() as usize)
    }
}
