//! One sea state as the variance of every mode.

use super::cascades::{BAND_LIMIT, CASCADES, flush};
use super::systems::{Energy, System, add_energy};
use super::wind::Wind;
use crate::space::smoothstep;

/// A cascade's band is cut into rings two modes wide, to follow how its motion dies with depth.
pub(crate) const DECAY_BINS: usize = BAND_LIMIT as usize / 2;
/// Bands two octaves wide overstate the lift under groups, and this share of it gives second-order theory's skewness.
const GROUP_LIFT_SHARE: f32 = 0.75;
/// A system that a run of unfinished changes has left with less than this share of its cascade is forgotten.
const FORGOTTEN_SHARE: f32 = 1e-8;

#[derive(Debug)]
pub(crate) struct Table {
    /// In m², for the two waves of each mode.
    pub variances: [Vec<[f32; 2]>; CASCADES],
    pub cascades: [CascadeState; CASCADES],
    /// In order of system.
    pub energies: Vec<Energy>,
    pub choppiness: f32,
    pub wind: Wind,
}

/// Sums over one cascade's modes at one time.
#[derive(Clone, Copy, Debug, Default)]
pub struct CascadeState {
    /// Of height, in m².
    pub variance: f32,
    /// The mean square slope.
    pub slope_variance: f32,
    /// How far the cascade's horizontal motion lowers the mean level at a choppiness of 1, in metres.
    pub lift: f32,
    /// 1 where the cascade moves the surface, and 0 where it only shades it.
    pub solid: f32,
    /// The sum of variance times wavenumber.
    pub(crate) steepness: f32,
    /// Of the horizontal motion at a choppiness of 1, in m².
    pub(crate) sway_variance: f32,
    pub(crate) speed_variance: [f32; DECAY_BINS],
}

/// How a cascade raises the water under its groups, which makes crests higher than troughs are deep.
///
/// With z a cascade's displacement at a choppiness of 1, second-order theory (Longuet-Higgins 1963) adds half the sum,
/// over all pairs of cascades, of the lesser wavenumber times the product of their z.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skew {
    /// The cascade's mean wavenumber, in rad/m.
    pub wavenumber: f32,
    /// What stands for the wavenumber in that sum, in deep water.
    pub rate: f32,
    /// The mean of z², in m².
    pub mean_square: f32,
}

impl Skew {
    /// The share of the rate that is left at a depth in metres: the theory is for deep water.
    pub fn share(&self, depth: f32) -> f32 {
        smoothstep(f64::from(self.wavenumber * depth - 0.5)) as f32
    }
}

impl CascadeState {
    /// For a sea of this choppiness.
    pub fn skew(&self, choppiness: f32) -> Skew {
        let wavenumber = self.steepness / self.variance.max(f32::MIN_POSITIVE);
        let rate = GROUP_LIFT_SHARE * wavenumber * choppiness.min(1.0);
        Skew { wavenumber, rate, mean_square: self.variance + self.sway_variance }
    }

    /// With every variance then multiplied by `scale`.
    #[inline(never)]
    pub(crate) fn mix(&self, other: &Self, t: f32, scale: f32) -> Self {
        // A cascade that one side lacks is faded by its variance already.
        let solid = |own: &Self, other: &Self| if own.variance > 0.0 { own.solid } else { other.solid };
        let sum = |a: f32, b: f32| mix(a, b, t) * scale;
        Self {
            variance: sum(self.variance, other.variance),
            slope_variance: sum(self.slope_variance, other.slope_variance),
            lift: sum(self.lift, other.lift),
            solid: mix(solid(self, other), solid(other, self), t),
            steepness: sum(self.steepness, other.steepness),
            sway_variance: sum(self.sway_variance, other.sway_variance),
            speed_variance: std::array::from_fn(|bin| sum(self.speed_variance[bin], other.speed_variance[bin])),
        }
    }
}

impl Table {
    /// The sea state that a change to `other` has reached when it is this far through.
    pub fn mix(&self, other: &Self, t: f32) -> Self {
        let mut variances = self.variances.clone();
        for (own, other) in variances.iter_mut().zip(&other.variances) {
            for (own, other) in own.as_flattened_mut().iter_mut().zip(other.as_flattened()) {
                *own = flush(mix(*own, *other, t));
            }
        }
        let cascades = std::array::from_fn(|cascade| self.cascades[cascade].mix(&other.cascades[cascade], t, 1.0));
        let mut energies = self.mixed_energies(other, t, &|_| true);
        energies.retain(|it| it.total >= FORGOTTEN_SHARE * cascades[usize::from(it.system.cascade)].variance);
        Self {
            variances,
            cascades,
            energies,
            choppiness: mix(self.choppiness, other.choppiness, t),
            wind: self.wind.mix(&other.wind, t),
        }
    }

    /// The systems that pass a test, when a change to `other` is this far through.
    pub fn mixed_energies(&self, other: &Self, t: f32, test: &dyn Fn(System) -> bool) -> Vec<Energy> {
        let mut energies = Vec::new();
        for (table, weight) in [(self, 1.0 - t), (other, t)].into_iter().filter(|side| side.1 > 0.0) {
            table.energies.iter().filter(|it| test(it.system)).for_each(|it| add_energy(&mut energies, it, weight));
        }
        energies
    }
}

pub(super) fn mix(a: f32, b: f32, t: f32) -> f32 {
    a * (1.0 - t) + b * t
}
