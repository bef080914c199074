//! The bind group of `view.wesl`.

use std::f32::consts::PI;
use std::mem::offset_of;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DMat4, DVec2, DVec3, DVec4, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use neaptide_core::{Fog, FogTable, Lighting};
use wgpu::{BufferUsages, TextureUsages, TextureView};

use crate::fields::wakes::WakeField;
use crate::gpu::shaders::{self, F0_WATER, Medium, PATTERN_REPEAT_M, ViewGroup, ViewUniform, WATER_OVER_AIR};
use crate::gpu::{self, Bound, Context};
use crate::host::{Camera, DepthConvention, Layer, Motion, Quality, RenderSettings, TargetFormat};
use crate::plan::{Hulls, Snapshot, Visible, lamps};
use crate::scene::{self, Scene};

const LABEL: &str = "water view";
/// The noise of shores and that of gusts repeat after so many metres, so the camera's position is reduced by them.
const NOISE_REPEAT_M: f64 = 4096.0;
const GUST_REPEAT_M: f64 = 65536.0;
/// The two sizes of gust drift apart at these velocities, in m/s, so that their sum keeps changing.
const GUST_DRIFTS: [DVec2; 2] = [DVec2::new(0.9, 0.4), DVec2::new(-0.5, 0.7)];
/// That of the clouds' shadows.
const CLOUD_DRIFT: DVec2 = DVec2::new(9.0, -3.0);
/// Everything that the shaders animate by themselves repeats after this many seconds.
const TIME_REPEAT_S: f64 = 1024.0;

#[derive(Default)]
pub(crate) struct ViewBindings {
    uniform: Option<gpu::Buffer>,
    hulls: gpu::Growing,
    hull_tables: gpu::Growing,
    uploaded_tables: Vec<Arc<[Vec2]>>,
    fog_table: gpu::Cached<wgpu::Extent3d, (TextureView, gpu::Texture)>,
    group: Bound<ViewGroup>,
}

pub(crate) struct ViewInputs<'a> {
    pub world: &'a Snapshot,
    pub camera: &'a Camera,
    pub format: &'a TargetFormat,
    pub settings: &'a RenderSettings,
    pub lighting: &'a Lighting,
    pub pattern: &'a TextureView,
    pub scene: &'a Scene,
    /// Of the viewport.
    pub corner: UVec2,
    pub motion: Option<&'a Motion<'a>>,
    pub wakes: Option<&'a WakeField>,
    pub hulls: &'a Hulls,
    /// The range of its rows that the near plane may be in.
    pub near_hulls: UVec2,
    /// The body that the near plane may be in.
    pub around: Option<&'a Visible>,
    pub has_shafts: bool,
    pub has_emission: bool,
}

fn fog_corner(inputs: &ViewInputs) -> UVec2 {
    inputs.wakes.map_or(UVec2::ZERO, |_| WakeField::SPARE_CORNER)
}

/// What all of a view's bodies need.
pub(crate) fn view_features(settings: &RenderSettings, lighting: &Lighting) -> u32 {
    let needs = [
        (shaders::OBJECTS, true),
        (shaders::LAMPS, !lighting.lights.is_empty()),
        (shaders::SHADOWS, lighting.shadows.as_ref().is_some_and(|it| !it.clip_from_world.is_empty())),
        (shaders::FOG, lighting.fog.is_some() || lighting.fog_table.is_some()),
        (shaders::DETAIL, settings.quality > Quality::Low),
        (shaders::LAYERS, settings.layer != Layer::Final),
    ];
    needs.iter().map(|(feature, is_needed)| feature * u32::from(*is_needed)).sum()
}

