//! One wave field at one time: the sum over its cascades.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2, Vec3, vec3};

use crate::waves::cascades::{CASCADES, TILE_M};
use crate::waves::field::{WaveField, WaveState};
use crate::waves::grid::{Grid, Workspace};
use crate::waves::stencil::{self, Stencil, Stencils};
use crate::waves::table::{DECAY_BINS, Skew};

/// How much of each cascade a query takes.
pub(super) type Gains = [f32; CASCADES];

/// Each step shrinks the error by the surface's strain, about a fifth. A fixed count keeps the answer smooth.
pub(super) const INVERSION_STEPS: usize = 3;
/// The least upward part of a normal before it is normalised. Where a crest folds over, it would point down.
const MIN_NORMAL_Y: f32 = 0.05;
/// Keeps the fall of speed with depth finite at the waterline, in metres.
const LEAST_DEPTH_M: f64 = 0.01;

#[derive(Clone)]
pub(super) struct Sea {
    pub waves: WaveState,
    layers: Vec<Layer>,
}

/// A cascade that moves the surface.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub cascade: usize,
    scale: f64,
    salt: u32,
    solid: f32,
    pub lift: f32,
    pub skew: Skew,
    /// The skew's rate in the open sea.
    rate: f32,
    speed_variance: [f32; DECAY_BINS],
    pub grid: Grid,
}

/// What the waves do at one x, z.
pub(super) struct Wave {
    /// Above the level, in metres.
    pub height: f32,
    pub normal: DVec3,
    pub velocity: DVec3,
    pub breaking: f32,
}

/// The lift under groups that [`Skew`] describes, less its mean, and `N` of its derivatives. Cascades are added longest
/// first.
#[derive(Clone, Copy)]
pub(super) struct GroupLift<const N: usize> {
    pub lift: f32,
    pub rates: [f32; N],
    unchop: Vec3,
    lean: Vec2,
    /// The sum of the displacements so far, each times its rate, and its derivatives.
    longer: Vec3,
    longer_rates: [Vec3; N],
}

impl<const N: usize> GroupLift<N> {
    #[inline(always)]
    pub fn new(waves: &WaveState) -> Self {
        let unchop = vec3(waves.unchop(), 1.0, waves.unchop());
        Self { lift: 0.0, rates: [0.0; N], unchop, lean: waves.lean, longer: Vec3::ZERO, longer_rates: [Vec3::ZERO; N] }
    }

    #[inline(always)]
    pub fn add(&mut self, rate: f32, mean_square: f32, moved: Vec3, derivatives: [Vec3; N]) {
        let linear = |moved: Vec3| WaveState::upright(self.lean, moved) * self.unchop;
        let (own, derivatives) = (linear(moved), derivatives.map(linear));
        self.lift += own.dot(own * (0.5 * rate) + self.longer) - 0.5 * rate * mean_square;
        self.longer += own * rate;
        for ((sum, longer), derivative) in self.rates.iter_mut().zip(&mut self.longer_rates).zip(derivatives) {
            *sum += derivative.dot(self.longer) + own.dot(*longer);
            *longer += derivative * rate;
        }
    }
}

/// Where the water at each point would lie without waves, and each cascade's sway there.
pub(super) struct Rests<const N: usize> {
    places: [DVec2; N],
    sways: [[Vec2; N]; CASCADES],
}

impl<const N: usize> Rests<N> {
    pub fn get(&self, n: usize) -> Rests<1> {
        Rests { places: [self.places[n]], sways: std::array::from_fn(|cascade| [self.sways[cascade][n]]) }
    }
}

