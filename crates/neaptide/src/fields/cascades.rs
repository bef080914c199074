//! A body's cascades as shaders read them, and what each adds to its look beside its shape.

use bytemuck::Zeroable;
use glam::{DVec2, I64Vec2, UVec2, Vec2, Vec4};
use neaptide_core::smoothstep;
use neaptide_sim::BodyKind;
use neaptide_sim::internal::{CASCADES, TILE_M};

use super::caustics::focal_depth;
use super::waves::Layers;
use super::whitecaps::Breaking;
use crate::gpu::shaders::{Cascade, SCATTER_X, SCATTER_Z, SEED_STEP_X, SEED_STEP_Z, Weights};
use crate::plan::Body;

/// Waves shorter than the last cascade carry about this share of its slope variance again.
const CAPILLARY_SHARE: f32 = 0.5;
/// The limits of the factor on the ripples' slope variance.
const RIPPLE_POWERS: (f32, f32) = (0.05, 8.0);
/// What a wind adds to a cascade's ripples is so many times what it adds to the one before.
const WIND_GROWTH: f32 = 3.0;
/// Between these root-mean-square heights, in metres, a cascade comes to be seen in the mesh.
const SEEN_HEIGHTS: (f32, f32) = (0.0015, 0.002);
/// A look takes waves to be small between these logarithms of their wavenumber times the sea's height. A `relief` of 1 adds
/// this share to the slopes of the large ones.
const SMALL_WAVES: (f32, f32) = (1.0, 3.5);
const STEEPENING: f32 = 0.45;
/// The steps of `scatter` are whole multiples of one over this, so the offsets repeat after so many cells.
const SCATTER_REPEAT: i64 = 1 << 25;

pub(crate) struct Shading {
    /// On each cascade's slopes, but not on its height.
    pub gains: [f32; CASCADES],
    pub cascades: [Cascade; CASCADES],
    pub breaking: Breaking,
}

/// For positions measured from `origin`, which is reduced here in f64.
pub(crate) fn cascades_at(body: &Body, origin: DVec2) -> [Cascade; CASCADES] {
    std::array::from_fn(|index| {
        let (tiles, state) = (origin / TILE_M[index], &body.waves.cascades[index]);
        let tile = tiles.floor().as_i64vec2();
        let cell = UVec2::new((2 * tile.x - tile.y) as u32, (2 * tile.y) as u32);
        let bricks =
            I64Vec2::new(2 * tile.x + tile.y, 2 * tile.y).rem_euclid(I64Vec2::splat(SCATTER_REPEAT)).as_dvec2();
        let steps = Vec2::new(SCATTER_X, SCATTER_Z).as_dvec2();
        let (skew, depth) = (state.skew(body.waves.choppiness), body.entry.body.waves().depth().min(1e9) as f32);
        Cascade {
            tile: tile.as_uvec2(),
            fraction: (tiles - tiles.floor()).as_vec2(),
            tiles_per_m: (1.0 / TILE_M[index]) as f32,
            seed: cell.x.wrapping_mul(SEED_STEP_X).wrapping_add(cell.y.wrapping_mul(SEED_STEP_Z)),
            scatter: (bricks.x * steps + bricks.y * DVec2::new(steps.y, -steps.x)).rem_euclid(DVec2::ONE).as_vec2(),
            salt: body.entry.body.waves().tiling_salt(index),
            solid: state.solid,
            lift: state.lift * body.waves.choppiness,
            skew: Vec4::new(skew.rate * skew.share(depth), skew.rate, skew.wavenumber, skew.mean_square),
            lean: body.waves.lean,
            unchop: body.waves.unchop(),
            ..Cascade::zeroed()
        }
    })
}

/// The factors on the slope variance of each cascade's ripples, and of those that are shorter still.
///
/// A wave spectrum says little of ripples, so on the open sea they make up the slopes that were measured there. A wind adds
/// most to the shortest. Longer ones would hide the shape of the waves under them.
fn ripple_powers(body: &Body) -> [f32; CASCADES + 1] {
    let (states, wind) = (&body.waves.cascades, body.waves.wind());
    let given = if body.entry.body.settings().kind == BodyKind::Ocean { wind.given } else { 0.0 };
    let capillary = CAPILLARY_SHARE * states[CASCADES - 1].slope_variance;
    let own = |index: usize| states.get(index).map_or(capillary, |it| it.slope_variance * (1.0 - it.solid));
    let lacking = wind.slope_variance() - body.slope_variance() - capillary;
    let weight = |index: usize| if lacking > 0.0 { WIND_GROWTH.powi(index as i32) } else { 1.0 };
    let [ripples, weighted] = (0..=CASCADES).fold([1e-9; 2], |[a, b], at| [a + own(at), b + own(at) * weight(at)]);
    let added = lacking.clamp((RIPPLE_POWERS.0 - 1.0) * ripples, (RIPPLE_POWERS.1 - 1.0) * ripples) * given;
    std::array::from_fn(|index| 1.0 + added * weight(index) / weighted)
}

impl Shading {
    /// The cascades are for positions measured from `origin`.
    pub(super) fn new(body: &Body, layers: Layers, origin: DVec2) -> Self {
        let (states, settings) = (&body.waves.cascades, body.entry.body.settings());
        let whitecaps = if settings.kind == BodyKind::River { 0.0 } else { settings.whitecaps.unwrap_or(1.0) };
        let breaking = Breaking::new(body, whitecaps as f32);
        let [powers @ .., capillary_power] = ripple_powers(body);
        let [_, relief, _, smallest, ..] = body.finish.numbers.map(|it| it as f32);
        let gains = std::array::from_fn(|index| {
            let state = &states[index];
            let shortness = (state.skew(1.0).wavenumber * body.significant_height() + 1e-9).ln();
            let (small, largest) = (smoothstep(SMALL_WAVES.0, SMALL_WAVES.1, shortness), 1.0 + STEEPENING * relief);
            let power = powers[index] + (1.0 - powers[index]) * state.solid;
            power.sqrt() * (largest + (smallest - largest) * small.max(1.0 - state.solid))
        });
        let capillary = CAPILLARY_SHARE * states[CASCADES - 1].slope_variance * capillary_power * smallest * smallest;
        let (mut cascades, mut finer, mut exact) = (cascades_at(body, origin), Vec2::new(0.0, capillary), 0f32);
        for (index, (cascade, state)) in cascades.iter_mut().zip(states).enumerate().rev() {
            let variance = state.slope_variance * gains[index] * gains[index];
            let weights = |share: f32| Weights {
                gain: gains[index] * share.sqrt(),
                breaking: breaking.weights[index] * share.sqrt(),
                slope_variance: variance * share,
            };
            exact = exact.max(state.solid * smoothstep(SEEN_HEIGHTS.0, SEEN_HEIGHTS.1, state.variance.sqrt()));
            (cascade.exact, cascade.ripple) = (weights(exact), weights(1.0 - exact));
            cascade.focal_depth = focal_depth(state, gains[index]);
            cascade.finer_variance = finer;
            finer += variance * Vec2::new(state.solid, 1.0 - state.solid);
        }
        Self { gains, cascades: layers.given_to(cascades), breaking }
    }

    /// Where the cascades that have an exact part end, and the first that has ripples.
    pub fn split(&self) -> [u32; 2] {
        let exact = self.cascades.iter().take_while(|it| it.exact.gain > 0.0).count();
        [exact, self.cascades.iter().take_while(|it| it.ripple.gain == 0.0).count()].map(|count| count as u32)
    }
}
