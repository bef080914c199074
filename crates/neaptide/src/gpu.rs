//! Short forms of wgpu's constructors. Every object gets a label.

use glam::UVec2;
use wgpu::{BindingResource, Device, TextureFormat, TextureUsages, TextureView, TextureViewDimension};

pub const HDR: TextureFormat = TextureFormat::Rgba16Float;

/// The WGSL that the build script linked under this name.
macro_rules! wgsl {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}
pub(crate) use wgsl;

/// What the shaders that place the surface have in common.
pub static SURFACE_WGSL: &str = include_str!(concat!(env!("OUT_DIR"), "/surface_shared.wgsl"));

pub fn shader(device: &Device, label: &str, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

pub fn compute_pipeline(
    device: &Device,
    layout: Option<&wgpu::PipelineLayout>,
    module: &wgpu::ShaderModule,
    entry_point: &str,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout,
        module,
        entry_point: Some(entry_point),
        compilation_options: Default::default(),
        cache: None,
    })
}

/// A compute pipeline with one bind group, whose layout comes from the shader.
#[derive(Clone)]
pub struct Kernel(wgpu::ComputePipeline);

impl Kernel {
    pub fn new(device: &Device, module: &wgpu::ShaderModule, entry_point: &str) -> Self {
        Self(compute_pipeline(device, None, module, entry_point))
    }

    pub fn bind<'a>(
        &self,
        device: &Device,
        label: &str,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        bind_group(device, label, &self.0.get_bind_group_layout(0), resources)
    }

    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, group: &wgpu::BindGroup, [x, y, z]: [u32; 3]) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(x, y, z);
    }
}

/// How a render pipeline differs from the plainest: one whose shader gives its layout and has one entry point for
/// each stage, and which has no vertex buffer, no culling and no depth.
#[derive(Clone, Default)]
pub struct Raster<'a> {
    pub layout: Option<&'a wgpu::PipelineLayout>,
    pub entry_points: Option<[&'a str; 2]>,
    pub instances: Option<wgpu::VertexBufferLayout<'a>>,
    pub cull: Option<wgpu::Face>,
    /// The host's target, and what is done with its depth.
    pub host: Option<(&'a crate::TargetFormat, Depth)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Ignored,
    Tested,
    Written,
    /// Written, and passed by a surface that is drawn again.
    Overlaid,
    /// Passed by a surface that is drawn again, and not written.
    Retraced,
}

impl Raster<'_> {
    pub fn build(
        self,
        device: &Device,
        label: &str,
        module: &wgpu::ShaderModule,
        targets: &[Option<wgpu::ColorTargetState>],
    ) -> wgpu::RenderPipeline {
        let buffers = self.instances.map(Some);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: self.entry_points.map(|[vertex, _]| vertex),
                compilation_options: Default::default(),
                buffers: buffers.as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: self.entry_points.map(|[_, fragment]| fragment),
                compilation_options: Default::default(),
                targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: self.host.map(|(format, depth)| wgpu::DepthStencilState {
                format: format.depth,
                depth_write_enabled: Some(matches!(depth, Depth::Written | Depth::Overlaid)),
                depth_compare: Some(match depth {
                    Depth::Ignored => wgpu::CompareFunction::Always,
                    Depth::Overlaid | Depth::Retraced => format.convention.no_farther(),
                    _ => format.convention.nearer(),
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: self.host.map_or(1, |(format, _)| format.sample_count),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn compute_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &'static str,
    timer: &crate::PassTimer,
) -> wgpu::ComputePass<'a> {
    let timestamp_writes = timer.compute_pass(label);
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes })
}

pub fn bind_group<'a>(
    device: &Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}

/// A buffer that the queue can write.
pub fn buffer(device: &Device, label: &str, size: usize, usage: wgpu::BufferUsages) -> Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    Buffer(device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage,
        mapped_at_creation: false,
    }))
}

/// A buffer that holds `contents` from the next submission on.
pub fn filled<T: bytemuck::Pod>(
    device: &Device,
    queue: &wgpu::Queue,
    label: &str,
    contents: &[T],
    usage: wgpu::BufferUsages,
) -> Buffer {
    let buffer = buffer(device, label, size_of_val(contents), usage);
    queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
    buffer
}

/// A 2D texture, or an array of them.
pub fn texture(
    device: &Device,
    label: &str,
    [width, height, layers]: [u32; 3],
    mips: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
    Texture(device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: mips,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }))
}

/// A view of every layer, at one mip or at all.
pub fn view(texture: &wgpu::Texture, dimension: TextureViewDimension, mip: Option<u32>) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(dimension),
        base_mip_level: mip.unwrap_or(0),
        mip_level_count: mip.map(|_| 1),
        ..Default::default()
    })
}

/// A trilinear sampler's description.
pub fn linear(label: &str, address_mode: wgpu::AddressMode) -> wgpu::SamplerDescriptor<'_> {
    wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: address_mode,
        address_mode_v: address_mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

pub fn attachment(view: &TextureView, load: wgpu::LoadOp<wgpu::Color>) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}

/// Keeps what is in a depth target, and what a pass adds to it.
pub fn depth_attachment(view: &TextureView) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

/// Makes what follows fill one rectangle of the target, and touch nothing outside it.
pub fn confine(pass: &mut wgpu::RenderPass, corner: UVec2, size: UVec2) {
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}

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
pub struct Buffer(wgpu::Buffer);

/// A texture whose memory is freed when it is dropped.
#[derive(Debug)]
pub struct Texture(wgpu::Texture);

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
