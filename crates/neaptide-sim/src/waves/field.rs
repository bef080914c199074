//! The waves of a body through time: fixed modes, whose variances follow the weather.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cascades::{self, BAND_LIMIT, CASCADES, Mode};
use super::table::Table;
use super::wind::Wind;
use crate::spectrum::train::Train;
use crate::{Waves, WeatherChange};

/// A cascade's band is cut into rings two modes wide, to follow how its motion dies with depth.
pub(crate) const DECAY_BINS: usize = BAND_LIMIT as usize / 2;
/// Enough for a picture and a simulation that are on opposite sides of a change of weather.
const CACHED_TABLES: usize = 4;
/// Gives the box round flat water a thickness, so that a ray starts on one side of the surface and ends on the other.
pub(crate) const MARGIN_M: f64 = 1e-3;

/// The modes and the weather of one body, shared by all bodies with the same waves.
#[derive(Debug)]
pub struct WaveField {
    seed: u32,
    initial: Waves,
    changes: Vec<WeatherChange>,
    /// Shared by the fields of one world that have the same depth.
    modes: Arc<[Vec<Mode>; CASCADES]>,
    most_reach: OnceLock<f64>,
    /// The sea states used last, by their place on the timeline, so that a long timeline needs little memory.
    tables: Mutex<Vec<(usize, Arc<Table>)>>,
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
    pub(crate) speed_variance: [f32; DECAY_BINS],
}

/// The sea state at one time: a blend of two tables.
#[derive(Clone, Debug)]
pub struct WaveState {
    tables: [Arc<Table>; 2],
    blend: f32,
    /// The sums for each cascade.
    pub cascades: [CascadeState; CASCADES],
    /// The scale of the horizontal motion.
    pub choppiness: f32,
}

impl WaveField {
    /// The settings are checked, and each change names a whole sea state. `alike` has the same seed and depth.
    pub(crate) fn new(seed: u64, initial: Waves, changes: Vec<WeatherChange>, alike: Option<&Self>) -> Self {
        let seed = cascades::hash(seed as u32, (seed >> 32) as u32, 0);
        let depth = initial.depth.unwrap_or(f64::INFINITY);
        let modes = match alike {
            Some(other) => other.modes.clone(),
            None => Arc::new(std::array::from_fn(|cascade| cascades::modes(cascade, seed, depth))),
        };
        Self { seed, initial, changes, modes, most_reach: OnceLock::new(), tables: Mutex::default() }
    }

