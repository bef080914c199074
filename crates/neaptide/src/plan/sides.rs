//! Which sides of the water a camera may see.

use glam::{DVec3, Vec3Swizzles};
use neaptide_sim::BodyId;
use neaptide_sim::internal::{BOTTOM_SLACK_M, Column};

use super::{Body, Snapshot, WAKE_BOUND_M};
use crate::host::{Camera, DepthConvention};

/// Where waves feel the ground, no crest stands higher than this many times the depth and so many metres more.
const CRESTS_OVER_DEPTH: f64 = 1.5;
const SWASH_M: f64 = 0.6;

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

    /// Of a lake or an ocean, which the camera may be in or not.
    pub(super) fn new(camera: &Camera, depth: DepthConvention, body: &Body, is_immersed: bool) -> Self {
        let (level, bound) = (body.level() - camera.eye().y, body.bound() + WAKE_BOUND_M);
        let heights = near_box(camera, depth).map(|corner| corner.y);
        // From the land or the shallows, a wave's front hides its underside.
        let over = if is_immersed || body.ground().is_none() { bound } else { SWASH_M + WAKE_BOUND_M };
        Self { top: heights[1] > level - bound, underside: heights[0] < level + over }
    }
}

/// Of waves that feel the ground, over the level, in water of this depth.
pub(super) fn highest_crest(depth: f64) -> f64 {
    CRESTS_OVER_DEPTH * depth.max(0.0) + SWASH_M
}

/// The body that reaches up to `lowest`, a y from the camera, where the camera is. Of several, one above another, it is a
/// river, or else the lowest.
pub(super) fn immersion(world: &Snapshot, camera: &Camera, lowest: f64) -> Option<BodyId> {
    let eye = camera.eye();
    let around = world.still.columns(eye.xz()).filter(|it| it.precedence > 0 && it.lowest <= eye.y + BOTTOM_SLACK_M);
    let reach = |it: &Column| {
        let body = world.body(it.entry);
        let shallows = body.ground().map_or(f64::INFINITY, |_| highest_crest(it.level - it.lowest));
        body.bound().min(shallows) + WAKE_BOUND_M
    };
    let wetting = around.filter(|it| eye.y + lowest < it.level + reach(it));
    let first = wetting.min_by(|a, b| b.is_river().cmp(&a.is_river()).then(a.level.total_cmp(&b.level)));
    first.map(|column| column.entry.body.id())
}

/// As [`Visible::bottom`](super::Visible::bottom).
pub(super) fn bottom(world: &Snapshot, body: &Body, eye: DVec3) -> f64 {
    let overhead = world.still.column(body.entry, eye.xz()).map(|it| it.lowest).filter(|y| *y > eye.y + BOTTOM_SLACK_M);
    let is_level = world.still.ground.is_empty() && body.entry.river.is_none();
    let level = is_level.then(|| world.still.plain_column(body.entry).bottom).or(body.entry.body.settings().bottom);
    overhead.or(level).map_or(f64::NEG_INFINITY, |y| y - BOTTOM_SLACK_M - eye.y)
}

/// Whether the camera is in a cave or a tunnel, or down in a dry hollow, from where an ocean could be seen under the land.
pub(super) fn is_underground(world: &Snapshot, body: &Body, eye: DVec3) -> bool {
    let is_dry = body.entry.body.outline().is_none() && world.still.column(body.entry, eye.xz()).is_none();
    let ground = body.ground().filter(|_| is_dry).and_then(|ground| ground.height(eye.xz()));
    ground.is_some_and(|ground| eye.y < (ground - BOTTOM_SLACK_M).max(body.level()))
}

/// Round the near plane, and measured from the camera.
pub(crate) fn near_box(camera: &Camera, depth: DepthConvention) -> [DVec3; 2] {
    let corners = camera.near_corners(depth).map(|at| camera.rotation().transform_vector3(at));
    corners.iter().fold([DVec3::MAX, DVec3::MIN], |[min, max], at| [min.min(*at), max.max(*at)])
}