impl ViewBindings {
    pub fn write(
        &mut self,
        context: &Context,
        encoder: &mut wgpu::CommandEncoder,
        inputs: &ViewInputs,
    ) -> wgpu::BindGroup {
        let (Context { device, queue, stand_ins, .. }, ViewInputs { lighting, scene, hulls, .. }) = (context, inputs);
        let is_uploaded =
            hulls.tables.iter().map(|it| it.as_ptr()).eq(self.uploaded_tables.iter().map(|it| it.as_ptr()));
        if !is_uploaded {
            self.hull_tables.write(device, queue, "water hull tables", &hulls.tables.concat(), BufferUsages::STORAGE);
            self.uploaded_tables = hulls.tables.clone();
        }
        if !hulls.rows.is_empty() {
            self.hulls.write(device, queue, "water hulls", &hulls.rows, BufferUsages::STORAGE);
        }
        let make = || gpu::buffer(device, LABEL, size_of::<ViewUniform>(), BufferUsages::UNIFORM);
        let (buffer, summary) = (self.uniform.get_or_insert_with(make), offset_of!(ViewUniform, summary));
        queue.write_buffer(buffer, 0, bytemuck::bytes_of(&uniform(inputs)));
        encoder.copy_buffer_to_buffer(&scene.summary, 0, buffer, summary as u64, scene.summary.size());
        let mut wakes = inputs.wakes.map_or(&stand_ins.black, |it| &it.view);
        if let Some(FogTable { texture, .. }) = &lighting.fog_table {
            if inputs.wakes.is_none() {
                let make = |size: &wgpu::Extent3d| {
                    let copy =
                        gpu::texture(device, LABEL, [size.width, size.height, 1], 1, gpu::HDR, TextureUsages::COPY_DST);
                    (copy.create_view(&Default::default()), copy)
                };
                wakes = &self.fog_table.get(texture.size(), make).0;
            }
            let UVec2 { x, y } = fog_corner(inputs);
            let to =
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..wakes.texture().as_image_copy() };
            encoder.copy_texture_to_texture(texture.as_image_copy(), to, texture.size());
        }
        let group = ViewGroup {
            view: wgpu::Buffer::clone(buffer),
            scene_color: scene.color.clone(),
            scene_depth: scene.depth.clone(),
            environment: lighting.environment.as_ref().unwrap_or(&stand_ins.white_cube).clone(),
            shadow_maps: lighting.shadows.as_ref().map_or(&stand_ins.depth_layers, |it| &it.maps).clone(),
            wakes: wakes.clone(),
            pattern: inputs.pattern.clone(),
            repeating: stand_ins.repeating.clone(),
            mirroring: stand_ins.mirroring.clone(),
            comparing: stand_ins.comparing.clone(),
            hulls: self.hulls.get().unwrap_or(&stand_ins.zeros).clone(),
            hull_tables: self.hull_tables.get().unwrap_or(&stand_ins.zeros).clone(),
        };
        self.group.get(context, group)
    }

    /// Takes a `NearPlane` that the GPU has found.
    pub fn set_near_plane(&self, encoder: &mut wgpu::CommandEncoder, found: &wgpu::Buffer) {
        if let Some(buffer) = &self.uniform {
            encoder.copy_buffer_to_buffer(found, 0, buffer, offset_of!(ViewUniform, near_plane) as u64, found.size());
        }
    }
}

fn uniform(inputs: &ViewInputs) -> ViewUniform {
    let &ViewInputs { world, camera, format, settings, lighting, wakes, .. } = inputs;
    let (is_multisampled, is_packed) =
        (format.sample_count > 1, format.normals == Some(wgpu::TextureFormat::Rgb10a2Unorm));
    let reduced = |shift: DVec2, repeat| (camera.eye().xz() + shift).rem_euclid(DVec2::splat(repeat)).as_vec2();
    let [large, small] = GUST_DRIFTS.map(|drift| reduced(drift * world.time, GUST_REPEAT_M));
    let mut uniform = ViewUniform {
        wake_levels: wakes.map_or(glam::Mat4::ZERO, |it| it.nest.matrix(camera.eye().xz())),
        wake_count: wakes.map_or(0, |it| it.nest.0.len() as u32),
        ripple_levels: wakes.map(|it| it.ripples.around(camera.eye().xz())).unwrap_or_default(),
        gust_origins: large.extend(small.x).extend(small.y),
        pattern_origin: reduced(DVec2::ZERO, PATTERN_REPEAT_M.into()),
        noise_origin: reduced(DVec2::ZERO, NOISE_REPEAT_M),
        cloud_origin: reduced(-CLOUD_DRIFT * world.time, GUST_REPEAT_M),
        cloud_shade: lighting.cloud_shade,
        time: world.time.rem_euclid(TIME_REPEAT_S) as f32,
        elapsed: world.elapsed as f32,
        layer: settings.layer as u32,
        corner: inputs.corner.as_vec2(),
        near_hulls: inputs.near_hulls,
        tile_size: scene::tile_size(camera).as_vec2(),
        ssr_stride: (settings.quality.ssr_stride() * camera.size.y as f32).max(1.0),
        slope_taps: settings.quality.slope_taps(),
        shaft_steps: if inputs.has_shafts { settings.quality.shaft_steps() } else { 0.0 },
        normal_packing: if is_packed { Vec2::splat(0.5) } else { Vec2::X },
        samples_layer: is_multisampled.into(),
        emission_layer: if inputs.has_emission { 1 + u32::from(is_multisampled) } else { 0 },
        ..ViewUniform::zeroed()
    };
    if let Some((visible, body)) = inputs.around.and_then(|it| Some((it, world.find(it.id)?))) {
        let medium = body.entry.body.medium(world.time);
        let [extinction, downwelling, deep_color] =
            [medium.extinction, medium.downwelling, medium.deep_color].map(|it| it.as_vec3());
        let (emission, level) = (body.finish.emission.as_vec3(), visible.level as f32);
        uniform.around = Medium { extinction, downwelling, deep_color, emission, level, ..Medium::zeroed() };
    }
    set_camera(&mut uniform, camera, format.convention);
    set_lighting(&mut uniform, camera, lighting);
    uniform.fog_corner = fog_corner(inputs).as_vec2();
    if let Some(motion) = inputs.motion {
        let steady = |of: &Camera| {
            let centre = camera.position() + (camera.origin - of.origin);
            (DMat4::from_translation(-of.jitter.extend(0.0)) * of.clip_from_around(centre)).as_mat4()
        };
        uniform.steady_clip_from_world = steady(camera);
        uniform.previous_clip_from_world = steady(&motion.previous);
        uniform.motion_scale = motion.scale;
    }
    uniform
}

