//! Where a view wants detail, and how much.

use glam::{DVec2, Vec3Swizzles};

use crate::host::{Camera, Quality};

/// A smaller picture gets the mesh of one this long, so that the waves' heights hold in any picture.
const LEAST_PIXELS: f64 = 640.0;

/// Detail is centred on a place on the water, and falls with the distance from a point above it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Focus {
    /// From the camera, along x and z.
    pub offset: DVec2,
    /// Of that point, in metres.
    pub height: f64,
}

/// How finely a camera sees.
#[derive(Clone, Copy)]
pub(crate) struct Acuity {
    /// The pixels that a length spans at as great a distance.
    pub focal_length: f64,
    /// The picture's longer side over that.
    pub spread: f64,
    pub cell_pixels: f64,
}

impl Focus {
    /// `level` is measured from the camera.
    pub(super) fn new(camera: &Camera, level: f64) -> Self {
        if !camera.is_orthographic() {
            return Self { offset: DVec2::ZERO, height: level.abs() };
        }
        // Detail must be even: as if seen from as far as the picture is tall, where its middle meets the water.
        let middle = camera.rotation() * camera.clip_from_view.inverse().w_axis.with_z(0.0).with_w(0.0);
        let forward = -camera.world_from_view.z_axis.truncate();
        let along = ((level - middle.y) / forward.y.min(-0.05)).max(0.0);
        Self {
            offset: middle.truncate().xz() + forward.xz() * along,
            height: 2.0 / camera.clip_from_view.y_axis.y.abs(),
        }
    }
}

impl Acuity {
    pub fn new(camera: &Camera, quality: Quality) -> Self {
        let (size, longer) = (camera.size.as_dvec2(), f64::from(camera.size.max_element()));
        let zoom = if camera.is_orthographic() { 2.0 } else { camera.clip_from_view.y_axis.y.abs() };
        let focal_length = zoom * size.y / 2.0;
        Self {
            focal_length: focal_length * (LEAST_PIXELS / longer).max(1.0),
            spread: longer / focal_length,
            cell_pixels: quality.cell_pixels(),
        }
    }

    /// The widest that the mesh's cells are among waves, for each metre of distance.
    pub fn coarseness(&self) -> f64 {
        (self.cell_pixels / self.focal_length).min(super::ranges::MOST_COARSENESS)
    }
}
