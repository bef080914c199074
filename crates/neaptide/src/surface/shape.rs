//! The third bind group: the coast and the river that shape a surface, where it has them.

use bytemuck::Zeroable;
use glam::Vec3Swizzles;
use neaptide_sim::internal::Entry;
use wgpu::{BindingResource::TextureView as Tex, BufferUsages, TextureView};

use crate::coast::CoastUniform;
use crate::gpu::{self, Cached};
use crate::river::RiverUniform;
use crate::view::Visible;
use crate::{Camera, Water};

#[derive(Default)]
pub(crate) struct ShapeBuffers {
    uniforms: Option<[gpu::Buffer; 2]>,
    group: Cached<([TextureView; 4], wgpu::Buffer), wgpu::BindGroup>,
}

impl ShapeBuffers {
    /// `level` is the lake or the ocean, and `river` one that joins it. A river may come alone.
    pub fn bind(
        &mut self,
        water: &Water,
        camera: &Camera,
        level: Option<&Entry>,
        river: Option<(&Entry, &Visible)>,
    ) -> wgpu::BindGroup {
        let (Water { device, queue, surface, .. }, label) = (water, "water shape");
        let sizes = [size_of::<CoastUniform>(), size_of::<RiverUniform>()];
        let [coast_buffer, river_buffer] = self
            .uniforms
            .get_or_insert_with(|| sizes.map(|size| gpu::buffer(device, label, size, BufferUsages::UNIFORM)));
        let (mut tables, mut waves) = ([&surface.absent.black; 2], [&surface.absent.black_layers; 2]);

        let mut uniform = CoastUniform::zeroed();
        if let Some(entry) = level
            && let Some(coast) = water.coasts.get(entry.body.id())
        {
            uniform = coast.uniform(&water.field(entry).state, camera.eye().xz());
            uniform.tiles = water.bed_tiles.near(camera.eye().xz(), entry.body.settings().level);
            tables = coast.views.each_ref();
        }
        queue.write_buffer(coast_buffer, 0, bytemuck::bytes_of(&uniform));
        if let Some((entry, visible)) = river
            && let Some(ribbon) = &visible.ribbon
        {
            let fields = [entry, level.unwrap_or(entry)].map(|entry| water.field(entry));
            let uniform = ribbon.uniform(camera, &visible.clipmap, fields, water.time);
            queue.write_buffer(river_buffer, 0, bytemuck::bytes_of(&uniform));
            waves = fields.map(|field| &field.view);
        }

        let views = [tables[0], tables[1], waves[0], waves[1]].map(Clone::clone);
        let group =
            self.group.get((views, water.bed_tiles.heights.clone()), |([before, after, own, joined], tiles)| {
                let (coast, river) = (coast_buffer.as_entire_binding(), river_buffer.as_entire_binding());
                let resources =
                    [coast, Tex(before), Tex(after), river, Tex(own), Tex(joined), tiles.as_entire_binding()];
                gpu::bind_group(device, label, &surface.pipelines.shape_layout, (0..).zip(resources))
            });
        group.clone()
    }
}
