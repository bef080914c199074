//! Reads a grid at any position, with no visible tiles.
//!
//! Each corner of a triangular lattice, half a tile apart, shifts the tile by its own hashed offset. A point blends
//! its three corners with weights whose squares sum to one, which keeps the variance (Heitz and Neyret 2018).
//! Offsets are whole grid points, so the three reads share their spline weights. `tiling.wesl` is the GPU's twin.

use glam::{DVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::fft::POINTS;
use super::grid::{Plane, STRIDE};
use super::ladder::hash;

/// Positions are fixed-point numbers of grid points, so they are as exact far from the origin as near it.
const FRACTION_BITS: u32 = 24;
const TILE_BITS: u32 = FRACTION_BITS + POINTS.ilog2();

/// What turns metres into fixed-point positions on a tile of this size.
pub fn scale(tile_m: f64) -> f64 {
    (1u64 << TILE_BITS) as f64 / tile_m
}

/// The places and weights for one position on one rung.
pub struct Stencil {
    starts: [usize; 3],
    /// Between grid points, along x and z.
    fraction: Vec2,
    barycentric: Vec3,
    upper: bool,
    blend: Vec3,
}

impl Stencil {
    #[inline(always)]
    pub fn new(position: DVec2, scale: f64, salt: u32) -> Self {
        let (x, z) = ((position.x * scale) as i64, (position.y * scale) as i64);
        let (u, v) = (x.wrapping_mul(2).wrapping_sub(z), z.wrapping_mul(2));
        let (cell_u, cell_v) = ((u >> TILE_BITS) as u32, (v >> TILE_BITS) as u32);
        let (u, v) = (fraction(u, TILE_BITS), fraction(v, TILE_BITS));
        let upper = u + v > 1.0;
        let barycentric = Vec3::new((1.0 - u - v).abs(), least(u, 1.0 - v), least(v, 1.0 - u));
        let squared = barycentric * barycentric;
        let (column, row) = ((x >> FRACTION_BITS) as u32, (z >> FRACTION_BITS) as u32);
        let start = |du: u32, dv: u32| {
            let offset = hash(cell_u.wrapping_add(du), cell_v.wrapping_add(dv), salt);
            let wrap = |point: u32, shift: u32| point.wrapping_add(shift).wrapping_sub(1) as usize % POINTS;
            wrap(row, offset >> 8) * STRIDE + 2 * wrap(column, offset)
        };
        Self {
            starts: [start(upper.into(), upper.into()), start(1, 0), start(0, 1)],
            fraction: Vec2::new(fraction(x, FRACTION_BITS), fraction(z, FRACTION_BITS)),
            barycentric,
            upper,
            blend: squared * (1.0 / squared.length_squared().sqrt()),
        }
    }

    /// The plane's two fields.
    #[inline(always)]
    pub fn value(&self, plane: &Plane) -> Vec2 {
        self.gather(plane, spline(self.fraction.x), spline(self.fraction.y), self.blend)
    }

    /// The derivatives of the plane's two fields along x and along z, per tile.
    pub fn gradient(&self, plane: &Plane) -> [Vec2; 2] {
        let (across, down) = (spline(self.fraction.x), spline(self.fraction.y));
        let blend_slope = |du: f32, dv: f32| {
            let slope = if self.upper { Vec3::new(du + dv, -dv, -du) } else { Vec3::new(-du - dv, du, dv) };
            let raw = 2.0 * self.barycentric * slope / (self.barycentric * self.barycentric).length_squared().sqrt();
            self.gather(plane, across, down, raw - self.blend * self.blend.dot(raw))
        };
        [
            self.gather(plane, spline_slope(self.fraction.x), down, self.blend) + blend_slope(2.0, 0.0),
            self.gather(plane, across, spline_slope(self.fraction.y), self.blend) + blend_slope(-1.0, 2.0),
        ]
    }

    #[inline(always)]
    fn gather(&self, plane: &Plane, across: Vec4, down: Vec4, blend: Vec3) -> Vec2 {
        let column = |start: usize| {
            let row = |row: usize| Vec4::from_slice(&plane.0[start + row * STRIDE..]);
            (row(0) * down.xxxx() + row(1) * down.yyyy()) + (row(2) * down.zzzz() + row(3) * down.wwww())
        };
        let [a, b, c] = self.starts;
        let left = column(a) * blend.x + column(b) * blend.y + column(c) * blend.z;
        let right = column(a + 4) * blend.x + column(b + 4) * blend.y + column(c + 4) * blend.z;
        let sum = left * across.xxyy() + right * across.zzww();
        (sum + sum.zwxy()).xy()
    }
}

#[inline(always)]
fn fraction(fixed: i64, bits: u32) -> f32 {
    (fixed & ((1 << bits) - 1)) as i32 as f32 * (1.0 / (1u64 << bits) as f32)
}

/// `f32::min` spends instructions on NaN, which cannot occur here.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

const CUBIC: Vec4 = Vec4::new(-1.0 / 6.0, 0.5, -0.5, 1.0 / 6.0);
const SQUARE: Vec4 = Vec4::new(0.5, -1.0, 0.5, 0.0);
const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
const CONSTANT: Vec4 = Vec4::new(1.0 / 6.0, 2.0 / 3.0, 1.0 / 6.0, 0.0);

#[inline(always)]
fn spline(t: f32) -> Vec4 {
    ((CUBIC * t + SQUARE) * t + LINEAR) * t + CONSTANT
}

fn spline_slope(t: f32) -> Vec4 {
    ((CUBIC * (3.0 * t) + SQUARE * 2.0) * t + LINEAR) * POINTS as f32
}
