use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use neaptide::sim::HeightField;

use crate::{Error, Files, Scene, Stage};

const OCEAN: &str = "[[water]]; waves = { wind_speed = 0 }";
/// Its top is 4 m down.
const SHOAL: &str = "[[object]]; shape = 'box'; size = [60, 2, 40]; position = [0, -5, 0]";
const CRATE: &str = "[[object]]; shape = 'box'; size = [10, 50, 10]";
const PLACE: &str = "origin = [100, 200]; size = [40, 20]; heights = [-10, 10]";

fn png(image: impl Into<DynamicImage>) -> Arc<[u8]> {
    let (image, mut bytes): (DynamicImage, _) = (image.into(), Cursor::new(Vec::new()));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner().into()
}

/// Semicolons part the keys.
fn open(keys: &str) -> Result<Stage, Error> {
    let files = [
        ("east.png", png(ImageBuffer::from_fn(5, 3, |x, _| Luma([(x * 65_535 / 4) as u16])))),
        ("south.png", png(ImageBuffer::from_fn(2, 2, |_, y| Luma([(y * 255) as u8])))),
        ("red.png", png(ImageBuffer::from_pixel(2, 2, Rgb([255_u8, 0, 0])))),
        ("dot.png", png(ImageBuffer::from_pixel(1, 1, Luma([0_u8])))),
        ("text.png", Arc::from(b"heights".as_slice())),
    ];
    let files = Files::Memory(files.map(|(name, bytes)| (name.to_owned(), bytes)).into());
    Stage::new(Scene::parse("test.toml", &format!("version = 1;{keys}").replace(';', "\n"))?, files)
}

fn bed(keys: &str) -> Option<HeightField> {
    open(keys).unwrap().bed().cloned()
}

#[track_caller]
fn assert_height(bed: &HeightField, [x, z]: [f64; 2], expected: f32) {
    let [column, row] = [x - bed.origin[0], z - bed.origin[1]].map(|offset| (offset / bed.cell).round() as usize);
    let found = bed.heights[row * bed.columns as usize + column];
    assert!((found - expected).abs() < 0.01, "the bed at {x}, {z} is at {found}, not {expected}");
}

#[test]
fn wide_fixed_objects_make_the_bed() {
    assert_height(&bed(&format!("{OCEAN}; {SHOAL}; {CRATE}")).unwrap(), [0.0, 0.0], -4.0);
    for objects in [CRATE.to_owned(), format!("{SHOAL}; float.density = 500"), format!("{SHOAL}; ride = true")] {
        assert!(bed(&format!("{OCEAN}; {objects}")).is_none(), "{objects}");
    }
}

#[test]
fn an_object_may_join_or_leave_the_bed() {
    assert_height(&bed(&format!("{OCEAN}; {SHOAL}; {CRATE}; bed = true")).unwrap(), [0.0, 0.0], 25.0);
    assert!(bed(&format!("{OCEAN}; {SHOAL}; bed = false")).is_none());
}

#[test]
fn there_is_no_bed_unless_some_water_needs_it() {
    assert!(bed(SHOAL).is_none());
    assert!(bed(&format!("[[water]]; kind = 'lake'; outline = [[0, 0], [9, 0], [0, 9]]; {SHOAL}")).is_none());
}

#[test]
fn resolution_counts_samples_along_the_longer_side() {
    for (table, expected) in [("", 256), ("[bed]; resolution = 32", 32)] {
        let columns = bed(&format!("{table}; {OCEAN}; {SHOAL}")).unwrap().columns;
        assert!(columns.abs_diff(expected) <= 1, "{columns} columns, not {expected}");
    }
}

#[test]
fn the_floor_bounds_the_bed_and_lies_below_the_ocean() {
    let tilted = format!("[floor]; depth = 7; {OCEAN}; level = 2; {SHOAL}; rotation_deg = [0, 0, 10]");
    assert_height(&bed(&tilted).unwrap(), [-20.0, 0.0], -5.0);
    assert!(bed(&format!("[floor]; depth = 3; {OCEAN}; {SHOAL}")).is_none(), "the floor hides the shoal");
}

