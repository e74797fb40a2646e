//! What burns in a scene, cell by cell.

use alloc::vec;
use alloc::vec::Vec;

use super::fields::Measures;
use crate::engine::art::{Bitmap, DrawError, bold};
use crate::engine::base::{Area, Canvas, Size};
use crate::engine::fire::{Flames, Footprint};
use crate::engine::scene::{Figure, PlacedLayer, Scene, Subject};
use crate::engine::settings::{RecipeError, Resolved, Setting};

/// A cell that is covered this much, of 255, counts as full.
const NEARLY_FULL: u8 = 240;

/// The fuel's fire, and then one for all the figures that burn.
pub(super) fn of(scene: &Scene) -> Result<Vec<Flames>, RecipeError> {
    let resolved = &scene.resolved;
    let flames = |shapes, field| Flames {
        style: resolved.style,
        rows: resolved.flame_rows(),
        wind: resolved.wind,
        shapes,
        field,
        stirred_period: resolved.short_period().filter(|_| resolved.stir),
    };
    let mut fires = Vec::new();
    if let Some(PlacedLayer { subject, area, .. }) = scene.fuel() {
        let (measures, cells) = (Measures::new(resolved), resolved.canvas().cells_of(area));
        let field = match subject {
            Subject::Flame => Some(measures.flame()),
            Subject::Border => Some(measures.border(&cells, resolved.look)),
            Subject::Ring => Some(measures.ring(&cells)),
            Subject::Map(heats) => {
                Some(measures.painted(heats, &cells, resolved.cycle(heats.delays())))
            }
            _ => (resolved.stir && resolved.has_short_flames()).then(|| measures.short_floor()),
        };
        if field.as_ref().is_some_and(|field| !field.has_fuel()) {
            return Err(RecipeError::CannotDraw {
                setting: Setting::Fuel,
                cause: DrawError::Blank,
            });
        }
        fires.push(flames(Vec::new(), field));
    }
    let burning = scene.figures().filter(|(layer, _)| layer.burns);
    let shapes: Vec<_> =
        burning.map(|(layer, figure)| footprint(figure, &layer.area, resolved)).collect();
    if !shapes.is_empty() {
        fires.push(flames(shapes, None));
    }
    Ok(fires)
}

/// The cells under a figure. They stay inside its edge, except along strokes too thin to fill one.
fn footprint(figure: &Figure, area: &Area, resolved: &Resolved) -> Footprint {
    let (bitmap, canvas) = (&figure.drawing.bitmap, resolved.canvas());
    let (cells, cycle) = (canvas.cells_of(area), resolved.cycle(bitmap.delays()));
    if figure.is_bare_fuel {
        return Footprint {
            area: cells,
            covered: bold(&bitmap.alphas()).map(u8::from).collect(),
            cycle,
        };
    }
    let band = Size { columns: canvas.grid().columns, rows: cells.rows.len() };
    let coverage = coverage(&bitmap.enlarged(figure.zoom, area.size()), area, canvas);
    let is_fuel = |(at, is_bold): (usize, bool)| {
        let (pose, cell) = (&coverage[at - at % band.cells()..][..band.cells()], at % band.cells());
        let is_full = |cell: usize| pose.get(cell).is_some_and(|&part| part >= NEARLY_FULL);
        let beside = |step: usize| is_full(cell.wrapping_sub(step)) || is_full(cell + step);
        u8::from(is_bold && (is_full(cell) || !(beside(1) || beside(band.columns))))
    };
    let in_its_columns = |&(at, _): &(usize, bool)| cells.columns.contains(&(at % band.columns));
    let covered = bold(&coverage).enumerate().filter(in_its_columns).map(is_fuel).collect();
    Footprint { area: cells, covered, cycle }
}

/// For each pose, how much it covers each cell in the rows that its area touches, from 0 to 255.
fn coverage(bitmap: &Bitmap, area: &Area, canvas: Canvas) -> Vec<u8> {
    let (mut coverage, mut sums) = (Vec::new(), vec![0_u64; canvas.grid().columns]);
    for pose in bitmap.poses() {
        for row in canvas.cells_of(area).rows {
            for y in canvas.down(row..row + 1).filter(|y| area.rows.contains(y)) {
                let indices = &pose[(y - area.rows.start) * area.columns.len()..];
                for (x, &index) in area.columns.clone().zip(indices) {
                    sums[x / canvas.scale] += u64::from(bitmap.colors()[usize::from(index)][3]);
                }
            }
            let mean =
                |sum: &mut u64| core::mem::take(sum).div_ceil(canvas.scale.pow(2) as u64) as u8;
            coverage.extend(sums.iter_mut().map(mean));
        }
    }
    coverage
}
