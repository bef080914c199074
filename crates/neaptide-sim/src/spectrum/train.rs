//! Turns a sea state's settings into wave trains: spectra with a direction.

use super::{GRAVITY, Jonswap, Sech, donelan_banner_beta, tma_factor, wavenumber, wind_sea};
use crate::{BandDirection, MeasuredSpectrum, Waves};

const DEFAULT_FROM_DEG: f64 = 270.0;
const DEFAULT_GAMMA: f64 = 3.3;
const SWELL_GAMMA: f64 = 5.0;
const DEFAULT_SWELL_SPREAD_DEG: f64 = 12.0;
/// The shortest and longest peak periods that the cascades resolve, in seconds.
const PERIODS: (f64, f64) = (0.2, 30.0);
/// The highest sea that settings can ask for, in metres. Unlimited fetch would pass it from 35 m/s.
const MAX_HEIGHT: f64 = 30.0;

/// Mean wind in m/s and probable wave height in metres, by force (Met Office).
const BEAUFORT: [(f64, f64); 13] = [
    (0.0, 0.0),
    (1.0, 0.1),
    (3.0, 0.2),
    (5.0, 0.6),
    (7.0, 1.0),
    (10.0, 2.0),
    (12.0, 3.0),
    (15.0, 4.0),
    (19.0, 5.5),
    (23.0, 7.0),
    (27.0, 9.0),
    (31.0, 11.5),
    (35.0, 14.0),
];

/// One system of waves.
pub(crate) struct Train<'a> {
    /// Of the surface height, in m².
    pub variance: f64,
    pub peak_period: f64,
    pub from_rad: f64,
    shape: Shape<'a>,
}

enum Shape<'a> {
    Wind(Jonswap),
    Swell { spectrum: Jonswap, beta: f64 },
    Measured(&'a MeasuredSpectrum),
}

/// How one frequency's energy is shared among bearings.
pub(crate) enum Spreading {
    Sech { from_rad: f64, shape: Sech },
    Measured(BandDirection),
}

impl Spreading {
    /// Per radian, for waves that come from `bearing`.
    pub fn at(&self, bearing: f64) -> f64 {
        match self {
            Self::Sech { from_rad, shape } => shape.at(bearing - from_rad),
            Self::Measured(band) => band.spreading(bearing),
        }
    }
}

impl<'a> Train<'a> {
    /// The trains of a checked sea state. A flat sea has none.
    pub fn all(waves: &'a Waves, depth: f64) -> Vec<Self> {
        let swells = waves.swell.iter().flatten().map(|swell| {
            // sech²(beta x) has a standard deviation of pi / (beta sqrt 12).
            let beta = 180.0 / (swell.spread_deg.unwrap_or(DEFAULT_SWELL_SPREAD_DEG) * 12f64.sqrt());
            let spectrum = Jonswap::new(1.0, swell.peak_period, SWELL_GAMMA);
            Self::new(swell.significant_height, swell.peak_period, swell.from_deg, Shape::Swell { spectrum, beta })
        });
        Self::local(waves, depth).into_iter().chain(swells).filter(|train| train.variance > 0.0).collect()
    }

    fn new(height: f64, peak_period: f64, from_deg: f64, shape: Shape<'a>) -> Self {
        Self { variance: height * height / 16.0, peak_period, from_rad: from_deg.to_radians(), shape }
    }

    fn local(waves: &'a Waves, depth: f64) -> Option<Self> {
        let from_deg = waves.wind_from_deg.unwrap_or(DEFAULT_FROM_DEG);
        if let Some(measured) = &waves.measured {
            let height = measured.significant_height();
            return Some(Self::new(height, measured.peak_period()?, from_deg, Shape::Measured(measured)));
        }
        let (height, period) = match waves.significant_height {
            // Without a period, the steepness is that of an ordinary wind sea.
            Some(height) => (height, waves.peak_period.unwrap_or(4.5 * height.sqrt())),
            None => height_and_period_from_wind(waves)?,
        };
        let period = period.clamp(PERIODS.0, PERIODS.1);
        let spectrum = Jonswap::new(1.0, period, waves.peak_enhancement.unwrap_or(DEFAULT_GAMMA));
        let mut train = Self::new(height.min(MAX_HEIGHT), period, from_deg, Shape::Wind(spectrum));
        // A height that was asked for is kept. One that the wind raises is limited by the depth.
        if waves.significant_height.is_none() && depth.is_finite() {
            train.variance *= 16.0 * spectrum.variance(|f| tma_factor(wavenumber(1.0 / f, depth), depth));
        }
        Some(train)
    }

    /// Whether its waves may come from several bearings.
    pub fn is_measured(&self) -> bool {
        matches!(self.shape, Shape::Measured(measured) if !measured.directions.is_empty())
    }

    /// Density at a frequency in Hz and its wavenumber, up to a constant factor, and how it spreads.
    pub fn at(&self, frequency: f64, k: f64, depth: f64) -> (f64, Spreading) {
        let sech = |beta| Spreading::Sech { from_rad: self.from_rad, shape: Sech::new(beta) };
        let wind = || sech(donelan_banner_beta(frequency * self.peak_period));
        match &self.shape {
            Shape::Wind(spectrum) => (spectrum.density(frequency) * tma_factor(k, depth), wind()),
            Shape::Swell { spectrum, beta } => (spectrum.density(frequency) * tma_factor(k, depth), sech(*beta)),
            Shape::Measured(measured) => {
                (measured.density(frequency), measured.direction(frequency).map_or_else(wind, Spreading::Measured))
            }
        }
    }
}

/// The wind and the probable height of the settings' Beaufort force.
fn beaufort(waves: &Waves) -> Option<(f64, f64)> {
    waves.beaufort.map(|force| {
        let below = (force as usize).min(BEAUFORT.len() - 2);
        let (low, high, t) = (BEAUFORT[below], BEAUFORT[below + 1], force - below as f64);
        (low.0 + (high.0 - low.0) * t, low.1 + (high.1 - low.1) * t)
    })
}

/// In m/s, where the settings give one.
pub(crate) fn wind_speed(waves: &Waves) -> Option<f64> {
    waves.wind_speed.or(beaufort(waves).map(|(speed, _)| speed))
}

fn height_and_period_from_wind(waves: &Waves) -> Option<(f64, f64)> {
    let speed = wind_speed(waves).filter(|speed| *speed > 1e-3)?;
    Some(match (beaufort(waves), waves.fetch_km) {
        (Some((_, height)), None) => {
            // The period goes with the fetch that would raise this height. Light airs cannot raise theirs, which
            // is left over from earlier wind, so the steepness is capped.
            let fetch = GRAVITY * height * height / (0.0016 * 0.0016 * speed * speed);
            (height, wind_sea(speed, fetch).1.max(4.0 * height.sqrt()))
        }
        (_, fetch_km) => wind_sea(speed, fetch_km.map_or(f64::INFINITY, |km| km * 1000.0)),
    })
}
