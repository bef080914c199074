//! The waves of a body through time: fixed modes, whose variances follow the weather.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{Vec2, Vec3};

use super::cascades::{self, CASCADES, Mode};
use super::sampling::Sampling;
use super::split::{self, Part};
use super::systems::{COAST_CASCADES, Energy, System};
use super::table::{CascadeState, Table, mix};
use super::wind::Wind;
use crate::spectrum::train::Train;
use crate::timeline::{self, Levels};
use crate::{BodySettings, Waves, WeatherChange};

/// The most significant height over depth. Single waves break at 0.78, and a random sea's highest break first.
pub(crate) const BREAKER_INDEX: f32 = 0.55;
/// Enough for a picture and a simulation that are on opposite sides of a change of weather, and for the next change.
const CACHED_TABLES: usize = 5;
/// Gives the box round flat water a thickness, so that a ray starts on one side of the surface and ends on the other.
pub(crate) const MARGIN_M: f64 = 1e-3;

/// The modes and the weather of one body, shared by all bodies with the same waves.
#[derive(Debug)]
pub struct WaveField {
    seed: u32,
    initial: Waves,
    changes: Vec<WeatherChange>,
    shallows: Option<Shallows>,
    /// Shared by the fields of one world that have the same depth.
    modes: Arc<[Vec<Mode>; CASCADES]>,
    most_variance: OnceLock<f64>,
    /// The sea states used last, so that a long timeline needs little memory.
    tables: Mutex<Vec<(Mark, Arc<Table>)>>,
    /// The one that so many changes aim at, while it is made ahead of its time.
    coming: Mutex<Option<(usize, Sampling)>>,
    /// The parts that were asked for last.
    parts: Mutex<Option<Parted>>,
}

/// A sea state, whether its cascades are split, and their parts.
type Parted = (WaveState, bool, Arc<[Part]>);

/// A place on the timeline: after so many changes, and whether the last of them was cut short.
type Mark = (usize, bool);

/// Water that is at times too shallow for its waves.
#[derive(Debug, PartialEq)]
struct Shallows {
    levels: Levels,
    floor: f64,
}

/// The sea state at one time: a blend of two tables.
#[derive(Clone, Debug)]
pub struct WaveState {
    tables: [Arc<Table>; 2],
    blend: f32,
    /// The share of the variance that the depth leaves.
    scale: f32,
    /// The sums for each cascade.
    pub cascades: [CascadeState; CASCADES],
    /// The scale of the horizontal motion.
    pub choppiness: f32,
    /// How far water moves along x and z for each metre that it rises, which makes crests lean downwind.
    pub lean: Vec2,
}

impl Shallows {
    fn of(settings: &BodySettings, levels: &Levels) -> Option<Self> {
        let felt = settings.waves.depth.map(|depth| levels.own - depth);
        // A river's level is not its `level`.
        let bottom = settings.bottom.filter(|_| settings.course.is_empty());
        let floor = felt.into_iter().chain(bottom).reduce(f64::max)?;
        let most = most_variance(&settings.waves, &settings.weather);
        (most > room(levels.range[0] - floor)).then(|| Self { levels: levels.clone(), floor })
    }
}

/// The variance of the highest sea that this depth can hold, in m².
fn room(depth: f64) -> f64 {
    let deviation = f64::from(BREAKER_INDEX) / 4.0 * depth.max(0.0);
    deviation * deviation
}

fn most_variance(initial: &Waves, changes: &[WeatherChange]) -> f64 {
    let depth = initial.depth.unwrap_or(f64::INFINITY);
    let variance = |waves: &Waves| Train::all(waves, depth).iter().map(|it| it.variance).sum::<f64>();
    changes.iter().map(|it| variance(&it.waves)).fold(variance(initial), f64::max)
}

