//! The wave systems of a sea state: within each long cascade, the waves that a bed turns and shelters as one.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::cascades::{Mode, flush};

/// The cascades that feel the bed, counted from the longest. The shorter ones are only scaled, as chop.
pub const COAST_CASCADES: usize = 3;
/// A sea state has at most so many systems in one cascade. Any more join their nearest.
const MOST_IN_CASCADE: usize = 4;
/// The cosine of the angle, 22°, within which two systems are one.
const SAME_HEADING: f64 = 0.927;
/// A train's waves in a cascade go with another's if they have less than this share of the variance of both.
const LEAST_SHARE: f64 = 0.02;
/// So do they if they have less than these shares of their own train and of the other's waves there, and the cosine of the
/// angle between them, 72°, is over the third. Each system costs the picture as much as a cascade does.
const MINOR_SHARES: [f64; 2] = [0.125, 0.25];
const SAME_SIDE: f64 = 0.3;
/// A second peak of a measured spectrum lies more than 72° from the first, and is at least this narrow: the length of
/// its mean heading.
const FIRST_PEAK_COSINE: f64 = 0.3;
const SECOND_PEAK_FOCUS: f64 = 0.7;
/// A system with less than this share of the variance of shorter waves from its bearing takes their solve.
const FOLLOWING_SHARE: f64 = 0.15;
const BEARINGS: u8 = 24;
const PERIODS_PER_OCTAVE: f64 = 4.0;

/// A period and a heading, each rounded to one of a fixed set, so that a solve of the coast outlasts the weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct System {
    /// The cascade that its waves are in.
    pub cascade: u8,
    bearing: u8,
    period: i8,
}

impl System {
    /// The direction of travel in the open sea.
    pub fn heading(self) -> DVec2 {
        unit(self.bearing)
    }

    /// In rad/s.
    pub(crate) fn angular_frequency(self) -> f64 {
        TAU / libm::exp2(f64::from(self.period) / PERIODS_PER_OCTAVE)
    }

    /// The same for systems that a bed treats alike.
    pub(crate) fn number(self) -> u64 {
        u64::from(self.bearing) << 8 | u64::from(self.period as u8)
    }

    /// From 0 to 31, and seldom the same for two systems of one sea.
    pub(crate) fn bit(self) -> u32 {
        (u32::from(self.bearing) + 7 * u32::from(self.period as u8)) % 32
    }

    /// How many steps of period lie between the two, if they have the same heading.
    pub fn periods_from(self, other: Self) -> Option<u8> {
        (self.bearing == other.bearing).then(|| self.period.abs_diff(other.period))
    }

    /// How many steps of bearing lie between the two.
    pub(crate) fn steps_from(self, other: Self) -> u8 {
        let steps = self.bearing.abs_diff(other.bearing);
        steps.min(BEARINGS - steps)
    }
}

fn unit(bearing: u8) -> DVec2 {
    let (sin, cos) = libm::sincos(f64::from(bearing) * TAU / f64::from(BEARINGS));
    dvec2(cos, sin)
}

/// One system's waves in one sea state.
#[derive(Clone, Debug)]
pub(crate) struct Energy {
    pub system: System,
    /// In m², for the two waves of each of its cascade's modes, and in all.
    pub variances: Vec<[f32; 2]>,
    pub total: f32,
}

/// Adds some of one system's waves to a list that is in order of system.
#[inline(never)]
pub(super) fn add_energy(energies: &mut Vec<Energy>, energy: &Energy, weight: f32) {
    let place = energies.binary_search_by_key(&energy.system, |it| it.system).unwrap_or_else(|place| {
        energies.insert(
            place,
            Energy { system: energy.system, variances: vec![[0.0; 2]; energy.variances.len()], total: 0.0 },
        );
        place
    });
    energies[place].total += energy.total * weight;
    for (sum, variance) in energies[place].variances.as_flattened_mut().iter_mut().zip(energy.variances.as_flattened())
    {
        *sum += flush(variance * weight);
    }
}

/// Some waves of one cascade, and sums over them that are weighed by their variance.
#[derive(Debug)]
struct Group {
    variances: Vec<[f32; 2]>,
    variance: f64,
    frequency: f64,
    heading: DVec2,
    /// The variance of the trains that they are from.
    whole: f64,
}

