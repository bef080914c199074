//! The host's own shader function.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec4;
use neaptide_core::Error;
use wgpu::TextureFormat;

use super::frame::{FILTERED, check_sampled};
use super::{DepthConvention, TargetFormat};
use crate::gpu::shaders::{HOOK_UNIFORMS, SURFACE_TILES, Tile};
use crate::gpu::{Depth, HostTargets, Pipelines, Raster, Target, replaces_any};

/// In a prepass the material is dead code, so this tries a hook's bindings and overrides, and compiles in a moment.
static TRIAL: Raster = Raster {
    instances: Some(Tile::INSTANCES),
    features: 0,
    ..Raster::new(&SURFACE_TILES, ["top_vertex", "top_fragment"], Target::Surface(Depth::Written))
};

/// A WGSL function that restyles a body's surface, with its inputs. Clones share its pipelines.
///
/// Give it to [`Water::set_hook`](crate::Water::set_hook). The manual's page on styles lists what the function is given.
#[derive(Clone)]
pub struct Hook {
    /// What `water_uniform` returns.
    pub uniforms: [Vec4; HOOK_UNIFORMS as usize],
    /// `water_texture`: a filterable 2D view. Without one it is black.
    pub texture: Option<wgpu::TextureView>,
    pipelines: Arc<Mutex<Pipelines>>,
}

impl Hook {
    /// Checks WGSL that defines `water_material`, `water_color` or both. The error has the compiler's message.
    ///
    /// The future is ready at once, except in a browser.
    #[allow(clippy::arc_with_non_send_sync, reason = "only in a browser, where no GPU object is `Send`")]
    pub fn compile(device: &wgpu::Device, wgsl: &str) -> impl Future<Output = Result<Self, Error>> + use<> {
        let format = TargetFormat::new(crate::gpu::HDR, TextureFormat::Depth32Float, DepthConvention::Reversed);
        let mut pipelines = Pipelines::new(device, HostTargets { color: None, ..format.targets() });
        pipelines.hook = Some(wgsl.trim_start_matches('\u{feff}').into());
        // The first error of a scope is the one that it keeps.
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        pipelines.raster(&TRIAL, 0);
        let (fault, is_used) = (scope.pop(), replaces_any(wgsl));
        async move {
            if let Some(fault) = fault.await {
                return Err(Error::Hook(fault.to_string()));
            }
            if !is_used {
                return Err(Error::Hook("it defines neither `water_material` nor `water_color`".into()));
            }
            Ok(Self { uniforms: Default::default(), texture: None, pipelines: Arc::new(Mutex::new(pipelines)) })
        }
    }

    pub(crate) fn check(&self, features: wgpu::Features) -> Result<(), Error> {
        let Some(view) = &self.texture else { return Ok(()) };
        check_sampled(features, "hook's texture", view, FILTERED)?;
        if view.texture().dimension() != wgpu::TextureDimension::D2 || view.texture().depth_or_array_layers() != 1 {
            return Err(Error::Texture("the hook's texture must be 2D, with one layer".into()));
        }
        Ok(())
    }

    pub(crate) fn pipelines(&self) -> MutexGuard<'_, Pipelines> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
