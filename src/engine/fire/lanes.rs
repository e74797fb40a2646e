//! Cells, a vector at a time.
//!
//! Rows rarely end on a whole vector, so every buffer has [`LANES`] spare bytes
//! and the rules store the lanes past the end unchanged.

use fearless_simd::prelude::*;
// WebAssembly's vectors are narrow, and wider ones would only repeat its code.
#[cfg(target_arch = "wasm32")]
pub(super) use fearless_simd::{i8x16 as Heats, mask8x16 as Mask, u8x16 as Octets};
#[cfg(not(target_arch = "wasm32"))]
pub(super) use fearless_simd::{i8x64 as Heats, mask8x64 as Mask, u8x64 as Octets};

use super::grid::COLD;

pub(super) const LANES: usize = if cfg!(target_arch = "wasm32") { 16 } else { 64 };

/// The vectors that hold the first `count` items.
#[inline(always)]
pub(super) fn vectors<T>(items: &[T], count: usize) -> &[[T; LANES]] {
    &items.as_chunks().0[..count.div_ceil(LANES)]
}

#[inline(always)]
pub(super) fn vectors_mut<T>(items: &mut [T], count: usize) -> &mut [[T; LANES]] {
    &mut items.as_chunks_mut().0[..count.div_ceil(LANES)]
}

/// Takes heat away. Cold and unknown cells stay as they are.
#[inline(always)]
pub(super) fn cooled<S: Simd>(heat: Heats<S>, loss: Heats<S>) -> Heats<S> {
    heat - loss.min(heat.max(COLD))
}

/// One in the lanes that are set, and zero in the rest.
#[inline(always)]
pub(super) fn one_where<S: Simd>(simd: S, is_set: Mask<S>) -> Heats<S> {
    is_set.select(Heats::splat(simd, 1), Heats::splat(simd, 0))
}

/// One of four, by the two low bits of each noise byte.
#[inline(always)]
pub(super) fn one_of<S: Simd>(noise: Octets<S>, [a, b, c, d]: [Heats<S>; 4]) -> Heats<S> {
    let (odd, far) = ((noise & 1).simd_eq(1), (noise & 2).simd_eq(2));
    far.select(odd.select(d, c), odd.select(b, a))
}

/// The six high bits of each noise byte.
#[inline(always)]
pub(super) fn choice<S: Simd>(noise: Octets<S>) -> Heats<S> {
    (noise >> 2).bitcast()
}
