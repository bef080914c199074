//! The buffers and bind groups that one view keeps for the surface.

use glam::Vec3Swizzles;
use neaptide_sim::{Body, internal::Entry};
use wgpu::{BindingResource, BufferUsages, RenderPass, TextureView};

use super::clipmap::{Tile, tile_indices};
use super::plumes::PlumeBuffers;
use super::shoreline::Shoreline;
use super::uniforms::{BodyUniform, ViewUniform};
use super::{Shading, ShapeBuffers};
use crate::foam::Whitecaps;
use crate::gpu::{self, Cached};
use crate::refraction::Scene;
use crate::underwater::Caustics;
use crate::view::Visible;
use crate::{Camera, Lighting, Mirror, MirrorImage, Quality, Water};

/// Marks the indices of a tile's second copy, as in `mesh.wesl`. A tile has fewer vertices than this.
const TURNED_BIT: u16 = 0x1000;

#[derive(Default)]
pub(crate) struct ViewBuffers {
    uniform: Option<gpu::Buffer>,
    indices: Cached<(u32, bool), gpu::Buffer>,
    tiles: gpu::Growing,
    group: Cached<(TextureView, Bound), wgpu::BindGroup>,
    /// It goes by the host's texture, as a host may make a new view of that for each frame.
    direct: Cached<(wgpu::Texture, Bound), wgpu::BindGroup>,
}

/// What can change in a view's group, but for the scene's colour.
type Bound = ([TextureView; 5], [wgpu::Buffer; 3]);

/// What a view has made ready for the surface shader.
pub(crate) struct ViewInputs<'a> {
    pub uniform: ViewUniform,
    pub lighting: &'a Lighting,
    pub scene: Scene,
    /// For a frame that has a deferred pass.
    pub host_color: Option<&'a TextureView>,
    pub wakes: Option<&'a TextureView>,
    pub masks: [wgpu::Buffer; 2],
    pub tiles: &'a [Tile],
    pub tile_cells: u32,
    pub flipped: bool,
}

/// All that a view's bodies share.
pub(crate) struct Shared {
    pub group: wgpu::BindGroup,
    /// The same group with the host's own colour, for passes that do not draw into that.
    pub direct: Option<wgpu::BindGroup>,
    indices: wgpu::Buffer,
    tiles: wgpu::Buffer,
}

impl Shared {
    /// Returns the number of indices in a tile. As many follow them, wound the other way.
    pub fn set(&self, pass: &mut RenderPass) -> u32 {
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.tiles.slice(..));
        self.indices.size() as u32 / 4
    }
}

impl ViewBuffers {
    pub fn write(&mut self, water: &Water, inputs: ViewInputs) -> Shared {
        let Water { device, queue, surface, .. } = water;
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water view", size_of::<ViewUniform>(), BufferUsages::UNIFORM));
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&inputs.uniform));
        let indices = self.indices.get((inputs.tile_cells, inputs.flipped), |&(cells, flipped)| {
            let mut both = tile_indices(cells, flipped);
            both.extend(tile_indices(cells, !flipped).into_iter().map(|index| index | TURNED_BIT));
            gpu::filled(device, queue, "water tile", &both, BufferUsages::INDEX)
        });
        let instances = self.tiles.write(device, queue, "water tiles", inputs.tiles, BufferUsages::VERTEX);

        let Scene { color, depth, sample_depths, extents } = &inputs.scene;
        let environment = inputs.lighting.environment.as_ref().unwrap_or(&surface.absent.environment);
        let shadow_maps = inputs.lighting.shadows.as_ref().map_or(&surface.absent.shadow_maps, |shadows| &shadows.maps);
        let wakes = inputs.wakes.unwrap_or(&surface.absent.black);
        let [masks, mask_tables] = &inputs.masks;
        let bound = || -> Bound {
            let views = [depth, environment, shadow_maps, wakes, sample_depths];
            (views.map(Clone::clone), [masks, mask_tables, extents].map(Clone::clone))
        };
        let bind = |color: &TextureView| {
            let resources = [uniform.as_entire_binding()]
                .into_iter()
                .chain([color, depth, environment, shadow_maps].map(BindingResource::TextureView))
                .chain(surface.samplers.iter().map(BindingResource::Sampler))
                .chain([wakes, &surface.pattern.0].map(BindingResource::TextureView))
                .chain([masks.as_entire_binding(), mask_tables.as_entire_binding()])
                .chain([BindingResource::TextureView(sample_depths), extents.as_entire_binding()]);
            gpu::bind_group(device, "water view", &surface.pipelines.view_layout, (0..).zip(resources))
        };
        let group = self.group.get((color.clone(), bound()), |_| bind(color)).clone();
        let direct =
            inputs.host_color.map(|host| self.direct.get((host.texture().clone(), bound()), |_| bind(host)).clone());
        Shared { group, direct, indices: wgpu::Buffer::clone(indices), tiles: instances.clone() }
    }
}

