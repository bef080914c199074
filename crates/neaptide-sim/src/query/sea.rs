//! One wave field at one time: the sum over its cascades.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::waves::cascades::{CASCADES, TILE_M};
use crate::waves::field::{CascadeState, WaveField};
use crate::waves::grid::{Grid, Workspace};
use crate::waves::stencil::{self, Stencils};

/// How much of each cascade a query takes.
pub(super) type Gains = [f32; CASCADES];

/// Each step shrinks the error by the surface's strain, about a fifth. A fixed count keeps the answer smooth.
pub(super) const INVERSION_STEPS: usize = 3;
/// The least upward part of a normal before it is normalised. Where a crest folds over, it would point down.
const MIN_NORMAL_Y: f32 = 0.05;

#[derive(Clone)]
pub(super) struct Sea {
    field: Arc<WaveField>,
    layers: Vec<Layer>,
    /// How far the surface strays from its level, in metres.
    pub reach: f64,
}

/// A cascade that moves the surface.
#[derive(Clone, Default)]
pub(super) struct Layer {
    pub cascade: usize,
    scale: f64,
    salt: u32,
    pub lift: f32,
    state: CascadeState,
    grid: Grid,
}

/// What the waves do at one x, z.
pub(super) struct Wave {
    /// Above the level, in metres.
    pub height: f32,
    pub normal: DVec3,
    pub velocity: DVec3,
    pub breaking: f32,
}

impl Sea {
    pub fn new(field: &Arc<WaveField>) -> Self {
        Self { field: field.clone(), layers: Vec::new(), reach: 0.0 }
    }

    pub fn advance(&mut self, field: &Arc<WaveField>, time: f64, workspace: &mut Workspace) {
        let state = field.state(time);
        let solid = (0..CASCADES).filter(|cascade| state.cascades[*cascade].solid > 0.0);
        self.layers.resize_with(solid.clone().count(), Layer::default);
        for (layer, cascade) in self.layers.iter_mut().zip(solid) {
            layer.cascade = cascade;
            layer.scale = stencil::scale(TILE_M[cascade]);
            layer.salt = field.tiling_salt(cascade);
            layer.state = state.cascades[cascade];
            layer.lift = layer.state.lift * state.choppiness;
            layer.grid.evaluate(field, &state, cascade, time, workspace);
        }
        self.field = field.clone();
        self.reach = state.reach().into();
    }

    /// The shortest wave that moves the surface, in metres.
    pub fn finest_wavelength(&self) -> f64 {
        self.layers.last().map_or(f64::INFINITY, |layer| crate::waves::cascades::shortest_wavelength(layer.cascade))
    }

    pub fn layers(&self, gains: &Gains) -> impl Iterator<Item = (&Layer, f32)> {
        self.layers
            .iter()
            .map(|layer| (layer, gains[layer.cascade] * layer.state.solid))
            .filter(|(_, gain)| *gain > 0.0)
    }

    /// Where the water that is now at each point would lie without waves.
    ///
    /// Several points go through each cascade together. Their look-ups do not wait for each other, so the processor
    /// overlaps them; each point's arithmetic, and so its bits, stay the same.
    pub fn rest_positions<const N: usize>(&self, points: &[DVec2; N], gains: &Gains) -> [DVec2; N] {
        let (mut rests, mut stencils) = (*points, Stencils::EMPTY);
        for step in 0..INVERSION_STEPS {
            let mut sways = [Vec2::ZERO; N];
            for (layer, gain) in self.layers(gains) {
                stencils.place(&rests, layer.scale, layer.salt);
                for (n, sway) in sways.iter_mut().enumerate() {
                    let stencil = stencils.get(n);
                    // The later steps shrink the first one's error to nothing, so it may be rough.
                    *sway +=
                        if step == 0 { stencil.rough_value(&layer.grid.sway) } else { stencil.value(&layer.grid.sway) }
                            * gain;
                }
            }
            for ((rest, point), sway) in rests.iter_mut().zip(points).zip(&sways) {
                *rest = *point - sway.as_dvec2();
            }
        }
        rests
    }

