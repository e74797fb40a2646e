//! Turns "each cell writes to a random neighbour, and the last write wins"
//! into "each cell picks among its neighbours", which vectorises.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::prelude::*;

use super::grid::{COLD, Heat};
use super::lanes::{Heats, LANES, Octets, vectors, vectors_mut};

/// The furthest that a write lands to the left of its source.
pub(super) const MAX_SHIFT: usize = 3;

const SPARE: usize = LANES + MAX_SHIFT;

/// Where a write lands: bit `s` is `s` cells to the left. The write of an
/// unknown heat has a bit for every place where it might land.
pub(super) type Landing = u8;

pub(super) const fn left_by(shift: usize) -> Landing {
    1 << shift
}

/// Where writes land, given where they would from cold and from hot sources.
#[inline(always)]
pub(super) fn landings<S: Simd>(
    sources: Heats<S>,
    if_cold: Octets<S>,
    if_hot: Octets<S>,
) -> Octets<S> {
    let nowhere = Octets::splat(sources.simd, 0);
    sources.simd_gt(COLD).select(nowhere, if_cold) | sources.simd_eq(COLD).select(nowhere, if_hot)
}

/// What a run of neighbouring source cells write, and where.
#[derive(Clone)]
pub(super) struct Writes {
    pub heat: Vec<Heat>,
    pub landing: Vec<Landing>,
}

impl Writes {
    pub(super) fn for_at_most(sources: usize) -> Self {
        Self { heat: vec![COLD; sources + SPARE], landing: vec![0; sources + SPARE] }
    }

    /// Sets the writes of `count` sources from `first` on, with none after them.
    #[inline(always)]
    pub(super) fn plan<S: Simd>(
        &mut self,
        simd: S,
        (first, count): (usize, usize),
        read: &[Heat],
        noise: &[u8],
        rule: impl Fn(Heats<S>, Octets<S>) -> (Heats<S>, Octets<S>),
    ) {
        let heats = vectors_mut(&mut self.heat[first..], count).iter_mut();
        let writes = heats.zip(vectors_mut(&mut self.landing[first..], count));
        let inputs = vectors(read, count).iter().zip(vectors(noise, count));
        for ((heat, landing), (read, noise)) in writes.zip(inputs) {
            let write =
                rule(Heats::load_array_ref(simd, read), Octets::load_array_ref(simd, noise));
            (*heat, *landing) = (*write.0, *write.1);
        }
        self.landing[first + count..][..SPARE].fill(0);
    }

    /// Lands on `count` cells the writes that have each bit, from the sources at
    /// each offset. Later entries win.
    #[inline(always)]
    pub(super) fn land<S: Simd, const N: usize>(
        &self,
        simd: S,
        cells: &mut [Heat],
        count: usize,
        order: [(Landing, usize); N],
    ) {
        for (index, cells) in vectors_mut(cells, count).iter_mut().enumerate() {
            let heat = &self.heat[index * LANES..][..SPARE];
            let landing = &self.landing[index * LANES..][..SPARE];
            let mut landed = Heats::load_array_ref(simd, cells);
            for (bit, offset) in order {
                let lands = Octets::from_slice(simd, &landing[offset..][..LANES]) & bit;
                let heat = Heats::from_slice(simd, &heat[offset..][..LANES]);
                landed = lands.simd_eq(bit).select(heat, landed);
            }
            *cells = *landed;
        }
    }
}

/// The order in which leftward writes reach a cell.
pub(super) const LEFTWARD: [(Landing, usize); MAX_SHIFT + 1] =
    [(left_by(0), 0), (left_by(1), 1), (left_by(2), 2), (left_by(3), 3)];
