//! The render world's side: one frame's inputs, the plan, and the passes.

mod cube;
mod draw;
mod environment;
mod extract;
mod light;
mod plan;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::main_transmissive_pass_3d;
use bevy::prelude::*;
use bevy::render::renderer::RenderGraphSystems;
use bevy::render::view::prepare_view_uniforms;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

use crate::mirror::PlannedLevels;

pub(crate) fn install(app: &mut App) {
    let levels = PlannedLevels::default();
    app.insert_resource(levels.clone());
    app.sub_app_mut(RenderApp)
        .insert_resource(levels)
        .init_resource::<extract::Inputs>()
        .init_gpu_resource::<cube::CubeCopier>()
        .init_gpu_resource::<environment::BakedSky>()
        .init_gpu_resource::<plan::Renderer>()
        .add_systems(ExtractSchedule, extract::extract)
        .add_systems(
            Render,
            // By now TAA has chosen its jitter, and the mirrors' matrices can still change.
            (environment::bake_sky, plan::plan)
                .chain()
                .in_set(RenderSystems::PrepareResources)
                .before(prepare_view_uniforms),
        )
        .add_systems(RenderGraph, plan::skip_unused_mirrors.in_set(RenderGraphSystems::Begin))
        .add_systems(
            Core3d,
            (draw::transparent_beyond, draw::water)
                .chain()
                .in_set(Core3dSystems::MainPass)
                .after(main_opaque_pass_3d)
                .before(main_transmissive_pass_3d)
                .before(main_transparent_pass_3d),
        );
}