impl WaveField {
    /// The waves of a body whose settings are checked, and whose changes each name a whole sea state. It is one of the
    /// `others` if that is the same, and otherwise takes from them what it can. They all have this seed.
    pub(crate) fn of<'a>(
        seed: u64,
        settings: &BodySettings,
        levels: &Levels,
        others: impl Iterator<Item = &'a Arc<Self>> + Clone,
    ) -> Arc<Self> {
        let (initial, changes, shallows) = (&settings.waves, &settings.weather, Shallows::of(settings, levels));
        let mut tables = Vec::new();
        for other in others.clone().filter(|other| other.initial == *initial) {
            let is_same = |(a, b): &(&WeatherChange, &WeatherChange)| {
                (a.start, a.duration) == (b.start, b.duration) && a.waves == b.waves
            };
            let same = other.changes.iter().zip(changes).take_while(is_same).count();
            if same == changes.len() && same == other.changes.len() && other.shallows == shallows {
                return other.clone();
            }
            let kept = other.tables.lock().unwrap_or_else(PoisonError::into_inner);
            tables.extend(kept.iter().filter(|((stop, is_cut), _)| stop + usize::from(*is_cut) <= same).cloned());
        }
        tables.truncate(CACHED_TABLES);
        let seed = cascades::hash(seed as u32, (seed >> 32) as u32, 0);
        let depth = initial.depth.unwrap_or(f64::INFINITY);
        let modes = match others.into_iter().find(|other| other.depth() == depth) {
            Some(other) => other.modes.clone(),
            None => Arc::new(std::array::from_fn(|cascade| cascades::modes(cascade, seed, depth))),
        };
        let (initial, changes, tables) = (initial.clone(), changes.clone(), Mutex::new(tables));
        let (most_variance, coming, parts) = Default::default();
        Arc::new(Self { seed, initial, changes, shallows, modes, most_variance, tables, coming, parts })
    }

    /// Whether the two have the same modes, so that they differ only in their amplitudes.
    pub fn is_kin(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.modes, &other.modes)
    }

    /// In metres, and infinite for deep water.
    pub fn depth(&self) -> f64 {
        self.initial.depth.unwrap_or(f64::INFINITY)
    }

    /// A cascade's modes.
    pub fn modes(&self, cascade: usize) -> &[Mode] {
        &self.modes[cascade]
    }

    /// Chooses the offsets that hide a cascade's tiles.
    pub fn tiling_salt(&self, cascade: usize) -> u32 {
        cascades::hash(cascade as u32, 1, self.seed)
    }

    /// The greatest significant height in any of its weather. It needs no table, so an unvisited lake stays cheap.
    pub(crate) fn most_height(&self) -> f64 {
        4.0 * self.most_variance.get_or_init(|| most_variance(&self.initial, &self.changes)).sqrt()
    }

    /// At least [`WaveState::reach`] in any of its weather.
    pub(crate) fn most_reach(&self) -> f64 {
        /// Six for the waves, and three for the lift of the steepest sea.
        const DEVIATIONS: f64 = 9.0;
        DEVIATIONS / 4.0 * self.most_height() + MARGIN_M
    }

    /// The sea state at `time`.
    pub fn state(&self, time: f64) -> WaveState {
        let (stop, blend) = timeline::progress(&self.changes, time);
        let from = self.stop(stop);
        let (to, blend) = (if blend > 0.0 { self.whole(stop + 1) } else { from.clone() }, blend as f32);
        let mixed = |scale: f32| -> [CascadeState; CASCADES] {
            std::array::from_fn(|cascade| from.cascades[cascade].mix(&to.cascades[cascade], blend, scale))
        };
        let scale = self.shallows.as_ref().map_or(1.0, |Shallows { levels, floor }| {
            let variance: f32 = mixed(1.0).iter().map(|cascade| cascade.variance).sum();
            (room(levels.at(time) - floor) as f32 / variance.max(f32::MIN_POSITIVE)).min(1.0)
        });
        let (cascades, choppiness) = (mixed(scale), mix(from.choppiness, to.choppiness, blend));
        let lean = from.wind.mix(&to.wind, blend).lean(choppiness);
        WaveState { tables: [from, to], blend, scale, cascades, choppiness, lean }
    }

    /// The parts of its long cascades in one of its states: one for each wave system if `is_split`, or else one each.
    pub fn parts(&self, state: &WaveState, is_split: bool) -> Arc<[Part]> {
        let mut last = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last.take().filter(|(of, was_split, _)| *was_split == is_split && of.same_amplitudes(state));
        let make = || (state.clone(), is_split, split::parts(self, state, is_split).into());
        last.insert(kept.unwrap_or_else(make)).2.clone()
    }

    /// Works a little on the sea state of the next change, if that begins by `until`. Returns whether there was work.
    pub fn prepare(&self, time: f64, until: f64) -> bool {
        const STEPS: usize = 3;
        let next = timeline::progress(&self.changes, time).0 + 1;
        let is_due =
            self.changes.get(next - 1).is_some_and(|it| it.start <= until) && self.recent((next, false)).is_none();
        if is_due {
            self.work(next, STEPS);
        }
        is_due
    }

    /// The wave systems at `time`, and those of the next change if it is ready and begins by `until`. Some may come twice.
    pub fn systems(&self, time: f64, until: f64) -> Vec<System> {
        let (stop, _) = timeline::progress(&self.changes, time);
        let from = self.stop(stop);
        let to = self.changes.get(stop).filter(|next| next.start <= until).and_then(|_| self.recent((stop + 1, false)));
        [Some(from), to].iter().flatten().flat_map(|table| &table.energies).map(|energy| energy.system).collect()
    }

    /// The modes' variance, gathered in bands a sixth of an octave wide.
    pub(crate) fn spectrum(&self, time: f64) -> Vec<[f64; 2]> {
        const LOWEST_HZ: f64 = 1.0 / 64.0;
        const BANDS_PER_OCTAVE: f64 = 6.0;
        let state = self.state(time);
        let mut variances = [0.0; 10 * BANDS_PER_OCTAVE as usize];
        for cascade in 0..CASCADES {
            for (mode, [along, against]) in self.modes[cascade].iter().zip(state.variances(cascade)) {
                let octaves = libm::log2(mode.angular_frequency() / std::f64::consts::TAU / LOWEST_HZ);
                let band = ((octaves * BANDS_PER_OCTAVE) as usize).min(variances.len() - 1);
                variances[band] += f64::from(along + against);
            }
        }
        let hz = |band: usize, within: f64| LOWEST_HZ * libm::exp2((band as f64 + within) / BANDS_PER_OCTAVE);
        variances.iter().enumerate().map(|(band, sum)| [hz(band, 0.5), sum / (hz(band, 1.0) - hz(band, 0.0))]).collect()
    }

    /// The sea state that this many changes aim at.
    fn whole(&self, changes: usize) -> Arc<Table> {
        loop {
            if let Some(table) = self.recent((changes, false)).or_else(|| self.work(changes, usize::MAX)) {
                return table;
            }
        }
    }

    /// Takes so many steps toward that.
    fn work(&self, changes: usize, steps: usize) -> Option<Arc<Table>> {
        let waves = changes.checked_sub(1).map_or(&self.initial, |change| &self.changes[change].waves);
        let mut coming = self.coming.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sampling =
            coming.take().filter(|it| it.0 == changes).map_or_else(|| Sampling::new(&self.modes), |it| it.1);
        let table = sampling.work(waves, &self.modes, self.depth(), steps);
        *coming = table.is_none().then_some((changes, sampling));
        Some(self.keep((changes, false), table?))
    }

    /// The sea state at a stop of the timeline.
    fn stop(&self, stop: usize) -> Arc<Table> {
        let mut known = stop;
        let mut table = loop {
            match timeline::cut_short(&self.changes, known).map(|_| self.recent((known, true))) {
                None => break self.whole(known),
                Some(Some(table)) => break table,
                Some(None) => known -= 1,
            }
        };
        for next in known + 1..=stop {
            let share = timeline::cut_short(&self.changes, next).unwrap_or(1.0);
            table = self.keep((next, true), table.mix(&self.whole(next), share as f32));
        }
        table
    }

    fn recent(&self, mark: Mark) -> Option<Arc<Table>> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let place = tables.iter().position(|(cached, _)| *cached == mark)?;
        tables.swap(0, place);
        Some(tables[0].1.clone())
    }

    fn keep(&self, mark: Mark, table: Table) -> Arc<Table> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        tables.truncate(CACHED_TABLES - 1);
        tables.insert(0, (mark, Arc::new(table)));
        tables[0].1.clone()
    }
}

