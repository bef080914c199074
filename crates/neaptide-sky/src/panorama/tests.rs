use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::layout::Equirectangular;
use super::{Panorama, hdr, pack};

fn unpack(texel: u32) -> Vec3 {
    Vec3::from([0, 9, 18].map(|shift: u32| ((texel >> shift) & 511) as f32)) * ((texel >> 27) as f32 - 24.0).exp2()
}

fn hdr_file(size: &str, data: &[u8]) -> Vec<u8> {
    [format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{size}\n").as_bytes(), data].concat()
}

/// Eight pixels: red as a run, green one by one, blue as two runs, and an exponent that makes 128 into 1.
const CODED_ROW: [u8; 21] = [2, 2, 0, 8, 136, 128, 8, 0, 16, 32, 48, 64, 80, 96, 112, 131, 32, 133, 64, 136, 129];

#[test]
fn packing_keeps_nine_bits_of_the_brightest_channel() {
    for scale in [1e-4_f32, 0.3, 1.0, 1.999, 700.0, 60_000.0] {
        let color = Vec3::new(1.0, 0.4, 0.01) * scale;
        assert!(unpack(pack(color)).abs_diff_eq(color, scale / 250.0), "{color}");
    }
}

#[test]
fn run_length_coded_rows_are_decoded() {
    let (size, pixels) = hdr::decode(&hdr_file("-Y 4 +X 8", &CODED_ROW.repeat(4))).unwrap();
    assert_eq!(size, [8, 4]);
    assert_eq!(pixels[2], [1.0, 0.25, 0.25]);
    assert_eq!(pixels[28], [1.0, 0.5, 0.5]);
}

#[test]
fn plain_rows_are_decoded_under_the_header_of_any_writer() {
    for header in [
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n",
        "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 2\r\n",
        "#?RGBE\n# made by a tool\npfilt -x 2\nEXPOSURE=none\nGAMMA=1\n \n-Y  1  +X  2 \n",
    ] {
        let file = [header.as_bytes(), &[128, 64, 32, 129, 0, 0, 0, 0], b"trailing bytes"].concat();
        assert_eq!(hdr::decode(&file), Ok(([2, 1], vec![[1.0, 0.5, 0.25], [0.0; 3]])), "{header}");
    }
}

#[test]
fn a_damaged_file_is_an_error_and_never_a_panic() {
    let good = hdr_file("-Y 4 +X 8", &CODED_ROW.repeat(4));
    for place in 0..good.len() {
        assert!(Panorama::from_hdr(&good[..place]).is_err(), "cut at {place}");
        for byte in [0, b'9', 128, 255] {
            let mut damaged = good.clone();
            damaged[place] = byte;
            let _ = Panorama::from_hdr(&damaged);
        }
    }
    for (size, cause) in [
        ("-Y 90000 +X 180000", "16384x8192"),
        ("-Y 8192 +X 16384", "cut short"),
        ("-Y 0 +X 0", "0x0"),
        ("+Y 4 +X 8", "-Y height"),
    ] {
        let message = Panorama::from_hdr(&hdr_file(size, &[])).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_cube_layout_puts_each_pixel_in_its_direction() {
    const SIDE: usize = 16;
    // Each face as one who stands inside sees it: ahead, and to the right.
    let (east, west) = ((Vec3::X, Vec3::Z), (Vec3::NEG_X, Vec3::NEG_Z));
    let (up, down) = ((Vec3::Y, Vec3::X), (Vec3::NEG_Y, Vec3::X));
    let (north, south, hanging) = ((Vec3::NEG_Z, Vec3::X), (Vec3::Z, Vec3::NEG_X), (Vec3::Z, Vec3::X));
    let none = (Vec3::ZERO, Vec3::ZERO);
    let layouts = [
        (6, vec![east, west, up, down, north, south]),
        (1, vec![east, west, up, down, north, south]),
        (4, vec![none, up, none, none, west, north, east, south, none, down, none, none]),
        (3, vec![none, up, none, west, north, east, none, down, none, none, hanging, none]),
    ];
    for (columns, faces) in layouts {
        let width: usize = columns * SIDE;
        let pixel = |index: usize| {
            let (x, y) = (index % width, index / width);
            let (ahead, right) = faces[y / SIDE * columns + x / SIDE];
            let [u, v] = [x, y].map(|it| ((it % SIDE) as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0);
            (ahead + right * u + ahead.cross(right) * v).normalize_or_zero()
        };
        let picture = Equirectangular::new([width, faces.len() / columns * SIDE], &pixel).unwrap();
        for (index, seen) in picture.pixels.iter().enumerate() {
            assert!(seen.distance(picture.direction(index)) < 0.06, "{columns} columns, pixel {index}");
        }
    }
}

#[test]
fn a_sun_is_moved_into_the_light_and_a_star_is_left() {
    let with_spot = |radiance: f32| {
        let mut rgb = vec![0.5; 3 * 256 * 128];
        rgb[3 * (32 * 256 + 192)..][..3].fill(radiance);
        Panorama::from_linear(256, 128, &rgb).unwrap()
    };
    let sunny = with_spot(10_000.0);
    let (sun, polar) = (sunny.sun().unwrap(), 32.5 / 128.0 * PI);
    let expected = 10_000.0 * (TAU / 256.0) * (PI / 128.0) * polar.sin();
    assert!((sun.irradiance.x / expected - 1.0).abs() < 0.01, "{sun:?}");
    assert!(sun.direction.distance(Vec3::new(polar.sin(), polar.cos(), 0.0)) < 0.02, "{sun:?}");
    assert!(sunny.texels().iter().all(|texel| unpack(*texel).x < 1.01));
    assert_eq!(with_spot(30.0).sun(), None);
}
