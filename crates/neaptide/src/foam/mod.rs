//! Whitecaps, contact foam and the spray of breaking crests.

mod breaking;
mod pattern;
mod whitecaps;

pub(crate) use breaking::Breaking;
pub(crate) use pattern::pattern;
#[cfg(test)]
pub(crate) use whitecaps::Step;
pub(crate) use whitecaps::{LEVELS, Whitecaps};

use crate::math::smoothstep;

/// Six for each puff in `puffs.wesl`.
pub(crate) const PUFF_VERTICES: u32 = 6 * 160 * 160;
/// From further than this, in metres, they are too small to see.
pub(crate) const PUFF_REACH_M: f64 = 300.0;
/// The wind in m/s from which `spindrift.wesl` makes puffs.
pub(crate) const SPRAY_WIND: f32 = 12.0;

/// How far foam reaches from what pierces waves of this significant height, in metres. Still water makes none.
pub(crate) fn contact_width(height: f32) -> f32 {
    1.6 * height.sqrt() * smoothstep(0.03, 0.2, height)
}