#[test]
fn an_image_replaces_the_objects() {
    let east = bed(&format!("[bed]; file = 'east.png'; {PLACE}; {OCEAN}; {SHOAL}")).unwrap();
    assert_eq!((east.origin, east.cell, east.columns, east.heights.len()), ([100.0, 200.0], 10.0, 5, 15));
    assert_height(&east, [100.0, 200.0], -10.0);
    assert_height(&east, [130.0, 220.0], 5.0);
    let south = bed(&format!("[bed]; file = 'south.png'; resolution = 9; {PLACE}; {OCEAN}")).unwrap();
    assert_height(&south, [140.0, 205.0], -5.0);
    assert_height(&south, [100.0, 220.0], 10.0);
}

#[test]
fn the_bed_is_kept_until_its_ground_moves() {
    let stage = open(&format!("{OCEAN}; {SHOAL}")).unwrap();
    let changed = |assignment: &str| {
        let mut scene = stage.scene().clone();
        scene.set(assignment).unwrap();
        stage.with_scene(scene).unwrap()
    };
    for assignment in ["object.0.color=[1, 0, 0]", "water.0.waves.wind_speed=2"] {
        assert!(std::ptr::eq(changed(assignment).bed().unwrap(), stage.bed().unwrap()), "{assignment}");
    }
    let raised = changed("object.0.position=[0, -3, 0]");
    assert_height(&raised.world().settings().bed.unwrap(), [0.0, 0.0], -2.0);
}

#[test]
fn errors_name_the_key_and_the_cause() {
    let image = |name: &str| format!("[bed]; file = '{name}'; {PLACE}");
    for (keys, expected) in [
        ("[bed]; resolution = 1".to_owned(), "`bed.resolution` must be from 2"),
        ("[bed]; resolution = 100000".to_owned(), "`bed.resolution` must be from 2"),
        ("[bed]; resolutoin = 64".to_owned(), "did you mean `resolution`"),
        ("[bed]; size = [10, 10]".to_owned(), "`bed.size` needs `file`"),
        ("[bed]; file = 'east.png'".to_owned(), "`bed.origin` must be given"),
        (image("east.png").replace("[40, 20]", "[40, 0]"), "`bed.size` must be from"),
        (image("east.png").replace("[-10, 10]", "[10, -10]"), "`bed.heights` must be [low, high]"),
        (image("east.png").replace("[-10, 10]", "[nan, 10]"), "`bed.heights` must be from"),
        (image("absent.png"), "cannot read absent.png"),
        (image("text.png"), "text.png cannot be decoded"),
        (image("red.png"), "red.png is in colour"),
        (image("dot.png"), "not 1x1"),
        (format!("{}; {SHOAL}; bed = true", image("east.png")), "`object.0.bed` cannot be true"),
        (format!("{SHOAL}; bed = true; float.mass = 1"), "`object.0.bed` is for fixed objects"),
        ("[floor]; depth = -12".to_owned(), "`floor.depth` must be from"),
        ("[floor]; color = [2, 0, 0]".to_owned(), "`floor.color` must be from"),
    ] {
        let error = open(&format!("{keys}; {OCEAN}")).err().expect(&keys).to_string();
        assert!(error.contains(expected), "{keys}: {error}");
    }
}

#[test]
fn small_blocks_are_ground_where_they_make_a_wall() {
    let block = |x: f64, z: f64| [glam::dvec3(x, -5.0, z), glam::dvec3(x + 2.0, 3.0, z + 2.0)];
    let wall = (0..20).map(|along| block(0.0, 2.5 * f64::from(along)));
    let piles = (0..20).map(|along| block(10.0, 6.0 * f64::from(along)));
    let found = super::blocks::are_wide(&wall.chain(piles).collect::<Vec<_>>());
    assert_eq!(found, [[true; 20], [false; 20]].concat());
}

#[test]
fn waves_reach_a_quay_that_stands_on_the_floor() {
    let text = "version = 1\n[floor]\ndepth = 9\n[[water]]\nwaves = { significant_height = 2, peak_period = 9 }\n\
                [[object]]\nshape = 'box'\nsize = [40, 14, 300]\nposition = [20, -3, 0]\n";
    let stage = Stage::new(crate::Scene::parse("quay.toml", text).unwrap(), Files::default()).unwrap();
    let heights = (0..40).map(|time| stage.world().surface_at(time.into()).height([-4.0, 0.0].into()).unwrap());
    let deviation = (heights.map(|it| it * it).sum::<f64>() / 40.0).sqrt();
    assert!((0.3..0.8).contains(&deviation), "4 m from the wall the surface strays by {deviation} m");
}
