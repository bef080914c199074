//! The view from under the water, and the sunlight that gets there.

mod caustics;

pub(crate) use caustics::{CausticKernels, Caustics, focal_depth};

use glam::Vec3Swizzles;
use neaptide_sim::BodyId;

use crate::{Camera, Water};

/// Six for each cell of the grid in `lens.wesl`.
pub(crate) const LENS_VERTICES: u32 = 6 * 24 * 24;

/// Which sides of a body's surface a camera may see.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub top: bool,
    pub underside: bool,
}

impl Sides {
    pub fn new(water: &Water, camera: &Camera, body: &neaptide_sim::Body) -> Self {
        let level = body.settings().level - camera.eye().y;
        let reach = f64::from(water.textures(body).state.reach()) + crate::wake::REACH_M;
        let heights = camera.lens(water.format.convention).map(|at| camera.rotation().transform_vector3(at).y);
        Self {
            top: heights.iter().any(|height| *height > level - reach),
            underside: heights.iter().any(|height| *height < level + reach),
        }
    }
}

/// The body that may wet the camera's lens. Of several, one above another, it is the lowest.
pub(crate) fn immersion(water: &Water, camera: &Camera) -> Option<BodyId> {
    let around = water.world.bodies().filter(|body| body.outline().is_none_or(|it| it.contains(camera.eye().xz())));
    let wetting = around.filter(|body| Sides::new(water, camera, body).underside);
    wetting.min_by(|a, b| a.settings().level.total_cmp(&b.settings().level)).map(|body| body.id())
}
