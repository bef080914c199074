//! The host contract, through a host that draws nothing but a backdrop.

use glam::dcamera::rh::{proj::directx, view};
use glam::{DMat4, DVec3, UVec2, Vec3, Vec4};
use wgpu::{TextureFormat, TextureUsages};

use super::{GPU, finish_and_read};
use crate::DepthConvention::{Forward, Reversed};
use crate::{BodySettings, Camera, Error, Fog, Frame, Lighting, Sun, TargetFormat, View, Water, World, gpu};

const SIZE: UVec2 = UVec2::new(64, 48);

struct Host {
    format: TargetFormat,
    camera: Camera,
    lighting: Lighting,
    usage: TextureUsages,
}

impl Host {
    fn new(convention: crate::DepthConvention, projection: DMat4) -> Self {
        let pose = view::look_at_mat4(DVec3::new(0.0, 8.0, 0.0), DVec3::new(0.0, 0.0, -40.0), DVec3::Y).inverse();
        let mut lighting = Lighting::uniform(Vec3::splat(0.5));
        lighting.sun = Some(Sun::new(Vec3::new(1.0, 1.0, 1.0), Vec3::splat(3.0)));
        Self {
            format: TargetFormat::new(gpu::HDR, TextureFormat::Depth32Float, convention),
            camera: Camera::new(pose, projection, SIZE),
            lighting,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        }
    }

    fn usual() -> Self {
        Self::new(Reversed, directx::perspective_infinite_reverse(1.0, 4.0 / 3.0, 0.1))
    }

    fn draw(&self) -> Result<Vec<Vec4>, Error> {
        let (device, queue) = &*GPU;
        let mut water = Water::new(device, queue, self.format)?;
        let target = |format, sample_count, usage| {
            let size = wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 };
            let (dimension, label) = (wgpu::TextureDimension::D2, None);
            let descriptor = wgpu::TextureDescriptor {
                label,
                size,
                mip_level_count: 1,
                sample_count,
                dimension,
                format,
                usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let samples = self.format.sample_count;
        let resolved = target(gpu::HDR, 1, self.usage | TextureUsages::COPY_SRC);
        let color = if samples > 1 { target(gpu::HDR, samples, self.usage) } else { resolved.clone() };
        let depth = target(self.format.depth, samples, self.usage);
        let mut encoder = device.create_command_encoder(&Default::default());
        let depth_ops = Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(self.format.convention.far()),
            store: wgpu::StoreOp::Store,
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[gpu::attachment(&color, wgpu::LoadOp::Clear(wgpu::Color::RED))],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let (mut world, mut view) = (World::new(1), View::default());
        world.add(&BodySettings::ocean())?;
        water.update(&mut encoder, &world, 2.0)?;
        water.plan(&mut view, &self.camera)?;
        water.draw(&mut encoder, &mut view, &Frame::new(&color, &depth, &self.lighting, &[]))?;
        if samples > 1 {
            let resolve = gpu::attachment(&color, wgpu::LoadOp::Load)
                .map(|it| wgpu::RenderPassColorAttachment { resolve_target: Some(&resolved), ..it });
            encoder
                .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[resolve], ..Default::default() });
        }
        Ok(finish_and_read(encoder, resolved.texture()))
    }
}

fn mean_difference(a: &[Vec4], b: &[Vec4]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (*a - *b).abs().max_element()).sum::<f32>() / a.len() as f32
}

#[test]
fn every_depth_convention_draws_the_same_water_out_to_the_horizon() {
    let usual = Host::usual().draw().unwrap();
    assert!(usual[0].x == 1.0 && usual[usual.len() / 2].x < 0.5, "sky above and water below");
    let mut packed = Host::new(Forward, directx::perspective(1.0, 4.0 / 3.0, 0.1, 100.0));
    packed.format.depth = TextureFormat::Depth24PlusStencil8;
    for host in [
        packed,
        Host::new(Forward, directx::perspective_infinite(1.0, 4.0 / 3.0, 0.1)),
        Host::new(Reversed, directx::perspective(1.0, 4.0 / 3.0, 100.0, 0.1)),
    ] {
        let difference = mean_difference(&usual, &host.draw().unwrap());
        assert!(difference < 1e-3, "{difference} with {:?}", host.camera.clip_from_view);
    }
}

#[test]
fn four_samples_draw_the_same_water() {
    let mut host = Host::usual();
    host.format.sample_count = 4;
    let (one, four) = (Host::usual().draw().unwrap(), host.draw().unwrap());
    let near = one.len() / 2;
    let difference = mean_difference(&one[near..], &four[near..]);
    assert!(difference < 5e-3, "{difference}");
}

#[test]
fn shifting_the_hosts_origin_does_not_move_the_water() {
    let mut host = Host::usual();
    host.camera.origin = DVec3::new(12_345.0, 67.0, -8_910.0);
    host.camera.world_from_view.w_axis -= host.camera.origin.extend(0.0);
    assert!(mean_difference(&Host::usual().draw().unwrap(), &host.draw().unwrap()) < 1e-5);
}

#[test]
fn fog_that_is_in_the_hosts_colour_is_applied_to_the_water_too() {
    let mut host = Host::usual();
    host.lighting.fog = Some(Fog::smooth(Vec3::Y, 0.0, 1.0));
    let nearest = *host.draw().unwrap().last().unwrap();
    assert!(nearest.truncate().abs_diff_eq(Vec3::Y, 2e-3), "{nearest}");
}

#[test]
fn a_broken_contract_is_an_error_that_names_the_fix() {
    let message = |change: fn(&mut Host)| {
        let mut host = Host::usual();
        change(&mut host);
        host.draw().unwrap_err().to_string()
    };
    assert!(message(|host| host.format.color = TextureFormat::Rgba8UnormSrgb).contains("use Rgba16Float"));
    assert!(message(|host| host.format.sample_count = 2).contains("use 1 or 4"));
    assert!(message(|host| host.usage = TextureUsages::RENDER_ATTACHMENT).contains("TEXTURE_BINDING"));
    assert!(message(|host| host.format.convention = Forward).contains("DepthConvention"));
    let turn = |host: &mut Host| host.camera.clip_from_view = DMat4::from_rotation_z(1.57) * host.camera.clip_from_view;
    assert!(message(turn).contains("roll"));
    assert!(message(|host| host.camera.size *= 2).contains("the camera's size"));
    assert!(message(|host| host.camera.world_from_view.w_axis.x = f64::NAN).contains("NaN"));
}
