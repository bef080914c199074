//! The cascades: square tiles of fixed size, each with its own band of Fourier modes.

use std::f64::consts::TAU;

use glam::Vec2;

use crate::sort::sort_by;
use crate::spectrum::angular_frequency;

/// The number of cascades.
pub const CASCADES: usize = 7;
/// Each cascade's tile in metres. No size divides another. Resizing a tile would move every phase.
pub const TILE_M: [f64; CASCADES] = [4093.0, 1021.0, 251.0, 61.0, 14.9, 3.67, 0.907];
/// A cascade holds the waves that fit fewer than this many times in its tile, and that no longer cascade holds.
pub const BAND_LIMIT: i32 = 32;
/// Orbits flatten in shallow water. Past this ratio of width to height, crests would fold over.
pub const MAX_ORBIT_RATIO: f64 = 2.0;
/// Every frequency is a whole number of cycles in this many seconds. A power of two reduces any time exactly.
const REPEAT_S: f64 = 8192.0;

/// The time as a fraction of the repeat, out of 2^64. A mode's cycles times this is its phase, wrapping exactly.
pub fn clock(time: f64) -> u64 {
    let repeats = time / REPEAT_S;
    let fraction = repeats - libm::trunc(repeats);
    ((fraction * (1u64 << 63) as f64) as i64 as u64) << 1
}

/// The unit complex number at a fraction of a turn, out of 2^32.
pub(crate) fn phasor(turn: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turn as i32 as f32 * (TAU / 4_294_967_296.0) as f32);
    Vec2::new(cos, sin)
}

/// Mixes a lattice point and a salt into 32 bits. `tiling.wesl` has its twin.
#[inline]
pub fn hash(x: u32, z: u32, salt: u32) -> u32 {
    let mut bits = x.wrapping_mul(0x9e37_79b1).wrapping_add(z.wrapping_mul(0x85eb_ca77)) ^ salt;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x27d4_eb2f);
    bits ^ (bits >> 16)
}

/// Two opposite waves: a cos(k.x - omega t + phase), one along k and one along -k.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// Cycles per tile along x and z.
    pub index: [i32; 2],
    /// Cycles per repeat.
    pub cycles: u32,
    /// Each wave's phase at time zero, out of 2^32.
    pub phases: [u32; 2],
    pub(crate) phasors: [Vec2; 2],
    /// The direction of k, and the compass bearing in radians that the wave along it comes from.
    pub(crate) heading: Vec2,
    pub(crate) bearing: f32,
    /// The direction of k, times the ratio of an orbit's width to its height.
    pub(crate) sway: Vec2,
    pub(crate) wavenumber: f32,
}

impl Mode {
    /// In rad/s.
    pub fn angular_frequency(&self) -> f64 {
        f64::from(self.cycles) * (TAU / REPEAT_S)
    }

    pub(crate) fn radius_squared(&self) -> i32 {
        self.index[0] * self.index[0] + self.index[1] * self.index[1]
    }
}

/// The longest wave of a cascade, in metres.
pub(crate) fn longest_wavelength(cascade: usize) -> f64 {
    cascade.checked_sub(1).map_or(TILE_M[0], shortest_wavelength)
}

/// The shortest wave of a cascade, in metres.
pub fn shortest_wavelength(cascade: usize) -> f64 {
    TILE_M[cascade] / f64::from(BAND_LIMIT)
}

/// Near a cascade's long end the rings of modes are few and strong, and a record at one point would show them as lines
/// that stand above the spectrum's peak. This spreads a ring's frequencies over the gap to the next, by about 1%.
fn detuning(x: i32, z: i32) -> f64 {
    const SPARSE_RINGS: std::ops::Range<i32> = 7 * 7..16 * 16;
    let radius_squared = x * x + z * z;
    let share = f64::from(hash(x as u32, z as u32, 0) as i32) / 2_147_483_648.0;
    if SPARSE_RINGS.contains(&radius_squared) { 1.0 + 0.75 * share / f64::from(radius_squared) } else { 1.0 }
}

/// A cascade's modes, longest first, so that those of one frequency are neighbours.
pub(crate) fn modes(cascade: usize, seed: u32, depth: f64) -> Vec<Mode> {
    let salt = hash(cascade as u32, 0, seed);
    let band = TILE_M[cascade] / longest_wavelength(cascade)..f64::from(BAND_LIMIT);
    let half_plane =
        (0..BAND_LIMIT).flat_map(|z| (if z == 0 { 1 } else { -BAND_LIMIT }..BAND_LIMIT).map(move |x| (x, z)));
    let mut modes: Vec<Mode> = half_plane
        .filter_map(|(x, z)| {
            let radius = f64::from(x * x + z * z).sqrt();
            let k = TAU * radius / TILE_M[cascade];
            band.contains(&radius).then(|| {
                let phases = [1, -1].map(|sign: i32| hash((sign * x) as u32, (sign * z) as u32, salt));
                let orbit_ratio = (1.0 / libm::tanh(k * depth)).min(MAX_ORBIT_RATIO);
                Mode {
                    index: [x, z],
                    cycles: libm::round(angular_frequency(k, depth) * detuning(x, z) * (REPEAT_S / TAU)) as u32,
                    phases,
                    phasors: phases.map(phasor),
                    heading: Vec2::new(x as f32, z as f32) / radius as f32,
                    // A wave that travels along +z, southward, comes from bearing zero.
                    bearing: libm::atan2(f64::from(-x), f64::from(z)) as f32,
                    sway: Vec2::new(x as f32, z as f32) * (orbit_ratio / radius) as f32,
                    wavenumber: k as f32,
                }
            })
        })
        .collect();
    sort_by(&mut modes, |a, b| (a.radius_squared(), a.index).cmp(&(b.radius_squared(), b.index)));
    modes
}

/// Subnormal numbers are slow, and GPUs treat them as zero.
pub(crate) fn flush(variance: f32) -> f32 {
    if variance < 1e-24 { 0.0 } else { variance }
}