impl Group {
    /// Each wave's variance is multiplied by what `takes` gives for its heading.
    #[inline(never)]
    fn new(modes: &[Mode], variances: &[[f64; 2]], whole: f64, takes: &dyn Fn(DVec2) -> f64) -> Self {
        let mut group =
            Self { variances: vec![[0.0; 2]; modes.len()], variance: 0.0, frequency: 0.0, heading: DVec2::ZERO, whole };
        for ((mode, pair), kept) in modes.iter().zip(variances).zip(&mut group.variances) {
            for (side, heading) in [mode.heading.as_dvec2(), -mode.heading.as_dvec2()].into_iter().enumerate() {
                let variance = pair[side] * takes(heading);
                kept[side] = flush(variance as f32);
                group.variance += variance;
                group.frequency += variance * mode.angular_frequency();
                group.heading += heading * variance;
            }
        }
        group
    }

    fn absorb(&mut self, other: &Self) {
        self.variances
            .as_flattened_mut()
            .iter_mut()
            .zip(other.variances.as_flattened())
            .for_each(|(sum, it)| *sum += it);
        (self.variance, self.frequency) = (self.variance + other.variance, self.frequency + other.frequency);
        (self.heading, self.whole) = (self.heading + other.heading, self.whole + other.whole);
    }

    fn direction(&self) -> DVec2 {
        self.heading.normalize_or(DVec2::X)
    }

    /// The cosine of the angle between the two, or more than 1 if this one is too weak to be told from the other.
    #[inline(never)]
    fn likeness(&self, other: &Self) -> f64 {
        let cosine = self.direction().dot(other.direction());
        let is_minor = self.variance < (MINOR_SHARES[0] * self.whole).min(MINOR_SHARES[1] * other.variance);
        let is_weak = self.variance < LEAST_SHARE * self.whole.min(other.variance) || (is_minor && cosine > SAME_SIDE);
        cosine + if is_weak { 3.0 } else { 0.0 }
    }
}

/// Gathers the systems of one cascade, train by train.
#[derive(Debug, Default)]
pub(super) struct Gathered(Vec<Group>);

impl Gathered {
    /// `variances` are a train's in this cascade, once they are multiplied by `scale`, and `whole` is its own.
    #[inline(never)]
    pub fn add(&mut self, modes: &[Mode], variances: &[[f64; 2]], scale: f64, whole: f64, is_measured: bool) {
        let group =
            |takes: &dyn Fn(DVec2) -> f64| Group::new(modes, variances, whole, &|heading| scale * takes(heading));
        let mut peaks = vec![group(&|_| 1.0)];
        if is_measured {
            let near = |way: DVec2| group(&|heading| (heading.dot(way) - 0.8).max(0.0));
            let stronger = |a: Group, b: Group| if b.variance > a.variance { b } else { a };
            let peak =
                (0..BEARINGS).step_by(2).map(unit).map(near).reduce(stronger).map_or(DVec2::X, |it| it.direction());
            let side = |is_first: bool| group(&|it| u8::from((it.dot(peak) > FIRST_PEAK_COSINE) == is_first).into());
            let second = side(false);
            if second.heading.length() > SECOND_PEAK_FOCUS * second.variance {
                peaks = vec![side(true), second];
            }
        }
        self.0.extend(peaks.into_iter().filter(|peak| peak.variance > 0.0));
    }

    /// Adds its systems to a list that is in order of system, and has those of the shorter cascades.
    #[inline(never)]
    pub fn finish(self, cascade: usize, energies: &mut Vec<Energy>) {
        let mut groups = self.0;
        loop {
            let mut nearest = (f64::MIN, 0, 0);
            for (second, own) in groups.iter().enumerate() {
                for (first, other) in groups[..second].iter().enumerate() {
                    let likeness = own.likeness(other).max(other.likeness(own));
                    nearest = if likeness > nearest.0 { (likeness, first, second) } else { nearest };
                }
            }
            let (likeness, first, second) = nearest;
            if likeness < SAME_HEADING && groups.len() <= MOST_IN_CASCADE {
                break;
            }
            let other = groups.remove(second);
            groups[first].absorb(&other);
        }
        for Group { variances, variance, frequency, heading, .. } in groups {
            let turns = libm::atan2(heading.y, heading.x) / TAU + 1.0;
            let bearing = libm::round(turns * f64::from(BEARINGS)) as u8 % BEARINGS;
            let period = libm::round(libm::log2(TAU * variance / frequency) * PERIODS_PER_OCTAVE) as i8;
            let own = System { cascade: cascade as u8, bearing, period };
            let leads = |it: &&Energy| {
                it.system.cascade > own.cascade
                    && it.system.steps_from(own) <= 1
                    && FOLLOWING_SHARE * f64::from(it.total) > variance
            };
            let system =
                energies.iter().find(leads).map_or(own, |leader| System { cascade: own.cascade, ..leader.system });
            add_energy(energies, &Energy { system, variances, total: variance as f32 }, 1.0);
        }
    }
}
