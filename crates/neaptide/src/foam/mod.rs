//! Whitecaps, contact foam and the spray of breaking crests.

mod breaking;
mod pattern;
mod whitecaps;

pub(crate) use breaking::Breaking;
pub(crate) use pattern::pattern;
#[cfg(test)]
pub(crate) use whitecaps::Step;
pub(crate) use whitecaps::{LEVELS, Whitecaps};

use glam::{DVec2, Vec4Swizzles};

use crate::Camera;
use neaptide_core::smoothstep;

/// Puffs along each side of the lattice in `puffs.wesl`. They are a metre apart.
pub(crate) const PUFF_SIDE: u32 = 160;
pub(crate) const PUFF_VERTICES: u32 = 6 * PUFF_SIDE * PUFF_SIDE;
/// The lattice's middle lies this share of its half width ahead of the focus.
const PUFF_LEAD: f64 = 0.7;
/// From further than this, in metres, they are too small to see.
pub(crate) const PUFF_REACH_M: f64 = 300.0;
/// The wind in m/s from which `spindrift.wesl` makes puffs.
pub(crate) const SPRAY_WIND: f32 = 12.0;

/// The least and greatest x, z in the world at which a puff may start, with a metre to spare. `focus` is the clipmap's.
pub(crate) fn puff_area(camera: &Camera, focus: DVec2) -> [DVec2; 2] {
    let (half_width, eye) = (f64::from(PUFF_SIDE) / 2.0, camera.eye());
    let middle = DVec2::new(eye.x, eye.z) + focus - camera.world_from_view.z_axis.xz() * (PUFF_LEAD * half_width);
    [middle - (half_width + 1.0), middle + (half_width + 1.0)]
}

/// How far foam reaches from what pierces waves of this significant height, in metres. Still water makes none.
pub(crate) fn contact_width(height: f32) -> f32 {
    1.6 * height.sqrt() * smoothstep(0.03, 0.2, height)
}
