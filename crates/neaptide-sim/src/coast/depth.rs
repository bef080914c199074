//! What the depth at one place does to waves. `depth.wesl` has the GPU's twins.

use glam::{Vec2, vec2};

use crate::space::{greatest, least};
use crate::spectrum::GRAVITY;
use crate::waves::field::BREAKER_INDEX;

/// Waves feel at least this depth, in metres, so that they run on up the beach as swash.
const SWASH_DEPTH_M: f32 = 0.4;
/// Swash dies out on ground this many metres above the level.
pub(super) const SWASH_TOP_M: f32 = 1.0;
/// Deep for every wave, in metres.
pub(crate) const DEEP_M: f32 = 1000.0;
/// The shares of the breaking height from which crests peak, pitch forward and whiten. Chosen, not measured.
const PEAKS_FROM: f32 = 0.25;
const PITCHES_FROM: f32 = 0.5;
const WHITENS_FROM: f32 = 0.7;
/// The most that a crest's harmonic may be of the one before it. At 1 the crest would be a spike.
const MAX_HARMONIC: f32 = 0.7;
/// It falls to this over so many metres of depth round the waterline, or spikes would pierce the sand as puddles.
const SWASH_HARMONIC: f32 = 0.2;
const SWASH_PEAKS_M: f32 = 0.6;
/// Where in its phase a broken wave is steepest, as cosine and sine: 70 degrees ahead of the crest.
const BORE: Vec2 = vec2(0.342, -0.94);

/// The depth that waves feel.
#[inline]
pub(crate) fn felt(depth: f32) -> f32 {
    let wet = greatest(depth, 0.0);
    (wet * wet + SWASH_DEPTH_M * SWASH_DEPTH_M).sqrt()
}

/// The standard deviation of the highest sea that this depth can hold, in metres.
#[inline]
pub(crate) fn most_deviation(depth: f32) -> f32 {
    BREAKER_INDEX / 4.0 * felt(depth) * least(greatest(1.0 + depth / SWASH_TOP_M, 0.0), 1.0)
}

#[derive(Clone, Copy)]
pub(super) struct Dispersion {
    /// In rad/m.
    pub wavenumber: f32,
    /// Of a group, in m/s.
    pub speed: f32,
}

impl Dispersion {
    /// From Hunt's rational approximation, for a frequency in rad/s.
    #[inline]
    pub fn new(frequency: f32, depth: f32) -> Self {
        const SERIES: [f32; 7] =
            [0.006_540_8, 0.021_754_05, 0.063_209_88, 0.160_846_56, 0.355_555_56, 0.666_666_7, 1.0];
        /// Past this, rounding would show in the group speed, and the water is deep.
        const MOST_KH: f32 = 12.0;
        let deep_k = frequency * frequency / GRAVITY as f32;
        let deep_kh = least(deep_k * depth, MOST_KH);
        let kh = (deep_kh * deep_kh + deep_kh / SERIES.iter().fold(0.0, |sum, term| sum * deep_kh + term)).sqrt();
        let tanh = deep_kh / kh;
        Self { wavenumber: deep_k / tanh, speed: 0.5 * (tanh + kh * (1.0 - tanh * tanh)) * frequency / deep_k }
    }
}

/// What a depth makes of the waves that reach it.
pub(crate) struct Breaking {
    /// The factors on the long waves, and on the chop, which has what room they leave.
    pub long: f32,
    pub chop: f32,
    /// How near they are to breaking: the share of their crests that is white.
    pub white: f32,
    /// The crests' shape: each harmonic over the one before it, as a complex number.
    pub crest: Vec2,
}

impl Breaking {
    /// The variances are in m².
    pub fn new(depth: f32, long: f32, chop: f32) -> Self {
        let most = most_deviation(depth) * most_deviation(depth);
        let height = root_share(long, most);
        let ramp = |from: f32| smooth((height - from) / (1.0 - from));
        let most_harmonic = SWASH_HARMONIC + (MAX_HARMONIC - SWASH_HARMONIC) * smooth(depth / SWASH_PEAKS_M + 0.5);
        let lean = Vec2::X + (BORE - Vec2::X) * ramp(PITCHES_FROM);
        Self {
            long: root_share(most, long),
            chop: root_share((most - long).max(0.0), chop),
            white: ramp(WHITENS_FROM),
            crest: lean * (most_harmonic * ramp(PEAKS_FROM) / lean.length_squared().sqrt()),
        }
    }
}

/// The square root of `part` over `whole`, but at most 1, and 0 where both are.
fn root_share(part: f32, whole: f32) -> f32 {
    if part > 0.0 { (part / whole.max(part)).sqrt() } else { 0.0 }
}

fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
