//! A river's surface: its own waves carried by the current, blended into those of the bodies that it joins.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::{Query, Sample};
use crate::layout::Entry;
use crate::river::{Place, RAPIDS_WAVE_GAIN, mouth::River};

impl Query<'_> {
    /// `place` is where `point` lies in the river.
    pub(super) fn river_sample(&self, entry: &Entry, river: &River, place: &Place, point: DVec2) -> Sample {
        let (course, station) = (&river.course, &place.station);
        let carried = dvec2(course.reference_speed * (station.travel_time - self.still.time), place.across);
        let (still, column) = (self.still, self.still.river_column(entry, river, station, point));
        let bed = column.bed(column.level);
        let (sea, depths) = (self.surface.sea(entry), [self.depth, column.level - bed]);
        let wave = sea.wave(&sea.rests(&[carried], &self.gains), &self.gains, depths, self.has_normals);
        let gain = 1.0 + RAPIDS_WAVE_GAIN * station.rapids;

        let (tilt, current) = (gradient(wave.normal) * gain, place.current());
        // The gradient of the distance from the source, which is steeper on the inside of a bend.
        let downstream = station.direction * (course.spacing / place.pitch);
        let fall = downstream * -station.slope;
        let ripple = downstream * (tilt.x * course.reference_speed / station.speed) + station.direction.perp() * tilt.y;
        let rise = gain * wave.velocity.y - course.reference_speed * tilt.x + current.dot(ripple + fall);

        let own = (1.0 - station.joined[0] - station.joined[1]).max(0.0);
        let (mut height, mut slope) = (column.level + own * gain * f64::from(wave.height), fall + ripple * own);
        let (mut velocity, mut breaking) = (dvec3(current.x, rise, current.y) * own, station.rapids * own);
        for (mouth, weight) in river.mouths.iter().zip(station.joined) {
            let Some(mouth) = mouth.as_ref().filter(|_| weight > 0.0) else { continue };
            let joined = &still.layout.entries[mouth.entry];
            let other = self.sample_anywhere(joined, point);
            height += (other.height - joined.body.levels().at(still.time)) * weight;
            slope += gradient(other.normal) * weight;
            velocity += other.velocity * weight;
            breaking += other.breaking * weight;
        }
        let normal = dvec3(-slope.x, 1.0, -slope.y);
        let (normal, depth) = (normal / normal.length_squared().sqrt(), (height - bed).max(0.0));
        Sample { body: entry.body.id(), height, normal, velocity, breaking, depth }
    }
}

pub(super) fn gradient(normal: DVec3) -> DVec2 {
    normal.xz() / -normal.y
}
