//! The uniforms of the surface shader, laid out as in `bindings.wesl`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use neaptide_sim::BodyKind;
use neaptide_sim::internal::CASCADES;

use super::clipmap::sway;
use super::lamps::{self, Lamp, MAX_LAMPS};
use super::shoreline::Shoreline;
use super::{BodyInputs, Shading};
use crate::foam::{self, Whitecaps};
use crate::host::SHADOW_MAPS;
use crate::reflection::Method;
use crate::waves::Cascade;
use crate::{Camera, Fog, Lighting, Motion, RenderSettings, Water, wake};

/// The patterns of foam and of gusts repeat after this many metres, so the camera's position is reduced by it.
pub(crate) const PATTERN_REPEAT_M: f64 = 1024.0;
const GUST_REPEAT_M: f64 = 65536.0;
/// The two sizes of gust drift apart at these velocities, in m/s, so that their sum keeps changing.
const GUST_DRIFTS: [DVec2; 2] = [DVec2::new(0.9, 0.4), DVec2::new(-0.5, 0.7)];
/// Everything that the shaders animate by themselves repeats after this many seconds.
const TIME_REPEAT_S: f64 = 1024.0;
/// Tiles of the streaks' pattern in `PATTERN_REPEAT_M`, along the wind and across it.
const STREAK_TILES: (f32, f32) = (24.0, 140.0);

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewUniform {
    pub clip_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub world_from_view: Mat4,
    pub shadow_clip_from_world: [Mat4; SHADOW_MAPS],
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
    pub pattern_origin: Vec2,
    pub gust_origins: [Vec2; 2],
    pub wake_levels: [Vec4; wake::LEVELS],
    pub time: f32,
    pub near: f32,
    pub shaft_steps: f32,
    pub lamp_count: u32,
    pub lamps: [Lamp; MAX_LAMPS],
    pub steady_clip_from_world: Mat4,
    pub previous_clip_from_world: Mat4,
    pub motion_scale: Vec2,
    pub corner: Vec2,
    pub elapsed: f32,
    pub body_mask: u32,
    pub shading_block: u32,
    pub padding: f32,
}