impl Sea {
    /// It reuses the memory of `before`.
    pub fn new(field: &WaveField, time: f64, before: Option<Self>, workspace: &mut Workspace) -> Self {
        let (waves, mut layers) = (field.state(time), before.map_or(Vec::new(), |sea| sea.layers));
        let solid = (0..CASCADES).filter(|cascade| waves.cascades[*cascade].solid > 0.0);
        layers.resize_with(solid.clone().count(), Layer::default);
        for (layer, cascade) in layers.iter_mut().zip(solid) {
            let state = &waves.cascades[cascade];
            layer.cascade = cascade;
            layer.scale = stencil::scale(TILE_M[cascade]);
            layer.salt = field.tiling_salt(cascade);
            (layer.solid, layer.speed_variance) = (state.solid, state.speed_variance);
            (layer.lift, layer.skew) = (state.lift * waves.choppiness, state.skew(waves.choppiness));
            layer.rate = layer.skew.rate * layer.skew.share(field.depth().min(1e9) as f32);
            layer.grid.evaluate((field, &waves, time), cascade, &[], workspace);
        }
        Self { waves, layers }
    }

    /// The shortest wave that moves the surface, in metres.
    pub fn finest_wavelength(&self) -> f64 {
        self.layers.last().map_or(f64::INFINITY, |layer| crate::waves::cascades::shortest_wavelength(layer.cascade))
    }

    pub fn layers(&self, gains: &Gains) -> impl Iterator<Item = (&Layer, f32)> {
        self.layers.iter().map(|layer| (layer, gains[layer.cascade] * layer.solid)).filter(|(_, gain)| *gain > 0.0)
    }

    /// Several points go through each cascade together. Their look-ups do not wait for each other, so the processor
    /// overlaps them; each point's arithmetic, and so its bits, stay the same.
    #[inline(never)]
    pub fn rests<const N: usize>(&self, points: &[DVec2; N], gains: &Gains) -> Rests<N> {
        let (mut rests, mut stencils) =
            (Rests { places: *points, sways: [[Vec2::ZERO; N]; CASCADES] }, Stencils::EMPTY);
        for step in 0..INVERSION_STEPS {
            let mut sums = [Vec2::ZERO; N];
            for (layer, gain) in self.layers(gains) {
                stencils.place(&rests.places, layer.scale, layer.salt);
                for (n, (sum, sway)) in sums.iter_mut().zip(&mut rests.sways[layer.cascade]).enumerate() {
                    let (stencil, plane) = (stencils.get(n), &layer.grid.sway);
                    // The later steps shrink the first one's error to nothing, so it may be rough.
                    *sway = if step == 0 { stencil.rough_value(plane) } else { stencil.value(plane) } * gain;
                    *sum += *sway;
                }
            }
            for ((rest, point), sum) in rests.places.iter_mut().zip(points).zip(&sums) {
                *rest = *point - sum.as_dvec2();
            }
        }
        rests
    }

    /// Above the level, in metres.
    pub fn heights<const N: usize>(&self, points: &[DVec2; N], gains: &Gains) -> [f32; N] {
        let (rests, mut stencils) = (self.rests(points, gains), Stencils::EMPTY);
        let mut sums = [(0.0, GroupLift::new(&self.waves)); N];
        for (layer, gain) in self.layers(gains) {
            stencils.place(&rests.places, layer.scale, layer.salt);
            for (n, ((height, groups), sway)) in sums.iter_mut().zip(&rests.sways[layer.cascade]).enumerate() {
                let heave = stencils.get(n).value(&layer.grid.heave).x * gain;
                *height += heave + layer.lift * gain * gain;
                groups.add(layer.rate, layer.skew.mean_square * gain * gain, vec3(sway.x, heave, sway.y), []);
            }
        }
        sums.map(|(height, groups)| height + groups.lift)
    }