    pub(crate) fn is_for(&self, initial: &Waves, changes: &[WeatherChange]) -> bool {
        let same = |(a, b): (&WeatherChange, &WeatherChange)| {
            (a.start, a.duration) == (b.start, b.duration) && a.waves == b.waves
        };
        self.initial == *initial && self.changes.len() == changes.len() && self.changes.iter().zip(changes).all(same)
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

    /// At least [`WaveState::reach`] in any of its weather. It needs no table, so an unvisited lake stays cheap.
    pub(crate) fn most_reach(&self) -> f64 {
        /// Six for the waves, and two for the lift of the steepest sea.
        const DEVIATIONS: f64 = 8.0;
        *self.most_reach.get_or_init(|| {
            let variance = |waves: &Waves| Train::all(waves, self.depth()).iter().map(|it| it.variance).sum::<f64>();
            let most = self.changes.iter().map(|it| variance(&it.waves)).fold(variance(&self.initial), f64::max);
            DEVIATIONS * most.sqrt() + MARGIN_M
        })
    }

    /// How many changes of weather are over at `time`, and how far the next has got.
    pub(crate) fn progress(&self, time: f64) -> (usize, f64) {
        WeatherChange::progress(&self.changes, time)
    }

    /// The sea state at `time`.
    pub fn state(&self, time: f64) -> WaveState {
        let (done, blend) = self.progress(time);
        let from = self.table(done);
        let (to, blend) = (if blend > 0.0 { self.table(done + 1) } else { from.clone() }, blend as f32);
        let cascades = std::array::from_fn(|cascade| {
            let (a, b) = (&from.cascades[cascade], &to.cascades[cascade]);
            // A cascade that one side lacks is faded by its variance already.
            let solid =
                |own: &CascadeState, other: &CascadeState| if own.variance > 0.0 { own.solid } else { other.solid };
            CascadeState {
                variance: mix(a.variance, b.variance, blend),
                slope_variance: mix(a.slope_variance, b.slope_variance, blend),
                lift: mix(a.lift, b.lift, blend),
                solid: mix(solid(a, b), solid(b, a), blend),
                speed_variance: std::array::from_fn(|bin| mix(a.speed_variance[bin], b.speed_variance[bin], blend)),
            }
        });
        WaveState { choppiness: mix(from.choppiness, to.choppiness, blend), tables: [from, to], blend, cascades }
    }

    /// The modes' variance, gathered in bands a sixth of an octave wide.
    pub(crate) fn spectrum(&self, time: f64) -> Vec<[f64; 2]> {
        const LOWEST_HZ: f64 = 1.0 / 64.0;
        const BANDS_PER_OCTAVE: f64 = 6.0;
        let state = self.state(time);
        let mut variances = [0.0; 10 * BANDS_PER_OCTAVE as usize];
        for cascade in 0..CASCADES {
            for (mode, [along, against]) in self.modes[cascade].iter().zip(state.amplitudes(cascade)) {
                let octaves = libm::log2(mode.angular_frequency() / std::f64::consts::TAU / LOWEST_HZ);
                let band = ((octaves * BANDS_PER_OCTAVE) as usize).min(variances.len() - 1);
                variances[band] += f64::from(along * along + against * against) / 2.0;
            }
        }
        let hz = |band: usize, within: f64| LOWEST_HZ * libm::exp2((band as f64 + within) / BANDS_PER_OCTAVE);
        variances.iter().enumerate().map(|(band, sum)| [hz(band, 0.5), sum / (hz(band, 1.0) - hz(band, 0.0))]).collect()
    }

    /// The sea state after this many changes.
    pub(crate) fn table(&self, index: usize) -> Arc<Table> {
        recent_table(&self.tables, CACHED_TABLES, index, || {
            let waves = index.checked_sub(1).map_or(&self.initial, |change| &self.changes[change].waves);
            Table::new(waves, &self.modes, self.depth())
        })
    }
}

/// The table at one place on the timeline. It is made unless it is among the `most` that were used last.
pub(crate) fn recent_table<T>(
    tables: &Mutex<Vec<(usize, Arc<T>)>>,
    most: usize,
    index: usize,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    let mut tables = tables.lock().unwrap_or_else(PoisonError::into_inner);
    let table = match tables.iter().position(|(cached, _)| *cached == index) {
        Some(place) => tables.remove(place).1,
        None => Arc::new(make()),
    };
    tables.insert(0, (index, table.clone()));
    tables.truncate(most);
    table
}

impl WaveState {
    /// The amplitudes in metres of the two waves of each of a cascade's modes.
    pub fn amplitudes(&self, cascade: usize) -> impl Iterator<Item = [f32; 2]> {
        let [from, to] = &self.tables;
        let amplitude = |a: f32, b: f32| (2.0 * mix(a, b, self.blend)).sqrt();
        let pairs = from.variances[cascade].iter().zip(&to.variances[cascade]);
        pairs.map(move |(a, b)| [amplitude(a[0], b[0]), amplitude(a[1], b[1])])
    }

    /// The wind over the water. It changes how the water looks, and moves nothing.
    pub fn wind(&self) -> Wind {
        self.tables[0].wind.mix(&self.tables[1].wind, self.blend)
    }

    /// Whether the amplitudes are known to equal `other`'s.
    pub fn same_amplitudes(&self, other: &Self) -> bool {
        self.blend == other.blend && self.tables.iter().zip(&other.tables).all(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// A distance from the mean level, in metres, that fewer than one point in a hundred million passes.
    pub fn reach(&self) -> f32 {
        let solid = self.cascades.iter().filter(|cascade| cascade.solid > 0.0);
        let (variance, lift) = solid.fold((0.0, 0.0), |sum, cascade| (sum.0 + cascade.variance, sum.1 + cascade.lift));
        6.0 * f32::sqrt(variance) + lift * self.choppiness
    }
}

fn mix(a: f32, b: f32, t: f32) -> f32 {
    a * (1.0 - t) + b * t
}
