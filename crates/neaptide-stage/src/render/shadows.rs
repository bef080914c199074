//! Cascaded shadow maps for the sun.

use bytemuck::Zeroable;
use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec3, Mat4, Vec3Swizzles};
use neaptide::{Camera, Shadows, Sun};

use super::camera::CameraUniform;
use super::objects::{Caster, Objects};
use super::{Context, DEPTH};

pub(super) const CASCADES: usize = 3;
const TEXELS: u32 = 2048;
/// Shadows reach this far past the nearest object, in metres.
const MAX_RANGE_M: f64 = 400.0;
/// Where the cascades end, as shares of the range.
const SPLITS: [f64; CASCADES] = [0.08, 0.3, 1.0];

pub(super) struct ShadowMaps {
    /// One texel a layer, until something casts a shadow.
    pub maps: wgpu::TextureView,
    cascades: [(wgpu::TextureView, wgpu::Buffer, wgpu::BindGroup); CASCADES],
    /// All that each cascade was last drawn from. The same again would give the same texels, so it is kept.
    drawn: [Option<(Mat4, Vec<Caster>)>; CASCADES],
}

impl ShadowMaps {
    pub fn new(context: &Context) -> Self {
        Self::with_size(context, 1)
    }

    fn with_size(context: &Context, texels: u32) -> Self {
        let texture = context.texture(
            "shadow maps",
            [texels, texels, CASCADES as u32],
            1,
            DEPTH,
            wgpu::TextureUsages::RENDER_ATTACHMENT,
        );
        let cascades = std::array::from_fn(|layer| {
            let view = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let uniform = context.buffer("shadow camera", &[CameraUniform::zeroed()], wgpu::BufferUsages::UNIFORM);
            let group = context.bind("shadow camera", &context.pipelines.shadow_layout, [uniform.as_entire_binding()]);
            (view, uniform, group)
        });
        Self { maps: texture.create_view(&Default::default()), cascades, drawn: Default::default() }
    }

    pub fn record(
        &mut self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        objects: &Objects,
        camera: &Camera,
        sun: Option<Sun>,
    ) -> Option<Shadows> {
        let (sun, bounds) = (sun.filter(|sun| sun.irradiance.max_element() > 0.0)?, objects.bounds()?);
        if self.maps.texture().width() != TEXELS {
            *self = Self::with_size(context, TEXELS);
        }
        let matrices = fit(camera, sun.direction.as_dvec3(), bounds);
        for (((view, uniform, group), drawn), matrix) in self.cascades.iter().zip(&mut self.drawn).zip(matrices) {
            let relative = (matrix * DMat4::from_translation(camera.position())).as_mat4();
            let casters = objects.casters(relative);
            if drawn.as_ref().is_some_and(|kept| kept.0 == relative && kept.1 == casters) {
                continue;
            }
            context.queue.write_buffer(uniform, 0, bytemuck::bytes_of(&relative));
            let mut pass = context.pass(encoder, "shadows", None, Some(view), true);
            pass.set_bind_group(0, group, &[]);
            objects.draw_shadows(context, &mut pass, &casters);
            *drawn = Some((relative, casters));
        }
        Some(Shadows::new(self.maps.clone(), matrices.into()))
    }
}

/// Each cascade is a sphere round a slice of the view, snapped to texels so that shadows do not crawl.
fn fit(camera: &Camera, sun: DVec3, (min, max): (DVec3, DVec3)) -> [DMat4; CASCADES] {
    let (eye, forward, projection) =
        (camera.position(), -camera.world_from_view.z_axis.truncate(), camera.clip_from_view);
    let light = view::look_to_mat4(DVec3::ZERO, -sun, sun.any_orthonormal_vector());
    let (middle, scene_radius) = (light.transform_point3((min + max) / 2.0), (max - min).length() / 2.0 + 1e-3);
    let near = 0.7 * eye.distance(eye.clamp(min, max));
    let range = (4.0 * scene_radius + near).min(MAX_RANGE_M);
    let corner = (1.0 / projection.x_axis.x).hypot(1.0 / projection.y_axis.y);
    std::array::from_fn(|index| {
        let [start, end] = [index.checked_sub(1).map_or(0.0, |before| SPLITS[before]), SPLITS[index]]
            .map(|share| near + range * share);
        let width = corner * (projection.w_axis.w - projection.z_axis.w * end);
        // Steps of a quarter octave keep the texels the same size while the camera moves.
        let radius = ((width.hypot((end - start) / 2.0).log2() * 4.0).ceil() / 4.0).exp2();
        // The whole scene in one cascade is sharper still, if it is smaller than the slice.
        let (centre, radius) = if scene_radius < radius {
            (middle, scene_radius * 1.05)
        } else {
            (light.transform_point3(eye + forward * (start + end) / 2.0), radius)
        };
        let texel = 2.0 * radius / f64::from(TEXELS);
        let snapped = (centre.xy() / texel).round() * texel;
        let (low, high) = (snapped - radius, snapped + radius);
        directx::orthographic(low.x, high.x, low.y, high.y, scene_radius - middle.z, -scene_radius - middle.z) * light
    })
}