    /// `depths` are from the surface to where the velocity is wanted, and from the level to the bottom.
    pub fn wave(&self, rests: &Rests<1>, gains: &Gains, depths: [f64; 2], has_normal: bool) -> Wave {
        let mut groups = GroupLift::new(&self.waves);
        let (mut height, mut tangents, mut velocity) = (0.0, [Vec3::X, Vec3::Z], Vec3::ZERO);
        for (layer, gain) in self.layers(gains) {
            let (stencil, grid, [sway]) = (layer.stencil(rests.places[0]), &layer.grid, rests.sways[layer.cascade]);
            let gradient = |plane| if has_normal { stencil.gradient(plane) } else { [Vec2::ZERO; 2] };
            let (strain, slope) = (gradient(&grid.sway), gradient(&grid.heave));
            let per_metre = gain / TILE_M[layer.cascade] as f32;
            let [east, south] = [0, 1].map(|axis| vec3(strain[axis].x, slope[axis].x, strain[axis].y) * per_metre);
            let (drift, heave) = (stencil.value(&grid.drift) * gain, stencil.value(&grid.heave) * gain);
            let (moving, decay) = (vec3(drift.x, heave.y, drift.y), layer.decay(depths, 1.0));
            height += heave.x + layer.lift * gain * gain;
            tangents = [tangents[0] + east, tangents[1] + south];
            velocity += moving * vec3(decay.x, decay.y, decay.x);
            let mean_square = layer.skew.mean_square * gain * gain;
            groups.add(layer.rate, mean_square, vec3(sway.x, heave.x, sway.y), [east, south, moving * decay.y]);
        }
        tangents[0].y += groups.rates[0];
        tangents[1].y += groups.rates[1];
        velocity.y += groups.rates[2];
        Wave { height: height + groups.lift, normal: normal(tangents), velocity: velocity.as_dvec3(), breaking: 0.0 }
    }
}

/// The upward unit normal of a surface with these tangents along x and z.
pub(super) fn normal(tangents: [Vec3; 2]) -> DVec3 {
    let normal = tangents[1].cross(tangents[0]);
    let normal = normal.with_y(normal.y.max(MIN_NORMAL_Y)).as_dvec3();
    normal / normal.length_squared().sqrt()
}

impl Layer {
    #[inline(always)]
    fn stencil(&self, rest: DVec2) -> Stencil {
        let mut stencils = Stencils::EMPTY;
        stencils.place(&[rest], self.scale, self.salt);
        stencils.get(0)
    }

    /// The displacement of the water that rests here, and its velocity if that is wanted, in its own grid or a part's.
    pub fn read(&self, grid: &Grid, rest: DVec2, has_velocity: bool) -> [Vec3; 2] {
        let stencil = self.stencil(rest);
        let (sway, heave) = (stencil.value(&grid.sway), stencil.value(&grid.heave));
        let drift = if has_velocity { stencil.value(&grid.drift) } else { Vec2::ZERO };
        [vec3(sway.x, heave.x, sway.y), vec3(drift.x, heave.y, drift.y)]
    }

    /// The shares of the surface's root-mean-square speed, across and up, that are left at a depth over a bottom, for
    /// waves that are so many times shorter than in the open sea.
    #[inline]
    pub fn decay(&self, depths: [f64; 2], shortening: f32) -> Vec2 {
        if depths[0] > 0.0 { self.decay_below(depths, shortening.into()) } else { Vec2::ONE }
    }

    fn decay_below(&self, [depth, bottom]: [f64; 2], shortening: f64) -> Vec2 {
        let bottom = bottom.max(LEAST_DEPTH_M);
        let depth = depth.min(bottom).min(f64::MAX);
        let (mut left, mut total) = (DVec2::ZERO, 0.0);
        for (bin, variance) in self.speed_variance.iter().enumerate().filter(|(_, variance)| **variance > 0.0) {
            let k = TAU * (2.0 * bin as f64 + 1.0) / TILE_M[self.cascade] * shortening;
            // cosh and sinh of k (h - depth) over those of k h, in a form that holds for infinite h.
            let (direct, echo) = (libm::exp(-k * depth), libm::exp(-k * (2.0 * bottom - depth)));
            let surface_echo = libm::exp(-2.0 * k * bottom);
            let ratio = DVec2::new((direct + echo) / (1.0 + surface_echo), (direct - echo) / (1.0 - surface_echo));
            left += ratio * ratio * f64::from(*variance);
            total += f64::from(*variance);
        }
        (left / total.max(f64::MIN_POSITIVE)).map(f64::sqrt).as_vec2()
    }
}