impl WaveState {
    /// The variances in m² of the two waves of each of a cascade's modes.
    pub(crate) fn variances(&self, cascade: usize) -> impl Iterator<Item = [f32; 2]> {
        let [from, to] = &self.tables;
        let variance = |a: f32, b: f32| mix(a, b, self.blend) * self.scale;
        let pairs = from.variances[cascade].iter().zip(&to.variances[cascade]);
        pairs.map(move |(a, b)| [variance(a[0], b[0]), variance(a[1], b[1])])
    }

    /// Their amplitudes in metres, as complex numbers: times a [`Part`]'s `shares`, if there are any.
    pub fn amplitudes<'a>(&'a self, cascade: usize, shares: &'a [[Vec2; 2]]) -> impl Iterator<Item = [Vec2; 2]> {
        self.variances(cascade).enumerate().map(|(index, [along, against])| {
            let [first, second] = shares.get(index).copied().unwrap_or([Vec2::X; 2]);
            [first * (2.0 * along).sqrt(), second * (2.0 * against).sqrt()]
        })
    }

    /// A cascade's wave systems, in order.
    pub(crate) fn energies(&self, cascade: usize) -> Vec<Energy> {
        self.tables[0].mixed_energies(&self.tables[1], self.blend, &|system| usize::from(system.cascade) == cascade)
    }

    /// The wind over the water. It changes how the water looks, and moves nothing.
    pub fn wind(&self) -> Wind {
        self.tables[0].wind.mix(&self.tables[1].wind, self.blend)
    }

    /// Whether the amplitudes are known to equal `other`'s.
    pub fn same_amplitudes(&self, other: &Self) -> bool {
        (self.blend, self.scale) == (other.blend, other.scale)
            && self.tables.iter().zip(&other.tables).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// A distance from the mean level, in metres, that fewer than one point in a hundred million passes.
    pub fn reach(&self) -> f32 {
        let solid = self.cascades.iter().filter(|cascade| cascade.solid > 0.0);
        let (variance, lift) = solid.fold((0.0, 0.0), |sum, cascade| (sum.0 + cascade.variance, sum.1 + cascade.lift));
        // The lift under a group grows with the square of its height.
        6.0 * f32::sqrt(variance) + 4.0 * lift * self.choppiness
    }

    /// Of the height of the waves that are too short to feel the ground, in m².
    pub fn chop_variance(&self) -> f32 {
        self.cascades[COAST_CASCADES..].iter().map(|cascade| cascade.variance * cascade.solid).sum()
    }

    /// A displacement, or a rate of one, without the lean: its horizontal part is then a quarter turn from its height.
    #[inline(always)]
    pub(crate) fn upright(lean: Vec2, moved: Vec3) -> Vec3 {
        moved - Vec3::new(lean.x, 0.0, lean.y) * moved.y
    }

    /// The factor that takes a cascade's horizontal motion to what it would be at a choppiness of 1.
    pub fn unchop(&self) -> f32 {
        1.0 / self.choppiness.max(1e-6)
    }
}
