//! Linearises the host's depth, so that later shaders see one convention, and copies its colour for those that draw
//! over it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec4};
use wgpu::{BindingResource::TextureView as Tex, BufferUsages, TextureFormat, TextureUsages, TextureView};

use crate::gpu::{self, Cached, Kernel, wgsl};
use crate::waves::IDLE_FRAMES;
use crate::{Camera, Frame, TargetFormat, Water};

const LABEL: &str = "water scene copy";
/// As in `copy.wesl`.
const GROUP_PIXELS: u32 = 32;
/// The size of `scene_extents` in `bindings.wesl`.
pub(crate) const EXTENTS_BYTES: usize = size_of::<[[u32; 4]; 2]>();

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Copying {
    pub depth_row: Vec4,
    pub height_row: Vec4,
    pub divisor_row: Vec4,
    pub corner: UVec2,
    pub size: UVec2,
    pub heights: Vec2,
    pub far: f32,
    pub has_color: u32,
}

pub(crate) struct CopyPipeline {
    direct: Kernel,
    /// With four samples, for a frame that has a resolved colour.
    resolved: Option<Kernel>,
}

impl CopyPipeline {
    pub fn new(device: &wgpu::Device, format: &TargetFormat) -> Self {
        let build = |source: &str| Kernel::new(device, &gpu::shader(device, LABEL, source), "copy_scene");
        if format.sample_count == 1 {
            return Self { direct: build(wgsl!("refraction_copy")), resolved: None };
        }
        Self {
            direct: build(wgsl!("refraction_copy_multisampled")),
            resolved: Some(build(wgsl!("refraction_copy_resolved"))),
        }
    }
}

/// What a frame needs of the copy.
pub(crate) struct Needs {
    pub color: bool,
    /// From the camera: the lowest that a ray up from the water can hit, and the highest that a ray down can.
    pub heights: Vec2,
}

/// The host's scene, as the surface shader binds it.
#[derive(Clone, PartialEq)]
pub(crate) struct Scene {
    /// It holds nothing unless the frame needs it.
    pub color: TextureView,
    /// Along the view axis, in metres.
    pub depth: TextureView,
    pub sample_depths: TextureView,
    pub extents: wgpu::Buffer,
}

type Target = Cached<UVec2, (TextureView, gpu::Texture)>;

/// One view's copy of the scene.
#[derive(Default)]
pub(crate) struct SceneCopy {
    color: Target,
    depth: Target,
    sample_depths: Target,
    /// Frames until the colour's memory is given up, if none needs it.
    color_frames: u32,
    /// The uniform and the extents.
    buffers: Option<[gpu::Buffer; 2]>,
    group: Cached<([wgpu::Texture; 2], Scene), wgpu::BindGroup>,
}

impl SceneCopy {
    pub fn record(
        &mut self,
        water: &Water,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        frame: &Frame,
        needs: &Needs,
    ) -> Scene {
        let Water { device, queue, copy, format, .. } = water;
        let (color, kernel) = frame.resolved.zip(copy.resolved.as_ref()).unwrap_or((frame.color, &copy.direct));
        let [uniform, extents] = &*self.buffers.get_or_insert_with(|| {
            [
                gpu::buffer(device, LABEL, size_of::<Copying>(), BufferUsages::UNIFORM),
                gpu::buffer(device, LABEL, EXTENTS_BYTES, BufferUsages::UNIFORM | BufferUsages::STORAGE),
            ]
        });
        self.color_frames = if needs.color { IDLE_FRAMES } else { self.color_frames.saturating_sub(1) };
        let color_size = if self.color_frames > 0 { camera.size } else { UVec2::ONE };
        let has_samples = format.sample_count > 1;
        let scene = Scene {
            color: sized(device, &mut self.color, color_size, gpu::HDR),
            depth: sized(device, &mut self.depth, camera.size, TextureFormat::R32Float),
            sample_depths: if has_samples {
                sized(device, &mut self.sample_depths, camera.size, gpu::HDR)
            } else {
                water.surface.black().clone()
            },
            extents: wgpu::Buffer::clone(extents),
        };

        let inverse = camera.clip_from_view.inverse();
        let copying = Copying {
            depth_row: (-inverse.row(2)).as_vec4(),
            height_row: (camera.rotation() * inverse).row(1).as_vec4(),
            divisor_row: inverse.row(3).as_vec4(),
            corner: frame.viewport.unwrap_or_default(),
            size: camera.size,
            heights: needs.heights,
            far: format.convention.far(),
            has_color: needs.color.into(),
        };
        queue.write_buffer(uniform, 0, bytemuck::bytes_of(&copying));
        let sources = [color, frame.depth].map(|view| view.texture().clone());
        let group = self.group.get((sources, scene.clone()), |([_, depth], scene)| {
            let depth = depth.create_view(&wgpu::TextureViewDescriptor {
                aspect: wgpu::TextureAspect::DepthOnly,
                ..Default::default()
            });
            let inputs = [uniform.as_entire_binding(), Tex(color), Tex(&depth)];
            let outputs = [extents.as_entire_binding(), Tex(&scene.color), Tex(&scene.depth)];
            let resources = inputs.into_iter().chain(outputs).chain(has_samples.then_some(Tex(&scene.sample_depths)));
            kernel.bind(device, LABEL, (0..).zip(resources))
        });
        encoder.clear_buffer(extents, 0, None);
        let mut pass = gpu::compute_pass(encoder, LABEL, &water.timer);
        let [x, y] = camera.size.to_array().map(|pixels| pixels.div_ceil(GROUP_PIXELS));
        kernel.dispatch(&mut pass, group, [x, y, 1]);
        scene
    }
}

fn sized(device: &wgpu::Device, target: &mut Target, size: UVec2, format: TextureFormat) -> TextureView {
    let (view, _) = target.get(size, |size| {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
        let texture = gpu::texture(device, LABEL, [size.x, size.y, 1], 1, format, usage);
        (texture.create_view(&Default::default()), texture)
    });
    view.clone()
}
