//! The host's camera.

use glam::{DMat4, DVec2, DVec3, DVec4, UVec2};

use neaptide_core::Error;

/// Well past the farthest water, and well within the integers that number the mesh's tiles.
const FARTHEST_M: f64 = 1e12;

/// Which way depth runs between 0 and 1. Either may have its far plane at infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DepthConvention {
    /// Near is 0, and the buffer is cleared to 1.
    Forward,
    /// Near is 1, and the buffer is cleared to 0.
    Reversed,
    /// Depth that fragment shaders write as a logarithm. [`Water::new`](crate::Water::new) refuses it.
    Logarithmic,
}

impl DepthConvention {
    /// The depth of the far plane. A pixel at this depth is sky.
    pub fn far(self) -> f32 {
        if self == Self::Reversed { 0.0 } else { 1.0 }
    }

    /// The depth test that lets nearer things through.
    pub fn nearer(self) -> wgpu::CompareFunction {
        if self == Self::Reversed { wgpu::CompareFunction::Greater } else { wgpu::CompareFunction::Less }
    }

    pub(crate) fn no_farther(self) -> wgpu::CompareFunction {
        if self == Self::Reversed { wgpu::CompareFunction::GreaterEqual } else { wgpu::CompareFunction::LessEqual }
    }
}

/// A right-handed camera that looks along its own -Z, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Its position and rotation in the host's coordinates, with no scale.
    pub world_from_view: DMat4,
    /// Perspective or orthographic, centred or not, with depth from 0 to 1.
    pub clip_from_view: DMat4,
    /// The size of its picture in pixels: that of the target, unless the frame has a viewport.
    pub size: UVec2,
    /// Where the host's origin lies in the water's world, for hosts that shift their origin.
    pub origin: DVec3,
    /// The shift that `clip_from_view` already has for temporal anti-aliasing, in normalised device coordinates.
    /// Motion vectors leave it out.
    pub jitter: DVec2,
}

impl Camera {
    /// A camera of a host whose origin is the world's.
    pub fn new(world_from_view: DMat4, clip_from_view: DMat4, size: UVec2) -> Self {
        Self { world_from_view, clip_from_view, size, origin: DVec3::ZERO, jitter: DVec2::ZERO }
    }

    /// Its position in the host's coordinates.
    pub fn position(&self) -> DVec3 {
        self.world_from_view.w_axis.truncate()
    }

    /// Takes a point in the host's coordinates, less `centre`, to clip space. Near `centre` it is exact in f32.
    pub fn clip_from_around(&self, centre: DVec3) -> DMat4 {
        self.clip_from_view * self.rotation().transpose() * DMat4::from_translation(centre - self.position())
    }

    /// Its position in the water's world.
    pub(crate) fn eye(&self) -> DVec3 {
        self.origin + self.position()
    }

    pub(crate) fn rotation(&self) -> DMat4 {
        DMat4 { w_axis: DVec4::W, ..self.world_from_view }
    }

    /// The four side planes of its frustum, facing in, for positions measured from the camera.
    pub(crate) fn sides(&self) -> [DVec4; 4] {
        let rows = self.clip_from_around(self.position()).transpose();
        [rows.x_axis, -rows.x_axis, rows.y_axis, -rows.y_axis].map(|row| rows.w_axis + row)
    }

    /// The way along x and z in which detail round the camera is best shifted. It is at most 1 long.
    pub(crate) fn ahead(&self) -> DVec2 {
        let back = self.world_from_view.z_axis;
        if self.is_orthographic() { DVec2::ZERO } else { -DVec2::new(back.x, back.z) }
    }

    /// The corners of its near plane, in view space.
    pub(crate) fn near_corners(&self, depth: DepthConvention) -> [DVec3; 4] {
        let (view_from_clip, near) = (self.clip_from_view.inverse(), 1.0 - f64::from(depth.far()));
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
            .map(|[x, y]| view_from_clip.project_point3(DVec3::new(x, y, near)))
    }

    /// A pixel's width in metres at the camera, and how much that grows for each metre of view depth.
    pub(crate) fn pixel_width(&self) -> DVec2 {
        let projection = self.clip_from_view;
        DVec2::new(projection.w_axis.w, -projection.z_axis.w) * 2.0
            / (projection.x_axis.x * f64::from(self.size.x)).abs()
    }

    /// Whether it turns the winding of triangles round.
    pub(crate) fn is_flipped(&self) -> bool {
        self.rotation().determinant() * self.clip_from_view.x_axis.x * self.clip_from_view.y_axis.y < 0.0
    }

    pub(crate) fn is_orthographic(&self) -> bool {
        self.clip_from_view.z_axis.w == 0.0
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.world_from_view.is_finite()
            && self.clip_from_view.is_finite()
            && self.origin.is_finite()
            && self.jitter.is_finite()
    }

    pub(crate) fn check(&self, depth: DepthConvention) -> Result<(), Error> {
        let projection = self.clip_from_view;
        if !self.is_finite() {
            return Err(Error::Camera("has a NaN or an infinite number in its matrices, origin or jitter"));
        }
        if self.eye().abs().max_element() > FARTHEST_M {
            return Err(Error::Camera("is more than 1e12 m from the origin"));
        }
        if !(self.rotation() * self.rotation().transpose()).abs_diff_eq(DMat4::IDENTITY, 1e-3) {
            return Err(Error::Camera("is scaled: `world_from_view` must be a rotation and a translation"));
        }
        if projection.determinant() == 0.0 || projection.z_axis.w > 0.0 {
            return Err(Error::Camera("needs an invertible, right-handed projection that looks along -Z"));
        }
        if projection.x_axis.x.abs() <= projection.y_axis.x.abs()
            || projection.y_axis.y.abs() <= projection.x_axis.y.abs()
        {
            return Err(Error::Camera("has a projection that turns the picture: put that roll in `world_from_view`"));
        }
        // The sign of d(depth)/d(distance).
        let rises = projection.z_axis.w * projection.w_axis.z - projection.z_axis.z * projection.w_axis.w > 0.0;
        if rises != (depth == DepthConvention::Forward) {
            return Err(Error::Camera("has depth running the other way from the `DepthConvention` of the target"));
        }
        Ok(())
    }
}
