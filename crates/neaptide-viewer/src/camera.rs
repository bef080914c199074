//! Moves the camera.

use glam::{DVec2, DVec3, Vec3Swizzles};
use neaptide::World;
use neaptide::sim::Body;
use neaptide_stage::CameraSettings;

/// Radians turned by a drag over the picture's height.
const TURN_PER_HEIGHT: f64 = 2.0;
/// Just short of straight down, where the bearing would be lost.
const MAX_PITCH: f64 = 1.56;
const MIN_DISTANCE_M: f64 = 0.05;
const MAX_DISTANCE_M: f64 = 1e6;
/// How far above still water an orbit stops.
const CLEARANCE_M: f64 = 0.5;

/// What a drag turns about.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mode {
    /// The point that is looked at.
    #[default]
    Orbit,
    /// The camera itself.
    Fly,
}

/// One frame's input. Drags are in heights of the picture, rightwards and downwards.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Motion {
    pub turn: DVec2,
    pub pan: DVec2,
    /// The logarithm of the magnification.
    pub zoom: f64,
    /// Seconds of travel to the right, up and forwards.
    pub travel: DVec3,
}

impl Motion {
    pub fn apply(self, mut camera: CameraSettings, mode: Mode, world: &World) -> CameraSettings {
        // Going through angles and back would change a still camera's last bits, and so redraw it.
        if self == Self::default() {
            return camera;
        }
        let before = DVec3::from(camera.position);
        let (forward, distance) = (DVec3::from(camera.look_at) - before).normalize_and_length();
        let turn = self.turn * TURN_PER_HEIGHT;
        let bearing = if forward.xz().length() < 1e-9 { 0.0 } else { forward.x.atan2(-forward.z) } + turn.x;
        let pitch = (forward.y.clamp(-1.0, 1.0).asin() - turn.y).clamp(-MAX_PITCH, MAX_PITCH);
        let forward = DVec3::new(bearing.sin() * pitch.cos(), pitch.sin(), -bearing.cos() * pitch.cos());
        let right = DVec3::new(bearing.cos(), 0.0, bearing.sin());

        let height = camera.ortho_height.unwrap_or(2.0 * distance * (camera.fov_deg.to_radians() / 2.0).tan());
        let speed = (distance / 3.0).max(0.5);
        let shift = (right.cross(forward) * self.pan.y - right * self.pan.x) * height
            + (right * self.travel.x + DVec3::Y * self.travel.y + forward * self.travel.z) * speed;
        let scale = (-self.zoom).exp();
        camera.ortho_height = camera.ortho_height.map(|height| (height * scale).clamp(0.001, MAX_DISTANCE_M));

        let (position, look_at) = match mode {
            Mode::Orbit => {
                let look_at = DVec3::from(camera.look_at) + shift;
                let distance = if camera.ortho_height.is_some() { distance } else { distance * scale };
                let position = look_at - forward * distance.clamp(MIN_DISTANCE_M, MAX_DISTANCE_M);
                (position.with_y(position.y.max(floor(world, before))), look_at)
            }
            Mode::Fly => {
                let position = before + shift + forward * self.zoom * speed;
                (position, position + forward * distance)
            }
        };
        (camera.position, camera.look_at) = (position.into(), look_at.into());
        camera
    }
}

/// The lowest that an orbit from here may go, so that a careless drag does not end under the water.
fn floor(world: &World, from: DVec3) -> f64 {
    let levels = world.bodies().map(|body| level_near(body, from)).filter(|level| *level < from.y);
    levels.map(|level| (level + CLEARANCE_M).min(from.y)).fold(f64::NEG_INFINITY, f64::max)
}

/// A river has no one level, so the nearest point of its course gives it.
fn level_near(body: &Body, place: DVec3) -> f64 {
    let distance = |point: &DVec3| point.xz().distance(place.xz());
    let points = body.settings().course.iter().map(|point| DVec3::from(point.position));
    points.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(body.level(0.0), |point| point.y)
}
