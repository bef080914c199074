//! The first row of the map: the camera, the levels and the bodies. Positions are measured from the camera.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3Swizzles, Vec4};
use neaptide_sim::BodyKind;

use crate::view::Ready;
use crate::{Camera, Water};

pub(super) const LEVELS: usize = 6;
pub(super) const LEVEL_SIDE: u32 = 128;
pub(super) const MAX_BODIES: usize = 16;
/// Each level is this many times as wide as the one before.
const GROWTH: f64 = 3.0;
/// The finest is at least this many metres across, and as wide as the camera is high.
const LEAST_WIDTH_M: f64 = 16.0;
/// A level's middle lies this share of its width ahead of the camera.
const LOOK_AHEAD: f64 = 0.3;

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
    /// Extinction and `dims_objects`, downwelling and the waves' reach, and the deep colour.
    pub media: [[Vec4; 3]; MAX_BODIES],
}

impl Header {
    /// `bodies` has the nearest first, and is not empty.
    pub fn new(water: &Water, camera: &Camera, bodies: &[Ready]) -> Self {
        let (nearest, projection, eye) = (&bodies[0], camera.clip_from_view, camera.eye().xz());
        let mut header = Self::zeroed();
        header.eye = camera.position().extend(-camera.lens(water.format.convention)[0].z).as_vec4();
        let forward = -camera.world_from_view.z_axis.truncate();
        header.forward = forward.extend(u8::from(camera.is_orthographic()).into()).as_vec4();
        let per_w = 2.0 / (projection.x_axis.x * f64::from(camera.size.x)).abs();
        header.pixel =
            (DVec2::new(projection.w_axis.w, -projection.z_axis.w) * per_w).extend(0.0).extend(0.0).as_vec4();

        header.wave_place = [Vec4::X, Vec4::Y];
        if let (Some(ribbon), Some(river)) = (&nearest.visible.ribbon, &nearest.entry.river) {
            let station = &ribbon.nearest;
            let rows = [station.direction * (river.course.reference_speed / station.speed), station.direction.perp()];
            header.wave_place = rows.map(|row| row.extend(row.dot(eye - station.centre)).extend(0.0).as_vec4());
        }

        let clipmap = &nearest.visible.clipmap;
        let mut width = clipmap.least_distance.max(LEAST_WIDTH_M).log2().ceil().exp2();
        for level in &mut header.levels {
            // Levels move by whole texels, so that what they hold does not swim.
            let texel = width / f64::from(LEVEL_SIDE);
            let middle = ((eye + clipmap.focus + camera.ahead() * LOOK_AHEAD * width) / texel).round() * texel;
            *level = (middle - eye).extend(width).extend(texel).as_vec4();
            width *= GROWTH;
        }

        for (index, body) in bodies.iter().enumerate() {
            let (medium, waves) = (body.entry.body.medium(water.time), &water.field(body.entry).state);
            header.media[index] = [
                medium.extinction.extend(medium.dims_objects).as_vec4(),
                medium.downwelling.as_vec3().extend(waves.reach()),
                medium.deep_color.as_vec3().extend(0.0),
            ];
            if body.entry.body.settings().kind == BodyKind::Ocean && header.beyond.w == 0.0 {
                let level = body.visible.clipmap.level as f32;
                header.beyond = Vec4::new(level, level, 0.0, index as f32 + 1.0);
            }
        }
        header
    }
}
