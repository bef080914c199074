//! What a hull or a swimmer gives to its wake.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::hull::bounds_of;
use super::{Forces, Hull, Pose};
use crate::Surface;

/// A swimmer whose velocity changes by more than this between frames, in m/s, has been teleported.
const MAX_SPEED_CHANGE: f64 = 150.0;
/// The fastest source that a wake takes, in m/s.
pub const MAX_WAKE_SPEED: f64 = 1e4;

/// A hull or a swimmer, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WakeSource {
    /// The middle of its waterline, in the water's world.
    pub position: DVec3,
    /// Its velocity through the water along x and z, in m/s.
    pub velocity: DVec2,
    /// Along its motion, in metres.
    pub length: f64,
    /// Across its motion, in metres.
    pub beam: f64,
    /// How deep it is in the water, in metres. At zero it makes no waves.
    pub draft: f64,
    /// How fast it is falling, in m/s. A source that falls as its draft rises from zero makes a splash.
    pub fall_speed: f64,
    /// Its hull's long axis, with its length and beam, where that need not be the way that it moves.
    #[doc(hidden)]
    pub hull: Option<(DVec2, [f64; 2])>,
    /// How deep its keel is at the bow, in metres, if that is known.
    #[doc(hidden)]
    pub bow_draft: f64,
}

impl WakeSource {
    /// A source with the draft of an ordinary boat of this beam.
    pub fn new(position: DVec3, velocity: DVec2, length: f64, beam: f64) -> Self {
        Self { position, velocity, length, beam, draft: 0.25 * beam, fall_speed: 0.0, hull: None, bow_draft: 0.0 }
    }

    /// The long axis of its waterline, and its length and beam.
    #[doc(hidden)]
    pub fn waterline(&self) -> (DVec2, [f64; 2]) {
        self.hull.unwrap_or((self.velocity.normalize_or(DVec2::X), [self.length, self.beam]))
    }

    /// A whole floating hull at this position and rotation, with the velocity and draft that its forces report.
    pub fn of_hull(hull: &Hull, pose: Pose, velocity_through_water: DVec3, draft: f64, water_height: f64) -> Self {
        Footprint::new(hull.vertices(), hull.up(), pose).source(velocity_through_water, draft, water_height)
    }

    /// One source for each of a floating body's [parts](Hull::parts), or `None` for a part with no water under it.
    pub fn of_parts(hull: &Hull, pose: Pose, forces: &Forces, surface: &Surface) -> impl Iterator<Item = Option<Self>> {
        hull.parts().iter().map(move |part| {
            let footprint = Footprint::new(&hull.vertices()[part.clone()], hull.up(), pose);
            let water_height = surface.hasty_query().from_height(footprint.centre.y).height(footprint.centre.xz())?;
            let keel_depth = water_height - footprint.centre.y + footprint.extent(DVec3::Y) / 2.0;
            let draft = if hull.parts().len() == 1 { forces.draft } else { keel_depth.clamp(0.0, forces.draft) };
            let source = footprint.source(forces.velocity_through_water, draft, water_height);
            let ahead = hull.long_axis() * (pose.1 * hull.long_axis()).xz().dot(source.velocity).signum();
            let forefoot = footprint.centre + pose.1 * (footprint.size * (0.4 * ahead - 0.5 * hull.up()));
            let at_bow = surface.hasty_query().from_height(footprint.centre.y).height(forefoot.xz());
            Some(WakeSource { bow_draft: at_bow.unwrap_or(water_height) - forefoot.y, ..source })
        })
    }
}

/// A box round a hull, as long and as wide as its lower half. The upper half of a ship overhangs the water.
struct Footprint {
    centre: DVec3,
    size: DVec3,
    pose: Pose,
}

impl Footprint {
    fn new(vertices: &[DVec3], up: DVec3, pose: Pose) -> Self {
        let (keel, top) = bounds_of(vertices);
        let middle = keel.midpoint(top);
        let lower = vertices.iter().filter(|vertex| (**vertex - middle).dot(up) <= 1e-9);
        let (min, max) = lower.fold((DVec3::MAX, DVec3::MIN), |(min, max), it| (min.min(*it), max.max(*it)));
        let is_up = up.cmpne(DVec3::ZERO);
        let (min, max) = (DVec3::select(is_up, keel, min), DVec3::select(is_up, top, max));
        Self { centre: pose.0 + pose.1 * min.midpoint(max), size: max - min, pose }
    }

    fn extent(&self, along: DVec3) -> f64 {
        (self.pose.1.conjugate() * along * self.size).length()
    }

    fn source(&self, through: DVec3, draft: f64, water_height: f64) -> WakeSource {
        let ahead = through.xz().normalize_or(DVec2::X);
        let size =
            |way: DVec2| [way, way.perp()].map(|along| self.extent(DVec3::new(along.x, 0.0, along.y)).max(0.001));
        let axes = DVec3::AXES.map(|axis| (self.pose.1 * (axis * self.size)).xz());
        let longest =
            axes.into_iter().fold(DVec2::ZERO, |best, it| if it.length() > best.length() { it } else { best });
        let ([length, beam], axis) = (size(ahead), longest.normalize_or(DVec2::X));
        // Once it has sunk by its own height, it no longer marks the surface.
        let surfaced = (1.5 - (water_height - self.centre.y) / self.extent(DVec3::Y)).clamp(0.0, 1.0);
        let (position, fall_speed) = (self.centre.with_y(water_height), (-through.y).max(0.0));
        WakeSource {
            position,
            velocity: through.xz(),
            length,
            beam,
            draft: draft * surfaced,
            fall_speed,
            hull: Some((axis, size(axis))),
            bow_draft: 0.0,
        }
    }
}

/// Finds the wake of something that the application moves, from its place in each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swimmer {
    /// The last time and place.
    last: Option<(f64, DVec3)>,
    /// The last velocity that was seen, and the last that was believed.
    velocities: [DVec3; 2],
    is_airborne: bool,
}

impl Swimmer {
    /// The source of this `size` at `position`, which is whole within one beam of the surface and gone at two. `None`
    /// if there is no water there, or no time has passed.
    pub fn source(&mut self, surface: &Surface, position: DVec3, size: WakeSource) -> Option<WakeSource> {
        let (then, from) = self.last.replace((surface.time(), position)).unwrap_or((f64::NEG_INFINITY, position));
        let seen = (then != surface.time()).then(|| (position - from) / (surface.time() - then))?;
        let is_steady = self.velocities.iter().any(|before| before.distance(seen) < MAX_SPEED_CHANGE);
        let velocity = if is_steady && seen.length() < MAX_WAKE_SPEED / 2.0 { seen } else { self.velocities[1] };
        self.velocities = [seen, velocity];

        let query = surface.hasty_query().from_height(position.y);
        let water = query.sample(position.xz())?;
        // With every wave left out, the water's velocity is its current. What drifts with it leaves no wake.
        let current = query.shortest_wavelength(f64::MAX).sample(position.xz())?.velocity;
        let (height, fall_speed) = (position.y - water.height, (water.velocity.y - velocity.y).max(0.0));
        let nearness = (2.0 - height.abs() / size.beam).clamp(0.0, 1.0);
        // What comes down from above splashes when it touches.
        self.is_airborne = height > size.draft && (nearness == 0.0 || self.is_airborne && velocity.y < 0.0);
        let draft = if self.is_airborne { 0.0 } else { size.draft * nearness };
        let (position, velocity) = (position.with_y(water.height), (velocity - current).xz());
        Some(WakeSource { position, velocity, draft, fall_speed, ..size })
    }
}
