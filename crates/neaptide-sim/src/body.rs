//! A body of water whose settings have been checked and completed.

use std::sync::Arc;

use glam::DVec2;

use crate::check::{SettingsError, Within, check_range};
use crate::outline::Outline;
use crate::settings::{BodyKind, BodySettings, Medium, Optics, Preset, Waves, WeatherChange};
use crate::waves::field::WaveField;

/// Names a body for as long as its world lives. Ids count from 0 in order of adding, and are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u32);

impl BodyId {
    /// The id as a number.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// An ocean or a lake in a [`World`](crate::World).
#[derive(Debug)]
pub struct Body {
    id: BodyId,
    settings: BodySettings,
    outline: Option<Outline>,
    waves: Arc<WaveField>,
}

const MAX_CHANGES: usize = 4096;
const RAIN: std::ops::RangeInclusive<f64> = 0.0..=200.0;
const DEFAULT_LAKE_WIND: f64 = 1.5;

impl Body {
    /// Shares the waves of one of the `others` where they are the same.
    pub(crate) fn new(
        id: BodyId,
        given: &BodySettings,
        seed: u64,
        others: &[Arc<Self>],
    ) -> Result<Self, SettingsError> {
        check_range("level", [given.level], -100_000.0..=100_000.0, "m")?;
        check_range("density", given.density, 100.0..=20_000.0, "kg/m³")?;
        check_range("whitecaps", given.whitecaps, 0.0..=10.0, "")?;
        check_range("contact_foam", given.contact_foam, 0.0..=10.0, "")?;
        check_range("rain", given.rain, RAIN, "mm/h")?;
        given.optics.check().within("optics")?;
        let outline = match given.kind {
            BodyKind::Lake => Some(Outline::new(&given.outline)?),
            BodyKind::Ocean if given.outline.is_empty() => None,
            BodyKind::Ocean => return Err(SettingsError::new("outline", "is for lakes: set `kind = \"lake\"`")),
        };
        let settings = complete(given, outline.as_ref())?;
        let shared = others.iter().find(|other| other.waves.is_for(&settings.waves, &settings.weather));
        let waves = shared.map_or_else(
            || Arc::new(WaveField::new(seed, settings.waves.clone(), settings.weather.clone())),
            |other| other.waves.clone(),
        );
        Ok(Self { id, settings, outline, waves })
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// Its settings, with the preset and the defaults filled in.
    pub fn settings(&self) -> &BodySettings {
        &self.settings
    }

    /// Whether it covers this x, z.
    pub fn contains(&self, point: DVec2) -> bool {
        point.is_finite() && self.outline.as_ref().is_none_or(|outline| outline.contains(point))
    }

    /// The spectrum that its modes add up to at `time`, as pairs of Hz and m²/Hz in order of frequency.
    pub fn spectrum(&self, time: f64) -> Vec<[f64; 2]> {
        self.waves.spectrum(time)
    }

    #[doc(hidden)]
    pub fn outline(&self) -> Option<&Outline> {
        self.outline.as_ref()
    }

    #[doc(hidden)]
    pub fn waves(&self) -> &Arc<WaveField> {
        &self.waves
    }

    #[doc(hidden)]
    pub fn medium(&self, time: f64) -> Medium {
        let BodySettings { optics, rain, weather, .. } = &self.settings;
        let after = |changes: usize| {
            let last = weather[..changes].last();
            last.map_or_else(|| optics.medium(*rain), |change| change.optics.medium(change.rain))
        };
        let (done, blend) = WeatherChange::progress(weather, time);
        if blend > 0.0 { after(done).mix(&after(done + 1), blend) } else { after(done) }
    }
}

fn complete(given: &BodySettings, outline: Option<&Outline>) -> Result<BodySettings, SettingsError> {
    let (look, density) = if outline.is_some() { (Preset::Alpine, 1000.0) } else { (Preset::OpenOcean, 1025.0) };
    let own_fetch_km =
        outline.map(|outline| ((outline.max - outline.min).max_element() / 1000.0).clamp(0.001, 20_000.0));
    let with_fetch = |mut waves: Waves| {
        if waves.wind_speed.is_some() {
            waves.fetch_km = waves.fetch_km.or(own_fetch_km);
        }
        waves
    };
    let base = match given.preset {
        Some(preset) => preset.waves(),
        None if outline.is_some() => Waves::wind(DEFAULT_LAKE_WIND),
        None => look.waves(),
    };
    let mut settings = given.clone();
    settings.density = given.density.or(Some(density));
    settings.optics = given.optics.over(&given.preset.unwrap_or(look).optics());
    settings.waves = with_fetch(given.waves.over(&base));
    settings.waves.check().within("waves")?;

    if settings.weather.len() > MAX_CHANGES {
        return Err(SettingsError::new("weather", format!("may have at most {MAX_CHANGES} changes")));
    }
    let (mut before, mut free_from) = (&settings.waves, -1e12);
    let (mut optics, mut rain) = (&settings.optics, settings.rain);
    for (index, change) in settings.weather.iter_mut().enumerate() {
        if let Some(preset) = change.preset {
            change.waves = change.waves.over(&preset.waves());
            change.optics = change.optics.over(&Optics { downwelling: optics.downwelling, ..preset.optics() });
        }
        change.waves = with_fetch(change.waves.over(before));
        change.optics = change.optics.over(optics);
        change.rain = change.rain.or(rain);
        let check = || {
            check_range("start", [change.start], free_from..=1e12, "s (changes come in order and do not overlap)")?;
            check_range("duration", [change.duration], 0.001..=1e9, "s")?;
            if change.waves.depth != before.depth {
                return Err(SettingsError::new("waves.depth", "cannot change with the weather: every wave would jump"));
            }
            check_range("rain", change.rain, RAIN, "mm/h")?;
            change.optics.check().within("optics")?;
            change.waves.check().within("waves")
        };
        check().within(format_args!("weather.{index}"))?;
        (before, free_from) = (&change.waves, change.start + change.duration);
        (optics, rain) = (&change.optics, change.rain);
    }
    Ok(settings)
}
