//! The uniforms of the surface shader, laid out as in `bindings.wesl`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec2, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};
use neaptide_sim::{Body, internal::RUNGS};

use crate::host::MAX_CASCADES;
use crate::reflection::Method;
use crate::view::Visible;
use crate::waves::{FieldTextures, Rung};
use crate::{Camera, DepthConvention, Fog, Lighting, Mirror, MirrorImage, RenderSettings, wake};

/// Waves shorter than the last rung carry about this share of its slope variance again.
const CAPILLARY_SHARE: f32 = 0.5;

/// The foam's pattern repeats after this many metres, so the camera's position is reduced by it.
const FOAM_REPEAT_M: f64 = 128.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewUniform {
    pub clip_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub world_from_view: Mat4,
    pub shadow_clip_from_world: [Mat4; MAX_CASCADES],
    pub forward: Vec3,
    pub far: f32,
    pub sun_direction: Vec3,
    pub cascades: u32,
    pub sun_irradiance: Vec3,
    pub layer: u32,
    pub environment_scale: Vec3,
    pub ssr_stride: f32,
    pub fog_color: Vec3,
    pub fog_kind: u32,
    pub fog_parameters: Vec2,
    pub size: Vec2,
    pub slope_taps: f32,
    pub masks: u32,
    pub foam_origin: Vec2,
    pub wake_levels: [Vec4; wake::LEVELS],
}

impl ViewUniform {
    pub fn new(camera: &Camera, settings: &RenderSettings, lighting: &Lighting, depth: DepthConvention) -> Self {
        let cascades = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.clip_from_world);
        let from_camera = DMat4::from_translation(camera.position());
        let (fog_kind, fog_color, fog_parameters) = match lighting.fog {
            None => (0, Vec3::ZERO, Vec2::ZERO),
            Some(Fog::Exponential { color, density, power }) => (1, color, Vec2::new(density, power)),
            Some(Fog::Smooth { color, near, far }) => (2, color, Vec2::new(near, far.max(near + 1e-3))),
        };
        Self {
            clip_from_world: camera.clip_from_around(camera.position()).as_mat4(),
            clip_from_view: camera.clip_from_view.as_mat4(),
            world_from_view: camera.rotation().as_mat4(),
            shadow_clip_from_world: std::array::from_fn(|index| {
                cascades.get(index).map_or(Mat4::IDENTITY, |matrix| (*matrix * from_camera).as_mat4())
            }),
            forward: -camera.world_from_view.z_axis.truncate().as_vec3(),
            far: depth.far(),
            sun_direction: lighting.sun.map_or(Vec3::Y, |sun| sun.direction),
            cascades: cascades.len() as u32,
            sun_irradiance: lighting.sun.map_or(Vec3::ZERO, |sun| sun.irradiance),
            layer: settings.layer as u32,
            environment_scale: lighting.environment_scale,
            ssr_stride: (settings.quality.ssr_stride() * camera.size.y as f32).max(1.0),
            fog_color,
            fog_kind,
            fog_parameters,
            size: camera.size.as_vec2(),
            slope_taps: settings.quality.slope_taps(),
            masks: 0,
            foam_origin: camera.eye().xz().rem_euclid(DVec2::splat(FOAM_REPEAT_M)).as_vec2(),
            wake_levels: Default::default(),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct BodyUniform {
    pub mirror_clip_from_world: Mat4,
    pub world_from_mirror_clip: Mat4,
    pub rungs: [Rung; RUNGS],
    pub extinction: Vec3,
    pub level: f32,
    pub downwelling: Vec3,
    pub reach: f32,
    pub deep_color: Vec3,
    pub method: u32,
    pub anchor: Vec2,
    pub focus: Vec2,
    pub cell: f32,
    pub tile_cells: u32,
    pub least_distance: f32,
    pub has_mirror_depth: u32,
    pub outline_min: Vec2,
    pub bands_per_m: f32,
    pub bands: u32,
    pub first_rung: u32,
    pub end_of_solid: u32,
    pub slope_variance: f32,
    pub padding: f32,
}

impl BodyUniform {
    pub fn new(
        camera: &Camera,
        body: &Body,
        waves: &FieldTextures,
        visible: &Visible,
        mirror: Option<(&Mirror, &MirrorImage)>,
    ) -> Self {
        let (medium, clipmap, eye) = (body.medium(), &visible.clipmap, camera.eye().xz());
        let to_mirror = mirror.map_or(DMat4::IDENTITY, |(mirror, _)| mirror.camera.clip_from_around(camera.position()));
        let (outline, rungs) = (body.outline(), &waves.state.rungs);
        Self {
            mirror_clip_from_world: to_mirror.as_mat4(),
            world_from_mirror_clip: to_mirror.inverse().as_mat4(),
            rungs: waves.rungs(eye),
            extinction: medium.extinction.as_vec3(),
            level: clipmap.level as f32,
            downwelling: medium.downwelling.as_vec3(),
            reach: waves.state.reach(),
            deep_color: medium.deep_color.as_vec3(),
            method: match visible.method {
                Method::Sky => 0,
                Method::Ssr => 1,
                Method::Mirror(_) => 2,
            },
            anchor: clipmap.anchor.as_vec2(),
            focus: clipmap.focus.as_vec2(),
            cell: (clipmap.tile_m / f64::from(clipmap.tile_cells)) as f32,
            tile_cells: clipmap.tile_cells,
            least_distance: clipmap.least_distance as f32,
            has_mirror_depth: mirror.is_some_and(|(_, image)| image.depth.is_some()).into(),
            outline_min: outline.map_or(Vec2::ZERO, |it| (it.min - eye).as_vec2()),
            bands_per_m: outline.map_or(0.0, |it| it.bands.len() as f32 / (it.max.y - it.min.y) as f32),
            bands: outline.map_or(0, |it| it.bands.len() as u32),
            first_rung: waves.first_rung(),
            end_of_solid: rungs.iter().rposition(|rung| rung.solid > 0.0).map_or(0, |last| last as u32 + 1),
            slope_variance: rungs.iter().map(|rung| rung.slope_variance).sum::<f32>()
                + CAPILLARY_SHARE * rungs[RUNGS - 1].slope_variance,
            padding: 0.0,
        }
    }
}
