//! Shares out the modes of the long cascades among the wave systems, so that the ground can treat each apart.
//!
//! A wave's shares are complex numbers. They add up to 1, so nothing changes where the ground's effect ends. Their squares
//! add up to 1 too, so each system has its own energy, however the ground moves it against the others.

use glam::Vec2;

use super::cascades::Mode;
use super::field::{WaveField, WaveState};
use super::systems::{COAST_CASCADES, Energy, System};

/// Enough for a change between two busy seas. Past it, the weakest system gives way.
const MOST_IN_CASCADE: usize = 6;
/// The most parts that a sea can have.
pub const MOST_PARTS: usize = MOST_IN_CASCADE * COAST_CASCADES;
/// Keeps the shares of a wave with no energy finite, in m².
const TRACE: f32 = 1e-30;

/// The waves of one cascade that belong to one system.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its cascade, period and heading.
    pub system: System,
    /// The system's heading.
    pub heading: Vec2,
    /// Its share of the cascade's variance, and of the cascade's other sums.
    pub portion: f32,
    /// Its sway, dotted with this, lags its height by a quarter of a period and has the same variance.
    pub quadrature: Vec2,
    /// The standard deviation of the height of all the parts that come from its bearing, which break together.
    pub deviation: f32,
    /// Its shares of the two waves of each mode. It is empty if the part is the whole cascade.
    pub shares: Vec<[Vec2; 2]>,
}

/// In order of cascade. With `is_split` false, each cascade is one part.
pub(crate) fn parts(field: &WaveField, state: &WaveState, is_split: bool) -> Vec<Part> {
    let mut parts = Vec::new();
    for cascade in (0..COAST_CASCADES).filter(|cascade| state.cascades[*cascade].solid > 0.0) {
        let (modes, mut energies) = (field.modes(cascade), state.energies(cascade));
        keep_strongest(&mut energies, if is_split { MOST_IN_CASCADE } else { 1 });
        let mut shares = vec![Vec::new(); energies.len()];
        if energies.len() > 1 {
            modes.iter().enumerate().for_each(|(index, mode)| share_out(mode, index, &energies, &mut shares));
        }
        for (Energy { system, .. }, shares) in energies.into_iter().zip(shares) {
            let (heading, mut variance, mut sway, mut whole) = (system.heading().as_vec2(), 0.0, 0.0, 0.0);
            for (index, (mode, [along, against])) in modes.iter().zip(state.variances(cascade)).enumerate() {
                let [first, second] = shares.get(index).map_or([1.0; 2], |pair| pair.map(Vec2::length_squared));
                let (own, reach) = (along * first + against * second, mode.sway.dot(heading));
                (variance, sway, whole) = (variance + own, sway + own * reach * reach, whole + (along + against));
            }
            let orbit = (sway / variance.max(f32::MIN_POSITIVE)).sqrt().max(0.1);
            let (portion, quadrature) = (variance / whole.max(f32::MIN_POSITIVE), heading * (state.unchop() / orbit));
            parts.push(Part { system, heading, portion, quadrature, deviation: 0.0, shares });
        }
    }
    for index in 0..parts.len() {
        let alike = parts.iter().filter(|other| other.system.steps_from(parts[index].system) <= 1);
        let variance: f32 = alike.map(|it| it.portion * state.cascades[usize::from(it.system.cascade)].variance).sum();
        parts[index].deviation = variance.sqrt().max(1e-6);
    }
    parts
}

/// A system fades as it nears the strongest of those that are left out, so that it goes with no jump.
fn keep_strongest(energies: &mut Vec<Energy>, most: usize) {
    let mut bar = 0.0;
    while energies.len() > most {
        let weakest = (0..energies.len())
            .fold(0, |weakest, it| if energies[it].total < energies[weakest].total { it } else { weakest });
        bar = energies.remove(weakest).total;
    }
    for energy in energies.iter_mut().filter(|_| bar > 0.0) {
        let left = 1.0 - bar / energy.total;
        energy.variances.as_flattened_mut().iter_mut().for_each(|variance| *variance *= left);
    }
}

/// Each system in turn takes from what is left of a wave, at a right angle to what it leaves. A bit of the wave's phase
/// says to which side.
fn share_out(mode: &Mode, index: usize, energies: &[Energy], shares: &mut [Vec<[Vec2; 2]>]) {
    let mut left = [Vec2::X; 2];
    for (turn, own) in shares.iter_mut().enumerate() {
        own.push([0, 1].map(|side| {
            let variance = |energy: &Energy| energy.variances[index][side] + TRACE;
            let (own, later) = (variance(&energies[turn]), energies[turn + 1..].iter().map(variance).sum::<f32>());
            let (share, rest) = (own / (own + later), later / (own + later));
            let across = (share * rest).sqrt()
                * if mode.phases[side] >> energies[turn].system.bit() & 1 == 0 { 1.0 } else { -1.0 };
            let taken = left[side].rotate(Vec2::new(share, across));
            left[side] -= taken;
            taken
        }));
    }
}
