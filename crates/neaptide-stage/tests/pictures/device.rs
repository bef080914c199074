//! The first release's program, on a device of its own from opening to loss.

use glam::UVec2;
use half::f16;
use neaptide::{BodySettings, Camera, Waves};
use neaptide_stage::{CameraSettings, Error, Gpu};
use wgpu::{CommandBuffer, TextureFormat, TextureUsages, TextureView};

use crate::first_release::{Player, evening, serve};

const SIZE: UVec2 = UVec2::new(24, 16);

/// A new texture is all zeros, which is a black sky at the far plane.
fn target(gpu: &Gpu, size: UVec2, format: TextureFormat) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x.max(1), height: size.y.max(1), depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

fn record(gpu: &Gpu, player: &mut Player, size: UVec2, time: f64) -> (CommandBuffer, TextureView) {
    let mut settings = CameraSettings::default();
    settings.position = [0.0, 8.0, 20.0];
    let camera = settings.camera(size);
    let draw_scene = |camera: &Camera| {
        (target(gpu, camera.size, TextureFormat::Rgba16Float), target(gpu, camera.size, TextureFormat::Depth32Float))
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let (color, _) =
        player.frame(&mut encoder, (camera.world_from_view, camera.clip_from_view, size), time, draw_scene).unwrap();
    (encoder.finish(), color)
}

fn draw(gpu: &Gpu, player: &mut Player, size: UVec2) -> Result<Vec<f32>, Error> {
    let (commands, color) = record(gpu, player, size, 1.0);
    gpu.queue.submit([commands]);
    Ok(gpu.read_texture::<[f16; 4]>(color.texture())?.iter().map(|texel| f32::from(texel[1])).collect())
}

/// A lake comes and goes, and the view is resized. The frames are validated but not run, which takes the same memory
/// and none of the time. Returns the number of buffers, their bytes, and the bytes of textures.
///
/// They are wgpu's counts. The allocator's own include padding, which differs from run to run.
fn play(gpu: &Gpu, player: &mut Player, hours: std::ops::Range<u32>) -> [isize; 3] {
    for start in hours.map(|hour| f64::from(hour) * 3600.0) {
        let lake = BodySettings::lake(2.0, [[-9.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).with_waves(Waves::wind(8.0));
        let lake = player.world.add(&lake).unwrap();
        for step in 0..30 {
            let size = [SIZE, UVec2::ZERO, SIZE * 3][step as usize / 10];
            drop(record(gpu, player, size, start + f64::from(step) / 30.0));
            gpu.queue.submit([]);
        }
        player.world.remove(lake);
        gpu.finish().unwrap();
    }
    let counters = gpu.device.get_internal_counters().hal;
    [counters.buffers, counters.buffer_memory, counters.texture_memory].map(|it| it.read())
}

/// One test, because a new `Water` is slow to compile.
#[test]
fn the_first_releases_program_draws_keeps_gpu_memory_flat_and_outlives_its_device() {
    let (settings, barge) = serve().unwrap();
    assert!(barge.y.abs() < 2.0, "{barge}");
    let gpu = Gpu::open(wgpu::Features::empty()).unwrap();
    let mut player = Player::join(&gpu.device, &gpu.queue, &settings).unwrap();

    for size in [UVec2::ZERO, SIZE.with_x(0), SIZE.with_y(0)] {
        assert!(draw(&gpu, &mut player, size).unwrap().iter().all(|green| *green == 0.0), "{size} has no pixels");
    }
    let greens = draw(&gpu, &mut player, SIZE).unwrap();
    assert!(greens.iter().all(|green| green.is_finite()));
    assert!(greens[0] == 0.0 && greens[greens.len() - 1] > 0.0, "sky above and water below");

    let (early, late) = (play(&gpu, &mut player, 1..3), play(&gpu, &mut player, 3..11));
    println!("buffers, their bytes and those of textures after 60 frames: {early:?}; after 300: {late:?}");
    assert!(early[0] > 0, "nothing was counted");
    assert!(late.iter().zip(early).all(|(late, early)| *late <= early));

    gpu.device.destroy();
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    player.lighting = evening(&gpu.device, &gpu.queue, &mut encoder).unwrap();
    for size in [SIZE, SIZE * 2] {
        assert!(draw(&gpu, &mut player, size).is_err(), "a lost device gives no picture");
    }
    assert!(player.world.surface_at(1.0).height(glam::DVec2::ZERO).is_some());
}
