//! The wind that goes with a sea state, for ripples, whitecaps and spray.

use glam::Vec2;

use crate::Waves;
use crate::space::smoothstep;
use crate::spectrum::{GRAVITY, train::Train};

/// Significant height over deep-water peak wavelength. Under the first a sea is swell, and from the second on it
/// is being driven by wind.
const STEEPNESS: (f64, f64) = (0.012, 0.028);
/// g Hs / U² of a sea that has had a day's wind.
const HEIGHT_OVER_WIND: f64 = 0.2;
/// Crests begin to lean in the first of these winds, in m/s, and do so in full in the second. Then the lean is the first of
/// the next two. It is the second for each unit of choppiness over 1, if that is more.
const LEANING_WINDS: (f32, f32) = (13.0, 24.0);
const GALE_LEAN: f32 = 0.5;
const CHOPPY_LEAN: f32 = 1.0;

/// The wind, and the waves that it drives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wind {
    /// In m/s, 10 m up. For a sea that is given by its height, it is a wind that would raise it.
    pub speed: f32,
    /// 1 where the settings give the wind, and 0 where it is inferred.
    pub given: f32,
    /// Where it blows to, as x, z. It is shorter than 1 while the wind turns.
    pub toward: Vec2,
    /// The direction of streaks of foam. They cannot turn, so it shrinks to nothing and grows back the new way.
    pub streaks: Vec2,
    /// Of the wind's own waves, in seconds.
    pub peak_period: f32,
}

impl Wind {
    pub(crate) fn new(waves: &Waves, trains: &[Train]) -> Self {
        let Some(local) = trains.first() else { return Self { toward: Vec2::X, ..Self::default() } };
        let height = 4.0 * local.variance.sqrt();
        let steepness = height * std::f64::consts::TAU / (GRAVITY * local.peak_period * local.peak_period);
        let driven = ((steepness - STEEPNESS.0) / (STEEPNESS.1 - STEEPNESS.0)).clamp(0.0, 1.0);
        let given = crate::spectrum::train::wind_speed(waves);
        let toward = Vec2::new(-libm::sin(local.from_rad) as f32, libm::cos(local.from_rad) as f32);
        Self {
            speed: given.unwrap_or(driven * (GRAVITY * height / HEIGHT_OVER_WIND).sqrt()) as f32,
            given: given.is_some().into(),
            toward,
            streaks: toward,
            peak_period: local.peak_period as f32,
        }
    }

    /// The mean square slope that Cox and Munk (1954) measured on the open sea in this wind. Their fit does not reach
    /// a calm, where the second term takes it to zero.
    #[inline]
    pub fn slope_variance(&self) -> f32 {
        (0.003 + 0.00512 * self.speed).min(0.006 * self.speed)
    }

    /// That of a sea of this choppiness under it. Horizontal motion that is partly in step with the height steepens a wave's
    /// front, as in the model of Lindgren and Åberg (2009). The amounts are chosen by eye.
    pub(crate) fn lean(&self, choppiness: f32) -> Vec2 {
        let gale = smoothstep(f64::from((self.speed - LEANING_WINDS.0) / (LEANING_WINDS.1 - LEANING_WINDS.0))) as f32;
        let asked = (choppiness - 1.0).max(0.0) * (self.speed / LEANING_WINDS.0).min(1.0);
        self.toward * (GALE_LEAN * gale * self.given * choppiness.min(1.0)).max(CHOPPY_LEAN * asked)
    }

    pub(crate) fn mix(&self, other: &Self, t: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * t;
        Self {
            speed: mix(self.speed, other.speed),
            given: mix(self.given, other.given),
            toward: self.toward.lerp(other.toward, t),
            streaks: if self.streaks == other.streaks {
                self.streaks
            } else {
                self.streaks * (1.0 - 2.0 * t).max(0.0) + other.streaks * (2.0 * t - 1.0).max(0.0)
            },
            peak_period: mix(self.peak_period, other.peak_period),
        }
    }
}