#[derive(Default)]
pub(crate) struct BodyBuffers {
    uniform: Option<gpu::Buffer>,
    /// For one revision of the world's layout.
    shoreline: Cached<u32, Shoreline>,
    /// One for each part of a river. An ocean over a bed uses the last.
    pub shapes: [ShapeBuffers; 3],
    pub plumes: PlumeBuffers,
    /// Plans since it was last drawn.
    pub idle_frames: u32,
    whitecaps: Whitecaps,
    /// One for each of the whitecaps' two textures, without a mirror and then with one.
    groups: [Cached<(wgpu::Buffer, [TextureView; 5]), wgpu::BindGroup>; 4],
}

/// What a view has made ready for one body.
pub(crate) struct BodyInputs<'a> {
    pub camera: &'a Camera,
    pub quality: Quality,
    pub entry: &'a Entry,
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
        let &BodyInputs { camera, quality, entry, body, visible, mirror } = inputs;
        let (waves, absent) = (water.field(entry), &surface.absent);
        self.idle_frames = 0;
        let origin = visible.ribbon.as_ref().map_or(camera.eye().xz(), |ribbon| ribbon.carried_origin(water.time));
        let shading = Shading::new(body, waves, origin);
        let caustics = caustics
            .map(|it| it.record(water, encoder, &waves.view, &shading.cascades, quality.caustic_side(camera.size.y)));
        let (whitecaps, parity) = if shading.breaking.cover > 0.0 {
            self.whitecaps.record(water, encoder, inputs, &shading)
        } else {
            self.whitecaps = Whitecaps::default();
            (absent.black_layers.clone(), 0)
        };
        let uniform = self
            .uniform
            .get_or_insert_with(|| gpu::buffer(device, "water body", size_of::<BodyUniform>(), BufferUsages::UNIFORM));
        let shoreline = self.shoreline.get(water.layout.revision, |_| Shoreline::new(water, entry));
        let values = BodyUniform::new(water, inputs, &shading, &self.whitecaps, shoreline, caustics.is_some());
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&values));
        let mirror_color = mirror.map_or(&absent.black, |(_, image)| &image.color);
        let mirror_depth = mirror.and_then(|(_, image)| image.depth.as_ref()).unwrap_or(&absent.mirror_depth);
        let caustics = caustics.as_ref().unwrap_or(&absent.black_layers);
        let views = [&waves.view, mirror_color, mirror_depth, &whitecaps, caustics].map(Clone::clone);
        let cached = &mut self.groups[parity + 2 * usize::from(mirror.is_some())];
        let group = cached.get((wgpu::Buffer::clone(&shoreline.buffer), views), |(outline, views)| {
            let buffers = [uniform.as_entire_binding(), outline.as_entire_binding()];
            let resources = buffers.into_iter().chain(views.iter().map(BindingResource::TextureView));
            gpu::bind_group(device, "water body", &surface.pipelines.body_layout, (0..).zip(resources))
        });
        group.clone()
    }
}
