//! The buffers and bind groups that one view keeps for the surface.

use glam::{Vec3Swizzles, Vec4};
use neaptide_sim::{Body, internal::Outline};
use wgpu::{BindingResource, BufferUsages, RenderPass, TextureView};

use super::Shading;
use super::clipmap::{Tile, tile_indices};
use super::uniforms::{BodyUniform, ViewUniform};
use crate::foam::Whitecaps;
use crate::gpu::{self, Cached};
use crate::underwater::Caustics;
use crate::view::Visible;
use crate::{Camera, Lighting, Mirror, MirrorImage, Quality, Water};

#[derive(Default)]
pub(crate) struct ViewBuffers {
    uniform: Option<gpu::Buffer>,
    indices: Cached<(u32, bool), gpu::Buffer>,
    tiles: gpu::Growing,
    group: Cached<([TextureView; 5], [wgpu::Buffer; 2]), wgpu::BindGroup>,
}

/// What a view has made ready for the surface shader.
pub(crate) struct ViewInputs<'a> {
    pub uniform: ViewUniform,
    pub lighting: &'a Lighting,
    /// Colour and linear depth.
    pub scene: &'a [TextureView; 2],
    pub wakes: Option<&'a TextureView>,
    pub masks: [wgpu::Buffer; 2],
    pub tiles: &'a [Tile],
    pub tile_cells: u32,
    pub flipped: bool,
}

impl ViewBuffers {
    /// Sets all that the bodies share. Returns the number of indices in a tile.
    pub fn bind(&mut self, water: &Water, pass: &mut RenderPass, inputs: ViewInputs) -> u32 {
        let Water { device, queue, surface, .. } = water;
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water view", size_of::<ViewUniform>(), BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&inputs.uniform));
        let indices = self.indices.get((inputs.tile_cells, inputs.flipped), |&(cells, flipped)| {
            gpu::filled(device, queue, "water tile", &tile_indices(cells, flipped), BufferUsages::INDEX)
        });
        let instances = self.tiles.write(device, queue, "water tiles", inputs.tiles, BufferUsages::VERTEX);

        let [color, depth] = inputs.scene;
        let environment = inputs.lighting.environment.as_ref().unwrap_or(&surface.absent.environment);
        let shadow_maps = inputs.lighting.shadows.as_ref().map_or(&surface.absent.shadow_maps, |shadows| &shadows.maps);
        let views =
            [color, depth, environment, shadow_maps, inputs.wakes.unwrap_or(&surface.absent.black)].map(Clone::clone);
        let group = self.group.get((views, inputs.masks), |(views, masks)| {
            let resources = [uniform.as_entire_binding()]
                .into_iter()
                .chain(views[..4].iter().map(BindingResource::TextureView))
                .chain(surface.samplers.iter().map(BindingResource::Sampler))
                .chain([&views[4], &surface.pattern.0].map(BindingResource::TextureView))
                .chain(masks.iter().map(wgpu::Buffer::as_entire_binding));
            gpu::bind_group(device, "water view", &surface.pipelines.view_layout, (0..).zip(resources))
        });
        pass.set_bind_group(0, &*group, &[]);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, instances.slice(..));
        indices.size() as u32 / 2
    }
}

#[derive(Default)]
pub(crate) struct BodyBuffers {
    uniform: Option<gpu::Buffer>,
    corners: Vec<[f64; 2]>,
    outline: Option<gpu::Buffer>,
    whitecaps: Whitecaps,
    /// One for each of the whitecaps' two textures.
    groups: [Cached<(wgpu::Buffer, [TextureView; 5]), wgpu::BindGroup>; 2],
}

/// What a view has made ready for one body.
pub(crate) struct BodyInputs<'a> {
    pub camera: &'a Camera,
    pub quality: Quality,
    pub body: &'a Body,
    pub visible: &'a Visible,
    pub mirror: Option<(&'a Mirror, &'a MirrorImage)>,
}

impl BodyBuffers {
    /// Records the body's whitecaps and caustics, and returns its bind group.
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        inputs: &BodyInputs,
        caustics: Option<&mut Caustics>,
    ) -> wgpu::BindGroup {
        let Water { device, queue, surface, .. } = water;
        let &BodyInputs { camera, quality, body, mirror, .. } = inputs;
        let (waves, absent) = (water.textures(body), &surface.absent);
        let shading = Shading::new(body, waves, camera.eye().xz());
        let caustics = caustics
            .map(|it| it.record(water, encoder, &waves.view, &shading.rungs, quality.caustic_side(camera.size.y)));
        let (whitecaps, parity) = if shading.breaking.cover > 0.0 {
            self.whitecaps.record(water, encoder, inputs, &shading)
        } else {
            self.whitecaps = Whitecaps::default();
            (absent.black_layers.clone(), 0)
        };
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water body", size_of::<BodyUniform>(), BufferUsages::UNIFORM));
        let values = BodyUniform::new(water, inputs, &shading, &self.whitecaps, caustics.is_some());
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&values));
        if self.corners != body.settings().outline {
            self.corners.clone_from(&body.settings().outline);
            self.outline = None;
        }
        let outline = self.outline.get_or_insert_with(|| {
            gpu::filled(
                device,
                queue,
                "water outline",
                &body.outline().map_or(vec![Vec4::ZERO], pack),
                BufferUsages::STORAGE,
            )
        });
        let mirror_color = mirror.map_or(&absent.black, |(_, image)| &image.color);
        let mirror_depth = mirror.and_then(|(_, image)| image.depth.as_ref()).unwrap_or(&absent.mirror_depth);
        let caustics = caustics.as_ref().unwrap_or(&absent.black_layers);
        let views = [&waves.view, mirror_color, mirror_depth, &whitecaps, caustics].map(Clone::clone);
        let group = self.groups[parity].get((wgpu::Buffer::clone(outline), views), |(outline, views)| {
            let buffers = [uniform.as_entire_binding(), outline.as_entire_binding()];
            let resources = buffers.into_iter().chain(views.iter().map(BindingResource::TextureView));
            gpu::bind_group(device, "water body", &surface.pipelines.body_layout, (0..).zip(resources))
        });
        group.clone()
    }
}

/// For each band its first and last place in the array, then the edges.
fn pack(outline: &Outline) -> Vec<Vec4> {
    let places = outline.bands.iter().scan(outline.bands.len(), |next, band| {
        let first = std::mem::replace(next, *next + band.len());
        Some(Vec4::new(first as f32, *next as f32, 0.0, 0.0))
    });
    places.chain(outline.bands.iter().flatten().copied()).collect()
}
