//! An inverse 2D FFT from 64 x 64 modes to 128 x 128 points, four columns at a time.
//!
//! Only the middle half of each axis has modes, so a 128-point transform is two of 64 points: one for the even
//! outputs, and one, shifted by half a step, for the odd.

use std::ops::{Add, Sub};
use std::sync::LazyLock;

use glam::{Vec2, Vec4};

use super::cascades::{BAND_LIMIT, phasor};

/// Modes along each axis.
pub const MODES: usize = 2 * BAND_LIMIT as usize;
/// Points along each axis.
pub const POINTS: usize = 2 * MODES;
const LANES: usize = 4;

/// Four complex numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lanes {
    pub re: Vec4,
    pub im: Vec4,
}

impl Add for Lanes {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Lanes {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Lanes {
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.re * other.im + self.im * other.re }
    }
}

type Column = [Lanes; MODES];

/// exp(2 pi i n / 128), in every lane.
static TWIDDLES: LazyLock<[Lanes; POINTS]> = LazyLock::new(|| {
    std::array::from_fn(|n| {
        let twiddle = phasor((n as u32) << (32 - POINTS.ilog2()));
        Lanes { re: Vec4::splat(twiddle.x), im: Vec4::splat(twiddle.y) }
    })
});

/// The coefficients of one complex field.
#[derive(Clone, Debug)]
pub struct Spectrum(Vec<Column>);

impl Default for Spectrum {
    fn default() -> Self {
        Self(vec![[Lanes::default(); MODES]; MODES / LANES])
    }
}

impl Spectrum {
    pub fn clear(&mut self) {
        self.0.fill([Lanes::default(); MODES]);
    }

    /// Sets the mode of `x` and `z` cycles per tile.
    #[inline]
    pub fn set(&mut self, x: i32, z: i32, value: Vec2) {
        let (x, z) = (x as usize % MODES, z as usize % MODES);
        let lanes = &mut self.0[z / LANES][x];
        lanes.re[z % LANES] = value.x;
        lanes.im[z % LANES] = value.y;
    }
}

/// The field between the two passes.
#[derive(Clone, Debug)]
pub struct Scratch(Vec<Column>);

impl Default for Scratch {
    fn default() -> Self {
        Self(vec![[Lanes::default(); MODES]; POINTS / LANES])
    }
}

/// Sums the modes at every point, and hands `write` each row `z` and column `x` with the values from `x` to `x + 3`.
#[inline]
pub fn inverse(spectrum: &Spectrum, scratch: &mut Scratch, mut write: impl FnMut(usize, usize, Lanes)) {
    let twiddles = &*TWIDDLES;
    let mut halves = [[Lanes::default(); MODES]; 2];
    for (group, modes) in spectrum.0.iter().take(MODES / LANES).enumerate() {
        transform(modes, &mut halves, twiddles);
        for (x, column) in scratch.0.iter_mut().enumerate() {
            let [a, b, c, d] = [0, 1, 2, 3].map(|lane| point(&halves, LANES * x + lane));
            #[allow(clippy::disallowed_types, reason = "a transpose does no arithmetic")]
            let (re, im) = (
                glam::Mat4::from_cols(a.re, b.re, c.re, d.re).transpose(),
                glam::Mat4::from_cols(a.im, b.im, c.im, d.im).transpose(),
            );
            for lane in 0..LANES {
                column[LANES * group + lane] = Lanes { re: re.col(lane), im: im.col(lane) };
            }
        }
    }
    for (x, modes) in scratch.0.iter().enumerate() {
        transform(modes, &mut halves, twiddles);
        for z in 0..POINTS {
            write(z, LANES * x, point(&halves, z));
        }
    }
}

/// The radix-4 stages leave their output with its three base-4 digits reversed.
#[inline(always)]
fn point(halves: &[Column; 2], n: usize) -> Lanes {
    let m = n / 2;
    halves[n % 2][(m & 3) << 4 | (m & 12) | (m >> 4 & 3)]
}

fn transform(modes: &Column, [even, odd]: &mut [Column; 2], twiddles: &[Lanes; POINTS]) {
    // The upper half of a column holds the negative frequencies.
    let shifted = |n: usize| modes[n].times(twiddles[if n < MODES / 2 { n } else { n + MODES }]);
    first_stage(even, twiddles, |n| modes[n]);
    first_stage(odd, twiddles, shifted);
    for half in [even, odd] {
        for block in half.as_chunks_mut::<16>().0 {
            for n in 0..4 {
                let sums = butterfly([block[n], block[n + 4], block[n + 8], block[n + 12]]);
                [block[n], block[n + 4], block[n + 8], block[n + 12]] =
                    if n == 0 { sums } else { twiddle(sums, twiddles, 8 * n) };
            }
            for four in block.as_chunks_mut::<4>().0 {
                *four = butterfly(*four);
            }
        }
    }
}

#[inline(always)]
fn first_stage(out: &mut Column, twiddles: &[Lanes; POINTS], input: impl Fn(usize) -> Lanes) {
    for n in 0..16 {
        let sums = butterfly([input(n), input(n + 16), input(n + 32), input(n + 48)]);
        [out[n], out[n + 16], out[n + 32], out[n + 48]] = twiddle(sums, twiddles, 2 * n);
    }
}

#[inline(always)]
fn butterfly([a, b, c, d]: [Lanes; 4]) -> [Lanes; 4] {
    let (sum, difference, cross_sum, cross) = (a + c, a - c, b + d, b - d);
    [
        sum + cross_sum,
        Lanes { re: difference.re - cross.im, im: difference.im + cross.re },
        sum - cross_sum,
        Lanes { re: difference.re + cross.im, im: difference.im - cross.re },
    ]
}

#[inline(always)]
fn twiddle([a, b, c, d]: [Lanes; 4], twiddles: &[Lanes; POINTS], step: usize) -> [Lanes; 4] {
    [a, b.times(twiddles[step]), c.times(twiddles[2 * step]), d.times(twiddles[3 * step])]
}

#[cfg(test)]
mod tests {
    use rustfft::{FftPlanner, num_complex::Complex64};

    use super::*;
    use crate::waves::cascades::hash;

    #[test]
    fn transform_equals_rustfft() {
        let mut spectrum = Spectrum::default();
        let mut truth = vec![Complex64::default(); POINTS * POINTS];
        for (x, z) in (-31..32).flat_map(|x| (-31..32).map(move |z| (x, z))) {
            let value = phasor(hash(x as u32, z as u32, 5));
            spectrum.set(x, z, value);
            truth[z as usize % POINTS * POINTS + x as usize % POINTS] = Complex64::new(value.x.into(), value.y.into());
        }
        let fft = FftPlanner::new().plan_fft_inverse(POINTS);
        for _ in 0..2 {
            fft.process(&mut truth);
            truth = (0..truth.len()).map(|at| truth[at % POINTS * POINTS + at / POINTS]).collect();
        }
        let mut checked = 0;
        inverse(&spectrum, &mut Scratch::default(), |z, x, values| {
            for lane in 0..LANES {
                let ours = Complex64::new(values.re[lane].into(), values.im[lane].into());
                assert!((ours - truth[z * POINTS + x + lane]).norm() < 1e-3, "at {x}, {z}");
                checked += 1;
            }
        });
        assert_eq!(checked, POINTS * POINTS);
    }
}
