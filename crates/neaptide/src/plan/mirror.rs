//! The mirrored camera, and the ways of reflecting.

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, Vec2, Vec4};

use super::cover::Cover;
use crate::host::{Camera, DepthConvention};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    Sky,
    Ssr,
    /// With its place in the view's list, and its share of the reflection. The rest is the screen's.
    Mirror {
        index: usize,
        share: f32,
    },
}

impl Method {
    pub fn mirror_share(self) -> f32 {
        if let Self::Mirror { share, .. } = self { share } else { 0.0 }
    }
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
    /// The x, y, width and height of the only pixels that the water reads, from the target's top left corner, as
    /// `set_scissor_rect` takes them. It is never empty. Drawing the rest too changes nothing.
    pub scissor: [u32; 4],
}

impl Mirror {
    /// `None` where the camera cannot see the upper side of the plane.
    pub(crate) fn new(camera: &Camera, level: f64, bound: f64, size: UVec2, depth: DepthConvention) -> Option<Self> {
        let height = camera.position().y - level;
        if height <= 0.0 {
            return None;
        }
        let flip_x = DMat4::from_scale(DVec3::new(-1.0, 1.0, 1.0));
        let flip_y = DMat4::from_translation(DVec3::Y * 2.0 * level) * DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0));
        let world_from_view = flip_y * camera.world_from_view * flip_x;
        // Clipping a little low keeps a trough from opening a gap between an object and its reflection.
        let clip_level = level - (0.2 * bound).min(0.5 * height);
        let plane = world_from_view.transpose() * DVec4::new(0.0, 1.0, 0.0, -clip_level);
        let clip_from_view = oblique(flip_x * camera.clip_from_view * flip_x, plane, depth)?;
        // It keeps the view's jitter, flipped with the rest, so that its pixels stay in step with the view's.
        let jitter = camera.jitter * DVec2::new(-1.0, 1.0);
        let camera = Camera { world_from_view, clip_from_view, size, origin: camera.origin, jitter };
        Some(Self { level, camera, scissor: [0, 0, size.x, size.y] })
    }

    /// Sets the scissor to the mirror image of a part of the view's picture.
    pub(super) fn narrow(&mut self, part: Cover) {
        let size = self.camera.size;
        let least = (DVec2::new(1.0 - part.max.x, part.min.y) * size.as_dvec2()).floor().as_uvec2().min(size - 1);
        let most =
            (DVec2::new(1.0 - part.min.x, part.max.y) * size.as_dvec2()).ceil().as_uvec2().clamp(least + 1, size);
        self.scissor = [least.x, least.y, most.x - least.x, most.y - least.y];
    }

    /// The least and greatest texture coordinates that keep a filtered read within the scissor. Past an edge of the
    /// target, the sampler decides.
    pub(crate) fn window(&self) -> Vec4 {
        const OPEN: f32 = 1e9;
        let ([x, y, width, height], size) = (self.scissor, self.camera.size);
        let (least, most) = (UVec2::new(x, y), UVec2::new(x + width, y + height));
        let min = Vec2::select(least.cmpeq(UVec2::ZERO), Vec2::splat(-OPEN), (least.as_vec2() + 0.5) / size.as_vec2());
        let max = Vec2::select(most.cmpeq(size), Vec2::splat(OPEN), (most.as_vec2() - 0.5) / size.as_vec2());
        Vec4::new(min.x, min.y, max.x, max.y)
    }
}

/// Moves the near plane to `plane`, and tilts the far plane to keep all of the frustum (Lengyel 2005).
fn oblique(projection: DMat4, plane: DVec4, depth: DepthConvention) -> Option<DMat4> {
    let inverse = projection.inverse();
    let side = inverse.transpose() * plane;
    let far_corner = inverse * DVec4::new(side.x.signum(), side.y.signum(), depth.far().into(), 1.0);
    let reach = plane.dot(far_corner);
    let mut rows = projection.transpose();
    rows.z_axis = if depth == DepthConvention::Reversed { rows.w_axis - plane / reach } else { plane / reach };
    (reach > 0.0).then(|| rows.transpose())
}