    pub fn heights<const N: usize>(&self, rests: &[DVec2; N], gains: &Gains) -> [f32; N] {
        let (mut heights, mut stencils) = ([0.0; N], Stencils::EMPTY);
        for (layer, gain) in self.layers(gains) {
            stencils.place(rests, layer.scale, layer.salt);
            for (n, height) in heights.iter_mut().enumerate() {
                *height += (stencils.get(n).value(&layer.grid.heave).x + layer.lift * gain) * gain;
            }
        }
        heights
    }

    /// One cascade's displacement of the water that rests here, and its velocity if there is a depth to find it at.
    pub fn read(&self, layer: &Layer, rest: DVec2, depth: Option<f64>) -> [Vec3; 2] {
        let mut stencils = Stencils::EMPTY;
        stencils.place(&[rest], layer.scale, layer.salt);
        let stencil = stencils.get(0);
        let (sway, heave) = (stencil.value(&layer.grid.sway), stencil.value(&layer.grid.heave));
        let velocity = depth.map_or(Vec3::ZERO, |depth| {
            let drift = stencil.value(&layer.grid.drift);
            let decay = if depth > 0.0 { layer.decay(depth, self.field.depth()) } else { Vec3::ONE };
            Vec3::new(drift.x, heave.y, drift.y) * decay
        });
        [Vec3::new(sway.x, heave.x, sway.y), velocity]
    }

    pub fn wave(&self, point: DVec2, gains: &Gains, depth: f64) -> Wave {
        let [rest] = self.rest_positions(&[point], gains);
        let (mut tangents, mut velocity) = ([Vec3::X, Vec3::Z], Vec3::ZERO);
        for (layer, gain) in self.layers(gains) {
            let mut stencils = Stencils::EMPTY;
            stencils.place(&[rest], layer.scale, layer.salt);
            let stencil = stencils.get(0);
            let (sway, heave) = (stencil.gradient(&layer.grid.sway), stencil.gradient(&layer.grid.heave));
            let per_metre = gain / TILE_M[layer.cascade] as f32;
            for axis in 0..2 {
                tangents[axis] += Vec3::new(sway[axis].x, heave[axis].x, sway[axis].y) * per_metre;
            }
            let (drift, rise) = (stencil.value(&layer.grid.drift), stencil.value(&layer.grid.heave).y);
            let decay = if depth > 0.0 { layer.decay(depth, self.field.depth()) } else { Vec3::ONE };
            velocity += Vec3::new(drift.x, rise, drift.y) * decay * gain;
        }
        let [height] = self.heights(&[rest], gains);
        Wave { height, normal: normal(tangents), velocity: velocity.as_dvec3(), breaking: 0.0 }
    }
}

/// The upward unit normal of a surface with these tangents along x and z.
pub(super) fn normal(tangents: [Vec3; 2]) -> DVec3 {
    let normal = tangents[1].cross(tangents[0]);
    let normal = normal.with_y(normal.y.max(MIN_NORMAL_Y)).as_dvec3();
    normal / normal.length_squared().sqrt()
}

impl Layer {
    /// The share of the surface's root-mean-square speed that is left at `depth`, along each axis.
    fn decay(&self, depth: f64, bed_depth: f64) -> Vec3 {
        let depth = depth.min(bed_depth).min(f64::MAX);
        let (mut left, mut total) = (DVec2::ZERO, 0.0);
        for (bin, variance) in self.state.speed_variance.iter().enumerate().filter(|(_, variance)| **variance > 0.0) {
            let k = TAU * (2.0 * bin as f64 + 1.0) / TILE_M[self.cascade];
            // cosh and sinh of k (h - depth) over those of k h, in a form that holds for infinite h.
            let (direct, echo) = (libm::exp(-k * depth), libm::exp(-k * (2.0 * bed_depth - depth)));
            let surface_echo = libm::exp(-2.0 * k * bed_depth);
            let ratio = DVec2::new((direct + echo) / (1.0 + surface_echo), (direct - echo) / (1.0 - surface_echo));
            left += ratio * ratio * f64::from(*variance);
            total += f64::from(*variance);
        }
        let [horizontal, vertical] = left.to_array().map(|left| (left / total.max(f64::MIN_POSITIVE)).sqrt() as f32);
        Vec3::new(horizontal, vertical, horizontal)
    }
}
