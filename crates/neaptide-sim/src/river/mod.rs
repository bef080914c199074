//! A river as a table of stations along its course, and the coordinates that the table gives.

pub mod drape;
pub mod mouth;
mod spline;
mod stations;

use glam::DVec2;

use crate::RiverPoint;
use crate::check::SettingsError;
use crate::space::{mix, named, sweep};
use spline::Spline;
use stations::Stations;

/// Waves are 1 + this × `rapids` times as high.
pub const RAPIDS_WAVE_GAIN: f64 = 3.0;
/// The share of its speed that the current loses at the banks.
const BANK_DRAG: f64 = 0.5;
/// The share of its speed at which water at the banks drifts toward the middle. The surface of a real stream
/// converges too, and without it the first bend would strand whatever floats.
const CONVERGENCE: f64 = 0.2;

/// A river's cross-section. Between stations, every value is linear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Station {
    /// The x, z of the middle.
    pub centre: DVec2,
    /// Downstream, of unit length. The coordinate t runs along its `perp()`, toward the right bank.
    pub direction: DVec2,
    /// In metres.
    pub half_width: f64,
    /// The half width that it gains per metre.
    pub widening: f64,
    /// The mean y of the surface.
    pub level: f64,
    /// The level that it loses per metre.
    pub slope: f64,
    /// Of the current in the middle, in m/s.
    pub speed: f64,
    /// How many seconds the current takes from the source.
    pub travel_time: f64,
    /// The share of white water, from 0 to 1.
    pub rapids: f64,
    /// How much of the surface is that of the body at the source, and of the body at the mouth.
    pub joined: [f64; 2],
}

/// A river's way from source to mouth.
#[derive(Clone, Debug)]
pub struct Course {
    /// Its cross-sections.
    pub stations: Stations,
    /// From one station to the next, in metres.
    pub spacing: f64,
    /// The mean speed. Waves are read at x = this × (travel time - time) and z = t.
    pub reference_speed: f64,
}

/// A point in a river's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// In stations from the source.
    pub along: f64,
    /// In metres toward the right bank.
    pub across: f64,
    /// The distance between stations here, which is longer on the outside of a bend.
    pub pitch: f64,
    /// Whether the point lies in the stretch that it was measured from.
    pub is_inside: bool,
    /// The cross-section through it.
    pub station: Station,
}

impl Course {
    pub(crate) fn new(points: &[RiverPoint]) -> Result<Self, SettingsError> {
        let spline = Spline::new(points)?;
        let spacing = spline.spacing;
        let length = spline.length;
        let (stations, all) = Stations::new(spline);
        let edges: Vec<_> = all.windows(2).map(|pair| [pair[0].centre, pair[1].centre]).collect();
        if let Some(at) = sweep::crossing(&edges) {
            return Err(SettingsError::new("course", format!("crosses itself at {}", named(at))));
        }
        let folds = |pair: &&[Station]| pair[0].direction.distance(pair[1].direction) * pair[0].half_width > spacing;
        if let Some(pair) = all.windows(2).find(folds) {
            let problem = format!("bends tighter than half its width at {}: ease or narrow it", named(pair[0].centre));
            return Err(SettingsError::new("course", problem));
        }
        Ok(Self { reference_speed: length / stations.ends[1].travel_time, stations, spacing })
    }

    /// The cross-section this many stations from the source. Past the ends it carries straight on.
    pub fn station(&self, along: f64) -> Station {
        let first = (along as usize).min(self.stations.last() - 1);
        let (a, b, t) = (&self.stations[first], &self.stations[first + 1], along - first as f64);
        Station {
            centre: a.centre + (b.centre - a.centre) * t,
            direction: (a.direction + (b.direction - a.direction) * t).normalize_or_zero(),
            half_width: mix(a.half_width, b.half_width, t),
            widening: mix(a.widening, b.widening, t),
            level: mix(a.level, b.level, t),
            slope: mix(a.slope, b.slope, t),
            speed: mix(a.speed, b.speed, t),
            travel_time: mix(a.travel_time, b.travel_time, t),
            rapids: mix(a.rapids, b.rapids, t),
            joined: [mix(a.joined[0], b.joined[0], t), mix(a.joined[1], b.joined[1], t)],
        }
    }

    /// The point's coordinates as measured from one stretch, and held to that stretch's ends.
    pub(crate) fn measure(&self, stretch: usize, point: DVec2) -> Place {
        let past = |station: &Station| (point - station.centre).dot(station.direction);
        let (from, to) = (past(&self.stations[stretch]), past(&self.stations[stretch + 1]));
        // The cross-sections meet inside a bend, beyond the bank.
        let pitch = (from - to).max(1e-3 * self.spacing);
        let along = stretch as f64 + (from / pitch).clamp(0.0, 1.0);
        let station = self.station(along);
        let across = station.direction.perp_dot(point - station.centre);
        Place {
            along,
            across,
            pitch,
            is_inside: from >= 0.0 && to <= 0.0 && across.abs() <= station.half_width,
            station,
        }
    }

    /// Where the point lies in the river. Where two reaches overlap, the one upstream answers.
    pub fn locate(&self, point: DVec2) -> Option<Place> {
        let mut found: Option<Place> = None;
        for (stretch, _) in self.stations.search(|bounds| bounds.meets(point, point)) {
            let place = self.measure(stretch, point);
            if place.is_inside && found.is_none_or(|other| place.along < other.along) {
                found = Some(place);
            }
        }
        found
    }
}

impl Station {
    fn banks(&self) -> [DVec2; 2] {
        [-1.0, 1.0].map(|side: f64| self.centre + self.direction.perp() * (side * self.half_width))
    }
}

impl Place {
    /// From -1 at the left bank to 1 at the right.
    fn side(&self) -> f64 {
        (self.across / self.station.half_width).clamp(-1.0, 1.0)
    }

    /// The river's own current, as x, z.
    pub fn current(&self) -> DVec2 {
        let (Station { direction, widening, speed, .. }, side) = (self.station, self.side());
        let cube = side * side * side;
        let ahead = 1.0 - BANK_DRAG * cube * side;
        (direction * ahead + direction.perp() * (ahead * side * widening - CONVERGENCE * cube)) * speed
    }
}
