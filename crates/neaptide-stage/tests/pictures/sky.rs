//! The sky's light, the moon, and panoramas.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};
use std::io::Cursor;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use neaptide::{Sky, Sun};
use neaptide_stage::{Error, Files, Stage};

use crate::{GPU, Radiance, Shot};

fn toward(elevation_deg: f32, bearing_deg: f32) -> Vec3 {
    let (elevation, bearing) = (elevation_deg.to_radians(), bearing_deg.to_radians());
    Vec3::new(bearing.sin() * elevation.cos(), elevation.sin(), -bearing.cos() * elevation.cos())
}

fn looking(sky: &str, direction: Vec3, fov_deg: f32) -> Shot {
    let camera = format!("position = [0, 0, 0]\nlook_at = {:?}\nfov_deg = {fov_deg:?}", direction.to_array());
    Shot { size: UVec2::splat(128), ..Shot::new(&format!("sky = {{ {sky} }}\n[camera]\n{camera}")) }
}

fn key_light(sky: &str) -> Sun {
    let mut baked = Sky::new(&GPU.device, &GPU.queue, 16);
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    baked.update(&mut encoder, &looking(sky, Vec3::X, 50.0).scene.sky).unwrap();
    baked.lighting().sun.unwrap()
}

fn mean(radiance: &Radiance) -> Vec3 {
    radiance.pixels().map(|(_, color)| color).sum::<Vec3>() / radiance.pixels().count() as f32
}

#[test]
fn sunlight_follows_beer_and_lambert_through_the_air_mass() {
    let [overhead, slanted] =
        [90, 30].map(|elevation| key_light(&format!("sun_elevation_deg = {elevation}")).irradiance.to_array());
    // Each coefficient times its column: 8 km of air, 1.2 km of aerosol and 15 km of ozone.
    let depths = Vec3::new(5.8e-3, 13.56e-3, 33.1e-3) * 8.0 + 8e-3 * 1.2 + Vec3::new(2.1e-3, 2.2e-3, 0.1e-3) * 15.0;
    for (channel, depth) in depths.to_array().into_iter().enumerate() {
        // At 30 degrees the path is twice as long.
        let measured = (overhead[channel] / slanted[channel]).ln();
        assert!((measured / depth - 1.0).abs() < 0.04, "channel {channel}: {measured}, not {depth}");
    }
}

#[test]
fn the_moon_is_the_key_light_at_night() {
    let night = "sun_elevation_deg = -20, moon_elevation_deg = 40, moon_bearing_deg = 250";
    let [full, quarter, new] = [0.5, 0.25, 0.0].map(|phase| key_light(&format!("{night}, moon_phase = {phase:?}")));
    assert!(full.direction.distance(toward(40.0, 250.0)) < 1e-5);
    assert!(full.irradiance.y > 0.01 && full.irradiance.y < 0.1, "{full:?}");
    assert!(quarter.irradiance.y < 0.3 * full.irradiance.y && new.irradiance.y < 1e-9);
    // The light is out when it changes direction, so no shadow jumps.
    for elevation in [-2.95, -3.05] {
        assert!(key_light(&format!("sun_elevation_deg = {elevation}")).irradiance.max_element() < 1e-4);
    }
}

#[test]
fn the_moons_disc_is_lit_by_its_phase() {
    let lit = |phase: f32| {
        let sky = format!("sun_elevation_deg = -20, moon_bearing_deg = 0, moon_phase = {phase:?}");
        let radiance = looking(&sky, toward(25.0, 0.0), 2.0).radiance();
        let sky = radiance.0[(64, 18)].0[1];
        let pixels = radiance.pixels().filter(|(_, color)| color.y > sky + 0.04);
        pixels.map(|(pixel, _)| pixel.x).collect::<Vec<_>>()
    };
    let full = lit(0.5).len() as f32;
    for phase in [0.15_f32, 0.25, 0.35] {
        let (share, expected) = (lit(phase).len() as f32 / full, 0.5 - 0.5 * (TAU * phase).cos());
        assert!((share - expected).abs() < 0.06, "{share} is lit at {phase}, not {expected}");
    }
    assert!(lit(0.15).iter().all(|x| *x > 64), "a waxing moon is lit on its right");
}

#[test]
fn night_is_dark_but_readable_and_has_stars() {
    let shot = |elevation: i32| looking(&format!("sun_elevation_deg = {elevation}"), toward(35.0, 300.0), 20.0);
    let [noon, sunset, night] = [60, 0, -20].map(|elevation| {
        let picture = shot(elevation).picture();
        picture.pixels().map(|pixel| f32::from(pixel[2])).sum::<f32>() / (128.0 * 128.0)
    });
    assert!(noon > sunset && sunset > 1.3 * night && night > 15.0, "{noon}, {sunset}, {night}");
    let stars = |elevation: i32| {
        let radiance = shot(elevation).radiance();
        let sky = mean(&radiance).x;
        radiance.pixels().filter(|(_, color)| color.x > 3.0 * sky).count()
    };
    assert!(stars(-20) > 3 && stars(0) == 0);
}

