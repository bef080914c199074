//! Layouts, samplers and pipelines. Those for meshes are compiled when a model first needs them.

use std::sync::OnceLock;

use neaptide::WaterMap;
use wgpu::{
    BindGroupLayout, BindingType, RenderPipeline, SamplerBindingType, TextureSampleType,
    TextureViewDimension as Dimension,
};

use super::{COLOR, DEPTH, PICTURE};
use crate::model::{Alpha, Material, Vertex};

macro_rules! shader {
    ($device:expr, $name:literal) => {{
        let source = wgpu::ShaderSource::Wgsl(include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl")).into());
        $device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some($name), source })
    }};
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    /// Of the scene's targets.
    pub samples: u32,
    mesh: wgpu::ShaderModule,
    glass_module: OnceLock<wgpu::ShaderModule>,
    pub camera_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub material_layout: BindGroupLayout,
    pub object_layout: BindGroupLayout,
    pub depth_layout: BindGroupLayout,
    pub glass_layout: BindGroupLayout,
    pub linear: wgpu::Sampler,
    pub comparing: wgpu::Sampler,
    pub backdrop: RenderPipeline,
    pub fog: RenderPipeline,
    pub tone: RenderPipeline,
    pub fxaa: RenderPipeline,
    /// By alpha mode, and again for the emission, then by sidedness.
    lit: [[OnceLock<RenderPipeline>; 2]; 5],
    /// Before and beyond the water, then by sidedness.
    glass: [[OnceLock<RenderPipeline>; 2]; 2],
    /// Without and with cut-outs.
    shadow: [OnceLock<RenderPipeline>; 2],
}

/// What tells one pipeline from another.
#[derive(Default)]
struct Recipe<'a> {
    /// Empty takes the layout from the shader.
    layouts: &'a [Option<&'a BindGroupLayout>],
    vertex: Option<&'a str>,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    fragment: Option<&'a str>,
    target: Option<wgpu::ColorTargetState>,
    depth: Option<wgpu::DepthStencilState>,
    cull_mode: Option<wgpu::Face>,
    multisample: wgpu::MultisampleState,
}

impl Recipe<'_> {
    fn build(self, device: &wgpu::Device, label: &str, module: &wgpu::ShaderModule) -> RenderPipeline {
        let layout =
            wgpu::PipelineLayoutDescriptor { label: Some(label), bind_group_layouts: self.layouts, immediate_size: 0 };
        let layout = (!self.layouts.is_empty()).then(|| device.create_pipeline_layout(&layout));
        let targets = self.target.map(Some);
        let options = wgpu::PipelineCompilationOptions::default;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: layout.as_ref(),
            vertex: wgpu::VertexState {
                module,
                entry_point: self.vertex,
                compilation_options: options(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options(),
                targets: targets.as_slice(),
            }),
            depth_stencil: self.depth,
            primitive: wgpu::PrimitiveState { cull_mode: self.cull_mode, ..Default::default() },
            cache: None,
            multisample: self.multisample,
            multiview_mask: None,
        })
    }
}

fn depth(writes: bool) -> wgpu::DepthStencilState {
    let (stencil, bias) = Default::default();
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil,
        bias,
    }
}

fn multisample(count: u32) -> wgpu::MultisampleState {
    wgpu::MultisampleState { count, ..Default::default() }
}

fn blended() -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..COLOR.into() }
}

const MESH_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<glam::Mat4>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4],
    }),
];

