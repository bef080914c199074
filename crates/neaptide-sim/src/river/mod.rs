//! A river as a table of stations along its course, and the coordinates that the table gives.

pub mod mouth;
mod spline;

use glam::DVec2;

use crate::space::boxes::{Bounds, BoxTree};
use crate::space::{mix, smoothstep};

/// White water sets in at the first slope, and is full at the second. Chosen, not measured.
const RAPIDS_SLOPES: (f64, f64) = (0.015, 0.08);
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

/// A river's stations, evenly spaced from source to mouth.
#[derive(Clone, Debug)]
pub struct Course {
    /// There are at least two.
    pub stations: Vec<Station>,
    /// From one station to the next, in metres.
    pub spacing: f64,
    /// The mean speed. Waves are read at x = this × (travel time - time) and z = t.
    pub reference_speed: f64,
    /// A box for each stretch from one station to the next.
    pub(crate) stretches: BoxTree,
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
    /// Derives what follows from the levels, and the boxes, which leave room for waves of this `reach`.
    fn survey(&mut self, reach: f64) {
        let last = self.stations.len() - 1;
        for index in 0..=last {
            let (from, to) = (index.saturating_sub(1), (index + 1).min(last));
            let (before, after, run) = (self.stations[from], self.stations[to], (to - from) as f64 * self.spacing);
            let station = &mut self.stations[index];
            station.direction = (after.centre - before.centre).normalize_or_zero();
            station.widening = (after.half_width - before.half_width) / run;
            station.slope = if station.joined.contains(&1.0) { 0.0 } else { (before.level - after.level) / run };
            station.rapids = smoothstep((station.slope - RAPIDS_SLOPES.0) / (RAPIDS_SLOPES.1 - RAPIDS_SLOPES.0));
        }
        let section = |station: &Station| {
            // Between stations, the outer bank of a bend bulges a little past the straight line.
            let [left, right] = station.banks();
            let margin = self.spacing / 4.0;
            Bounds::around(left.min(right) - margin, left.max(right) + margin, station.level, reach)
        };
        let boxes = self.stations.windows(2).map(|pair| section(&pair[0]).union(section(&pair[1])));
        self.stretches = BoxTree::new(boxes.enumerate().collect());
    }

    /// The stretches whose boxes pass `test`, each by its upper station. A box that holds one that passes must pass too.
    pub fn search(&self, test: impl FnMut(&Bounds) -> bool) -> impl Iterator<Item = (usize, &Bounds)> {
        self.stretches.search(test)
    }

    /// The cross-section this many stations from the source. Past the ends it carries straight on.
    pub fn station(&self, along: f64) -> Station {
        let first = (along as usize).min(self.stations.len() - 2);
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
        for (stretch, _) in self.stretches.search(|bounds| bounds.meets(point, point)) {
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