fn set_camera(uniform: &mut ViewUniform, camera: &Camera, depth: DepthConvention) {
    let (clip_from_world, projection) = (camera.clip_from_around(camera.position()), camera.clip_from_view);
    let (forward, half) = (-camera.world_from_view.z_axis.truncate(), camera.size.as_dvec2() / 2.0);
    let w = clip_from_world.row(3);
    let rows = [(w + clip_from_world.row(0)) * half.x, (w - clip_from_world.row(1)) * half.y, forward.extend(0.0)];
    let screen_from_world = |last: DVec4| DMat4::from_cols(rows[0], rows[1], rows[2], last).transpose();
    uniform.clip_from_world = clip_from_world.as_mat4();
    uniform.screen_from_world = screen_from_world(w).as_mat4();
    uniform.world_from_screen = screen_from_world(DVec4::W).inverse().as_mat4();
    [uniform.right, uniform.up] = [DVec3::X, DVec3::Y].map(|it| camera.world_from_view.transform_vector3(it).as_vec3());
    uniform.forward = forward.as_vec3();
    uniform.near = -camera.near_corners(depth)[0].z as f32;
    uniform.far = depth.far();
    [uniform.clip_z, uniform.clip_w] =
        [2, 3].map(|row| DVec2::new(projection.w_axis[row], -projection.z_axis[row]).as_vec2());
    uniform.pixel_width = camera.pixel_width().as_vec2();
    uniform.size = camera.size.as_vec2();
}

fn set_lighting(uniform: &mut ViewUniform, camera: &Camera, lighting: &Lighting) {
    let (direction, irradiance) = lighting.sun.map_or((Vec3::Y, Vec3::ZERO), |sun| (sun.direction, sun.irradiance));
    (uniform.sun_direction, uniform.sun_irradiance) = (direction, irradiance);
    // Snell's law, and Schlick's term, for flat water.
    let (across, cosine) = (direction.with_y(0.0) / WATER_OVER_AIR, direction.y.clamp(0.0, 1.0));
    uniform.sun_under_water = across.with_y((1.0 - across.length_squared()).sqrt());
    uniform.sunlight_under_water = irradiance * cosine * (1.0 - F0_WATER) * (1.0 - (1.0 - cosine).powi(5)) / PI;
    uniform.environment_scale = lighting.environment_scale;

    let maps = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.clip_from_world);
    for (own, matrix) in uniform.shadow_clip_from_world.iter_mut().zip(maps) {
        *own = (*matrix * DMat4::from_translation(camera.position())).as_mat4();
    }
    let tiles = lighting.shadows.as_ref().map_or(&[][..], |shadows| &shadows.tiles);
    uniform.shadow_tiles = std::array::from_fn(|map| tiles.get(map).copied().unwrap_or(Vec4::new(0.0, 0.0, 1.0, 1.0)));
    (uniform.shadow_count, uniform.shadow_layer_step) = (maps.len() as u32, tiles.is_empty().into());
    (uniform.lamps, uniform.lamp_count) = lamps::choose(camera, &lighting.lights);
    if let Some((color, [first, second], is_exponential)) = lighting.fog.map(Fog::parts) {
        uniform.fog_color = color;
        uniform.fog_parameters = Vec2::new(first, if is_exponential { second } else { second.max(first + 1e-3) });
        uniform.is_fog_exponential = is_exponential.into();
    }
    if let Some(FogTable { texture, heights: [low, high], .. }) = &lighting.fog_table {
        let slices = texture.width() / FogTable::BEARINGS;
        let rate = f64::from(slices - 1) / (high - low).max(1e-3);
        uniform.fog_table_size = UVec3::new(FogTable::BEARINGS, FogTable::RINGS, slices);
        uniform.fog_parameters = DVec2::new(rate, rate * (camera.position().y - low)).as_vec2();
        uniform.fog_rings = FogTable::SPACING;
    }
}