#[test]
fn a_storm_shuts_out_the_sun_and_turns_the_sky_dark_and_grey() {
    assert_eq!(key_light("cloud_cover = 0.5"), key_light("cloud_cover = 0"));
    assert!(key_light("cloud_cover = 1").irradiance.max_element() < 0.01);
    let [clear, storm] = [0, 1].map(|cover| looking(&format!("cloud_cover = {cover}"), toward(30.0, 300.0), 70.0));
    let (clear, gloom) = (mean(&clear.radiance()), mean(&storm.radiance()));
    assert!(gloom.z < 0.6 * clear.z && gloom.z < 1.8 * gloom.x, "{gloom} against {clear}");
    let sunward = looking("cloud_cover = 1", toward(35.0, 120.0), 10.0).radiance();
    assert!(sunward.pixels().all(|(_, color)| color.max_element() < 0.5), "the sun's disc shows");
}

/// An uncompressed Radiance file of 256 by 128 pixels.
fn hdr_file(radiance: impl Fn(Vec3) -> Vec3) -> Vec<u8> {
    let mut bytes = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 128 +X 256\n".to_vec();
    for index in 0..256 * 128_u32 {
        let at = (UVec2::new(index % 256, index / 256).as_vec2() + 0.5) * (180.0 / 128.0) - Vec2::new(180.0, 90.0);
        let color = radiance(toward(-at.y, at.x));
        let exponent = color.max_element().log2().floor() + 1.0;
        bytes.extend(color.to_array().map(|value| (value * (8.0 - exponent).exp2()).round() as u8));
        bytes.push((exponent + 128.0) as u8);
    }
    bytes
}

fn staged(shot: &Shot, file: &[u8]) -> Result<Stage, Error> {
    Stage::new(shot.scene.clone(), Files::Memory(BTreeMap::from([("sky".to_owned(), Arc::<[u8]>::from(file))])))
}

fn middle_under(shot: &Shot, file: &[u8]) -> Vec3 {
    let stage = staged(shot, file).unwrap();
    let mut renderer = crate::renderer();
    renderer.draw(&stage, &shot.scene.camera, shot.size, 0.0).unwrap();
    Radiance(GPU.radiance(&renderer).unwrap()).middle()
}

const PANORAMA: &str = "model = 'panorama', file = 'sky'";

#[test]
fn a_panorama_is_shown_turned_and_scaled() {
    let color = |direction: Vec3| direction * 0.4 + 0.5;
    let (file, sky) = (hdr_file(color), format!("{PANORAMA}, rotation_deg = 70, intensity = 3"));
    for (elevation, bearing) in [(0.0_f32, 70.0_f32), (20.0, 160.0), (60.0, 250.0), (-40.0, 0.0)] {
        let seen = middle_under(&looking(&sky, toward(elevation, bearing), 5.0), &file);
        let expected = color(toward(elevation, bearing - 70.0)) * 3.0;
        assert!(seen.abs_diff_eq(expected, 0.03), "{seen}, not {expected}");
    }
}

#[test]
fn a_panoramas_sun_lights_the_ground_as_the_picture_would() {
    let (sun, radius) = (toward(50.0, 30.0), 0.03);
    let file = hdr_file(|direction| Vec3::splat(if direction.distance(sun) < radius { 1024.0 } else { 0.125 }));
    // The irradiance of a level surface, summed over the picture's upper half.
    let pixels = file[file.len() - 4 * 256 * 128..].as_chunks::<4>().0;
    let irradiance: f32 = (0..256 * 64_usize)
        .map(|index| {
            let (value, polar) = (pixels[index], ((index / 256) as f32 + 0.5) * PI / 128.0);
            let radiance = f32::from(value[0]) * (f32::from(value[3]) - 136.0).exp2();
            radiance * polar.cos() * polar.sin() * (PI / 128.0).powi(2)
        })
        .sum();
    let ground = "object=[{ shape = 'box', size = [9, 1, 9], position = [0, -3, 0], color = [1, 1, 1] }]";
    let seen = middle_under(&looking(PANORAMA, Vec3::NEG_Y, 5.0).set(ground), &file).y;
    assert!((seen * PI / irradiance - 1.0).abs() < 0.1, "{seen}, not {}", irradiance / PI);

    let turned = looking(&format!("{PANORAMA}, rotation_deg = 100"), toward(50.0, 130.0), 5.0);
    assert!(middle_under(&turned, &file).y > 1.0, "the sun turns with its picture");
}

fn png_file(width: u32, height: u32, grey: u8) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(width, height, image::Rgb([grey; 3]));
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn a_png_is_read_as_srgb() {
    let seen = middle_under(&looking(PANORAMA, Vec3::X, 5.0), &png_file(32, 24, 128));
    assert!(seen.abs_diff_eq(Vec3::splat(0.2159), 0.002), "{seen}");
}

#[test]
fn a_bad_panorama_is_refused_with_its_cause() {
    let good = hdr_file(|_| Vec3::ONE);
    let cases = [
        (PANORAMA, good[..1000].to_vec(), "sky: the .hdr file is cut short"),
        (PANORAMA, png_file(10, 10, 0), "not 10x10"),
        (PANORAMA, b"hello".to_vec(), "cannot decode it"),
        ("model = 'panorama'", Vec::new(), "`sky.file` must name a picture"),
        ("model = 'panorama', file = 'other.hdr'", Vec::new(), "cannot read other.hdr"),
    ];
    for (sky, file, cause) in cases {
        let message = staged(&looking(sky, Vec3::X, 50.0), &file).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
