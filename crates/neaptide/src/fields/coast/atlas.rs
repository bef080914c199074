//! The texture that holds a view's pages of coast and ground, a row for each, and the directory to them.

use std::collections::HashMap;

use neaptide_sim::internal::Key;
use wgpu::{CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::gpu::shaders::{ATLAS_WIDTH, ROW_BITS};
use crate::gpu::{self, Context};

/// The rows that are kept for the directory, which comes first.
pub(super) const DIRECTORY_ROWS: u32 = 4;
const FIRST_HEIGHT: u32 = 32;
/// Words in a row.
pub(super) const ROW_WORDS: usize = 4 * ATLAS_WIDTH as usize;

pub(super) struct Atlas {
    pub view: TextureView,
    texture: gpu::Texture,
    /// Those that it has outgrown, which work that is not yet submitted may still use.
    outgrown: Vec<gpu::Texture>,
    rows: HashMap<Key, u32>,
    free: Vec<u32>,
    directory: Vec<u32>,
}

fn texture(context: &Context, height: u32) -> gpu::Texture {
    let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
    gpu::texture(&context.device, "water coast", [ATLAS_WIDTH, height, 1], 1, TextureFormat::Rgba32Uint, usage)
}

fn from_row(texture: &wgpu::Texture, y: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() }
}

impl Atlas {
    pub fn new(context: &Context) -> Self {
        let (texture, free) = (texture(context, FIRST_HEIGHT), (DIRECTORY_ROWS..FIRST_HEIGHT).rev().collect());
        let view = texture.create_view(&Default::default());
        Self { view, texture, outgrown: Vec::new(), rows: HashMap::new(), free, directory: Vec::new() }
    }

    /// Call it once the work of the last update has been submitted.
    pub fn age(&mut self) {
        self.outgrown.clear();
    }

    pub fn find(&self, key: Key) -> Option<u32> {
        self.rows.get(&key).copied()
    }

    /// Returns the row, or 0, which is none, if the texture can grow no more.
    pub fn add(&mut self, (context, encoder): (&Context, &mut CommandEncoder), key: Key, words: Vec<u32>) -> u32 {
        let height = self.texture.height();
        if self.free.is_empty() && height < 1 << ROW_BITS {
            let larger = texture(context, (height + height / 2).min(1 << ROW_BITS));
            // The copy comes after this update's writes, and none of those that follow is to a row that it covers.
            let size = wgpu::Extent3d { height: height - DIRECTORY_ROWS, ..self.texture.size() };
            encoder.copy_texture_to_texture(
                from_row(&self.texture, DIRECTORY_ROWS),
                from_row(&larger, DIRECTORY_ROWS),
                size,
            );
            self.free.extend((height..larger.height()).rev());
            self.view = larger.create_view(&Default::default());
            self.outgrown.push(std::mem::replace(&mut self.texture, larger));
            self.write(context, 0, self.directory.clone());
        }
        let Some(row) = self.free.pop() else { return 0 };
        self.write(context, row, words);
        self.rows.insert(key, row);
        row
    }

    /// Replaces the directory, whose words each name two rows, and frees the rows that neither it nor `others` name.
    pub fn publish<'a>(&mut self, context: &Context, directory: Vec<u32>, others: impl Iterator<Item = &'a u32>) {
        let mut is_named = vec![false; 1 << ROW_BITS];
        for half in directory.iter().flat_map(|word| [*word, word >> 16]).chain(others.copied()) {
            is_named[half as usize % (1 << ROW_BITS)] = true;
        }
        self.free.extend(self.rows.extract_if(|_, row| !is_named[*row as usize]).map(|(_, row)| row));
        self.write(context, 0, directory.clone());
        self.directory = directory;
    }

    fn write(&self, context: &Context, row: u32, mut words: Vec<u32>) {
        words.resize(words.len().next_multiple_of(ROW_WORDS), 0);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * ROW_WORDS as u32), ..Default::default() };
        let size = wgpu::Extent3d { height: (words.len() / ROW_WORDS) as u32, ..self.texture.size() };
        if size.height > 0 {
            context.queue.write_texture(from_row(&self.texture, row), bytemuck::cast_slice(&words), layout, size);
        }
    }
}
