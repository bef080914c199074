//! Fine heights of the ground near the player. They change how the shore looks, and nothing that a query answers.

use glam::{DVec2, Vec4};
use neaptide_sim::{HeightField, SettingsError};
use wgpu::BufferUsages;

use crate::{Error, Water, gpu};

/// The most tiles at once, and the most samples in one. The pool holds that many from the first tile on, 17 MB, so
/// that streaming allocates nothing.
const SLOTS: usize = 64;
const SLOT_SAMPLES: usize = 257 * 257;
/// A view reads so many of the nearest, as in `shore.wesl`.
pub(super) const NEAR_TILES: usize = 12;

/// Names a tile that [`Water::add_bed_tile`] has taken. No two tiles of one `Water` ever share it.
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

pub(crate) struct BedTiles {
    pub heights: gpu::Buffer,
    tiles: Vec<Tile>,
    added: u64,
}

impl Water {
    /// Gives the shore finer ground than the world's bed has, for as long as a part of the world is loaded. Waves
    /// whiten over the rocks and reefs in it, and wet them. They keep their shape, so no query changes.
    ///
    /// A tile has at most 257 × 257 samples, and 64 can be held. It shows only on an ocean that has a bed.
    pub fn add_bed_tile(&mut self, tile: &HeightField) -> Result<BedTileId, Error> {
        tile.check()?;
        let (pool, count) = (&mut self.bed_tiles, tile.heights.len());
        if count > SLOT_SAMPLES {
            let problem = format!("has {count} samples, and a tile holds {SLOT_SAMPLES}: split it");
            return Err(SettingsError::new("heights", problem).into());
        }
        let slot = (0..SLOTS).find(|slot| pool.tiles.iter().all(|tile| tile.slot != *slot));
        let slot = slot.ok_or_else(|| Error::Usage(format!("the water holds {SLOTS} bed tiles: remove a far one")))?;
        if pool.added == 0 {
            pool.heights = BedTiles::buffer(&self.device, SLOTS * SLOT_SAMPLES);
        }
        let offset = slot * SLOT_SAMPLES * size_of::<f32>();
        self.queue.write_buffer(&pool.heights, offset as u64, bytemuck::cast_slice(&tile.heights));
        let (id, rows) = (BedTileId(pool.added), count / tile.columns as usize);
        let last = DVec2::new(tile.columns.into(), rows as f64) - 1.0;
        pool.tiles.push(Tile { id, slot, corner: tile.origin.into(), cell: tile.cell, last });
        pool.added += 1;
        Ok(id)
    }

    /// Drops a tile, and says whether it was there.
    pub fn remove_bed_tile(&mut self, id: BedTileId) -> bool {
        let tiles = &mut self.bed_tiles.tiles;
        tiles.iter().position(|tile| tile.id == id).map(|place| tiles.remove(place)).is_some()
    }
}

impl BedTiles {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { heights: Self::buffer(device, 1), tiles: Vec::new(), added: 0 }
    }

    fn buffer(device: &wgpu::Device, samples: usize) -> gpu::Buffer {
        gpu::buffer(device, "water bed tiles", samples * size_of::<f32>(), BufferUsages::STORAGE)
    }

    /// The tiles nearest `eye`, finest first, as `CoastUniform::tiles` holds them.
    pub fn near(&self, eye: DVec2, level: f64) -> [[Vec4; 2]; NEAR_TILES] {
        let distance = |tile: &Tile| eye.distance(eye.clamp(tile.corner, tile.corner + tile.last * tile.cell));
        let mut tiles: Vec<&Tile> = self.tiles.iter().collect();
        tiles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        tiles.truncate(NEAR_TILES);
        tiles.sort_by(|a, b| a.cell.total_cmp(&b.cell));
        let mut rows = [[Vec4::ZERO; 2]; NEAR_TILES];
        for (row, tile) in rows.iter_mut().zip(tiles) {
            let (corner, last) = ((tile.corner - eye).as_vec2(), tile.last.as_vec2());
            row[0] = Vec4::new(corner.x, corner.y, last.x, last.y);
            row[1] = Vec4::new(tile.cell as f32, (tile.slot * SLOT_SAMPLES) as f32, level as f32, 0.0);
        }
        rows
    }
}
