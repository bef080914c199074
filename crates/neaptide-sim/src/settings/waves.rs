//! The settings of a sea state.

use serde::{Deserialize, Serialize};

use crate::check::{SettingsError, Within, check_range};
use crate::{MeasuredSpectrum, buoy};

/// A sea state. Give one of `wind_speed`, `beaufort`, `significant_height`, `buoy_file` and `measured`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Waves {
    /// Wind 10 m above the water, in m/s. At 0 the water is a flat mirror.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind_speed: Option<f64>,
    /// Beaufort force, 0 to 12. On an ocean with no `fetch_km`, the waves have that force's probable height at sea.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beaufort: Option<f64>,
    /// Four standard deviations of the surface height, in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub significant_height: Option<f64>,
    /// The period of the strongest waves, in seconds. It goes with `significant_height`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_period: Option<f64>,
    /// A NOAA NDBC spectrum file, which [`Waves::load_buoy_file`] turns into `measured`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buoy_file: Option<String>,
    /// Which record of `buoy_file`, counted from 0 in file order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<usize>,
    /// A measured spectrum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<MeasuredSpectrum>,
    /// The compass bearing that the wind and its waves come from, in degrees. The default is 270, west.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind_from_deg: Option<f64>,
    /// How far the wind has blown over water. The default is unlimited, or a lake's size or a river's width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fetch_km: Option<f64>,
    /// JONSWAP's gamma: 1 is Pierson-Moskowitz, and the default is 3.3.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_enhancement: Option<f64>,
    /// Wave trains from distant storms, on top of the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swell: Option<Vec<Swell>>,
    /// The water depth that the waves feel, in metres. The default is deep water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<f64>,
    /// Scales the horizontal motion that sharpens crests. The default, 1, is that of real water. More makes them lean downwind too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choppiness: Option<f64>,
}

/// A narrow train of waves with its own bearing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Swell {
    /// In metres.
    pub significant_height: f64,
    /// In seconds.
    pub peak_period: f64,
    /// The compass bearing that it comes from, in degrees.
    pub from_deg: f64,
    /// The standard deviation of its direction, in degrees. The default is 12.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread_deg: Option<f64>,
}

impl Swell {
    /// A swell of the default spread.
    pub fn new(significant_height: f64, peak_period: f64, from_deg: f64) -> Self {
        Self { significant_height, peak_period, from_deg, spread_deg: None }
    }

    fn check(&self) -> Result<(), SettingsError> {
        check_height_and_period(Some(self.significant_height), Some(self.peak_period))?;
        check_range("from_deg", [self.from_deg], -720.0..=720.0, "degrees")?;
        check_range("spread_deg", self.spread_deg, 5.0..=90.0, "degrees")
    }
}

const MAX_SWELLS: usize = 16;

impl Waves {
    /// The sea that a wind of `speed` m/s raises.
    pub fn wind(speed: f64) -> Self {
        Self { wind_speed: Some(speed), ..Self::default() }
    }

    /// The probable sea at a Beaufort force.
    pub fn beaufort(force: f64) -> Self {
        Self { beaufort: Some(force), ..Self::default() }
    }

    /// A sea of this significant height in metres and peak period in seconds.
    pub fn height_and_period(significant_height: f64, peak_period: f64) -> Self {
        Self { significant_height: Some(significant_height), peak_period: Some(peak_period), ..Self::default() }
    }

    /// The same waves, coming from this compass bearing.
    #[must_use]
    pub fn coming_from(self, bearing_deg: f64) -> Self {
        Self { wind_from_deg: Some(bearing_deg), ..self }
    }

    /// The same wind over this fetch.
    #[must_use]
    pub fn with_fetch_km(self, fetch_km: f64) -> Self {
        Self { fetch_km: Some(fetch_km), ..self }
    }

