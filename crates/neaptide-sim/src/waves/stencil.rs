//! Reads a grid at any position, with no visible tiles.
//!
//! Each corner of a triangular lattice, half a tile apart, shifts the tile by its own hashed offset. A point blends
//! its three corners with weights whose squares sum to one, which keeps the variance (Heitz and Neyret 2018).
//! Offsets are whole grid points, so the three reads share their spline weights. `tiling.wesl` is the GPU's twin.

use glam::{DVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::cascades::hash;
use super::fft::POINTS;
use super::grid::{Plane, STRIDE};

/// Positions are fixed-point numbers of grid points, so they are as exact far from the origin as near it.
const FRACTION_BITS: u32 = 24;
const TILE_BITS: u32 = FRACTION_BITS + POINTS.ilog2();
const LAST_START: usize = (POINTS - 1) * (STRIDE + 2);

/// What turns metres into fixed-point positions on a tile of this size.
pub fn scale(tile_m: f64) -> f64 {
    (1u64 << TILE_BITS) as f64 / tile_m
}

/// The stencils of several positions on one cascade, field by field, so that the compiler vectorises their making.
pub struct Stencils<const N: usize> {
    starts: [[u32; N]; 3],
    fraction: [[f32; N]; 2],
    lattice: [[f32; N]; 2],
    blend: [[f32; N]; 3],
}

impl<const N: usize> Stencils<N> {
    pub const EMPTY: Self =
        Self { starts: [[0; N]; 3], fraction: [[0.0; N]; 2], lattice: [[0.0; N]; 2], blend: [[0.0; N]; 3] };

    #[inline(always)]
    pub fn place(&mut self, positions: &[DVec2; N], scale: f64, salt: u32) {
        // The low 32 bits hold the place within a tile; the lattice's cell needs the bits above.
        let [mut xs, mut zs, mut cell_us, mut cell_vs] = [[0u32; N]; 4];
        for n in 0..N {
            let (x, z) = ((positions[n].x * scale) as i64, (positions[n].y * scale) as i64);
            (xs[n], zs[n]) = (x as u32, z as u32);
            cell_us[n] = (x.wrapping_mul(2).wrapping_sub(z) >> TILE_BITS) as u32;
            cell_vs[n] = (z.wrapping_mul(2) >> TILE_BITS) as u32;
        }

        for n in 0..N {
            let (x, z) = (xs[n], zs[n]);
            let (u, v) = (fraction((x << 1).wrapping_sub(z), TILE_BITS), fraction(z << 1, TILE_BITS));
            let squared = barycentric(u, v) * barycentric(u, v);
            let blend = squared * (1.0 / squared.length_squared().sqrt());
            (self.blend[0][n], self.blend[1][n], self.blend[2][n]) = blend.into();
            (self.lattice[0][n], self.lattice[1][n]) = (u, v);
            (self.fraction[0][n], self.fraction[1][n]) = (fraction(x, FRACTION_BITS), fraction(z, FRACTION_BITS));
            let upper = u32::from(u + v > 1.0);
            for (starts, (du, dv)) in self.starts.iter_mut().zip([(upper, upper), (1, 0), (0, 1)]) {
                let offset = hash(cell_us[n].wrapping_add(du), cell_vs[n].wrapping_add(dv), salt);
                let wrap = |fixed: u32, shift: u32| {
                    (fixed >> FRACTION_BITS).wrapping_add(shift).wrapping_sub(1) % POINTS as u32
                };
                starts[n] = wrap(z, offset >> 8) * STRIDE as u32 + 2 * wrap(x, offset);
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, n: usize) -> Stencil {
        // The `min` changes nothing, and lets the compiler drop its checks of the bounds.
        let start = |corner: usize| (self.starts[corner][n] as usize).min(LAST_START);
        Stencil {
            starts: [start(0), start(1), start(2)],
            fraction: Vec2::new(self.fraction[0][n], self.fraction[1][n]),
            lattice: Vec2::new(self.lattice[0][n], self.lattice[1][n]),
            blend: Vec3::new(self.blend[0][n], self.blend[1][n], self.blend[2][n]),
        }
    }
}

/// The places and weights for one position on one cascade.
pub struct Stencil {
    starts: [usize; 3],
    /// Between grid points, along x and z.
    fraction: Vec2,
    /// Within the lattice's cell, which holds two triangles.
    lattice: Vec2,
    blend: Vec3,
}

impl Stencil {
    /// The plane's two fields.
    #[inline(always)]
    pub fn value(&self, plane: &Plane) -> Vec2 {
        self.gather(plane, spline(self.fraction.x), spline(self.fraction.y), self.blend)
    }

    /// The same from the four nearest points alone, which is up to a third off in the shortest waves.
    #[inline(always)]
    pub fn rough_value(&self, plane: &Plane) -> Vec2 {
        let row = |row: usize| {
            let read = |corner: usize| Vec4::from_slice(&plane.0[self.starts[corner] + row * STRIDE + 2..]);
            read(0) * self.blend.x + read(1) * self.blend.y + read(2) * self.blend.z
        };
        let pair = row(1) + (row(2) - row(1)) * self.fraction.y;
        pair.xy() + (pair.zw() - pair.xy()) * self.fraction.x
    }

    /// The derivatives of the plane's two fields along x and along z, per tile.
    pub fn gradient(&self, plane: &Plane) -> [Vec2; 2] {
        let (across, down) = (spline(self.fraction.x), spline(self.fraction.y));
        let (upper, weights) = (self.lattice.element_sum() > 1.0, barycentric(self.lattice.x, self.lattice.y));
        let blend_slope = |du: f32, dv: f32| {
            let slope = if upper { Vec3::new(du + dv, -dv, -du) } else { Vec3::new(-du - dv, du, dv) };
            let raw = 2.0 * weights * slope / (weights * weights).length_squared().sqrt();
            self.gather_apart(plane, across, down, raw - self.blend * self.blend.dot(raw))
        };
        [
            self.gather_apart(plane, spline_slope(self.fraction.x), down, self.blend) + blend_slope(2.0, 0.0),
            self.gather_apart(plane, across, spline_slope(self.fraction.y), self.blend) + blend_slope(-1.0, 2.0),
        ]
    }

    /// Four copies of it would add more to the download than they save in time.
    #[inline(never)]
    fn gather_apart(&self, plane: &Plane, across: Vec4, down: Vec4, blend: Vec3) -> Vec2 {
        self.gather(plane, across, down, blend)
    }

    #[inline(always)]
    fn gather(&self, plane: &Plane, across: Vec4, down: Vec4, blend: Vec3) -> Vec2 {
        let [a, b, c] = self.starts;
        let left =
            column(plane, a, down) * blend.x + column(plane, b, down) * blend.y + column(plane, c, down) * blend.z;
        let [a, b, c] = [a + 4, b + 4, c + 4];
        let right =
            column(plane, a, down) * blend.x + column(plane, b, down) * blend.y + column(plane, c, down) * blend.z;
        let sum = left * across.xxyy() + right * across.zzww();
        (sum + sum.zwxy()).xy()
    }
}

/// Two points of each of four rows, weighed down the rows.
#[inline(always)]
fn column(plane: &Plane, start: usize, down: Vec4) -> Vec4 {
    let row = |row: usize| Vec4::from_slice(&plane.0[start + row * STRIDE..]);
    (row(0) * down.xxxx() + row(1) * down.yyyy()) + (row(2) * down.zzzz() + row(3) * down.wwww())
}

#[inline(always)]
fn barycentric(u: f32, v: f32) -> Vec3 {
    Vec3::new((1.0 - u - v).abs(), least(u, 1.0 - v), least(v, 1.0 - u))
}

#[inline(always)]
fn fraction(fixed: u32, bits: u32) -> f32 {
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
