//! The buffers and bind groups that one view keeps for the surface.

use glam::Vec4;
use neaptide_sim::{Body, internal::Outline};
use wgpu::{BindingResource, BufferUsages, RenderPass, TextureView};

use super::clipmap::{Tile, tile_indices};
use super::uniforms::{BodyUniform, ViewUniform};
use crate::gpu::{self, Cached};
use crate::view::Visible;
use crate::{Camera, Lighting, Mirror, MirrorImage, Water};

#[derive(Default)]
pub(crate) struct ViewBuffers {
    uniform: Option<gpu::Buffer>,
    indices: Cached<u32, gpu::Buffer>,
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
}

impl ViewBuffers {
    /// Sets all that the bodies share. Returns the number of indices in a tile, the uniform and the environment.
    pub fn bind(
        &mut self,
        water: &Water,
        pass: &mut RenderPass,
        inputs: ViewInputs,
    ) -> (u32, &wgpu::Buffer, TextureView) {
        let Water { device, queue, surface, .. } = water;
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water view", size_of::<ViewUniform>(), BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&inputs.uniform));
        let indices = self.indices.get(inputs.tile_cells, |cells| {
            gpu::filled(device, queue, "water tile", &tile_indices(*cells), BufferUsages::INDEX)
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
                .chain([&views[4], &surface.lace.0].map(BindingResource::TextureView))
                .chain(masks.iter().map(wgpu::Buffer::as_entire_binding));
            gpu::bind_group(device, "water view", &surface.pipeline.get_bind_group_layout(0), (0..).zip(resources))
        });
        pass.set_pipeline(&surface.pipeline);
        pass.set_bind_group(0, &*group, &[]);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, instances.slice(..));
        (indices.size() as u32 / 2, uniform, environment.clone())
    }
}

#[derive(Default)]
pub(crate) struct BodyBuffers {
    uniform: Option<gpu::Buffer>,
    corners: Vec<[f64; 2]>,
    outline: Option<gpu::Buffer>,
    group: Cached<(wgpu::Buffer, [TextureView; 3]), wgpu::BindGroup>,
}

impl BodyBuffers {
    pub fn bind(
        &mut self,
        water: &Water,
        pass: &mut RenderPass,
        camera: &Camera,
        body: &Body,
        visible: &Visible,
        mirror: Option<(&Mirror, &MirrorImage)>,
    ) {
        let Water { device, queue, surface, .. } = water;
        let waves = water.textures(body);
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water body", size_of::<BodyUniform>(), BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&BodyUniform::new(camera, body, waves, visible, mirror)));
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
        let mirror_color = mirror.map_or(&surface.absent.black, |(_, image)| &image.color);
        let mirror_depth = mirror.and_then(|(_, image)| image.depth.as_ref()).unwrap_or(&surface.absent.mirror_depth);
        let key = (wgpu::Buffer::clone(outline), [&waves.view, mirror_color, mirror_depth].map(Clone::clone));
        let group = self.group.get(key, |(outline, views)| {
            let buffers = [uniform.as_entire_binding(), outline.as_entire_binding()];
            let resources = buffers.into_iter().chain(views.iter().map(BindingResource::TextureView));
            gpu::bind_group(device, "water body", &surface.pipeline.get_bind_group_layout(1), (0..).zip(resources))
        });
        pass.set_bind_group(1, &*group, &[]);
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
