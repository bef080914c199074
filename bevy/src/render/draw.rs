//! The passes between a camera's opaque and transparent ones.

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::pbr::{
    MeshInputUniform, MeshUniform, RenderMeshInstances, ViewLightEntities, ViewShadowBindings,
    get_mesh_instance_world_from_local,
};
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::BatchedInstanceBuffers;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, ViewDepthStencilTexture, ViewTarget};
use neaptide::wgpu::{self, RenderPassDescriptor, StoreOp};
use neaptide::{Emission, Frame, MirrorImage, Motion, Shadows};

use super::extract::Inputs;
use super::plan::Renderer;
use crate::complaints::Complaints;
use crate::offscreen;

/// As many as the water reads.
const MAX_CASCADES: usize = 4;

/// Draws the transparent objects on the far side of the surface, which the water's depth hides from Bevy's own pass.
pub(crate) fn transparent_beyond(
    world: &World,
    view: ViewQuery<
        (&ExtractedCamera, &ExtractedView, &ViewTarget, &ViewDepthStencilTexture, Option<&MainPassResolutionOverride>),
        Without<OrderIndependentTransparencySettings>,
    >,
    inputs: Res<Inputs>,
    phases: Res<ViewSortedRenderPhases<Transparent3d>>,
    meshes: Res<RenderMeshInstances>,
    buffers: Option<Res<BatchedInstanceBuffers<MeshUniform, MeshInputUniform>>>,
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (camera, view, target, depth, size) = view.into_inner();
    let Some(phase) = phases.get(&view.retained_view_entity) else { return };
    if phase.items.is_empty() || inputs.sights.iter().all(|sight| sight.entity != entity) {
        return;
    }
    let is_wet = |point: Vec3| {
        inputs.now.surface().height(point.xz().as_dvec2()).is_some_and(|height| f64::from(point.y) < height)
    };
    // An item's own centre is where it was when it was queued.
    let origin = |mesh: MainEntity| {
        let index = meshes.render_mesh_queue_data(mesh)?.current_uniform_index;
        Some(get_mesh_instance_world_from_local(mesh, index, &meshes, buffers.as_deref()).translation)
    };
    let eye_is_wet = is_wet(view.world_from_view.translation());
    let (mut beyond, mut index) = (Vec::new(), 0);
    // The first item of a batch draws them all.
    while let Some((_, item)) = phase.items.get_index(index) {
        if origin(item.entity.1).is_some_and(|origin| is_wet(origin) != eye_is_wet) {
            beyond.push(index);
        }
        index += item.batch_range.len().max(1);
    }
    if beyond.is_empty() {
        return;
    }
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("transparent objects beyond water"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(viewport) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), size) {
        pass.set_camera_viewport(&viewport);
    }
    for index in beyond {
        if let Err(problem) = phase.render_range(&mut pass, world, entity, index..=index) {
            error_once!("a transparent object beyond the water could not be drawn: {problem:?}");
        }
    }
}

pub(crate) fn water(
    view: ViewQuery<(
        &ViewTarget,
        &ViewDepthStencilTexture,
        Option<&ViewPrepassTextures>,
        Option<(&ViewShadowBindings, &ViewLightEntities)>,
    )>,
    depths: Query<&ViewDepthStencilTexture>,
    cascades: Query<&ExtractedView>,
    inputs: Res<Inputs>,
    renderer: ResMut<Renderer>,
    mut complaints: Local<Complaints>,
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (target, depth, prepass, shadows) = view.into_inner();
    let Renderer { water, views } = renderer.into_inner();
    let Some(state) = views.get_mut(&entity) else { return };
    let Some((planned, water)) = state.planned.as_mut().zip(water.as_ref()) else { return };

    // The first light's cascades are the first layers of Bevy's maps.
    planned.lighting.shadows = shadows.and_then(|(bindings, lights)| {
        let matrices: Vec<_> = (lights.lights.iter())
            .filter_map(|light| cascades.get(*light).ok())
            .take_while(|cascade| Some(cascade.retained_view_entity.main_entity.id()) == inputs.sun)
            .filter_map(|cascade| cascade.clip_from_world.map(|matrix| matrix.as_dmat4()))
            .take(MAX_CASCADES)
            .collect();
        let maps = wgpu::TextureView::clone(&bindings.directional_light_depth_texture_view);
        (!matrices.is_empty()).then(|| Shadows::new(maps, matrices))
    });
    let mirrors: Vec<MirrorImage> = (planned.mirrors.iter())
        .map(|slot| match slot {
            Some(slot) => MirrorImage::new(
                slot.drawn_by.color.clone(),
                depths.get(slot.drawn_by.camera).ok().map(depth_view).cloned(),
            ),
            // A planar river has just come into view, and its camera is on the way.
            None => MirrorImage::new(offscreen::target(context.render_device().wgpu_device(), UVec2::ONE), None),
        })
        .collect();

    let sight = inputs.sights.iter().find(|sight| sight.entity == entity);
    let emission = sight
        .and_then(|sight| sight.emission.as_ref())
        .and_then(|drawn| Some(Emission::new(drawn.color.clone(), depth_view(depths.get(drawn.camera).ok()?).clone())));

    let resolved: &wgpu::TextureView = target.main_texture_view();
    let multisampled: Option<&wgpu::TextureView> = target.sampled_main_texture_view().map(|view| &**view);
    let mut frame = Frame::new(multisampled.unwrap_or(resolved), depth_view(depth), &planned.lighting, &mirrors);
    frame.resolved = multisampled.map(|_| resolved);
    let whole = UVec2::new(resolved.texture().width(), resolved.texture().height());
    frame.viewport = (planned.camera.size != whole).then_some(planned.corner);
    frame.emission = emission.as_ref();
    frame.wakes = Some(&inputs.wakes);
    frame.masks = &inputs.masks;
    let vectors = prepass.and_then(|textures| textures.motion_vectors.as_ref());
    let normals = prepass.and_then(|textures| textures.normal.as_ref());
    frame.normals = normals.map(|normals| &*normals.texture.default_view);
    frame.motion = vectors.map(|vectors| Motion::new(&vectors.texture.default_view, planned.previous));

    let drawn = water.draw(context.command_encoder(), &mut state.view, &frame);
    complaints.check("The water's frame", sight.map(|sight| sight.main_entity), drawn);
    // What reads the prepass from here on, such as temporal anti-aliasing, needs the depth that goes with its normals.
    if let Some(copy) = prepass.and_then(|textures| textures.depth.as_ref()).map(|it| &it.texture.texture) {
        context.command_encoder().copy_texture_to_texture(
            depth.texture().as_image_copy(),
            copy.as_image_copy(),
            copy.size(),
        );
    }
    if multisampled.is_some() {
        // Bevy resolves again only if it has transparent objects to draw.
        context.command_encoder().begin_render_pass(&RenderPassDescriptor {
            label: Some("water resolve"),
            color_attachments: &[Some(target.get_color_attachment())],
            ..default()
        });
    }
}

fn depth_view(depth: &ViewDepthStencilTexture) -> &wgpu::TextureView {
    depth.attachment.depth_stencil_views().attachment_view()
}
