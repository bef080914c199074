//! A renderer of one mesh under a sky. It draws one frame, so it makes its targets as it goes; keep yours.

use neaptide::glam::{DVec3, UVec2, Vec3};
use neaptide::{Camera, Sky};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages, CommandEncoder, RenderPipeline, TextureFormat, TextureUsages, TextureView};

use crate::shapes::Vertex;

pub const COLOR: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
const PICTURE: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    vertices: wgpu::Buffer,
    scene: RenderPipeline,
    tone: RenderPipeline,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, vertices: &[Vertex]) -> Self {
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3],
        };
        Self {
            device: device.clone(),
            queue: queue.clone(),
            vertices: buffer(device, bytemuck::cast_slice(vertices), BufferUsages::VERTEX),
            scene: pipeline(device, ["place", "shade"], &[Some(layout)], COLOR),
            tone: pipeline(device, ["cover", "tone_map"], &[], PICTURE),
        }
    }

    /// Draws the shapes and the sky, for the main camera or a mirror's. Returns their colour and depth.
    pub fn draw(&self, encoder: &mut CommandEncoder, camera: &Camera, sky: &Sky) -> (TextureView, TextureView) {
        let sun = sky.lighting().sun.map_or([Vec3::ZERO; 2], |sun| [sun.direction, sun.irradiance]);
        let matrix = camera.clip_from_around(DVec3::ZERO).as_mat4();
        let globals =
            [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis, sun[0].extend(0.0), sun[1].extend(0.0)];
        let globals = buffer(&self.device, bytemuck::bytes_of(&globals), BufferUsages::UNIFORM);
        let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
        let sampler =
            self.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() });
        let environment = BindingResource::TextureView(sky.environment());
        let resources = [(0, globals.as_entire_binding()), (1, environment), (2, BindingResource::Sampler(&sampler))];

        let (color, depth) = (self.target(camera.size, COLOR), self.target(camera.size, DEPTH));
        let mut pass = self.pass(encoder, &self.scene, resources, &color, Some(&depth));
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..(self.vertices.size() / size_of::<Vertex>() as u64) as u32, 0..1);
        (color, depth)
    }

    /// Returns a picture of half the size.
    pub fn tone_map(&self, encoder: &mut CommandEncoder, color: &TextureView) -> TextureView {
        let picture = self.target(UVec2::new(color.texture().width(), color.texture().height()) / 2, PICTURE);
        self.pass(encoder, &self.tone, [(3, BindingResource::TextureView(color))], &picture, None).draw(0..3, 0..1);
        picture
    }

    /// The picture's width must divide by 64, as the rows of a copy are aligned to 256 bytes.
    pub fn submit_and_save(
        &self,
        mut encoder: CommandEncoder,
        picture: &wgpu::Texture,
        path: &str,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (width, height) = (picture.width(), picture.height());
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let pixels = buffer(&self.device, &vec![0; (4 * width * height) as usize], usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(picture.as_image_copy(), destination, picture.size());
        self.queue.submit([encoder.finish()]);
        pixels.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = pixels.get_mapped_range(..)?.to_vec();
        Ok(image::save_buffer(path, &bytes, width, height, image::ColorType::Rgba8)?)
    }

    fn target(&self, size: UVec2, format: TextureFormat) -> TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            // The water reads colour and depth as well as drawing into them.
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            view_formats: &[],
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// Clears the targets to zero, which for reversed depth is the far plane.
    fn pass<'a, const N: usize>(
        &self,
        encoder: &'a mut CommandEncoder,
        pipeline: &RenderPipeline,
        resources: [(u32, BindingResource); N],
        color: &TextureView,
        depth: Option<&TextureView>,
    ) -> wgpu::RenderPass<'a> {
        let entries = &resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let layout = &pipeline.get_bind_group_layout(0);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        let (ops, depth_ops) = (Default::default(), Some(Default::default()));
        let color = wgpu::RenderPassColorAttachment { view: color, depth_slice: None, resolve_target: None, ops };
        let depth = depth.map(|view| wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass
    }
}

fn buffer(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

fn pipeline(
    device: &wgpu::Device,
    [vertex, fragment]: [&str; 2],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    format: TextureFormat,
) -> RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("shore.wgsl"));
    let (options, targets) = (wgpu::PipelineCompilationOptions::default, &[Some(format.into())]);
    let depth = wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: Some(vertex), compilation_options: options(), buffers },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: options(),
            targets,
        }),
        depth_stencil: (format == COLOR).then_some(depth),
        primitive: Default::default(),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
