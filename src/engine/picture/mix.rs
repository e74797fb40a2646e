//! Blending colours, and finding the result in a table.

use alloc::vec::Vec;
use core::array;

use super::MAX_COLORS;
use crate::engine::color::Rgba;
use crate::engine::values::rounded;

const OPAQUE: usize = 255;

/// For each index beneath some colour, the index that shows.
pub(super) type Blends = [u8; MAX_COLORS];

/// The colour that `top` makes over `beneath`.
pub(super) fn over(top: Rgba, beneath: Rgba) -> Rgba {
    let own = OPAQUE * usize::from(top[3]);
    let through = (OPAQUE - usize::from(top[3])) * usize::from(beneath[3]);
    array::from_fn(|channel| match channel {
        _ if own == 0 => beneath[channel],
        3 => rounded(own + through, OPAQUE) as u8,
        _ => {
            let sum = own * usize::from(top[channel]) + through * usize::from(beneath[channel]);
            rounded(sum, own + through) as u8
        }
    })
}

/// A colour table to look blends up in.
pub(super) struct Table<'a> {
    colors: &'a [Rgba],
    points: Vec<[i32; 4]>,
    has_soft_edges: bool,
}

impl<'a> Table<'a> {
    pub(super) fn new(colors: &'a [Rgba]) -> Self {
        let has_soft_edges = colors.iter().any(|color| (1..u8::MAX).contains(&color[3]));
        Self { colors, points: colors.iter().copied().map(point).collect(), has_soft_edges }
    }

    /// What `top` makes of each of the first `count` colours.
    pub(super) fn blends(&self, top: Rgba, count: usize) -> Blends {
        match top[3] {
            0 => array::from_fn(|index| index as u8),
            u8::MAX => [self.nearest(top); _],
            _ => array::from_fn(|index| match index < count {
                true => self.nearest(over(top, self.colors[index])),
                false => 0,
            }),
        }
    }

    /// The first of the nearest colours.
    fn nearest(&self, mut color: Rgba) -> u8 {
        if !self.has_soft_edges {
            color[3] = if color[3] > u8::MAX / 2 { u8::MAX } else { 0 };
        }
        let wanted = point(color);
        let rank = |(index, point): (usize, &[i32; 4])| {
            let distance: i32 = point.iter().zip(wanted).map(|(a, b)| (a - b) * (a - b)).sum();
            distance << 8 | index as i32
        };
        self.points.iter().enumerate().map(rank).min().unwrap_or(0) as u8
    }
}

/// Where a colour lies, for measuring distance: what hides in a clear one does not count.
fn point(color: Rgba) -> [i32; 4] {
    let alpha = usize::from(color[3]);
    let shown = |channel: u8| rounded(usize::from(channel) * alpha, OPAQUE) as i32;
    [shown(color[0]), shown(color[1]), shown(color[2]), alpha as i32]
}
