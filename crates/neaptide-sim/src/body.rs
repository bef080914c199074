//! A body of water whose settings have been checked and completed.

use std::sync::Arc;

use glam::DVec2;

use crate::basin::Filling;
use crate::bed::HeightField;
use crate::check::{COORDINATE, LEVEL, SettingsError, Within, check_range};
use crate::flow::{HAS_SPRINGS, no_springs};
use crate::outline::{Outline, polygon};
use crate::river::Course;
use crate::settings::{BodyKind, BodySettings, Finish, Medium, Optics, Preset, Tide, Waves};
use crate::timeline::{self, Levels};
use crate::waves::field::WaveField;

/// Names a body in its world, and is saved with it. Ids count from 0 in order of adding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) u32);

impl BodyId {
    /// The id as a number.
    pub fn index(self) -> u32 {
        self.0
    }

    #[doc(hidden)]
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }
}

/// An ocean, a lake or a river in a [`World`](crate::World).
#[derive(Debug)]
pub struct Body {
    id: BodyId,
    settings: BodySettings,
    /// A lake's shore, less its holes.
    outline: Option<Outline>,
    /// An ocean's holes.
    holes: Option<Outline>,
    course: Option<Course>,
    pub(crate) filling: Option<Filling>,
    waves: Arc<WaveField>,
    levels: Levels,
}

const MAX_CHANGES: usize = 4096;
const MAX_ZONES: usize = 1024;
const RAIN: std::ops::RangeInclusive<f64> = 0.0..=200.0;
const DEFAULT_LAKE_WIND: f64 = 1.5;
/// Of molten basalt, in kg/m³.
const LAVA_DENSITY: f64 = 2600.0;
const DEFAULT_DISCHARGE: f64 = 5.0;
/// A river is about this many metres wide for each √(m³/s) (Leopold and Maddock 1953).
const REGIME_WIDTH: f64 = 4.0;

impl Body {
    /// Shares the waves of one of the `others` where they are the same.
    pub(crate) fn new(
        id: BodyId,
        given: &BodySettings,
        seed: u64,
        bed: Option<&HeightField>,
        others: &[Arc<Self>],
    ) -> Result<Self, SettingsError> {
        let fills_to_rim = given.fill.is_some() && given.level == f64::INFINITY;
        check_range("level", (!fills_to_rim).then_some(given.level), LEVEL, "m")?;
        check_range("fill", given.fill.unwrap_or_default(), COORDINATE, "m")?;
        check_range("spring", given.spring.unwrap_or_default(), COORDINATE, "m")?;
        check_range("discharge", given.discharge, 0.01..=100_000.0, "m³/s")?;
        check_range("bottom", given.bottom, LEVEL, "m")?;
        given.tide.iter().try_for_each(Tide::check).within("tide")?;
        for (index, change) in given.weather.iter().enumerate() {
            check_range("level", change.level, LEVEL, "m").within(format_args!("weather.{index}"))?;
        }
        if given.zone.len() > MAX_ZONES {
            return Err(SettingsError::new("zone", format!("may have at most {MAX_ZONES} entries")));
        }
        for (index, zone) in given.zone.iter().enumerate() {
            zone.check().within(format_args!("zone.{index}"))?;
        }
        check_range("density", given.density, 100.0..=20_000.0, "kg/m³")?;
        check_range("whitecaps", given.whitecaps, 0.0..=10.0, "")?;
        check_range("contact_foam", given.contact_foam, 0.0..=10.0, "")?;
        check_range("rain", given.rain, RAIN, "mm/h")?;
        check_range("mirror_priority", given.mirror_priority, -1e6..=1e6, "")?;
        given.optics.check().within("optics")?;
        given.look.check(given.emission)?;
        check_kind(given)?;
        let (mut outline, mut holes, mut course, mut filling) = (None, None, None, None);
        match given.kind {
            BodyKind::Ocean if given.holes.is_empty() => {}
            BodyKind::Ocean => holes = Some(Outline::new(Vec::new(), &given.holes)?),
            BodyKind::Lake if let Some(seed) = given.fill.map(DVec2::from) => {
                let (found, shore) = Filling::new(given, seed, bed, &courses(others));
                (filling, outline) = (Some(found), Some(Outline::of_basin(shore, seed, &given.holes)?));
            }
            BodyKind::Lake => outline = Some(Outline::new(polygon("outline", &given.outline)?, &given.holes)?),
            BodyKind::River if given.spring.is_some() && !HAS_SPRINGS => return Err(no_springs("spring")),
            BodyKind::River if given.spring.is_some() => {}
            BodyKind::River => course = Some(Course::new(&given.course)?),
        }
        let settings = complete(given, outline.as_ref())?;
        let levels = Levels::new(given, filling.as_ref().map_or(f64::INFINITY, |it| it.ceiling));
        let top = course.as_ref().map_or(Levels::highest(given), |course| course.stations.ends[1].level);
        if let Some(bottom) = given.bottom.filter(|bottom| *bottom >= top) {
            return Err(SettingsError::new("bottom", format!("is {bottom} m, which is not under the level, {top} m")));
        }
        let waves = WaveField::of(seed, &settings, &levels, others.iter().map(|other| &other.waves));
        Ok(Self { id, settings, outline, holes, course, filling, waves, levels })
    }

