//! The first row of the map: the camera, the levels and the bodies. Positions are measured from the camera.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3Swizzles, Vec4};
use neaptide_sim::BodyKind;

use crate::bindings::{Ready, ViewInputs};
use crate::fields::Nest;
use crate::gpu::shaders::MAP_LEVELS;

const LEVELS: usize = MAP_LEVELS as usize;
pub(super) const LEVEL_SIDE: u32 = 128;
pub(super) const MAX_BODIES: usize = 16;
/// Each level is this many times as wide as the one before.
const GROWTH: f64 = 3.0;
/// The finest is at least this many metres across, and as wide as the camera is high.
const LEAST_WIDTH_M: f64 = 16.0;

/// `water_map.wgsl` and `paint.wesl` read it texel by texel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Header {
    /// The camera in the host's coordinates, and the view depth of its near plane.
    pub eye: Vec4,
    /// Its direction, and 1 if it is orthographic.
    pub forward: Vec4,
    /// A pixel's width at the camera, and how much that grows for each metre of depth.
    pub pixel: Vec4,
    /// What stands for a texel past the last level.
    pub beyond: Vec4,
    /// Two rows that take x, z, 1 to where the first body's waves are read.
    pub wave_place: [Vec4; 2],
    /// The middle as x, z, and the width and the texel in metres.
    pub levels: [Vec4; LEVELS],
    /// Extinction and `dims_objects`, downwelling and the waves' reach, and the deep colour and the bottom.
    pub media: [[Vec4; 3]; MAX_BODIES],
}

impl Header {
    /// `bodies` has the nearest first, and is not empty.
    pub fn new(&ViewInputs { world, camera, format, .. }: &ViewInputs, bodies: &[Ready]) -> Self {
        let (nearest, eye) = (&bodies[0], camera.eye().xz());
        let mut header = Self::zeroed();
        header.eye = camera.position().extend(-camera.near_corners(format.convention)[0].z).as_vec4();
        let forward = -camera.world_from_view.z_axis.truncate();
        header.forward = forward.extend(u8::from(camera.is_orthographic()).into()).as_vec4();
        header.pixel = camera.pixel_width().extend(0.0).extend(0.0).as_vec4();

        header.wave_place = [Vec4::X, Vec4::Y];
        if let (Some(ribbon), Some(river)) = (&nearest.visible.ribbon, &nearest.body.entry.river) {
            let station = &ribbon.nearest;
            let rows = [station.direction * (river.course.reference_speed / station.speed), station.direction.perp()];
            header.wave_place = rows.map(|row| row.extend(row.dot(eye - station.centre)).extend(0.0).as_vec4());
        }

        let focus = nearest.visible.focus;
        let width = focus.height.max(LEAST_WIDTH_M).log2().ceil().exp2();
        header.levels = Nest::new(camera, focus, width, GROWTH, LEVEL_SIDE).around(eye);

        for (index, Ready { body, visible, .. }) in bodies.iter().enumerate() {
            let medium = body.entry.body.medium(world.time);
            header.media[index] = [
                medium.extinction.extend(medium.dims_objects).as_vec4(),
                medium.downwelling.as_vec3().extend(body.waves.reach()),
                medium.deep_color.as_vec3().extend(visible.bottom.max(f32::MIN.into()) as f32),
            ];
            if body.entry.body.settings().kind == BodyKind::Ocean && header.beyond.w == 0.0 {
                header.beyond = Vec4::new(visible.level as f32, visible.level as f32, 0.0, index as f32 + 1.0);
            }
        }
        header
    }
}
