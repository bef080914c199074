//! The device, with short forms of its constructors.

use neaptide::PassTimer;
use wgpu::{CommandEncoder, LoadOp, TextureFormat, TextureView};

use super::pipelines::Pipelines;

/// What every part of the renderer needs to make and record things.
pub(super) struct Context {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub pipelines: Pipelines,
    pub timer: PassTimer,
}

impl Context {
    pub fn texture(
        &self,
        label: &str,
        size: [u32; 3],
        mips: u32,
        format: TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: size[2] },
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | usage,
            dimension: wgpu::TextureDimension::D2,
            mip_level_count: mips,
            sample_count: 1,
            view_formats: &[],
        })
    }

    pub fn buffer<T: bytemuck::Pod>(&self, label: &str, contents: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let (size, usage) = (size_of_val(contents) as u64, usage | wgpu::BufferUsages::COPY_DST);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    /// The resources take the bindings from 0 up.
    pub fn bind<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries =
            Vec::from_iter((0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
    }

    pub fn pass<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        label: &'static str,
        color: Option<&TextureView>,
        depth: Option<&TextureView>,
        clear: bool,
    ) -> wgpu::RenderPass<'a> {
        fn ops<V: Default>(clear: bool) -> wgpu::Operations<V> {
            wgpu::Operations {
                load: if clear { LoadOp::Clear(V::default()) } else { LoadOp::Load },
                store: wgpu::StoreOp::Store,
            }
        }
        let color = color.map(|view| {
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: ops(clear) })
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: color.as_slice(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(ops(clear)),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.render_pass(label),
            ..Default::default()
        })
    }
}