impl ViewUniform {
    pub fn new(water: &Water, camera: &Camera, settings: &RenderSettings, lighting: &Lighting) -> Self {
        let depth = water.format.convention;
        let reduced = |shift: DVec2, repeat| (camera.eye().xz() + shift).rem_euclid(DVec2::splat(repeat)).as_vec2();
        let cascades = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.clip_from_world);
        let from_camera = DMat4::from_translation(camera.position());
        let (fog_kind, fog_color, fog_parameters) = match lighting.fog.map(Fog::parts) {
            None => (0, Vec3::ZERO, Vec2::ZERO),
            Some((color, numbers, true)) => (1, color, Vec2::from(numbers)),
            Some((color, [near, far], false)) => (2, color, Vec2::new(near, far.max(near + 1e-3))),
        };
        let (lamps, lamp_count) = lamps::choose(camera, &lighting.lights);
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
            pattern_origin: reduced(DVec2::ZERO, PATTERN_REPEAT_M),
            gust_origins: GUST_DRIFTS.map(|drift| reduced(drift * water.time, GUST_REPEAT_M)),
            wake_levels: Default::default(),
            time: water.time.rem_euclid(TIME_REPEAT_S) as f32,
            near: -camera.lens(depth)[0].z as f32,
            shaft_steps: if settings.light_shafts { settings.quality.shaft_steps() } else { 0.0 },
            lamp_count,
            lamps,
            steady_clip_from_world: Mat4::IDENTITY,
            previous_clip_from_world: Mat4::IDENTITY,
            motion_scale: Vec2::ZERO,
            corner: Vec2::ZERO,
            elapsed: water.elapsed as f32,
            body_mask: 0,
            shading_block: settings.quality.shading_block(camera.size.min_element()),
            padding: 0.0,
        }
    }

    pub fn set_motion(&mut self, camera: &Camera, motion: &Motion) {
        let steady = |of: &Camera| {
            let centre = camera.position() + (camera.origin - of.origin);
            (DMat4::from_translation(-of.jitter.extend(0.0)) * of.clip_from_around(centre)).as_mat4()
        };
        self.steady_clip_from_world = steady(camera);
        self.previous_clip_from_world = steady(&motion.previous);
        self.motion_scale = motion.scale;
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct BodyUniform {
    pub mirror_clip_from_world: Mat4,
    pub world_from_mirror_clip: Mat4,
    pub cascades: [Cascade; CASCADES],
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
    pub first_cascade: u32,
    pub end_of_solid: u32,
    pub capillary_variance: f32,
    pub height: f32,
    pub whitecap_levels: [Vec4; foam::LEVELS],
    pub streaks: [Vec2; 2],
    pub wind: Vec2,
    pub streak_share: f32,
    pub breaking_threshold: f32,
    pub whitecap_cover: f32,
    pub whitecap_lag: f32,
    pub contact_foam_width: f32,
    pub rain: f32,
    pub dims_objects: f32,
    pub has_caustics: u32,
    pub is_endless: u32,
    pub mirror_share: f32,
    pub mirror_window: Vec4,
    pub cuts: [u32; 2],
    pub peak_wavelength: f32,
    pub reference_speed: f32,
    pub first_pixel: UVec2,
    pub number: u32,
    pub sway: f32,
}

impl BodyUniform {
    pub(super) fn new(
        water: &Water,
        &BodyInputs { camera, entry, body, visible, mirror, .. }: &BodyInputs,
        shading: &Shading,
        whitecaps: &Whitecaps,
        shoreline: &Shoreline,
        has_caustics: bool,
    ) -> Self {
        let (medium, clipmap, eye) = (body.medium(water.time), &visible.clipmap, camera.eye().xz());
        let waves = water.field(entry);
        let to_mirror = mirror.map_or(DMat4::IDENTITY, |(mirror, _)| mirror.camera.clip_from_around(camera.position()));
        let cascades = &waves.state.cascades;
        let height = 4.0 * cascades.iter().map(|cascade| cascade.variance).sum::<f32>().sqrt();
        let wind = waves.state.wind();
        let patch = visible.patch.unwrap_or_default();
        let downwind = wind.streaks.normalize_or(Vec2::X);
        Self {
            mirror_clip_from_world: to_mirror.as_mat4(),
            world_from_mirror_clip: to_mirror.inverse().as_mat4(),
            cascades: shading.cascades,
            extinction: medium.extinction.as_vec3(),
            level: clipmap.level as f32,
            downwelling: medium.downwelling.as_vec3(),
            reach: waves.state.reach(),
            deep_color: medium.deep_color.as_vec3(),
            method: match visible.method {
                Method::Sky => 0,
                Method::Ssr => 1,
                Method::Mirror { .. } => 2,
            },
            anchor: clipmap.anchor.as_vec2(),
            focus: clipmap.focus.as_vec2(),
            cell: (clipmap.tile_m / f64::from(clipmap.tile_cells)) as f32,
            tile_cells: clipmap.tile_cells,
            least_distance: clipmap.least_distance as f32,
            has_mirror_depth: mirror.is_some_and(|(_, image)| image.depth.is_some()).into(),
            outline_min: (shoreline.origin - eye).as_vec2(),
            bands_per_m: shoreline.bands_per_m,
            bands: shoreline.bands,
            first_cascade: waves.first_cascade(),
            end_of_solid: cascades.iter().rposition(|cascade| cascade.solid > 0.0).map_or(0, |last| last as u32 + 1),
            capillary_variance: shading.capillary_variance,
            height,
            whitecap_levels: whitecaps.levels(eye),
            streaks: [downwind * STREAK_TILES.0, downwind.perp() * STREAK_TILES.1]
                .map(|tiles| tiles.round() / PATTERN_REPEAT_M as f32),
            wind: wind.toward * wind.speed,
            streak_share: wind.streaks.length(),
            breaking_threshold: shading.breaking.threshold,
            whitecap_cover: shading.breaking.cover,
            whitecap_lag: whitecaps.lag(water.time),
            contact_foam_width: foam::contact_width(height) * body.settings().contact_foam.unwrap_or(1.0) as f32,
            rain: medium.rain as f32,
            dims_objects: medium.dims_objects as f32,
            has_caustics: has_caustics.into(),
            is_endless: (body.settings().kind == BodyKind::Ocean).into(),
            mirror_share: visible.method.mirror_share(),
            mirror_window: mirror.map_or(Vec4::ZERO, |(mirror, _)| mirror.window()),
            cuts: shoreline.cuts,
            peak_wavelength: shading.breaking.peak_wavelength,
            reference_speed: entry.river.as_ref().map_or(0.0, |river| river.course.reference_speed as f32),
            first_pixel: patch.corner,
            number: patch.number,
            sway: (sway(water.reach(entry), waves.state.choppiness) as f32).max(1e-3),
        }
    }
}
