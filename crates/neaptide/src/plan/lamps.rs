//! Chooses the host's lights that matter most to a view, and packs them for `lamps.wesl`.

use bytemuck::Zeroable;
use glam::Vec3;
use neaptide_core::Light;
use neaptide_sim::internal::sort_by;

use crate::gpu::shaders::{self, Lamp};
use crate::host::Camera;

const MAX_LAMPS: usize = shaders::MAX_LAMPS as usize;

/// Those that reach into the view, the brightest at the camera first, and how many they are.
pub(crate) fn choose(camera: &Camera, lights: &[Light]) -> ([Lamp; MAX_LAMPS], u32) {
    let sides = camera.sides();
    let offset = |light: &Light| light.position - camera.position();
    let reaches_in = |light: &&Light| {
        let (centre, range) = (offset(light).extend(1.0), f64::from(light.range));
        let is_lit = range > 0.0 && light.intensity != Vec3::ZERO;
        is_lit && sides.iter().all(|side| side.dot(centre) > -range * side.truncate().length())
    };
    let brightness = |light: &Light| f64::from(light.intensity.element_sum()) / (offset(light).length_squared() + 1.0);
    let mut chosen: Vec<&Light> = lights.iter().filter(reaches_in).collect();
    sort_by(&mut chosen, |a, b| brightness(b).total_cmp(&brightness(a)));

    let mut lamps = [Lamp::zeroed(); MAX_LAMPS];
    for (lamp, light) in lamps.iter_mut().zip(&chosen) {
        let (cone_axis, cone_offset) = light.spot.map_or((Vec3::ZERO, 1.0), |spot| {
            let [inner, outer] = [spot.inner_rad, spot.outer_rad].map(|angle| neaptide_core::unit(angle).x as f32);
            let scale = 1.0 / (inner - outer).max(1e-4);
            (spot.direction.normalize() * scale, -outer * scale)
        });
        *lamp = Lamp {
            position: offset(light).as_vec3(),
            inverse_range: light.range.recip(),
            intensity: light.intensity,
            radius: light.radius,
            cone_axis,
            cone_offset,
        };
    }
    (lamps, chosen.len().min(MAX_LAMPS) as u32)
}
