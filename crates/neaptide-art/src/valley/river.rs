//! The line of the river, which its channel follows.

use glam::{Vec2, Vec3, Vec3Swizzles};
use neaptide_sim::BodySettings;

use crate::mesh::fractions;
use crate::noise::mix;
use crate::terrain::share_along;

/// Straight pieces between two points of the course. They stray from the curve by less than 10 cm.
const PIECES: u32 = 4;

pub(super) struct River {
    stations: Vec<Station>,
}

#[derive(Clone, Copy)]
struct Station {
    p: Vec2,
    level_m: f32,
    half_width_m: f32,
}

impl Station {
    fn lerp(self, next: Self, t: f32) -> Self {
        Self {
            p: self.p.lerp(next.p, t),
            level_m: mix(self.level_m, next.level_m, t),
            half_width_m: mix(self.half_width_m, next.half_width_m, t),
        }
    }
}

impl River {
    pub fn new(body: &BodySettings) -> Option<Self> {
        let mut knots = Vec::new();
        for point in &body.course {
            let position = Vec3::from(point.position.map(|part| part as f32));
            knots.push(Station { p: position.xz(), level_m: position.y, half_width_m: point.width as f32 / 2.0 });
        }
        let last = *knots.last()?;
        let mut stations = Vec::new();
        for (index, pair) in knots.windows(2).enumerate() {
            let around = [knots[index.saturating_sub(1)], pair[0], pair[1], *knots.get(index + 2).unwrap_or(&last)];
            let station = |t: f32| Station { p: catmull_rom(around.map(|it| it.p), t), ..pair[0].lerp(pair[1], t) };
            stations.extend(fractions(PIECES).take(PIECES as usize).map(station));
        }
        stations.push(last);
        Some(Self { stations })
    }

    /// How far a point lies outside the river's stated width, and the level of the nearest water.
    pub fn bank_and_level_m(&self, p: Vec2) -> (f32, f32) {
        let (mut least, mut nearest) = (f32::MAX, self.stations[0]);
        for pair in self.stations.windows(2) {
            let station = pair[0].lerp(pair[1], share_along([pair[0].p, pair[1].p], p));
            let squared = station.p.distance_squared(p);
            if squared < least {
                (least, nearest) = (squared, station);
            }
        }
        (least.sqrt() - nearest.half_width_m, nearest.level_m)
    }

    /// The point `beyond_m` outside the stated width, `share` of the way downstream, on the `side` that is 1 or -1.
    pub fn on_bank(&self, share: f32, side: f32, beyond_m: f32) -> Option<Vec2> {
        let place = share * (self.stations.len() - 1) as f32;
        let (from, to) = (*self.stations.get(place as usize)?, *self.stations.get(place as usize + 1)?);
        let station = from.lerp(to, place.fract());
        Some(station.p + (to.p - from.p).normalize_or_zero().perp() * side * (station.half_width_m + beyond_m))
    }
}

/// The curve from `b` to `c`.
fn catmull_rom([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