    /// These settings, with what they leave out taken from `base`. Naming another way to describe the sea, such
    /// as a Beaufort force over a wind speed, replaces the base's way.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        let same_way = self.sources().next().is_none_or(|source| base.sources().any(|other| other == source));
        let described = if same_way { base } else { &Self::default() };
        let fetch_km = if same_way || self.wind_speed.is_some() { base.fetch_km } else { None };
        Self {
            wind_speed: self.wind_speed.or(described.wind_speed),
            beaufort: self.beaufort.or(described.beaufort),
            significant_height: self.significant_height.or(described.significant_height),
            peak_period: self.peak_period.or(described.peak_period),
            buoy_file: self.buoy_file.clone().or_else(|| described.buoy_file.clone()),
            record: self.record.or(described.record),
            measured: self.measured.clone().or_else(|| described.measured.clone()),
            wind_from_deg: self.wind_from_deg.or(base.wind_from_deg),
            fetch_km: self.fetch_km.or(fetch_km),
            peak_enhancement: self.peak_enhancement.or(base.peak_enhancement),
            swell: self.swell.clone().or_else(|| base.swell.clone()),
            depth: self.depth.or(base.depth),
            choppiness: self.choppiness.or(base.choppiness),
        }
    }

    /// Replaces `buoy_file` and `record` with the spectrum they name, so that the settings stand alone.
    /// `read` returns a file's [text](buoy::text), and is also asked for the direction files that may lie beside it.
    pub fn load_buoy_file(&mut self, read: &dyn Fn(&str) -> std::io::Result<String>) -> Result<(), SettingsError> {
        let Some(name) = &self.buoy_file else { return Ok(()) };
        self.check_one_source()?;
        let unreadable = |cause: String| SettingsError::new("buoy_file", format!("cannot be read: {cause}"));
        let text = read(name).map_err(|error| unreadable(format!("{name}: {error}")))?;
        let records = buoy::parse_with_directions(name, &text, read).map_err(|error| unreadable(error.to_string()))?;
        let (index, count) = (self.record.unwrap_or(0), records.len());
        let record = records.into_iter().nth(index).ok_or_else(|| {
            SettingsError::new("record", format!("is {index}, but {name} has {count} records, counted from 0"))
        })?;
        let missing = || SettingsError::new("record", format!("{index} ({}) is missing from {name}", record.time));
        self.measured = Some(record.spectrum.ok_or_else(missing)?);
        (self.buoy_file, self.record) = (None, None);
        Ok(())
    }

    pub(crate) fn has_wind(&self) -> bool {
        self.wind_speed.or(self.beaufort).is_some()
    }

    fn sources(&self) -> impl Iterator<Item = &'static str> {
        [
            ("wind_speed", self.wind_speed.is_some()),
            ("beaufort", self.beaufort.is_some()),
            ("significant_height", self.significant_height.is_some()),
            ("buoy_file", self.buoy_file.is_some()),
            ("measured", self.measured.is_some()),
        ]
        .into_iter()
        .filter_map(|(name, given)| given.then_some(name))
    }

    fn check_one_source(&self) -> Result<(), SettingsError> {
        match self.sources().collect::<Vec<_>>()[..] {
            [first, second, ..] => {
                Err(SettingsError::new(second, format!("and `{first}` both set the wave height: give one of them")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("wind_speed", self.wind_speed, 0.0..=70.0, "m/s")?;
        check_range("beaufort", self.beaufort, 0.0..=12.0, "")?;
        check_height_and_period(self.significant_height, self.peak_period)?;
        check_range("wind_from_deg", self.wind_from_deg, -720.0..=720.0, "degrees")?;
        check_range("fetch_km", self.fetch_km, 0.001..=20_000.0, "km")?;
        check_range("peak_enhancement", self.peak_enhancement, 1.0..=10.0, "")?;
        check_range("depth", self.depth, 0.1..=12_000.0, "m")?;
        check_range("choppiness", self.choppiness, 0.0..=2.0, "")?;
        self.check_one_source()?;
        if self.buoy_file.is_some() {
            let fix = "has not been loaded: call `Waves::load_buoy_file`, or give the spectrum as `measured`";
            return Err(SettingsError::new("buoy_file", fix));
        }
        for (field, given, partner, partner_given) in [
            ("peak_period", self.peak_period.is_some(), "`significant_height`", self.significant_height.is_some()),
            ("fetch_km", self.fetch_km.is_some(), "`wind_speed` or `beaufort`", self.has_wind()),
            ("record", self.record.is_some(), "`buoy_file`", false),
        ] {
            if given && !partner_given {
                return Err(SettingsError::new(field, format!("needs {partner} beside it")));
            }
        }
        self.measured.iter().try_for_each(MeasuredSpectrum::check).within("measured")?;
        let swells = self.swell.as_deref().unwrap_or_default();
        if swells.len() > MAX_SWELLS {
            return Err(SettingsError::new("swell", format!("may have at most {MAX_SWELLS} trains")));
        }
        swells.iter().enumerate().try_for_each(|(index, swell)| swell.check().within(format_args!("swell.{index}")))
    }
}

fn check_height_and_period(height: Option<f64>, period: Option<f64>) -> Result<(), SettingsError> {
    check_range("significant_height", height, 0.0..=30.0, "m")?;
    check_range("peak_period", period, 0.2..=30.0, "s")?;
    let Some(period) = period else { return Ok(()) };
    // Miche's limit: no wave stands higher than a seventh of its length.
    let highest = crate::spectrum::GRAVITY * period * period / std::f64::consts::TAU / 7.0;
    let unit = format!("m at a peak period of {period} s (higher waves would break)");
    check_range("significant_height", height, 0.0..=(highest * 1000.0).ceil() / 1000.0, &unit)
}
