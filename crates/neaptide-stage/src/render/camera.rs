//! The uniform that every pass of one camera reads, laid out as in `camera.wesl`.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3, Mat4, Vec3};
use neaptide::{Camera, Lighting, Night};

use super::shadows::CASCADES;
use crate::scene::MAX_LIGHTS;
use crate::{LightSettings, Scene};

/// -ln(0.02): fog's optical depth at its visibility.
const VISIBILITY_OPTICAL_DEPTH: f64 = 3.912;

/// Positions are measured from the main camera, for every camera of a frame.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct CameraUniform {
    pub clip_from_world: Mat4,
    world_from_clip: Mat4,
    /// The same without the oblique near plane or any translation: it gives the direction of a pixel's ray.
    direction_from_ndc: Mat4,
    shadow_clip_from_world: [Mat4; CASCADES],
    /// A position with w = 1, or for an orthographic camera the direction to it with w = 0.
    eye: [f32; 4],
    sun_direction: Vec3,
    cascades: u32,
    sun_irradiance: Vec3,
    /// Where a mirror's rays begin, or minus infinity.
    mirror_level: f32,
    fog_color: Vec3,
    fog_has_color: u32,
    fog_density: f32,
    fog_height: f32,
    padding: [f32; 2],
    /// At night `sun_direction` is the moon's.
    moon_radiance: Vec3,
    is_night: u32,
    moon_lit_from: Vec3,
    star_radiance: f32,
    /// The main camera's place in the world.
    origin: Vec3,
    lamp_count: u32,
    lamps: [Lamp; MAX_LIGHTS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Lamp {
    position: Vec3,
    radius: f32,
    intensity: Vec3,
    inverse_range: f32,
    /// Its dot product with the way that the light goes, plus `cone_offset`, rises from 0 to 1 across a spot's edge.
    cone: Vec3,
    cone_offset: f32,
}

impl Lamp {
    fn new(light: &LightSettings, origin: DVec3) -> Self {
        let (cone, cone_offset) = light.spot.map_or((Vec3::ZERO, 1.0), |spot| {
            let [inner, outer] = spot.angles_rad().map(f32::cos);
            let scale = 1.0 / (inner - outer).max(1e-6);
            (spot.axis() * scale, -outer * scale)
        });
        Self {
            position: (DVec3::from(light.position) - origin).as_vec3(),
            radius: light.radius as f32,
            intensity: light.irradiance_at_1_m(),
            inverse_range: light.range.map_or(0.0, f64::recip) as f32,
            cone,
            cone_offset,
        }
    }
}

impl CameraUniform {
    pub fn new(scene: &Scene, lighting: &Lighting, origin: DVec3) -> Self {
        let cascades = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.clip_from_world);
        let mut uniform = Self {
            cascades: cascades.len() as u32,
            mirror_level: f32::MIN,
            origin: origin.as_vec3(),
            lamp_count: scene.light.len() as u32,
            ..Self::zeroed()
        };
        for (lamp, light) in uniform.lamps.iter_mut().zip(&scene.light) {
            *lamp = Lamp::new(light, origin);
        }
        for (relative, absolute) in uniform.shadow_clip_from_world.iter_mut().zip(cascades) {
            *relative = (*absolute * DMat4::from_translation(origin)).as_mat4();
        }
        (uniform.sun_direction, uniform.sun_irradiance) =
            lighting.sun.map_or((Vec3::Y, Vec3::ZERO), |sun| (sun.direction, sun.irradiance));
        if let Some(fog) = scene.fog {
            uniform.fog_color = DVec3::from(fog.color.unwrap_or_default()).as_vec3();
            uniform.fog_has_color = fog.color.is_some().into();
            uniform.fog_density = (VISIBILITY_OPTICAL_DEPTH / fog.visibility) as f32;
            uniform.fog_height = fog.height as f32;
        }
        uniform
    }

    pub fn under(self, night: Option<Night>) -> Self {
        let Night { moon_radiance, moon_lit_from, star_radiance, .. } = night.unwrap_or_default();
        Self { moon_radiance, is_night: night.is_some().into(), moon_lit_from, star_radiance, ..self }
    }

    pub fn mirrored_at(self, level: f64) -> Self {
        Self { mirror_level: level as f32, ..self }
    }

    pub fn seen_by(self, camera: &Camera, origin: DVec3) -> Self {
        let (clip_from_world, projection) = (camera.clip_from_around(origin), camera.clip_from_view);
        let [right, up, back] = [0, 1, 2].map(|axis| camera.world_from_view.col(axis));
        let orthographic = projection.z_axis.w == 0.0;
        let spread = if orthographic { 0.0 } else { 1.0 };
        let (right, up) = (right * spread / projection.x_axis.x, up * spread / projection.y_axis.y);
        Self {
            clip_from_world: clip_from_world.as_mat4(),
            world_from_clip: clip_from_world.inverse().as_mat4(),
            direction_from_ndc: DMat4::from_cols(right, up, glam::DVec4::ZERO, -back).as_mat4(),
            eye: if orthographic { back } else { (camera.position() - origin).extend(1.0) }.as_vec4().into(),
            ..self
        }
    }
}
