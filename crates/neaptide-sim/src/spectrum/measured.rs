//! A spectrum given band by band, as a wave buoy reports it.

use std::f64::consts::TAU;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::check::{SettingsError, check_range};

/// Variance density by frequency, with directions where they are known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MeasuredSpectrum {
    /// Band centres in Hz, rising.
    pub frequencies: Vec<f64>,
    /// In m²/Hz, one a band.
    pub densities: Vec<f64>,
    /// One a band; a band without one takes its nearest neighbour's. If empty, the waves follow `wind_from_deg`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub directions: Vec<Option<BandDirection>>,
}

/// The first two Fourier moments of one band's directions, as NDBC gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BandDirection {
    /// The mean bearing that the waves come from, alpha 1.
    pub from_deg: f64,
    /// The length of the first moment, 0 to 1.
    pub r1: f64,
    /// The principal bearing, alpha 2.
    pub principal_deg: f64,
    /// The length of the second moment, 0 to 1; 0 where it is not known.
    pub r2: f64,
}

const MAX_BANDS: usize = 4096;

impl MeasuredSpectrum {
    /// Hm0 in metres, with each band reaching half way to its neighbours.
    pub fn significant_height(&self) -> f64 {
        let f = &self.frequencies;
        let width = |band: usize| {
            let (below, above) = (band.saturating_sub(1), (band + 1).min(f.len() - 1));
            (f[above] - f[below]) / (above - below).max(1) as f64
        };
        let bands = self.densities.iter().take(f.len()).enumerate();
        4.0 * bands.map(|(band, density)| density * width(band)).sum::<f64>().sqrt()
    }

    /// The period in seconds of the strongest band, the longest on a tie; `None` if the sea is flat.
    pub fn peak_period(&self) -> Option<f64> {
        let bands = self.frequencies.iter().zip(&self.densities).filter(|(_, density)| **density > 0.0);
        bands.rev().max_by(|a, b| a.1.total_cmp(b.1)).map(|(frequency, _)| 1.0 / frequency)
    }

    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        let bands = self.frequencies.len();
        check_range("frequencies", self.frequencies.iter().copied(), 0.001..=10.0, "Hz")?;
        check_range("densities", self.densities.iter().copied(), 0.0..=10_000.0, "m²/Hz")?;
        if !(2..=MAX_BANDS).contains(&bands) || !self.frequencies.is_sorted_by(|a, b| a < b) {
            return Err(SettingsError::new("frequencies", format!("must be 2 to {MAX_BANDS} rising values")));
        }
        if self.densities.len() != bands {
            return Err(SettingsError::new("densities", "must have one value for each frequency"));
        }
        if ![0, bands].contains(&self.directions.len()) {
            return Err(SettingsError::new("directions", "must be empty or have one entry for each frequency"));
        }
        check_range("densities", [self.significant_height()], 0.0..=30.0, "m in significant height")?;
        self.directions.iter().flatten().try_for_each(|band| {
            check_range("directions", [band.from_deg, band.principal_deg], -720.0..=720.0, "degrees")?;
            check_range("directions", [band.r1, band.r2], 0.0..=1.0, "in r1 and r2")
        })
    }

    /// Linear between bands. Buoys do not feel ripples, so above the last band the f^-5 tail carries on.
    pub(crate) fn density(&self, frequency: f64) -> f64 {
        let (f, s) = (&self.frequencies, &self.densities);
        match f.partition_point(|centre| *centre < frequency) {
            0 => 0.0,
            above if above < f.len() => {
                s[above - 1] + (s[above] - s[above - 1]) * (frequency - f[above - 1]) / (f[above] - f[above - 1])
            }
            // Files round small densities to zero, so the tail's level is a mean over the top quarter of the bands.
            bands => {
                let top = bands * 3 / 4..bands;
                top.clone().map(|band| s[band] * libm::pow(f[band] / frequency, 5.0)).sum::<f64>() / top.len() as f64
            }
        }
    }

    /// The direction of the nearest band that has one.
    pub(crate) fn direction(&self, frequency: f64) -> Option<BandDirection> {
        let bands = self.frequencies.iter().zip(&self.directions);
        let known = bands.filter_map(|(centre, band)| Some(((centre - frequency).abs(), (*band)?)));
        known.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, band)| band)
    }
}

impl BandDirection {
    /// The maximum-entropy spreading (Lygre and Krogstad 1986) per radian, for waves that come from `bearing`.
    /// Unlike the Fourier series it is never negative, and it keeps a swell narrow.
    pub(crate) fn spreading(&self, bearing: f64) -> f64 {
        // These keep the peaks wider than the spacing of the modes, and noisy moments realisable.
        const MAX_FIRST: f64 = 0.9;
        const MAX_SECOND: f64 = 0.5;
        let unit = |angle: f64| DVec2::new(libm::cos(angle), libm::sin(angle));
        let first = self.r1.min(MAX_FIRST) * unit(self.from_deg.to_radians());
        let moment = self.r2 * unit(2.0 * self.principal_deg.to_radians());
        let second = (moment - first.rotate(first)) / (1.0 - first.length_squared());
        let second = second * if self.r2 > 0.0 { (MAX_SECOND / second.length_squared().sqrt()).min(1.0) } else { 0.0 };
        let phi = first - second.rotate(DVec2::new(first.x, -first.y));
        let error = DVec2::X - phi.rotate(unit(-bearing)) - second.rotate(unit(-2.0 * bearing));
        (1.0 - first.length_squared()) * (1.0 - second.length_squared()) / (TAU * error.length_squared())
    }
}
