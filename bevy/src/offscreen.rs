//! The cameras that the plugin spawns to draw into its own targets.

use bevy::camera::{Hdr, ManualTextureViewHandle, RenderTarget, RenderTargetInfo};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::ManualTextureView;
use bevy::render::view::{DebandDither, Tonemapping};
use neaptide::wgpu::{self, TextureUsages};

/// Marks a camera that the plugin has spawned to draw a reflection, or what glows under water. Filter it out of your
/// own camera queries.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MirrorCamera {
    /// The [`WaterCamera`] that it draws for.
    pub of: Entity,
}

/// One of them, and its target.
#[derive(Clone)]
pub(crate) struct Offscreen {
    pub camera: Entity,
    pub color: wgpu::TextureView,
    handle: ManualTextureViewHandle,
    size: UVec2,
}

/// What makes and frees them.
#[derive(SystemParam)]
pub(crate) struct Offscreens<'w, 's> {
    pub commands: Commands<'w, 's>,
    device: Res<'w, RenderDevice>,
    targets: ResMut<'w, ManualTextureViews>,
    living: Query<'w, 's, (), With<MirrorCamera>>,
}

impl Offscreens<'_, '_> {
    /// One of this size for the water camera `of`: the spare, unless the app has despawned its camera.
    pub fn get(&mut self, spare: Option<Offscreen>, of: Entity, size: UVec2) -> Offscreen {
        let handle = spare.as_ref().map_or_else(|| self.free_handle(), |spare| spare.handle);
        let camera = spare.as_ref().map(|spare| spare.camera).filter(|camera| self.living.contains(*camera));
        let camera = camera.unwrap_or_else(|| self.spawn(of));
        let color = spare.filter(|spare| spare.size == size).map(|spare| spare.color).unwrap_or_else(|| {
            let color = target(self.device.wgpu_device(), size);
            let view_format = color.texture().format();
            self.targets.insert(handle, ManualTextureView { texture_view: color.clone().into(), size, view_format });
            color
        });
        Offscreen { camera, color, handle, size }
    }

    pub fn free(&mut self, unused: &Offscreen) {
        self.commands.entity(unused.camera).try_despawn();
        self.targets.remove(&unused.handle);
    }

    fn spawn(&mut self, of: Entity) -> Entity {
        let usages = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let camera = Camera3d { depth_texture_usages: usages.into(), ..default() };
        let linear = (Hdr, Msaa::Off, Tonemapping::None, DebandDither::Disabled);
        self.commands.spawn((Name::new("Water's camera"), MirrorCamera { of }, camera, linear)).id()
    }

    /// Counts down from the top, away from the handles that an app would choose.
    fn free_handle(&self) -> ManualTextureViewHandle {
        let mut number = u32::MAX;
        while self.targets.contains_key(&ManualTextureViewHandle(number)) {
            number -= 1;
        }
        ManualTextureViewHandle(number)
    }
}

impl Offscreen {
    /// It draws just before `source`. Bevy has already updated this frame's cameras, so those results are filled in too.
    pub fn lens(&self, source: &Camera, clip_from_view: Mat4) -> (Camera, RenderTarget) {
        let clear_color = match source.clear_color {
            ClearColorConfig::None => ClearColorConfig::Default,
            other => other,
        };
        let mut camera = Camera { order: source.order.saturating_sub(1), clear_color, ..default() };
        camera.computed.clip_from_view = clip_from_view;
        camera.computed.target_info = Some(RenderTargetInfo { physical_size: self.size, scale_factor: 1.0 });
        (camera, RenderTarget::TextureView(self.handle))
    }
}

/// An `Image` made this late in a frame would reach the GPU only in the next.
pub(crate) fn target(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("water offscreen"),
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

/// Gives a camera a component that its source has, or takes it away.
pub(crate) fn follow<T: Component + Clone>(camera: &mut EntityCommands, component: Option<&T>) {
    match component {
        Some(component) => camera.try_insert(component.clone()),
        None => camera.try_remove::<T>(),
    };
}