    /// A lake that is full to its rim, as a river raises it to `level`. See [`Filling::raised`].
    pub(crate) fn raised(&self, bed: &HeightField, level: f64, is_lake: &dyn Fn(DVec2) -> bool) -> Option<Self> {
        let (filling, shore) = self.filling.as_ref()?.raised(bed, level, is_lake)?;
        Some(Self {
            id: self.id,
            settings: self.settings.clone(),
            outline: Outline::of_basin(shore, filling.brimming?, &self.settings.holes).ok(),
            holes: None,
            course: None,
            filling: Some(filling),
            waves: self.waves.clone(),
            levels: Levels::fixed(level),
        })
    }

    /// Whether it is a lake that is full to its rim.
    pub(crate) fn is_brimming(&self) -> bool {
        self.filling.as_ref().is_some_and(|it| it.brimming.is_some())
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// Its settings, with the preset and the defaults filled in.
    pub fn settings(&self) -> &BodySettings {
        &self.settings
    }

    /// For a lake with a `fill`, how the ground keeps it from being what its settings ask for: it leaks, its `fill` is on an
    /// islet or a bank, or it is dry.
    pub fn notice(&self) -> Option<&SettingsError> {
        self.filling.as_ref()?.notice.as_ref()
    }

    /// Whether it is a lake whose `fill` finds no water. It comes back when the ground allows.
    pub fn is_dry(&self) -> bool {
        self.filling.as_ref().is_some_and(|it| it.is_dry)
    }

    /// Whether it covers this x, z. For a river with a `spring` that depends on the ground, so ask a surface.
    pub fn contains(&self, point: DVec2) -> bool {
        point.is_finite()
            && self.settings.spring.is_none()
            && self.outline.as_ref().is_none_or(|outline| outline.winding(point) > 0)
            && self.holes.as_ref().is_none_or(|holes| holes.winding(point) == 0)
            && self.course.as_ref().is_none_or(|course| course.locate(point).is_some())
    }

    /// The y of a lake's or an ocean's mean level at `time`, with its tide and its weather.
    pub fn level(&self, time: f64) -> f64 {
        self.levels.at(time)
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
    pub fn holes(&self) -> Option<&Outline> {
        self.holes.as_ref()
    }

    #[doc(hidden)]
    pub fn levels(&self) -> &Levels {
        &self.levels
    }

    /// A river's course as it was given, before it is joined to other bodies.
    pub(crate) fn course(&self) -> Option<&Course> {
        self.course.as_ref()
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
        timeline::value_at(weather, time, after, |from, to, share| from.mix(&to, share))
    }

    #[doc(hidden)]
    pub fn finish(&self, time: f64) -> Finish {
        let BodySettings { preset, style, look, emission, weather, .. } = &self.settings;
        let after = |changes: usize| {
            let mut finish = Finish::default();
            finish.lay(*preset, *style, look, *emission);
            weather[..changes].iter().for_each(|it| finish.lay(it.preset, it.style, &it.look, it.emission));
            finish
        };
        timeline::value_at(weather, time, after, |from, to, share| from.mix(&to, share))
    }
}

/// Refuses the keys that belong to another kind of body.
fn check_kind(given: &BodySettings) -> Result<(), SettingsError> {
    const FOR_LAKES: &str = "is for lakes: set `kind = \"lake\"`";
    const FOR_RIVERS: &str = "is for rivers: set `kind = \"river\"`";
    const FOR_LEVELS: &str = "is for lakes and oceans";
    let (is_lake, is_river) = (given.kind == BodyKind::Lake, given.kind == BodyKind::River);
    let (has_outline, has_fill, has_spring) = (!given.outline.is_empty(), given.fill.is_some(), given.spring.is_some());
    let faults = [
        ("outline", has_outline && !is_lake, FOR_LAKES),
        ("fill", has_fill && !is_lake, FOR_LAKES),
        ("fill", has_fill && has_outline, "and `outline` both set the shore: give one of them"),
        ("course", !given.course.is_empty() && !is_river, FOR_RIVERS),
        ("spring", has_spring && !is_river, FOR_RIVERS),
        ("spring", has_spring && !given.course.is_empty(), "and `course` both set the way: give one of them"),
        ("discharge", given.discharge.is_some() && !has_spring, "is for rivers with a `spring`"),
        ("bottom", given.bottom.is_some() && has_spring, "is the ground, for a river with a `spring`"),
        ("holes", !given.holes.is_empty() && is_river, FOR_LEVELS),
        ("level", given.level != 0.0 && is_river, "is for lakes and oceans: a river's is in its `course`"),
        ("tide", given.tide.is_some() && is_river, FOR_LEVELS),
        ("weather", given.weather.iter().any(|it| it.level.is_some()) && is_river, "cannot move a river's level"),
        ("zone", !given.zone.is_empty() && is_river, FOR_LEVELS),
    ];
    faults.iter().find(|fault| fault.1).map_or(Ok(()), |fault| Err(SettingsError::new(fault.0, fault.2)))
}

/// Those of the rivers.
pub(crate) fn courses(bodies: &[Arc<Body>]) -> Vec<&Course> {
    bodies.iter().filter_map(|body| body.course()).collect()
}

fn complete(given: &BodySettings, outline: Option<&Outline>) -> Result<BodySettings, SettingsError> {
    let (optics, waves, density) = match given.kind {
        BodyKind::Ocean => (Preset::OpenOcean.optics(), Preset::OpenOcean.waves(), 1025.0),
        BodyKind::Lake => (Optics::lake(), Waves::wind(DEFAULT_LAKE_WIND), 1000.0),
        BodyKind::River => (Preset::River.optics(), Preset::River.waves(), 1000.0),
    };
    let discharge = given.spring.map(|_| given.discharge.unwrap_or(DEFAULT_DISCHARGE));
    let widest = given.course.iter().map(|point| point.width).reduce(f64::max);
    let widest = widest.or(discharge.map(|discharge| REGIME_WIDTH * discharge.sqrt()));
    let size = outline.map(|outline| (outline.max - outline.min).max_element()).or(widest);
    let own_fetch_km = size.map(|size| (size / 1000.0).clamp(0.001, 20_000.0));
    // A preset's fetch is that of the sea which it is named for.
    let waves_of = |preset: Preset| {
        let waves = preset.waves();
        Waves { fetch_km: waves.fetch_km.map(|km| km.min(own_fetch_km.unwrap_or(km))), ..waves }
    };
    // Inland, a wind keeps the fetch of the wind before it, whichever way each is named.
    let over = |waves: &Waves, before: &Waves| {
        let mut waves = waves.over(before);
        if waves.has_wind() && own_fetch_km.is_some() {
            waves.fetch_km = waves.fetch_km.or(before.fetch_km).or(own_fetch_km);
        }
        waves
    };
    let base = given.preset.map_or(waves, waves_of);
    let mut settings = BodySettings { id: None, discharge, ..given.clone() };
    settings.density = given.density.or(Some(if given.preset == Some(Preset::Lava) { LAVA_DENSITY } else { density }));
    settings.optics = given.optics.over(&given.preset.map_or(optics, Preset::optics));
    settings.waves = over(&given.waves, &base);
    settings.waves.check().within("waves")?;

    if settings.weather.len() > MAX_CHANGES {
        return Err(SettingsError::new("weather", format!("may have at most {MAX_CHANGES} changes")));
    }
    let (mut before, mut free_from) = (&settings.waves, -1e12);
    let (mut optics, mut rain) = (&settings.optics, settings.rain);
    for (index, change) in settings.weather.iter_mut().enumerate() {
        if let Some(preset) = change.preset {
            change.waves = change.waves.over(&waves_of(preset));
            change.optics = change.optics.over(&Optics { downwelling: optics.downwelling, ..preset.optics() });
        }
        change.waves = over(&change.waves, before);
        change.optics = change.optics.over(optics);
        change.rain = change.rain.or(rain);
        let check = || {
            check_range("start", [change.start], free_from..=1e12, "s (changes come in order of their starts)")?;
            check_range("duration", [change.duration], 0.001..=1e9, "s")?;
            if change.waves.depth != before.depth {
                return Err(SettingsError::new("waves.depth", "cannot change with the weather: every wave would jump"));
            }
            check_range("rain", change.rain, RAIN, "mm/h")?;
            change.optics.check().within("optics")?;
            change.look.check(change.emission)?;
            change.waves.check().within("waves")
        };
        check().within(format_args!("weather.{index}"))?;
        (before, free_from) = (&change.waves, change.start);
        (optics, rain) = (&change.optics, change.rain);
    }
    Ok(settings)
}
