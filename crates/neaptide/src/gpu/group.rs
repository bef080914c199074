//! Bind groups and uniforms that are kept from frame to frame.

use super::{Buffer, Context};

pub struct GroupLayout {
    pub label: &'static str,
    pub entries: &'static [wgpu::BindGroupLayoutEntry],
}

/// The resources of one bind group.
pub trait Group: PartialEq {
    const LAYOUT: &'static GroupLayout;

    fn resources(&self) -> Vec<(u32, wgpu::BindingResource<'_>)>;
}

/// The last `KEPT` bind groups that were asked for, so that a steady frame creates none.
pub struct Bound<G, const KEPT: usize = 1>(Vec<(G, wgpu::BindGroup)>);

impl<G, const KEPT: usize> Default for Bound<G, KEPT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Group, const KEPT: usize> Bound<G, KEPT> {
    pub fn get(&mut self, context: &Context, group: G) -> wgpu::BindGroup {
        let kept = self.0.iter().position(|(known, _)| *known == group).map(|place| self.0.remove(place).1);
        let bound = kept.unwrap_or_else(|| context.bind(G::LAYOUT, &group));
        self.0.insert(0, (group, bound.clone()));
        self.0.truncate(KEPT);
        bound
    }
}

/// A uniform buffer that is made when it is first written.
#[derive(Default)]
pub struct Uniform(Option<Buffer>);

impl Uniform {
    /// The value lands before the whole of the next submission.
    pub fn write<T: bytemuck::Pod>(&mut self, context: &Context, label: &str, value: &T) -> wgpu::Buffer {
        let make = || super::buffer(&context.device, label, size_of::<T>(), wgpu::BufferUsages::UNIFORM);
        let buffer = self.0.get_or_insert_with(make);
        context.queue.write_buffer(buffer, 0, bytemuck::bytes_of(value));
        wgpu::Buffer::clone(buffer)
    }
}
