//! Fine heights of the ground near the player. They change how the shore looks, and nothing that a query answers.

use glam::{DVec2, Vec4};
use neaptide_core::Error;
use neaptide_sim::internal::sort_by;
use neaptide_sim::{HeightField, SettingsError};
use wgpu::BufferUsages;

use crate::gpu::{self, Context, shaders};

/// The most tiles at once, and the most samples in one. The pool holds that many from the first tile on, 17 MB, so
/// that streaming allocates nothing.
const SLOTS: usize = 64;
const SLOT_SAMPLES: usize = 257 * 257;
const NEAR_TILES: usize = shaders::NEAR_TILES as usize;

/// Names a tile that [`Water::add_bed_tile`](crate::Water::add_bed_tile) has taken. No two tiles of one `Water` ever share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BedTileId(u64);

struct Tile {
    id: BedTileId,
    slot: usize,
    corner: DVec2,
    cell: f64,
    /// The last sample's column and row.
    last: DVec2,
}

#[derive(Default)]
pub(crate) struct BedTiles {
    pub heights: Option<gpu::Buffer>,
    tiles: Vec<Tile>,
    added: u64,
}

impl BedTiles {
    pub fn add(&mut self, context: &Context, tile: &HeightField) -> Result<BedTileId, Error> {
        tile.check()?;
        let count = tile.heights.len();
        if count > SLOT_SAMPLES {
            let problem = format!("has {count} samples, and a tile holds {SLOT_SAMPLES}: split it");
            return Err(SettingsError::new("heights", problem).into());
        }
        let slot = (0..SLOTS).find(|slot| self.tiles.iter().all(|tile| tile.slot != *slot));
        let slot = slot.ok_or_else(|| Error::Usage(format!("the water holds {SLOTS} bed tiles: remove a far one")))?;
        let size = SLOTS * SLOT_SAMPLES * size_of::<f32>();
        let heights = self
            .heights
            .get_or_insert_with(|| gpu::buffer(&context.device, "water bed tiles", size, BufferUsages::STORAGE));
        let offset = slot * SLOT_SAMPLES * size_of::<f32>();
        context.queue.write_buffer(heights, offset as u64, bytemuck::cast_slice(&tile.heights));
        let (id, rows) = (BedTileId(self.added), count / tile.columns as usize);
        let last = DVec2::new(tile.columns.into(), rows as f64) - 1.0;
        self.tiles.push(Tile { id, slot, corner: tile.origin.into(), cell: tile.cell, last });
        self.added += 1;
        Ok(id)
    }

    pub fn remove(&mut self, id: BedTileId) -> bool {
        self.tiles.iter().position(|tile| tile.id == id).map(|place| self.tiles.remove(place)).is_some()
    }

    /// The tiles nearest `eye`, finest first, as `CoastUniform::tiles` holds them, and how many they are.
    pub fn near(&self, eye: DVec2, level: f64) -> ([[Vec4; 2]; NEAR_TILES], u32) {
        let distance = |tile: &Tile| eye.distance(eye.clamp(tile.corner, tile.corner + tile.last * tile.cell));
        let mut tiles: Vec<&Tile> = self.tiles.iter().collect();
        sort_by(&mut tiles, |a, b| distance(a).total_cmp(&distance(b)));
        tiles.truncate(NEAR_TILES);
        sort_by(&mut tiles, |a, b| a.cell.total_cmp(&b.cell));
        let mut rows = [[Vec4::ZERO; 2]; NEAR_TILES];
        for (row, tile) in rows.iter_mut().zip(&tiles) {
            let (corner, last) = ((tile.corner - eye).as_vec2(), tile.last.as_vec2());
            row[0] = Vec4::new(corner.x, corner.y, last.x, last.y);
            row[1] = Vec4::new(tile.cell as f32, (tile.slot * SLOT_SAMPLES) as f32, level as f32, 0.0);
        }
        (rows, tiles.len() as u32)
    }
}
