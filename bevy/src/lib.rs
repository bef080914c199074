//! Oceans, lakes and rivers for Bevy.
//!
//! Add [`WaterPlugin`], put a [`WaterCamera`] on a 3D camera, and spawn a [`WaterBody`]. [`WaterQuery`] answers
//! questions about the surface, with or without a renderer. [`Floating`], [`Wake`] and [`DryHull`] make a boat.

mod bodies;
mod camera;
mod complaints;
mod disturb;
mod emission;
mod floating;
mod glass;
mod hook;
mod hull;
mod mirror;
mod offscreen;
mod pipelines;
mod prospects;
mod query;
mod render;
mod sky;
mod tiles;
mod wake;

use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::RenderDevice;
use bevy::transform::TransformSystems;

pub use bodies::{LakeChanged, WaterBed, WaterBody, WaterSettings};
pub use camera::{WaterCamera, WaterMapImage};
pub use disturb::{Disturber, WaterContact, WaterCrossed};
pub use floating::{ExternalPhysics, Floating, WaterForces, WaterMotion};
pub use hook::WaterHook;
pub use hull::{DryHull, fit_hull, fit_hull_turned};
pub use neaptide;
pub use neaptide_sim as sim;
pub use offscreen::MirrorCamera;
pub use pipelines::WaterPipelines;
pub use query::WaterQuery;
pub use sky::WaterSky;
pub use tiles::WaterTile;
pub use wake::{Wake, WaterWakes};

/// The plugin's components and the settings that they hold.
pub mod prelude {
    pub use neaptide::{Layer, Quality};
    pub use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Weight};
    pub use neaptide_sim::{
        BodySettings, HeightField, Look, Preset, Reflection, RiverPoint, Style, Tide, Tile, Waves, WeatherChange, Zone,
    };

    pub use crate::{
        Disturber, DryHull, ExternalPhysics, Floating, MirrorCamera, Wake, WaterBed, WaterBody, WaterCamera,
        WaterContact, WaterCrossed, WaterForces, WaterHook, WaterMapImage, WaterMotion, WaterPipelines, WaterPlugin,
        WaterQuery, WaterSettings, WaterSky, WaterSystems, WaterTile, WaterWakes, fit_hull, fit_hull_turned,
    };
}

/// Simulates the water, and draws it if the app has a renderer. Add it as `WaterPlugin::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WaterPlugin {}

/// The plugin's systems, to order yours against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaterSystems {
    /// Applies changed settings and sets the water's time: in `FixedFirst`, after the fixed loop and in `PostUpdate`.
    Sync,
    /// Finds [`WaterForces`] and moves floating bodies, in `FixedPostUpdate`.
    Buoyancy,
}

impl Plugin for WaterPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<WaterSettings>()
            .init_resource::<WaterWakes>()
            .init_resource::<WaterPipelines>()
            .init_resource::<query::WaterState>()
            .init_resource::<floating::BodiesTime>()
            .add_message::<LakeChanged>()
            .add_message::<WaterCrossed>()
            .add_systems(PostUpdate, disturb::disturb.after(WaterSystems::Sync).after(TransformSystems::Propagate))
            .add_systems(FixedFirst, (bodies::sync, floating::restore).chain().in_set(WaterSystems::Sync))
            .add_systems(
                FixedPostUpdate,
                (hull::stand_upright, floating::step, floating::collide).chain().in_set(WaterSystems::Buoyancy),
            )
            .add_systems(
                RunFixedMainLoop,
                (bodies::sync, floating::interpolate)
                    .chain()
                    .in_set(WaterSystems::Sync)
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .add_systems(
                PostUpdate,
                (bodies::sync, floating::interpolate.run_if(floating::has_jumped))
                    .chain()
                    .in_set(WaterSystems::Sync)
                    .before(TransformSystems::Propagate),
            );
    }

    // Here the renderer exists whatever the order of the plugins.
    fn finish(&self, app: &mut App) {
        if !can_draw(app) {
            app.add_systems(Last, pipelines::compile_none);
            return;
        }
        app.init_resource::<mirror::Mirrors>()
            .init_resource::<emission::Emissions>()
            .init_resource::<camera::MapShader>()
            .add_systems(
                PostUpdate,
                (
                    (camera::make_depth_readable, sky::dress_cameras).before(CameraUpdateSystems),
                    hull::build_masks.after(TransformSystems::Propagate),
                    wake::track.after(WaterSystems::Sync).after(TransformSystems::Propagate),
                    emission::choose_meshes.after(VisibilitySystems::CheckVisibility),
                    (mirror::place, emission::place)
                        .after(WaterSystems::Sync)
                        .after(TransformSystems::Propagate)
                        .after(CameraUpdateSystems)
                        .before(VisibilitySystems::UpdateFrusta)
                        .before(SimulationLightSystems::UpdateDirectionalLightCascades),
                ),
            );
        glass::install(app);
        render::install(app);
    }
}

fn can_draw(app: &App) -> bool {
    let device = app.get_sub_app(RenderApp).and_then(|it| it.world().get_resource::<RenderDevice>());
    let Some(limits) = device.map(RenderDevice::limits) else { return false };
    let has_compute =
        limits.max_compute_invocations_per_workgroup > 0 && limits.max_storage_buffers_per_shader_stage > 0;
    if !has_compute {
        error!(
            "The water is not drawn: it needs compute shaders, which WebGL2 lacks. For the web, use Bevy's `webgpu`"
        );
    }
    has_compute
}
