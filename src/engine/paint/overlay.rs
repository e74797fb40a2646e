//! What lies behind and in front of the flames, a pixel at a time.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::table::Blends;
use crate::engine::base::{Area, Climb, Cycle, Pack, packed};
use crate::engine::color::HeatIndices;
use crate::engine::fire::{COLD, HOTTEST};
use crate::engine::timeline::Moment;

/// What lies behind a flame shows through its heats below this one.
pub(crate) const TIP_HEATS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Overlay {
    pub photo: Option<PhotoPixels>,
    /// What each of the tips' heats makes of the pixel behind it. It is empty if nothing is behind.
    pub tips: Arc<[Blends]>,
    /// The colour of each heat, for a stencil that cools.
    pub embers: HeatIndices,
    /// From back to front.
    pub sprites: Vec<Sprite>,
}

packed!(Overlay { photo, tips, embers, sprites });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PhotoPixels {
    /// For each pose in turn, an index for each of the picture's pixels.
    pub indices: Arc<[u8]>,
    /// The picture's height.
    pub rows: usize,
    pub cycle: Cycle,
}

packed!(PhotoPixels { indices, rows, cycle });

/// A figure at the picture's resolution, with its ink and outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sprite {
    /// For each pose in turn, one of its own colours for each of the area's pixels.
    pub indices: Arc<[u8]>,
    pub area: Area,
    /// The alpha of each of its own colours.
    pub alphas: Arc<[u8]>,
    /// What each of its own colours makes of the pixel behind it.
    pub blends: Arc<[Blends]>,
    pub cycle: Cycle,
    pub role: Role,
}

packed!(Sprite { indices, area, alphas, blends, cycle, role });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It stands in front of the flames, and outlasts them.
    Stands,
    /// It is the fuel itself: it cools as that does, and goes when that is cut.
    Cools,
    /// It climbs to its place behind the flames.
    Climbs(Climb),
}

impl Pack for Role {
    fn pack(&self, out: &mut Vec<u8>) {
        (*self == Self::Cools).pack(out);
        if let Self::Climbs(climb) = *self { Some(climb) } else { None }.pack(out);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        let in_front = if bool::unpack(bytes)? { Self::Cools } else { Self::Stands };
        Some(Option::unpack(bytes)?.map_or(in_front, Self::Climbs))
    }
}

impl Overlay {
    /// Replaces `row` with the picture's row `y`, given the indices of its `flames` and their
    /// `heats`. The heats are empty if all are cold.
    pub(super) fn lay(
        &self,
        y: usize,
        moment: Moment,
        flames: &[u8],
        heats: &[u8],
        row: &mut Vec<u8>,
    ) {
        row.clear();
        match &self.photo {
            Some(PhotoPixels { indices, rows, cycle }) => {
                let start = (cycle.pose(moment.frame) * rows + y) * flames.len();
                row.extend_from_slice(&indices[start..][..flames.len()]);
            }
            None => row.resize(flames.len(), 0),
        }
        let is_anything_behind = self.lay_sprites(true, y, moment, row) || self.photo.is_some();
        if is_anything_behind && let Some(tips) = self.tips.first_chunk::<TIP_HEATS>() {
            for ((pixel, &heat), &flame) in row.iter_mut().zip(heats).zip(flames) {
                let (heat, behind) = (usize::from(heat), usize::from(*pixel));
                let tip = tips[heat % TIP_HEATS][behind];
                *pixel = select_unpredictable(heat < TIP_HEATS, tip, flame);
            }
        } else {
            row.copy_from_slice(flames);
        }
        self.lay_sprites(false, y, moment, row);
    }

    /// Lays the sprites that are behind the flames, or else those in front. Returns whether any
    /// crosses the row.
    fn lay_sprites(&self, behind: bool, y: usize, moment: Moment, row: &mut [u8]) -> bool {
        let mut has_any = false;
        for sprite in
            self.sprites.iter().filter(|sprite| matches!(sprite.role, Role::Climbs(_)) == behind)
        {
            let Some(indices) = sprite.row(y, moment.frame) else { continue };
            has_any = true;
            let pixels = row[sprite.area.columns.start..]
                .iter_mut()
                .zip(indices.iter().map(|&index| usize::from(index)));
            match (sprite.role, (moment.fuel - moment.dimming).max(COLD)) {
                (Role::Cools, COLD) => {}
                (Role::Cools, heat @ ..HOTTEST) => {
                    let solid = pixels.filter(|&(_, index)| sprite.alphas[index] > u8::MAX / 2);
                    solid.for_each(|(pixel, _)| *pixel = self.embers.0[heat as usize]);
                }
                _ => pixels
                    .for_each(|(pixel, index)| *pixel = sprite.blends[index][usize::from(*pixel)]),
            }
        }
        has_any
    }
}

impl Sprite {
    /// Its own row that lies in the picture's row `y` in a frame.
    fn row(&self, y: usize, frame: u64) -> Option<&[u8]> {
        let Area { columns, rows } = &self.area;
        let lower = if let Role::Climbs(climb) = self.role { climb.left(frame) } else { 0 };
        let y = y.checked_sub(rows.start + lower).filter(|&y| y < rows.len())?;
        let row = self.cycle.pose(frame) * rows.len() + y;
        Some(&self.indices[row * columns.len()..][..columns.len()])
    }
}
