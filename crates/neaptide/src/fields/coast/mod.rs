//! The GPU's copy of what a bed does to each ocean: the tables of `neaptide-sim`, as textures.

mod tiles;

pub use tiles::BedTileId;
pub(crate) use tiles::BedTiles;

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{DVec2, Vec2, Vec4};
use neaptide_sim::internal::{CoastState, CoastTable, WaveState};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::shaders::{CoastUniform, TABLE_WIDTH};
use crate::gpu::{self, Context};
use crate::plan::{Coast, Snapshot};

#[derive(Default)]
pub(crate) struct Coasts(Vec<([Arc<CoastTable>; 2], TextureView, gpu::Texture)>);

impl Coasts {
    /// Uploads a coast's tables when a change of weather begins or ends, and frees the old ones.
    pub(super) fn update(&mut self, context: &Context, world: &Snapshot) {
        self.0.retain(|(tables, ..)| world.coasts().any(|coast| coast.has_tables(tables)));
        for coast in world.coasts() {
            if self.get(coast).is_none() {
                let texture = upload(context, &coast.state.tables);
                self.0.push((coast.state.tables.clone(), texture.create_view(&Default::default()), texture));
            }
        }
    }

    pub fn get(&self, coast: &Coast) -> Option<TextureView> {
        self.0.iter().find(|(tables, ..)| coast.has_tables(tables)).map(|(_, view, _)| view.clone())
    }
}

/// The second table follows the first, unless they are one.
fn upload(Context { device, queue, .. }: &Context, [before, after]: &[Arc<CoastTable>; 2]) -> gpu::Texture {
    let mut texels = before.samples.as_flattened().to_vec();
    if !Arc::ptr_eq(before, after) {
        texels.extend(after.samples.as_flattened());
    }
    texels.resize(texels.len().next_multiple_of(TABLE_WIDTH as usize), [0.0; 4]);
    let size = [TABLE_WIDTH, texels.len() as u32 / TABLE_WIDTH, 1];
    let texture = gpu::texture(device, "water coast", size, 1, TextureFormat::Rgba32Float, TextureUsages::COPY_DST);
    let bytes_per_row = Some(TABLE_WIDTH * size_of::<[f32; 4]>() as u32);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&texels), layout, texture.size());
    texture
}

/// For positions measured from `origin`, with no fine tiles.
pub(crate) fn uniform(coast: &Coast, waves: &WaveState, origin: DVec2) -> CoastUniform {
    let CoastState { tables: [before, after], weights, quadratures, .. } = &coast.state;
    let lattice = &before.lattice;
    CoastUniform {
        directions: std::array::from_fn(|cascade| {
            let (first, second) = (before.directions[cascade], after.directions[cascade]);
            Vec4::new(first.x, first.y, second.x, second.y)
        }),
        bands: std::array::from_fn(|cascade| {
            let open = &waves.cascades[cascade];
            quadratures[cascade].extend(weights[2 + cascade]).extend(open.variance * open.solid)
        }),
        corner: (lattice.origin - origin).as_vec2(),
        last: Vec2::new((lattice.columns - 1) as f32, (lattice.rows - 1) as f32),
        fades: Vec2::new(before.fade as f32, if Arc::ptr_eq(before, after) { 0.0 } else { after.fade as f32 }),
        cell: lattice.cell as f32,
        weight: weights[0],
        second_table: before.samples.as_flattened().len() as u32,
        ..CoastUniform::zeroed()
    }
}
