//! Repeatable random numbers and gradient noise.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

/// The fractional part of the golden ratio: its multiples spread evenly over all 32-bit values.
const GOLDEN_STEP: u32 = 0x9e37_79b9;
/// A lattice mask that keeps every bit, so that the noise does not repeat.
const ENDLESS: [i32; 2] = [-1, -1];

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}

fn hash(x: i32, y: i32, seed: u32) -> u32 {
    scramble(
        (x as u32).wrapping_mul(0x27d4_eb2f) ^ (y as u32).wrapping_mul(0x1656_67b1) ^ seed.wrapping_mul(GOLDEN_STEP),
    )
}

fn to_unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / 16_777_216.0
}

/// A stream of random numbers.
pub(super) struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    /// Uniform in 0..1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(GOLDEN_STEP);
        to_unit(scramble(self.0))
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        mix(low, high, self.unit())
    }

    pub fn angle(&mut self) -> f32 {
        self.unit() * TAU
    }

    /// Uniform over the unit sphere.
    pub fn direction(&mut self) -> Vec3 {
        let y = self.range(-1.0, 1.0);
        let around = Vec2::from_angle(self.angle()) * (1.0 - y * y).max(0.0).sqrt();
        vec3(around.x, y, around.y)
    }

    /// Uniform over the unit disc.
    pub fn in_disc(&mut self) -> Vec2 {
        Vec2::from_angle(self.angle()) * self.unit().sqrt()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get((self.unit() * choices.len() as f32) as usize).copied()
    }
}

pub(super) fn mix(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Rises smoothly from 0 at `zero` to 1 at `one`, which may be in either order.
pub(super) fn ramp(zero: f32, one: f32, x: f32) -> f32 {
    let t = ((x - zero) / (one - zero)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The smaller of two values, with the crease between them rounded over `width`.
pub(super) fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / width).max(0.0);
    a.min(b) - overlap * overlap * width * 0.25
}

/// A value in 0..1 that is constant over each unit square.
pub(super) fn white(p: Vec2, seed: u32) -> f32 {
    let cell = p.floor();
    to_unit(hash(cell.x as i32, cell.y as i32, seed))
}

fn gradient(p: Vec2, mask: [i32; 2], seed: u32) -> f32 {
    let cell = p.floor();
    let within = p - cell;
    let corner = |x: i32, y: i32| {
        let bits = hash((cell.x as i32 + x) & mask[0], (cell.y as i32 + y) & mask[1], seed);
        let slope = vec2((bits & 0xffff) as f32, (bits >> 16) as f32) / 16_384.0 - Vec2::splat(2.0);
        slope.dot(within - vec2(x as f32, y as f32))
    };
    let (along, across) = (ramp(0.0, 1.0, within.x), ramp(0.0, 1.0, within.y));
    mix(mix(corner(0, 0), corner(1, 0), along), mix(corner(0, 1), corner(1, 1), along), across)
}

/// Turning each octave keeps the lattices from lining up.
fn next_octave(p: Vec2) -> Vec2 {
    vec2(1.6 * p.x - 1.2 * p.y + 0.37, 1.2 * p.x + 1.6 * p.y + 0.71)
}

/// Fractal noise, mostly within -1..1, whose largest features are one unit across.
pub(super) fn fractal(mut p: Vec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * gradient(p, ENDLESS, seed + octave);
        weight *= 0.5;
        p = next_octave(p);
    }
    sum
}

/// Sharp crests and smooth valleys, in about 0..1.
pub(super) fn ridged(mut p: Vec2, octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut weight, mut exposure) = (0.0_f32, 0.5_f32, 1.0_f32);
    for octave in 0..octaves {
        let crest = (1.0 - gradient(p, ENDLESS, seed + octave).abs()).max(0.0).powi(2);
        sum += weight * exposure * crest;
        // Debris fills the valleys, so only high ground gets the finer octaves in full.
        exposure = (exposure * crest * 2.0).clamp(0.25, 1.0);
        weight *= 0.5;
        p = next_octave(p);
    }
    sum
}

/// Fractal noise that repeats over the unit square. The counts of `cells` must be powers of two.
pub(super) fn tiled(uv: Vec2, cells: [i32; 2], octaves: u32, seed: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..octaves {
        let [x, y] = cells.map(|count| count << octave);
        sum += weight * gradient(uv * vec2(x as f32, y as f32), [x - 1, y - 1], seed + octave);
        weight *= 0.62;
    }
    sum
}

/// Fractal noise through a volume.
pub(super) fn solid(p: Vec3, octaves: u32, seed: u32) -> f32 {
    let first = fractal(vec2(p.x + 0.4 * p.y, p.z - 0.6 * p.y), octaves, seed);
    let second = fractal(vec2(p.y + 0.3 * p.z, p.x - 0.7 * p.z), octaves, seed + octaves);
    (first + second) * 0.7
}
