//! A body's pose between steps, and the moves that are not steps.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::{FloatingBody, Forces, Motion, Pose, aground};
use crate::Surface;

/// Less than this, in metres or in the parts of a quaternion, is rounding and not a move by the application.
const MOVED: f64 = 1e-6;
/// Longer steps, in seconds, are too coarse for a bobbing body, and are split.
const MAX_STEP_S: f64 = 1.0 / 30.0;
/// Over a jump in time a body holds its way for at most this many seconds. Longer could take it over a shore.
const MAX_COAST_S: f64 = 2.0;
/// The waves under a hull are read this share of its size from its middle, as in Gauss's rule of two points.
const SPREAD: f64 = 0.29;

/// Shows a body between its fixed steps, and takes in what the application does to the shown pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Track {
    /// At the start of the last step.
    before: Option<Pose>,
    shown: Option<Pose>,
}

impl Track {
    /// Takes in the pose that the object has now. A change since [`Track::shown`] moves the body and its mooring as much,
    /// and keeps its velocities.
    pub fn follow(&mut self, body: &mut FloatingBody, motion: &mut Motion, (position, rotation): Pose) {
        let (from, turned_from) = self.shown.unwrap_or(motion.pose());
        let is_unturned = rotation.abs_diff_eq(turned_from, MOVED) || rotation.abs_diff_eq(-turned_from, MOVED);
        // Taken in, a NaN would stay after the application had put the object right.
        if position.abs_diff_eq(from, MOVED) && is_unturned || !(position.is_finite() && rotation.is_finite()) {
            return;
        }
        let turn = rotation * turned_from.conjugate();
        self.shift(motion, |(at, turned)| (at + (position - from), (turn * turned).normalize()));
        body.displace(self.shown.replace((position, rotation)).map(|_| *motion));
    }

    /// Notes the pose at the start of a step that something else takes.
    pub fn begin_step(&mut self, motion: &Motion) {
        self.before = Some(motion.pose());
    }

    /// [`FloatingBody::step`], for a step of any length. The ground holds the body up, so it runs aground.
    pub fn step(&mut self, body: &mut FloatingBody, motion: &mut Motion, surface: &Surface, dt: f64) -> Forces {
        self.begin_step(motion);
        let count = libm::ceil(dt / MAX_STEP_S) as u32;
        (0..count).fold(Forces::default(), |_, _| {
            let forces = body.step(surface, motion, dt / f64::from(count));
            aground::rest(&surface.still.ground, body, motion, dt / f64::from(count));
            forces
        })
    }

    /// Takes a body from one surface to another with no steps between. It holds its way, and lies on the new waves as it
    /// lay on the old. One that is in the air or has sunk stays as it is.
    pub fn carry(&mut self, body: &mut FloatingBody, motion: &mut Motion, from: &Surface, to: &Surface) {
        let Some(old) = Berth::under(body, motion, from).filter(|old| old.holds(body, motion)) else { return };
        let (way, pivot) = (motion.velocity - old.velocity, body.centre_of_mass());
        let mut carried = motion.moving((way + old.current).with_y(0.0), DVec3::Y * motion.angular_velocity.y);
        carried.coast(pivot, (to.time() - from.time()).clamp(0.0, MAX_COAST_S));
        let (mut carried, new) = match (Berth::under(body, &carried, to), Berth::under(body, motion, to)) {
            (Some(new), _) => (carried, new),
            (None, Some(new)) => (*motion, new),
            (None, None) => return,
        };
        let centre = carried.position + carried.rotation * pivot + DVec3::Y * (new.height - old.height);
        let tilt = DQuat::from_vec4(old.normal.cross(new.normal).extend(1.0 + old.normal.dot(new.normal)));
        carried.rotation = (tilt * carried.rotation).normalize();
        *motion = Motion::at(centre - carried.rotation * pivot, carried.rotation)
            .moving(way + new.velocity, motion.angular_velocity);
        self.before = None;
        body.displace(None);
    }

    /// The pose this share of the way through the last step.
    pub fn pose(&self, motion: &Motion, share: f64) -> Pose {
        let (position, rotation) = self.before.unwrap_or(motion.pose());
        // Over so small a turn, this is as even as a slerp.
        (position.lerp(motion.position, share), rotation.lerp(motion.rotation, share))
    }

    /// Notes the pose that the object was given, as the application will read it back.
    pub fn shown(&mut self, pose: Pose) {
        self.shown = Some(pose);
    }

    fn shift(&mut self, motion: &mut Motion, moved: impl Fn(Pose) -> Pose) {
        (motion.position, motion.rotation) = moved(motion.pose());
        self.before = self.before.map(moved);
    }
}

/// The plane of the water under a hull.
struct Berth {
    height: f64,
    normal: DVec3,
    velocity: DVec3,
    current: DVec3,
}

impl Berth {
    /// Whether the body is near enough to the surface to be neither flying nor sunk.
    fn holds(&self, body: &FloatingBody, motion: &Motion) -> bool {
        let height = (motion.rotation.conjugate() * DVec3::Y).abs().dot(body.hull().size());
        ((motion.position + motion.rotation * body.centre_of_mass()).y - self.height).abs() < 1.5 * height
    }

    fn under(body: &FloatingBody, motion: &Motion, surface: &Surface) -> Option<Self> {
        let (hull, centre) = (body.hull(), motion.position + motion.rotation * body.centre_of_mass());
        let (length, beam) = hull.length_and_beam();
        let [query, still] =
            [length, f64::MAX].map(|it| surface.hasty_query().from_height(centre.y).shortest_wavelength(it));
        let (middle, current) = (query.sample(centre.xz())?, still.sample(centre.xz())?.velocity);
        let ahead = (motion.rotation * hull.long_axis()).with_y(0.0).normalize_or(DVec3::X);
        let [[bow, stern], [port, starboard]] = [ahead * length, DVec3::Y.cross(ahead) * beam].map(|arm| {
            [centre + arm * SPREAD, centre - arm * SPREAD]
                .map(|at| at.with_y(query.height(at.xz()).unwrap_or(middle.height)))
        });
        let normal = (bow - stern).cross(port - starboard).normalize_or(DVec3::Y);
        Some(Self { height: (bow + stern + port + starboard).y / 4.0, normal, velocity: middle.velocity, current })
    }
}
