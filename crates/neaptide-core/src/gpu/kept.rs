//! What is kept from frame to frame, and freed when it is dropped.

use wgpu::Device;

use super::buffer;

/// A value that is made again only when its key changes, so that a steady frame creates no GPU object.
#[derive(Debug)]
pub struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &mut V {
        let entry = self.0.take().filter(|(old, _)| *old == key).unwrap_or_else(|| {
            let value = make(&key);
            (key, value)
        });
        &mut self.0.insert(entry).1
    }
}

/// A buffer that is written every frame. It doubles when it must, and never shrinks.
#[derive(Debug, Default)]
pub struct Growing(Option<Buffer>);

impl Growing {
    pub fn write<T: bytemuck::Pod>(
        &mut self,
        device: &Device,
        queue: &wgpu::Queue,
        label: &str,
        contents: &[T],
        usage: wgpu::BufferUsages,
    ) -> &wgpu::Buffer {
        /// Room for a usual frame, so that most buffers are made once.
        const LEAST_BYTES: usize = 32 << 10;
        let size = size_of_val(contents).next_power_of_two().max(LEAST_BYTES);
        self.0.take_if(|buffer| buffer.size() < size as u64);
        let buffer = self.0.get_or_insert_with(|| buffer(device, label, size, usage));
        queue.write_buffer(buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    pub fn get(&self) -> Option<&wgpu::Buffer> {
        self.0.as_deref()
    }
}

/// A buffer whose memory is freed when it is dropped.
#[derive(Debug)]
pub struct Buffer(pub(super) wgpu::Buffer);

/// A texture whose memory is freed when it is dropped.
#[derive(Debug)]
pub struct Texture(pub(super) wgpu::Texture);

macro_rules! owned {
    ($name:ident) => {
        impl std::ops::Deref for $name {
            type Target = wgpu::$name;
            fn deref(&self) -> &wgpu::$name {
                &self.0
            }
        }

        // A browser would hold the memory until its garbage collector ran. Natively, the last handle frees it.
        #[cfg(target_arch = "wasm32")]
        impl Drop for $name {
            fn drop(&mut self) {
                self.0.destroy();
            }
        }
    };
}
owned!(Buffer);
owned!(Texture);
