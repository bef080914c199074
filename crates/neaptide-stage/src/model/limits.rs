//! Limits on what a file may ask for, since a few bytes of JSON can declare terabytes.

use std::cell::Cell;

use gltf_json::validation::USize64;

use super::error::{ModelError, Result};

pub(super) const MAX_IMAGE_SIDE: u64 = 16_384;
/// Over all images: 4 GiB of RGBA.
pub(super) const MAX_PIXELS: u64 = 1 << 30;
/// As stored, so instances do not count.
pub(super) const MAX_TRIANGLES: u64 = 50_000_000;
pub(super) const MAX_VERTICES: u64 = 50_000_000;
/// Of triangles and of vertices, with every instance counted.
pub(super) const MAX_PLACED: u64 = 500_000_000;
/// Positions and indices in accessors without a buffer view, which cost the file nothing.
pub(super) const MAX_UNSTORED: u64 = 1_000_000;
/// The work of baking a pose: one for each joint, and for each vertex of an active morph target or a set of weights.
pub(super) const MAX_DEFORMATIONS: u64 = 200_000_000;
/// The hierarchy is walked without recursion, so this is also the limit on its depth.
pub(super) const MAX_NODES: u64 = 1_000_000;
pub(super) const MAX_MATERIALS: u64 = 100_000;
/// Each primitive of a placed mesh counts as one.
pub(super) const MAX_INSTANCES: u64 = 1_000_000;
/// Joint indices have 16 bits.
pub(super) const MAX_JOINTS: u64 = 1 << 16;
/// Over all buffers outside the GLB container and all decompressed buffer views.
pub(super) const MAX_BUFFER_BYTES: u64 = 1 << 32;

pub(super) fn at_most(count: u64, limit: u64, what: &'static str) -> Result<()> {
    if count > limit { Err(ModelError::TooLarge { what, count, limit }) } else { Ok(()) }
}

/// A count or an offset from the file. One that no address can hold is past every limit.
pub(super) fn size(USize64(value): USize64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// A limit on a total over the whole model.
pub(super) struct Budget {
    what: &'static str,
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(limit: u64, what: &'static str) -> Self {
        Self { what, limit, spent: Cell::new(0) }
    }

    pub fn spend(&self, count: usize) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(count as u64));
        at_most(self.spent.get(), self.limit, self.what)
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.get())
    }
}

/// Tries an allocation and frees it, ahead of code that would abort where there is no room.
pub(super) fn ensure_room(bytes: u64) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX)).map_err(|_| ModelError::OutOfMemory)?;
    // The optimiser removes an allocation that nothing uses.
    std::hint::black_box(&trial);
    Ok(())
}

/// Like `vec![value; count]`, but without aborting: the limits allow more than a 32-bit address space holds.
pub(super) fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| ModelError::OutOfMemory)?;
    list.resize(count, value);
    Ok(list)
}
