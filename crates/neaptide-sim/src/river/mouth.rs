//! Joins a river's ends to the lake or the sea that they lie in.
//!
//! From an end to its *gate* the river lies inside the other body, and has that body's level and waves. Past the gate
//! it takes on its own. The banks therefore make no step in open water.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Course, Place, RAPIDS_WAVE_GAIN, Station};
use crate::space::smoothstep;
use crate::{Body, BodyId, zones};

/// An end joins a body if its level is this far above the body's, in metres.
pub const JOINS: RangeInclusive<f64> = -2.0..=0.25;
/// The river takes on its own waves over this many of its widths.
const BLEND_WIDTHS: f64 = 2.0;
/// A lake is drawn toward its outlet from this many of the river's widths away, and at least this many metres.
const DRAW_WIDTHS: f64 = 10.0;
const MIN_DRAW_M: f64 = 100.0;
/// The share of the river's speed at which it is drawn, and the most in m/s.
const DRAW_SHARE: f64 = 0.8;
const MAX_DRAW_SPEED: f64 = 1.0;
/// A river's current dies this many of its widths past its mouth.
const PLUME_WIDTHS: f64 = 4.0;
/// The river's boxes leave room for the joined body's waves to shoal to this many times their height.
const SURF_GAIN: f64 = 2.0;

/// A river as it lies among the other bodies of a world.
#[derive(Clone, Debug)]
pub struct River {
    /// Its levels meet those of the bodies that it joins.
    pub course: Course,
    /// At its source and at its last point.
    pub mouths: [Option<Mouth>; 2],
}

/// One end of a river, in a lake or the sea.
#[derive(Clone, Copy, Debug)]
pub struct Mouth {
    /// The body that it lies in.
    pub body: BodyId,
    /// That body's place among the layout's entries.
    pub entry: usize,
    /// That body's level.
    pub level: f64,
    /// How far that is above the river's own level at the gate.
    pub step: f64,
    /// The end's station.
    pub end: f64,
    /// The nearest station to the end that is out of the body.
    pub gate: f64,
    /// From the gate to where the river is wholly itself, in stations. It is negative at the river's last point.
    pub blend: f64,
    /// The x, z round which the body's water moves.
    pub focus: DVec2,
    /// How far from the focus it moves, in metres.
    pub radius: f64,
    /// Its speed toward the focus, at a source, in m/s.
    pub draw: f64,
    /// Its velocity at the focus, at a river's last point.
    pub plume: DVec2,
}

impl River {
    /// `reach` is that of its own waves. `joined` has the body that each end lies in, and its place in the world.
    pub(crate) fn new(own: &Course, reach: f64, joined: [Option<(usize, &Body)>; 2]) -> Self {
        let last = own.stations.last();
        let inside = |end: usize, most: usize| {
            let Some((_, body)) = joined[end] else { return 0 };
            let is_inside = |station: &Station| {
                let [left, right] = station.banks();
                station.level - body.levels().own <= *JOINS.end()
                    && [left, station.centre, right].iter().any(|point| body.contains(*point))
            };
            let stations = own.stations.iter();
            if end == 0 {
                stations.take(most).take_while(is_inside).count()
            } else {
                stations.rev().take(most).take_while(is_inside).count()
            }
        };
        // The gates stay a station apart, even where the river never leaves the water.
        let first_gate = inside(0, last - 1);
        let gates = [first_gate, last - inside(1, last - 1 - first_gate)];

        let (mut mouths, mut reach) = ([None; 2], reach * (1.0 + RAPIDS_WAVE_GAIN));
        for (end, joined) in joined.into_iter().enumerate() {
            let Some((entry, body)) = joined else { continue };
            mouths[end] = Some(Mouth::new(own, end, gates, body, entry));
            let waves = zones::most_reach(&body.settings().zone, SURF_GAIN * body.waves().most_reach());
            reach = reach.max(waves) + body.levels().most_change();
        }
        Self { course: Course { stations: own.stations.joined(mouths, reach), ..*own }, mouths }
    }
}

impl Mouth {
    fn new(course: &Course, end: usize, gates: [usize; 2], body: &Body, entry: usize) -> Self {
        let (gate, last) = (gates[end] as f64, course.stations.last() as f64);
        let (at_gate, at_last) = (&course.stations[gates[end]], course.station(last));
        let (width, level) = (2.0 * at_gate.half_width, body.levels().own);
        let (body, step) = (body.id(), level - at_gate.level);
        let blend = (BLEND_WIDTHS * width / course.spacing).min((gates[1] - gates[0]) as f64);
        if end == 0 {
            // The focus is in the lake, so that the way to it does not cross the shore, but far enough from the end
            // that the river's full current takes over there.
            let focus =
                (gate - width / course.spacing).max(course.stations.ends[0].half_width / course.spacing).min(last);
            let (focus, radius) = (course.station(focus).centre, (DRAW_WIDTHS * width).max(MIN_DRAW_M));
            let draw = (DRAW_SHARE * at_gate.speed).min(MAX_DRAW_SPEED);
            Self { body, entry, level, step, end: 0.0, gate, blend, focus, radius, draw, plume: DVec2::ZERO }
        } else {
            let (radius, plume) = (PLUME_WIDTHS * 2.0 * at_last.half_width, at_last.direction * at_last.speed);
            Self {
                body,
                entry,
                level,
                step,
                end: last,
                gate,
                blend: -blend,
                focus: at_last.centre,
                radius,
                draw: 0.0,
                plume,
            }
        }
    }

    /// How much of the surface is the joined body's, this many stations from the source.
    pub fn weight(&self, along: f64) -> f64 {
        1.0 - smoothstep((along - self.gate) / self.blend)
    }

    /// The current that the river gives the joined body at this x, z: its own along its course, fading to the banks
    /// and to its end, and elsewhere the draw toward an outlet or the plume from a mouth.
    pub fn current(&self, course: &Course, point: DVec2) -> DVec2 {
        let inward = self.focus - point;
        let distance = inward.length();
        let mut around = DVec2::ZERO;
        if distance < self.radius {
            let near = 1.0 - distance / self.radius;
            // Adding the spacing keeps the direction from flipping at the focus.
            around = inward * (self.draw * near / (distance + course.spacing)) + self.plume * smoothstep(near);
        }
        course.locate(point).map_or(around, |place| around + (place.current() - around) * self.hold(course, &place))
    }

    fn hold(&self, course: &Course, place: &Place) -> f64 {
        let square = place.side() * place.side();
        let from_end = (place.along - self.end).abs() * course.spacing / place.station.half_width;
        (1.0 - square * square) * smoothstep(from_end) * self.weight(place.along)
    }
}
