//! One cascade at one time, as grids of cubic B-spline coefficients.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};

use super::cascades::{BAND_LIMIT, clock, phasor};
use super::fft::{self, POINTS, Scratch, Spectrum};
use super::field::{WaveField, WaveState};

/// A look-up reads four points each way, so three rows and columns are repeated past the end.
const PADDED: usize = POINTS + 3;
/// Floats from one row to the next.
pub const STRIDE: usize = 2 * PADDED;

/// Two interleaved fields.
#[derive(Clone, Debug)]
pub struct Plane(pub Box<[f32; STRIDE * PADDED]>);

impl Default for Plane {
    fn default() -> Self {
        Self(vec![0.0; STRIDE * PADDED].try_into().expect("the lengths are the same constant"))
    }
}

impl Plane {
    fn transform(&mut self, spectrum: &Spectrum, scratch: &mut Scratch) {
        let floats = &mut *self.0;
        fft::inverse(spectrum, scratch, |z, x, fft::Lanes { re, im }| {
            let pairs = &mut floats[z * STRIDE + 2 * x..][..8];
            Vec4::new(re.x, im.x, re.y, im.y).write_to_slice(pairs);
            Vec4::new(re.z, im.z, re.w, im.w).write_to_slice(&mut pairs[4..]);
        });
        for row in floats.as_chunks_mut::<STRIDE>().0 {
            row.copy_within(..STRIDE - 2 * POINTS, 2 * POINTS);
        }
        floats.copy_within(..(PADDED - POINTS) * STRIDE, POINTS * STRIDE);
    }
}

/// Where each water particle of a tile is, and how it moves.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Displacement along x and z.
    pub sway: Plane,
    /// Displacement and velocity along y.
    pub heave: Plane,
    /// Velocity along x and z.
    pub drift: Plane,
}

/// Working memory for [`Grid::evaluate`].
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    spectra: [Spectrum; 3],
    scratch: Scratch,
}

/// A cubic B-spline damps a wave of n cycles per tile by sinc^4. Undoing that in the spectrum is free, and leaves
/// an error of 1.2% in the shortest wave.
static SHARPEN: LazyLock<[f32; BAND_LIMIT as usize]> = LazyLock::new(|| {
    std::array::from_fn(|n| {
        let angle = std::f64::consts::PI * n as f64 / POINTS as f64;
        if n == 0 { 1.0 } else { libm::pow(angle / libm::sin(angle), 4.0) as f32 }
    })
});

impl Grid {
    /// `shares` are those of a part of the cascade, or none for all of it.
    pub fn evaluate(
        &mut self,
        (field, state, time): (&WaveField, &WaveState, f64),
        cascade: usize,
        shares: &[[Vec2; 2]],
        work: &mut Workspace,
    ) {
        work.spectra.iter_mut().for_each(Spectrum::clear);
        let (clock, sharpen) = (clock(time), &*SHARPEN);
        let (mut cycles, mut rotation) = (0, Vec2::X);
        for (mode, [along, against]) in field.modes(cascade).iter().zip(state.amplitudes(cascade, shares)) {
            if mode.cycles != cycles {
                cycles = mode.cycles;
                rotation = phasor((clock.wrapping_mul(cycles.into()).wrapping_neg() >> 32) as u32);
            }
            let [x, z] = mode.index;
            let gain = 0.5 * sharpen[x.unsigned_abs() as usize] * sharpen[z.unsigned_abs() as usize];
            let along = mode.phasors[0].rotate(rotation).rotate(along * gain);
            let against = conjugate(mode.phasors[1].rotate(rotation).rotate(against * gain));
            let height = along + against;
            let rate = (against - along).perp() * mode.angular_frequency() as f32;
            // Horizontal motion leads the height by a quarter turn.
            let sway = mode.sway * state.choppiness;
            let horizontal =
                |it: Vec2| (it.perp() * sway.x + it * state.lean.x, it.perp() * sway.y + it * state.lean.y);
            // Two real fields a and b share one complex transform, as a + i b.
            for (spectrum, (a, b)) in
                work.spectra.iter_mut().zip([horizontal(height), (height, rate), horizontal(rate)])
            {
                spectrum.set(x, z, a + b.perp());
                spectrum.set(-x, -z, conjugate(a) + conjugate(b).perp());
            }
        }
        for (plane, spectrum) in [&mut self.sway, &mut self.heave, &mut self.drift].into_iter().zip(&work.spectra) {
            plane.transform(spectrum, &mut work.scratch);
        }
    }
}

fn conjugate(value: Vec2) -> Vec2 {
    Vec2::new(value.x, -value.y)
}
