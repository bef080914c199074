//! Compiles each body's hook in the background, and gives the water the last that was good.

use std::mem;
use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use neaptide::{BodyId, Error, Hook, wgpu};

use super::plan::Renderer;
use crate::WaterHook;
use crate::complaints::Complaints;
use crate::query::WaterState;

#[derive(Resource, Default)]
pub(crate) struct Hooks {
    wanted: Vec<(Entity, BodyId, WaterHook)>,
    kept: EntityHashMap<(BodyId, Compiled)>,
}

#[derive(Default)]
struct Compiled {
    /// What was last asked for.
    wgsl: Option<Arc<str>>,
    task: Option<Task<Result<Hook, Error>>>,
    good: Option<Hook>,
}

pub(crate) fn extract(
    mut hooks: ResMut<Hooks>,
    state: Extract<Res<WaterState>>,
    given: Extract<Query<(Entity, &WaterHook)>>,
) {
    let of_body = |(entity, hook): (Entity, &WaterHook)| Some((entity, state.bodies.get(&entity)?.0, hook.clone()));
    hooks.wanted = given.iter().filter_map(of_body).collect();
}

pub(crate) fn apply(
    hooks: ResMut<Hooks>,
    device: Res<RenderDevice>,
    images: Res<RenderAssets<GpuImage>>,
    mut renderer: ResMut<Renderer>,
    mut complaints: Local<Complaints>,
) {
    let (Hooks { wanted, kept }, Some(water)) = (hooks.into_inner(), &mut renderer.water) else { return };
    let mut before = mem::take(kept);
    for (_, (body, _)) in before.iter().filter(|(entity, _)| wanted.iter().all(|it| it.0 != **entity)) {
        complaints.check("WaterHook", None, water.set_hook(*body, None));
    }
    for (entity, body, given) in wanted {
        let mut own = before.remove(entity).map(|(_, own)| own).unwrap_or_default();
        if own.wgsl.replace(given.wgsl.clone()).as_ref() != Some(&given.wgsl) {
            let (device, wgsl) = (device.wgpu_device().clone(), given.wgsl.clone());
            own.task = Some(AsyncComputeTaskPool::get().spawn(async move { Hook::compile(&device, &wgsl).await }));
        }
        if let Some(compiled) = own.task.as_mut().and_then(check_ready) {
            (own.task, own.good) = (None, complaints.check("WaterHook", Some(*entity), compiled).or(own.good));
        }
        if let Some(hook) = &mut own.good {
            let image = given.texture.as_ref().and_then(|texture| images.get(texture));
            (hook.uniforms, hook.texture) =
                (given.uniforms, image.map(|it| wgpu::TextureView::clone(&it.texture_view)));
            complaints.check("WaterHook's texture", Some(*entity), water.set_hook(*body, Some(hook.clone())));
        }
        kept.insert(*entity, (*body, own));
    }
}