impl Pipelines {
    pub fn new(device: &wgpu::Device, samples: u32) -> Self {
        let layout = |label, types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entries = Vec::from_iter((0..).zip(types).map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            }));
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
        };
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let (color, filtering) =
            (TextureSampleType::Float { filterable: true }, BindingType::Sampler(SamplerBindingType::Filtering));
        let shadows = [
            texture(TextureSampleType::Depth, Dimension::D2Array),
            BindingType::Sampler(SamplerBindingType::Comparison),
        ];
        let camera_layout =
            layout("camera", &[uniform(false), texture(color, Dimension::Cube), filtering, shadows[0], shadows[1]]);
        let maps = [texture(color, Dimension::D2), filtering].repeat(5);
        let (sample_type, view_dimension, multisampled) = (TextureSampleType::Depth, Dimension::D2, samples > 1);
        let depth_layout = layout("depth", &[BindingType::Texture { sample_type, view_dimension, multisampled }]);
        let fog = if multisampled { shader!(device, "fog_multisampled") } else { shader!(device, "fog") };
        let multisample = multisample(samples);
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor {
            label: Some("linear"),
            mag_filter: linear,
            min_filter: linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        let screen = |target| Recipe { fragment: Some("fragment"), target: Some(target), ..Default::default() };
        let (camera, with_depth) = ([Some(&camera_layout)], [Some(&camera_layout), Some(&depth_layout)]);
        Self {
            device: device.clone(),
            samples,
            mesh: shader!(device, "mesh"),
            glass_module: OnceLock::new(),
            backdrop: Recipe { layouts: &camera, depth: Some(depth(false)), multisample, ..screen(COLOR.into()) }
                .build(device, "backdrop", &shader!(device, "backdrop")),
            fog: Recipe { layouts: &with_depth, multisample, ..screen(blended()) }.build(device, "fog", &fog),
            tone: screen(PICTURE.into()).build(device, "tone mapping", &shader!(device, "tone")),
            fxaa: screen(PICTURE.into()).build(device, "FXAA", &shader!(device, "fxaa")),
            shadow_layout: layout("shadow camera", &[uniform(false)]),
            material_layout: layout("material", &[&[uniform(false)], &maps[..]].concat()),
            object_layout: layout("object", &[uniform(true)]),
            glass_layout: layout("glass", &[texture(TextureSampleType::Float { filterable: false }, Dimension::D2); 2]),
            camera_layout,
            depth_layout,
            linear: device.create_sampler(&sampler),
            comparing: device.create_sampler(&wgpu::SamplerDescriptor {
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..sampler
            }),
            lit: Default::default(),
            glass: Default::default(),
            shadow: Default::default(),
        }
    }

    /// The emission has one sample, and no blended parts.
    pub fn lit(&self, material: &Material, is_emission: bool) -> &RenderPipeline {
        let (mode, fragment, target) = match (material.alpha, is_emission) {
            (Alpha::Opaque, false) => (0, "opaque", COLOR.into()),
            (Alpha::Mask { .. }, false) => (1, "cut_out", COLOR.into()),
            (Alpha::Blend, _) => (2, "mirrored", blended()),
            (Alpha::Opaque, true) => (3, "emission", COLOR.into()),
            (Alpha::Mask { .. }, true) => (4, "emission_cut_out", COLOR.into()),
        };
        self.lit[mode][usize::from(material.double_sided)].get_or_init(|| {
            let recipe = Recipe {
                layouts: &[&self.camera_layout, &self.material_layout, &self.object_layout].map(Some),
                vertex: Some("vertex"),
                buffers: &MESH_BUFFERS,
                fragment: Some(fragment),
                target: Some(target),
                depth: Some(depth(material.alpha != Alpha::Blend)),
                cull_mode: (!material.double_sided).then_some(wgpu::Face::Back),
                multisample: multisample(if is_emission { 1 } else { self.samples }),
            };
            recipe.build(&self.device, fragment, &self.mesh)
        })
    }

    pub fn glass(&self, material: &Material, beyond_water: bool) -> &RenderPipeline {
        let module = self.glass_module.get_or_init(|| {
            let parts =
                [include_str!(concat!(env!("OUT_DIR"), "/mesh.wgsl")), WaterMap::WGSL, include_str!("glass.wgsl")];
            let source = wgpu::ShaderSource::Wgsl(parts.join("\n").into());
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("glass"), source })
        });
        self.glass[usize::from(beyond_water)][usize::from(material.double_sided)].get_or_init(|| {
            let (fragment, mut test) = (if beyond_water { "beyond_water" } else { "before_water" }, depth(false));
            if beyond_water {
                test.depth_compare = Some(wgpu::CompareFunction::Less);
            }
            let recipe = Recipe {
                layouts: &[&self.camera_layout, &self.material_layout, &self.object_layout, &self.glass_layout]
                    .map(Some),
                vertex: Some("vertex"),
                buffers: &MESH_BUFFERS,
                fragment: Some(fragment),
                target: Some(blended()),
                depth: Some(test),
                cull_mode: (!material.double_sided).then_some(wgpu::Face::Back),
                multisample: multisample(self.samples),
            };
            recipe.build(&self.device, fragment, module)
        })
    }

    pub fn shadow(&self, material: &Material) -> &RenderPipeline {
        let cut_out = material.alpha != Alpha::Opaque;
        self.shadow[usize::from(cut_out)].get_or_init(|| {
            let bias = wgpu::DepthBiasState { slope_scale: -1.5, ..Default::default() };
            let recipe = Recipe {
                layouts: &[&self.shadow_layout, &self.material_layout, &self.object_layout].map(Some),
                vertex: Some("vertex"),
                buffers: &MESH_BUFFERS,
                fragment: cut_out.then_some("shadow_cut_out"),
                depth: Some(wgpu::DepthStencilState { bias, ..depth(true) }),
                ..Default::default()
            };
            recipe.build(&self.device, "shadow", &self.mesh)
        })
    }
}
