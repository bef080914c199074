//! Bevy cameras for planar mirrors.
//!
//! The water plans its mirrors in the render world, after Bevy has culled for each camera. So a camera is placed here,
//! from this frame's pose, under each level that the plan is likely to want. The plan then gives its exact matrices to
//! those that it does want, and the others are not drawn.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{
    CameraProjection, Exposure, Hdr, ManualTextureViewHandle, RenderTarget, RenderTargetInfo, SubCameraView,
};
use bevy::ecs::entity::EntityHashMap;
use bevy::light::Skybox;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::ManualTextureView;
use bevy::render::view::{DebandDither, Tonemapping};
use neaptide::RenderSettings;
use neaptide::wgpu::{self, TextureUsages};

use crate::WaterCamera;
use crate::prospects::Prospects;
use crate::query::WaterState;

const FLIP_X: Mat4 = Mat4::from_cols(Vec4::NEG_X, Vec4::Y, Vec4::Z, Vec4::W);

/// Marks a camera that the plugin has spawned to draw a reflection. Filter it out of your own camera queries.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MirrorCamera {
    /// The [`WaterCamera`] that it draws for.
    pub of: Entity,
}

/// The levels that each camera's latest plan asked for. Both worlds hold it.
#[derive(Resource, Clone, Default)]
pub(crate) struct PlannedLevels(Arc<Mutex<EntityHashMap<Vec<f64>>>>);

impl PlannedLevels {
    pub fn lock(&self) -> MutexGuard<'_, EntityHashMap<Vec<f64>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A mirror's camera and its target.
#[derive(Clone)]
pub(crate) struct Slot {
    pub camera: Entity,
    pub level: f64,
    pub color: wgpu::TextureView,
    handle: ManualTextureViewHandle,
    size: UVec2,
}

/// The slots of each water camera.
#[derive(Resource, Default)]
pub(crate) struct Mirrors(pub EntityHashMap<Vec<Slot>>);

/// What a mirror takes from its camera.
type Look = (
    Option<&'static Exposure>,
    Option<&'static RenderLayers>,
    Option<&'static Skybox>,
    Option<&'static EnvironmentMapLight>,
    Option<&'static AmbientLight>,
    Option<&'static DistanceFog>,
);

pub(crate) fn place(
    mut commands: Commands,
    state: Res<WaterState>,
    planned: Res<PlannedLevels>,
    device: Res<RenderDevice>,
    mut mirrors: ResMut<Mirrors>,
    mut targets: ResMut<ManualTextureViews>,
    cameras: Query<(Entity, &WaterCamera, &Camera, &Projection, &GlobalTransform, Look)>,
    living: Query<(), With<MirrorCamera>>,
    mut prospects: Local<Prospects>,
) {
    prospects.refresh(&state);
    let mut unused = mem::take(&mut mirrors.0);
    for (entity, water, camera, projection, transform, look) in &cameras {
        let Some(size) = camera.physical_viewport_size().filter(|size| camera.is_active && size.min_element() > 0)
        else {
            continue;
        };
        let settings = if water.0.check().is_ok() { water.0 } else { RenderSettings::default() };
        let size = settings.mirror_size(size);
        let mut levels = planned.lock().get(&entity).cloned().unwrap_or_default();
        prospects.add_levels(&mut levels, projection, transform, settings.auto_mirrors as usize);

        let spares = unused.entry(entity).or_default();
        for level in levels {
            let spare = spares.iter().position(|slot| living.contains(slot.camera)).map(|place| spares.remove(place));
            let (mirror, handle) = match &spare {
                Some(slot) => (slot.camera, slot.handle),
                None => (spawn(&mut commands, entity), free_handle(&targets)),
            };
            let color = match spare {
                Some(slot) if slot.size == size => slot.color,
                _ => {
                    let color = target(device.wgpu_device(), size);
                    let view_format = color.texture().format();
                    targets.insert(handle, ManualTextureView { texture_view: color.clone().into(), size, view_format });
                    color
                }
            };
            let slot = Slot { camera: mirror, level, color, handle, size };
            let mut mirror = commands.entity(mirror);
            mirror.try_insert(pose(&slot, camera, projection, transform));
            follow(&mut mirror, look.0);
            follow(&mut mirror, look.1);
            follow(&mut mirror, look.2);
            follow(&mut mirror, look.3);
            follow(&mut mirror, look.4);
            follow(&mut mirror, look.5);
            mirrors.0.entry(entity).or_default().push(slot);
        }
    }
    for slot in unused.values().flatten() {
        commands.entity(slot.camera).try_despawn();
        targets.remove(&slot.handle);
    }
}

fn spawn(commands: &mut Commands, of: Entity) -> Entity {
    let usages = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let camera = Camera3d { depth_texture_usages: usages.into(), ..default() };
    let linear = (Hdr, Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    commands.spawn((Name::new("Water mirror"), MirrorCamera { of }, camera, linear)).id()
}

/// Counts down from the top, away from the handles that an app would choose.
fn free_handle(targets: &ManualTextureViews) -> ManualTextureViewHandle {
    let mut number = u32::MAX;
    while targets.contains_key(&ManualTextureViewHandle(number)) {
        number -= 1;
    }
    ManualTextureViewHandle(number)
}

/// An `Image` made this late in a frame would reach the GPU only in the next.
pub(crate) fn target(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("water mirror"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba16Float,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&default())
}

/// Bevy has already propagated transforms and updated cameras in this frame, so their results are filled in too.
fn pose(
    slot: &Slot,
    source: &Camera,
    projection: &Projection,
    transform: &GlobalTransform,
) -> (Camera, RenderTarget, Projection, Transform, GlobalTransform) {
    let flip_y = Mat4::from_translation(Vec3::Y * 2.0 * slot.level as f32) * Mat4::from_scale(vec3(1.0, -1.0, 1.0));
    let pose = Transform::from_matrix(flip_y * transform.to_matrix() * FLIP_X);
    let clip_from_view = FLIP_X * source.clip_from_view() * FLIP_X;
    let clear_color = match source.clear_color {
        ClearColorConfig::None => ClearColorConfig::Default,
        other => other,
    };
    let mut camera = Camera { order: source.order.saturating_sub(1), clear_color, ..default() };
    camera.computed.clip_from_view = clip_from_view;
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: slot.size, scale_factor: 1.0 });
    let projection = Projection::custom(Flipped { clip_from_view, source: projection.clone() });
    (camera, RenderTarget::TextureView(slot.handle), projection, pose, pose.into())
}

fn follow<T: Component + Clone>(mirror: &mut EntityCommands, component: Option<&T>) {
    match component {
        Some(component) => mirror.try_insert(component.clone()),
        None => mirror.try_remove::<T>(),
    };
}

/// A projection flipped left to right. It serves culling, light clusters and shadow cascades.
#[derive(Clone, Debug)]
struct Flipped {
    clip_from_view: Mat4,
    source: Projection,
}

impl CameraProjection for Flipped {
    fn get_clip_from_view(&self) -> Mat4 {
        self.clip_from_view
    }

    fn get_clip_from_view_for_sub(&self, sub_view: &SubCameraView) -> Mat4 {
        FLIP_X * self.source.get_clip_from_view_for_sub(sub_view) * FLIP_X
    }

    // Its shape is its source's, whatever the size of its own target.
    fn update(&mut self, _width: f32, _height: f32) {}

    fn far(&self) -> f32 {
        self.source.far()
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        self.source.get_frustum_corners(z_near, z_far).map(|corner| corner.with_x(-corner.x))
    }
}
