//! Which sides of the water a camera may see.

use glam::{DVec3, Vec3Swizzles};
use neaptide_sim::BodyId;

use super::{Body, Snapshot, WAKE_BOUND_M};
use crate::host::{Camera, DepthConvention};

#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub top: bool,
    pub underside: bool,
}

impl Sides {
    /// The places of those that may be seen, in a pair that has the top first.
    pub fn seen(self) -> impl Iterator<Item = usize> {
        [self.top, self.underside].into_iter().enumerate().filter(|(_, is_seen)| *is_seen).map(|(side, _)| side)
    }

    /// `level` is the body's in the world, at the camera.
    pub(super) fn new(camera: &Camera, depth: DepthConvention, body: &Body, level: f64) -> Self {
        let (level, bound) = (level - camera.eye().y, body.bound() + WAKE_BOUND_M);
        let heights = near_box(camera, depth).map(|corner| corner.y);
        Self { top: heights[1] > level - bound, underside: heights[0] < level + bound }
    }
}

/// The body that reaches up to `lowest`, a y from the camera, where the camera is. Of several, one above another, it is a
/// river, or else the lowest.
pub(super) fn immersion(world: &Snapshot, camera: &Camera, lowest: f64) -> Option<BodyId> {
    let eye = camera.eye().xz();
    let around = world.layout.search(|bounds| bounds.meets(eye, eye)).filter_map(|entry| match &entry.river {
        Some(river) => {
            let station = river.course.locate(eye)?.station;
            (!station.joined.contains(&1.0)).then_some((entry, station.level))
        }
        None => entry.body.contains(eye).then_some((entry, entry.body.settings().level)),
    });
    let wetting =
        around.filter(|(entry, level)| camera.eye().y + lowest < level + world.body(entry).bound() + WAKE_BOUND_M);
    let first = wetting.min_by(|a, b| a.0.river.is_none().cmp(&b.0.river.is_none()).then(a.1.total_cmp(&b.1)));
    first.map(|(entry, _)| entry.body.id())
}

/// Round the near plane, and measured from the camera.
pub(crate) fn near_box(camera: &Camera, depth: DepthConvention) -> [DVec3; 2] {
    let corners = camera.near_corners(depth).map(|at| camera.rotation().transform_vector3(at));
    corners.iter().fold([DVec3::MAX, DVec3::MIN], |[min, max], at| [min.min(*at), max.max(*at)])
}
