//! The GPU's copy of what a bed does to each ocean: the tables of `neaptide-sim`, as textures.

mod tiles;
mod zones;

pub use tiles::BedTileId;
pub(crate) use tiles::BedTiles;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
use neaptide_sim::BodyId;
use neaptide_sim::internal::{COAST_CASCADES, CoastState, CoastTable, Layout, WaveState};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu;
use zones::SurfZones;

/// Texels along a row of a table's texture, as in `shore.wesl`. A bed may be longer than a texture can be, so its
/// samples are laid end to end.
const TABLE_WIDTH: usize = 1024;

/// All zeros is no coast.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct CoastUniform {
    pub directions: [Vec4; COAST_CASCADES],
    pub bands: [Vec4; COAST_CASCADES],
    pub corner: Vec2,
    pub last: Vec2,
    pub fades: Vec2,
    pub cell: f32,
    pub weight: f32,
    pub tiles: [[Vec4; 2]; tiles::NEAR_TILES],
}

#[derive(Default)]
pub(crate) struct Coasts {
    current: Vec<CoastTextures>,
    uploaded: Vec<Uploaded>,
}

/// One ocean's coast at the water's time.
pub(crate) struct CoastTextures {
    body: BodyId,
    pub state: CoastState,
    /// One for each of the state's tables.
    pub views: [TextureView; 2],
}

struct Uploaded {
    table: Arc<CoastTable>,
    zones: SurfZones,
    view: TextureView,
    _texture: gpu::Texture,
}

impl Coasts {
    /// Uploads a table when its sea state begins, and frees it when that is over.
    pub fn update(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, layout: &Layout, time: f64) {
        self.current.clear();
        for ocean in layout.search(|_| false) {
            let Some(coast) = ocean.body.coast() else { continue };
            let state = coast.state(time);
            let views = state.tables.each_ref().map(|table| self.view(device, queue, table));
            self.current.push(CoastTextures { body: ocean.body.id(), state, views });
        }
        let current = &self.current;
        self.uploaded.retain(|uploaded| current.iter().any(|coast| coast.views.contains(&uploaded.view)));
    }

    pub fn get(&self, body: BodyId) -> Option<&CoastTextures> {
        self.current.iter().find(|coast| coast.body == body)
    }

    /// Whether a coast's waves may break between two corners in the world.
    pub fn breaks_within(&self, coast: &CoastTextures, area: [DVec2; 2]) -> bool {
        self.uploaded.iter().any(|it| coast.views.contains(&it.view) && it.zones.meets(&it.table, area))
    }

    fn view(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, table: &Arc<CoastTable>) -> TextureView {
        if let Some(found) = self.uploaded.iter().find(|uploaded| Arc::ptr_eq(&uploaded.table, table)) {
            return found.view.clone();
        }
        let mut texels = table.samples.as_flattened().to_vec();
        texels.resize(texels.len().next_multiple_of(TABLE_WIDTH), [0.0; 4]);
        let size = [TABLE_WIDTH as u32, (texels.len() / TABLE_WIDTH) as u32, 1];
        let texture = gpu::texture(device, "water coast", size, 1, TextureFormat::Rgba32Float, TextureUsages::COPY_DST);
        let bytes_per_row = Some(size_of::<[[f32; 4]; TABLE_WIDTH]>() as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        queue.write_texture(texture.as_image_copy(), bytemuck::cast_slice(&texels), layout, texture.size());
        let view = texture.create_view(&Default::default());
        let zones = SurfZones::new(table);
        self.uploaded.push(Uploaded { table: table.clone(), zones, view: view.clone(), _texture: texture });
        view
    }
}

impl CoastTextures {
    /// The place of the first sample, measured from `origin`.
    pub fn corner(&self, origin: DVec2) -> Vec2 {
        (self.state.tables[0].lattice.origin - origin).as_vec2()
    }

    /// For positions measured from `origin`.
    pub fn uniform(&self, waves: &WaveState, origin: DVec2) -> CoastUniform {
        let CoastState { tables: [before, after], weights, quadratures, .. } = &self.state;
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
            corner: self.corner(origin),
            last: Vec2::new((lattice.columns - 1) as f32, (lattice.rows - 1) as f32),
            fades: Vec2::new(before.fade as f32, if Arc::ptr_eq(before, after) { 0.0 } else { after.fade as f32 }),
            cell: lattice.cell as f32,
            weight: weights[0],
            tiles: Zeroable::zeroed(),
        }
    }
}
