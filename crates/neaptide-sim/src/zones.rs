//! What a body's zones do to its surface. `zones.wesl` is the GPU's twin.

use glam::DVec2;

use crate::Zone;
use crate::space::smoothstep;
use crate::spectrum::GRAVITY;

/// Waves any higher than this many times their sea's would be too steep to stand.
pub(crate) const MAX_WAVE_SCALE: f64 = 4.0;
/// A whirlpool is fastest at this share of its zone's radius.
const CORE_SHARE: f64 = 1.0 / 3.0;
/// Keeps the arithmetic finite for a zone with no radius or no falloff, in metres.
const LEAST_M: f64 = 0.01;

/// A zone at one time.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    /// Its x, z.
    pub centre: DVec2,
    /// As in [`Zone`].
    pub radius: f64,
    /// As in [`Zone`].
    pub falloff: f64,
    /// The radius at which its whirlpool is fastest, in metres.
    pub core: f64,
    /// How far the whirlpool's middle lies under the level, in metres.
    pub funnel: f64,
}

impl Zone {
    #[doc(hidden)]
    #[inline]
    pub fn at(&self, time: f64) -> Circle {
        Circle {
            centre: DVec2::from(self.centre) + DVec2::from(self.velocity) * time,
            radius: self.radius,
            falloff: self.falloff.unwrap_or(self.radius / 2.0).max(LEAST_M),
            core: (self.radius * CORE_SHARE).max(LEAST_M),
            funnel: 2.0 * self.swirl * self.swirl / GRAVITY,
        }
    }
}

impl Circle {
    /// Whether it comes within `margin` metres of a point.
    fn reaches(&self, point: DVec2, margin: f64) -> bool {
        let reach = self.radius + self.falloff + margin;
        point.distance_squared(self.centre) < reach * reach
    }

    fn weight(&self, point: DVec2) -> f64 {
        1.0 - smoothstep((point.distance(self.centre) - self.radius) / self.falloff)
    }

    /// The share of the funnel's depth. In Kaufmann's vortex the speed is 2 r a / (a² + r²) of the greatest, for a core
    /// of a, and this is the surface whose slope holds the water on its circles.
    fn dip(&self, point: DVec2) -> f64 {
        self.core * self.core / (self.core * self.core + point.distance_squared(self.centre))
    }
}

/// A body's zones at one time.
#[derive(Clone, Copy)]
pub(crate) struct Zones<'a> {
    pub all: &'a [Zone],
    pub time: f64,
}

impl Zones<'_> {
    fn over(&self, point: DVec2, margin: f64) -> impl Iterator<Item = (&Zone, Circle)> {
        self.all.iter().map(|zone| (zone, zone.at(self.time))).filter(move |(_, it)| it.reaches(point, margin))
    }

    /// Whether any changes the shape of the surface within `margin` metres of a point.
    pub fn shape(&self, point: DVec2, margin: f64) -> bool {
        self.over(point, margin).any(|(zone, _)| zone.wave_scale != 1.0 || zone.swirl != 0.0)
    }

    /// The factor on the waves' height, and how far whirlpools lower the surface.
    pub fn scale_and_dip(&self, point: DVec2) -> (f32, f32) {
        let (scale, dip) = self.over(point, 0.0).fold((1.0, 0.0), |(scale, dip), (zone, circle)| {
            let weight = circle.weight(point);
            (scale * (1.0 + (zone.wave_scale - 1.0) * weight), dip + circle.funnel * circle.dip(point) * weight)
        });
        (f64::min(scale, MAX_WAVE_SCALE) as f32, dip as f32)
    }

    /// As x, z in m/s.
    pub fn current(&self, point: DVec2) -> DVec2 {
        self.over(point, 0.0).fold(DVec2::ZERO, |sum, (zone, circle)| {
            let round = (point - circle.centre).perp() * (2.0 * zone.swirl * circle.dip(point) / circle.core);
            sum + (DVec2::from(zone.current) + round) * circle.weight(point)
        })
    }
}

/// How far from its level a surface can be among these zones, if it is within `reach` without them.
pub(crate) fn most_reach(zones: &[Zone], reach: f64) -> f64 {
    let scale: f64 = zones.iter().map(|zone| zone.wave_scale.max(1.0)).product();
    reach * scale.min(MAX_WAVE_SCALE) + zones.iter().map(|zone| zone.at(0.0).funnel).sum::<f64>()
}
