//! The mirrored camera, and the choice among the ways of reflecting.

use glam::{DMat4, DVec3, DVec4, UVec2};
use neaptide_sim::internal::WaveState;

use crate::{Camera, DepthConvention};

/// Past this mean square slope, about that of a 3 m/s breeze, most reflected rays leave a mirror's picture.
const CALM_SLOPE_VARIANCE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Sky,
    Ssr,
    /// With its place in the view's list.
    Mirror(usize),
}

pub(crate) fn is_calm(state: &WaveState) -> bool {
    state.rungs.iter().map(|rung| rung.slope_variance).sum::<f32>() < CALM_SLOPE_VARIANCE
}

/// A request to draw the scene, sky included and water left out, from under the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mirror {
    /// The y of the mirror's plane in the host's coordinates.
    pub level: f64,
    /// Its near plane is the water's plane. It is flipped left to right as well as upside down, so it is an
    /// ordinary camera: triangles keep their winding.
    pub camera: Camera,
}

impl Mirror {
    /// `None` where the camera cannot see the upper side of the plane.
    pub(crate) fn new(camera: &Camera, level: f64, reach: f64, scale: f64, depth: DepthConvention) -> Option<Self> {
        let height = camera.position().y - level;
        if height <= 0.0 {
            return None;
        }
        let flip_x = DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0));
        let flip_y = DMat4::from_translation(DVec3::Y * 2.0 * level) * DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0));
        let world_from_view = flip_y * camera.world_from_view * flip_x;
        // Clipping a little low keeps a trough from opening a gap between an object and its reflection.
        let clip_level = level - (0.2 * reach).min(0.5 * height);
        let plane = world_from_view.transpose() * DVec4::new(0.0, 1.0, 0.0, -clip_level);
        let clip_from_view = oblique(flip_x * camera.clip_from_view * flip_x, plane, depth)?;
        let size = (camera.size.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE);
        Some(Self { level, camera: Camera { world_from_view, clip_from_view, size, origin: camera.origin } })
    }
}

/// Moves the near plane to `plane`, and tilts the far plane to keep all of the frustum (Lengyel 2005).
fn oblique(projection: DMat4, plane: DVec4, depth: DepthConvention) -> Option<DMat4> {
    let inverse = projection.inverse();
    let side = inverse.transpose() * plane;
    let far_corner = inverse * DVec4::new(side.x.signum(), side.y.signum(), depth.far().into(), 1.0);
    let reach = plane.dot(far_corner);
    let mut rows = projection.transpose();
    rows.z_axis = match depth {
        DepthConvention::Forward => plane / reach,
        DepthConvention::Reversed => rows.w_axis - plane / reach,
    };
    (reach > 0.0).then(|| rows.transpose())
}
