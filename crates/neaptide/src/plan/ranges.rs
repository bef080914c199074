//! Out to what distance each level of the mesh is drawn. Each level has cells twice as wide as the one before.

use neaptide_sim::internal::{TILE_M, shortest_wavelength};

use super::{Acuity, Body};
use crate::gpu::shaders::{CASCADE_TEXELS, COAST_CASCADES, MOST_SHORTENING, TILE_CELLS};

pub(super) const FINEST_CELL_M: f64 = 1.0 / 32.0;
/// A level must reach this many of its tiles past the one before: over the corners of that one's last tiles, and then
/// far enough to slide onto the next. So no cell is wider than this share of its distance.
const CLEARANCE_TILES: f64 = 1.56;
const LEAST_BAND_TILES: f64 = 2.0;
pub(super) const MOST_COARSENESS: f64 = 1.0 / (LEAST_BAND_TILES * TILE_CELLS as f64);
/// Where there is room, vertices slide over this last share of a level's range.
const MORPH_SHARE: f64 = 0.3;
/// The root-mean-square height of the waves that cells leave out may span this share of their greatest width.
const ERROR_SHARE: f64 = 1.0 / 128.0;
/// Cells keep e to the minus this times the square of a wave's radians for each of them.
const SMOOTHING: f64 = 1.0 / 7.0;
/// Surf and wakes are not in the spectrum. They are taken to lose these shares of a cell, up to so many metres.
const SURF_LOSS: f64 = 0.02;
const WAKE_LOSS: f64 = 0.0035;
const MOST_LOSS_M: f64 = 0.3;
const WIDEST_WAKE_CELL_M: f64 = 16.0;
/// A long lens sees a long strip of water. Over the square of a cell's pixels, this is the most cells in it, for each
/// factor of e in distance.
const STRIP_BUDGET: f64 = 2e7;

/// Waves are shortened by at most one over the root of this times their depth in deep-water wavelengths, until that is 1.
const SHOALING: f64 = 4.0;
/// A mesh may leave this share of a cascade to pixels that do not shoal it.
const UNSEEN_SHARE: f64 = 0.03;

/// As in `body.wesl`.
pub(crate) fn shoaling_rate(cascade: usize) -> f64 {
    SHOALING / shortest_wavelength(cascade)
}

/// Whether the vertices of a level with this cell give all the slopes of the waves that feel a bed so deep.
pub(super) fn resolves_long_waves(cell: f64, depth: f64) -> bool {
    let last = COAST_CASCADES as usize - 1;
    let shortening = (depth.max(0.0) * shoaling_rate(last)).sqrt().recip().clamp(1.0, MOST_SHORTENING.into());
    2.0 * cell * shortening * f64::from(CASCADE_TEXELS) / TILE_M[last] <= 1.0 + UNSEEN_SHARE
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// In metres: its cell, and the distances at which its vertices begin to slide and at which it ends.
    pub cell: f64,
    pub morph: f64,
    pub range: f64,
    /// Whether its cells are too wide for any wave.
    pub is_flat: bool,
}

impl Level {
    pub fn tile(&self) -> f64 {
        self.cell * f64::from(TILE_CELLS)
    }
}

/// From the finest on, for ever. A level ends where the next has cells of few enough pixels, or leaves out only waves
/// that are too low to see. Calm water and the far sea therefore have the fewest.
pub(super) fn levels(acuity: Acuity, body: &Body, has_wakes: bool) -> impl Iterator<Item = Level> {
    let others = if body.shaping.is_some() { SURF_LOSS } else { WAKE_LOSS * f64::from(has_wakes) };
    let margin = body.horizontal_bound();
    let solid = body.waves.cascades.map(|it| [it.variance, it.slope_variance].map(|sum| f64::from(sum * it.solid)));
    let kept =
        move |cell: f64, [variance, slopes]: [f64; 2]| (-SMOOTHING * slopes / variance.max(1e-30) * cell * cell).exp();
    let lost = move |cell: f64| {
        let waves: f64 = solid.iter().map(|it| it[0] * (1.0 - kept(cell, *it)).powi(2)).sum();
        waves.sqrt().max((others * cell).min(MOST_LOSS_M))
    };
    let affordable =
        move |range: f64| (STRIP_BUDGET / (acuity.spread + 2.0 * margin / range)).sqrt() / acuity.cell_pixels;
    let cells = std::iter::successors(Some(FINEST_CELL_M), |cell| Some(2.0 * cell));
    cells.scan(LEAST_BAND_TILES * FINEST_CELL_M * f64::from(TILE_CELLS), move |before, cell| {
        let (next, tile) = (2.0 * cell, cell * f64::from(TILE_CELLS));
        let wanted =
            (next / acuity.coarseness()).min(lost(next) * acuity.focal_length / (ERROR_SHARE * acuity.cell_pixels));
        let range = (0..2).fold(wanted, |range, _| range.min(next * affordable(range.max(tile))));
        let range = range.max(*before + LEAST_BAND_TILES * tile);
        let morph = (std::mem::replace(before, range) + CLEARANCE_TILES * tile).max((1.0 - MORPH_SHARE) * range);
        let is_flat =
            (!has_wakes || cell > WIDEST_WAKE_CELL_M) && solid.iter().all(|it| it[0] * kept(cell, *it) < 1e-6);
        Some(Level { cell, morph, range, is_flat })
    })
}
