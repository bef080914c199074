//! Geometry that beds, coasts, lakes and rivers share.

pub mod boxes;
pub mod lattice;
pub mod sweep;

use glam::DVec2;

/// Exactly `a` where the two are equal, so that level water stays level to the last bit.
pub fn mix(a: f64, b: f64, t: f64) -> f64 {
    a + (b - a) * t
}

/// Rises from 0 to 1 as `t` does, with no slope at either end.
pub fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A length for a message, to the centimetre.
#[cold]
pub fn rounded(metres: f64) -> f64 {
    // Adding zero turns -0 into 0.
    libm::round(metres * 100.0) / 100.0 + 0.0
}

/// A place for a message.
#[cold]
pub fn named(point: DVec2) -> String {
    format!("x = {}, z = {}", rounded(point.x), rounded(point.y))
}

/// `f32::min` and `f32::max` are calls in WebAssembly, for the sake of NaN. These are for numbers that are never that.
#[inline(always)]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greatest(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
