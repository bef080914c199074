//! The layouts of the surface shader's three bind groups, as in `bindings.wesl`.

use wgpu::{
    BindingType, BufferBindingType, SamplerBindingType, ShaderStages, TextureSampleType,
    TextureViewDimension as Dimension,
};

/// Only fragment shaders see this binding of the view's group. A stage has room for 16 textures: the sixteenth of the
/// vertex stage is for motion vectors, and that of the compute stage for the deferred faces.
const SAMPLE_DEPTHS: u32 = 12;

/// The view's, a body's and a shape's.
pub(super) fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 3] {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let (uniform, storage) =
        (buffer(BufferBindingType::Uniform), buffer(BufferBindingType::Storage { read_only: true }));
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let filtered = |dimension| texture(TextureSampleType::Float { filterable: true }, dimension);
    let (flat, layered) = (filtered(Dimension::D2), filtered(Dimension::D2Array));
    let depth = |dimension| texture(TextureSampleType::Depth, dimension);
    let sampler = BindingType::Sampler(SamplerBindingType::Filtering);
    let exact = texture(TextureSampleType::Float { filterable: false }, Dimension::D2);
    let view = [
        uniform,
        flat,
        exact,
        filtered(Dimension::Cube),
        depth(Dimension::D2Array),
        sampler,
        sampler,
        BindingType::Sampler(SamplerBindingType::Comparison),
        flat,
        flat,
        storage,
        storage,
        flat,
        uniform,
    ];
    let body = [uniform, storage, layered, flat, depth(Dimension::D2), layered, layered];
    let shape = [uniform, exact, exact, uniform, layered, layered, storage];
    [("water view", &view[..]), ("water body", &body[..]), ("water shape", &shape[..])].map(|(label, types)| {
        let entries = (0..).zip(types).map(|(binding, &ty)| {
            let visibility = match binding {
                SAMPLE_DEPTHS => ShaderStages::FRAGMENT,
                _ if ty == storage => ShaderStages::FRAGMENT | ShaderStages::COMPUTE,
                _ => ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE,
            };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        });
        let entries = &entries.collect::<Vec<_>>();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries })
    })
}

/// The layout of one more bind group, and that of pipelines with `groups` and then it.
pub(super) fn extend_layout(
    device: &wgpu::Device,
    label: &str,
    groups: &[&wgpu::BindGroupLayout],
    visibility: ShaderStages,
    bindings: &[(u32, BindingType)],
) -> (wgpu::BindGroupLayout, wgpu::PipelineLayout) {
    let entries =
        bindings.iter().map(|&(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    let entries = &entries.collect::<Vec<_>>();
    let last = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries });
    let groups: Vec<_> = groups.iter().copied().chain([&last]).map(Some).collect();
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some(label),
        bind_group_layouts: &groups,
        ..Default::default()
    });
    (last, layout)
}
