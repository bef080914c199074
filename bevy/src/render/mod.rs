//! The render world's side: one frame's inputs, the plan, and the passes.

mod cube;
mod draw;
mod environment;
mod extract;
mod glass;
mod hooks;
mod light;
mod order;
mod plan;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::renderer::RenderGraphSystems;
use bevy::render::view::prepare_view_uniforms;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};

use crate::WaterPipelines;
use crate::mirror::PlannedLevels;

pub(crate) fn install(app: &mut App) {
    let levels = PlannedLevels::default();
    app.insert_resource(levels.clone());
    let pipelines = app.world().resource::<WaterPipelines>().clone();
    let passes = (draw::transparent_beyond, draw::water, glass::share_map::<true>).chain();
    let passes = passes.in_set(Core3dSystems::MainPass).after(main_opaque_pass_3d).before(main_transparent_pass_3d);
    let passes =
        order::after_opaque(app.sub_app(RenderApp)).into_iter().fold(passes, |passes, later| passes.before(later));
    app.sub_app_mut(RenderApp)
        .insert_resource(pipelines)
        .insert_resource(levels)
        .init_resource::<extract::Inputs>()
        .init_gpu_resource::<cube::CubeCopier>()
        .init_gpu_resource::<environment::BakedSky>()
        .init_gpu_resource::<plan::Renderer>()
        .init_gpu_resource::<hooks::Hooks>()
        .add_systems(ExtractSchedule, (extract::extract, hooks::extract))
        .add_systems(
            Render,
            // By now TAA has chosen its jitter, and the mirrors' matrices can still change.
            (environment::bake_sky, plan::plan, hooks::apply)
                .chain()
                .in_set(RenderSystems::PrepareResources)
                .before(prepare_view_uniforms),
        )
        .add_systems(Render, compile.in_set(RenderSystems::Cleanup))
        .add_systems(RenderGraph, plan::skip_unused_mirrors.in_set(RenderGraphSystems::Begin))
        .add_systems(Core3d, passes)
        .add_systems(Core3d, glass::share_map::<false>.in_set(Core3dSystems::MainPass).after(main_transparent_pass_3d));
}

fn compile(pipelines: Res<WaterPipelines>, inputs: Res<extract::Inputs>, renderer: Res<plan::Renderer>) {
    let has_water = !renderer.views.is_empty() && inputs.now.world().bodies().next().is_some();
    if let Some(request) = inputs.compile_request.filter(|_| has_water)
        && !renderer.water.iter().any(neaptide::Water::keep_compiling)
    {
        pipelines.meet(request);
    }
}
