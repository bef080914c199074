//! How something that the application moves lies in the water.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles};

use crate::Surface;

/// Something has left the water once it is this many metres clear, so that a ripple does not take it in and out.
const CLEAR_M: f64 = 0.05;
/// What has come out is dry after so many seconds.
const DRYING_S: f64 = 30.0;

/// One of the balls that stand for an object: a stone is one, and an oar or a limb a row of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// In the water's world.
    pub centre: DVec3,
    /// In metres.
    pub radius: f64,
}

impl Ball {
    /// One of this radius, in metres.
    pub fn new(centre: DVec3, radius: f64) -> Self {
        Self { centre, radius }
    }

    /// A row that fills a rod from one point to another, of at most 16.
    pub fn rod(from: DVec3, to: DVec3, radius: f64) -> impl Iterator<Item = Self> {
        let count = libm::round(from.distance(to) / (1.5 * radius)).clamp(1.0, 16.0);
        (0..count as u32).map(move |index| Self::new(from + (to - from) * ((f64::from(index) + 0.5) / count), radius))
    }

    /// At most 24 that stand for what nearly fills a box.
    pub fn filling(min: DVec3, max: DVec3) -> impl Iterator<Item = Self> {
        let size = (max - min).max(DVec3::splat(0.002));
        let middling = size.x + size.y + size.z - size.min_element() - size.max_element();
        let spacing = size.min_element().max(size.max_element() / 8.0).max(middling / 3.0);
        let counts = (size / spacing + 0.5).as_uvec3().max(glam::UVec3::ONE);
        let count = counts.element_product();
        // One ball has the volume of the ellipsoid in the box.
        let radius = 0.5 * libm::cbrt(size.x * size.y * size.z / f64::from(count)).max(0.002);
        (0..count).map(move |index| {
            let place = glam::uvec3(index, index / counts.x, index / (counts.x * counts.y)) % counts;
            Self::new(min + (max - min) * (place.as_dvec3() + 0.5) / counts.as_dvec3(), radius)
        })
    }

    fn volume(&self) -> f64 {
        4.0 / 3.0 * PI * self.radius * self.radius * self.radius
    }
}

/// An object in the water, at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// How far its lowest point is under the surface, in metres, or 0.
    pub depth: f64,
    /// The share of its volume that is under the surface, from 0 to 1.
    pub immersion: f64,
    /// The mean velocity of the water that it is in, in m/s, with the current and the waves.
    pub flow: DVec3,
    /// Whether it is in the water. Once it is, it must come 5 cm clear to leave.
    pub is_in_water: bool,
    /// Whether that has just become true.
    pub has_entered: bool,
    /// Whether it has just become false.
    pub has_left: bool,
    /// 1 in the water. Out of it, this falls to 0 in 30 s.
    pub wetness: f64,
    /// The y up to which it is that wet. It rises with the object, and sinks on it as the object dries.
    pub wet_height: f64,
    /// The time, and how far above its lowest point that height is.
    time: f64,
    soaked: f64,
}

/// One ball and the water at its x, z.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Dip {
    pub ball: Ball,
    /// The y of the surface, or minus infinity.
    pub height: f64,
    pub flow: DVec3,
}

impl Dip {
    pub fn new(surface: &Surface, ball: Ball) -> Self {
        let query = surface.hasty_query().from_height(ball.centre.y + ball.radius);
        let water = query.sample(ball.centre.xz()).filter(|it| it.depth > 0.0);
        water.map_or(Self::dry(ball), |it| Self { ball, height: it.height, flow: it.velocity })
    }

    pub fn dry(ball: Ball) -> Self {
        Self { ball, height: f64::NEG_INFINITY, flow: DVec3::ZERO }
    }

    /// Of the ball's lowest point, in metres.
    pub fn depth(&self) -> f64 {
        self.height - self.ball.centre.y + self.ball.radius
    }

    /// Of the part that is under the surface, in m³.
    pub fn volume(&self) -> f64 {
        let cap = self.depth().clamp(0.0, 2.0 * self.ball.radius);
        PI * cap * cap * (self.ball.radius - cap / 3.0)
    }
}

impl Contact {
    /// That of these balls, which follows this one. It is for game code that draws nothing: `Wakes::disturb` gives the same.
    #[must_use]
    pub fn next(&self, surface: &Surface, balls: &[Ball]) -> Self {
        self.next_of(surface.time(), &balls.iter().map(|ball| Dip::new(surface, *ball)).collect::<Vec<_>>())
    }

    #[doc(hidden)]
    #[must_use]
    pub fn next_of(&self, time: f64, dips: &[Dip]) -> Self {
        let (mut whole, mut under, mut flow, mut depth) = (f64::MIN_POSITIVE, 0.0, DVec3::ZERO, f64::NEG_INFINITY);
        for dip in dips {
            let volume = dip.volume();
            (whole, under, flow, depth) =
                (whole + dip.ball.volume(), under + volume, flow + dip.flow * volume, depth.max(dip.depth()));
        }
        let is_in_water = depth > if self.is_in_water { -CLEAR_M } else { 0.0 };
        let ends = dips.iter().map(|it| [it.ball.centre - it.ball.radius, it.ball.centre + it.ball.radius]);
        let [min, max] = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([DVec3::ZERO, DVec3::ONE]);
        let (dried, longest) = (((time - self.time) / DRYING_S).clamp(0.0, 1.0), (max - min).max_element());
        // A swimmer who stands up is as wet as before. The balls may be a little smaller than the object.
        let soaked = (self.soaked - dried * longest).max((depth / (max.y - min.y)).clamp(0.0, 1.2) * longest);
        Self {
            wetness: if is_in_water { 1.0 } else { (self.wetness - dried).max(0.0) },
            wet_height: min.y + soaked,
            time,
            soaked,
            depth: depth.max(0.0),
            immersion: (under / whole).min(1.0),
            flow: if under > 0.0 { flow / under } else { DVec3::ZERO },
            is_in_water,
            has_entered: is_in_water && !self.is_in_water,
            has_left: !is_in_water && self.is_in_water,
        }
    }
}
