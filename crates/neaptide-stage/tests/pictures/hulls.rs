use glam::{DVec3, UVec2};

use crate::{Shot, unlit_box};

const SEA: &str = "[sky]\nmodel = 'uniform'\nradiance = [0, 0, 1]\n[[water]]\nreflection = 'sky'\nwaves = { significant_height = 0.5, peak_period = 3 }\n";

/// A red room of 6 x 3 x 4 m, two thirds under water, whose volume is masked by a box that is drawn only from outside.
fn cabin() -> Shot {
    let walls = [([6.0, 0.1, 4.0], [0.0, -1.9, 0.0]), ([6.0, 0.1, 4.0], [0.0, 0.9, 0.0])].into_iter().chain(
        [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| [([0.1, 2.9, 4.0], [2.9 * side, -0.5, 0.0]), ([6.0, 2.9, 0.1], [0.0, -0.5, 1.9 * side])]),
    );
    let walls: String = walls.map(|(size, position)| unlit_box(size, position, [1.0, 0.0, 0.0])).collect();
    Shot::new(&format!("{SEA}{}mask = true\n{walls}", unlit_box([6.02, 3.0, 4.02], [0.0, -0.5, 0.0], [1.0, 0.0, 0.0])))
}

#[test]
fn a_cabin_below_the_waterline_is_dry_from_inside() {
    for camera in
        ["[-2, -1, 1], look_at = [2, 0.5, 0]", "[2, 0.6, -1], look_at = [-2, -1, 1]", "[0, 0, 0], look_at = [1, 0, 1]"]
    {
        let shot = cabin().set(&format!("camera={{ position = {camera}, fov_deg = 100 }}"));
        let wet = |shot: &Shot| shot.radiance().pixels().filter(|(_, color)| color.x < 0.999 || color.z > 0.0).count();
        assert_eq!(wet(&shot), 0, "from {camera}");
        assert!(wet(&shot.set("object.0.mask=false")) > 1000, "from {camera}");
    }
}

#[test]
fn water_between_the_camera_and_a_hull_still_draws() {
    let shot = cabin().set("camera={ position = [5, 3, 9], look_at = [0, -0.5, 0] }");
    let (masked, unmasked) = (shot.radiance(), shot.set("object.0.mask=false").radiance());
    assert!(masked.pixels().zip(unmasked.pixels()).filter(|(a, b)| a != b).count() < 10);
    assert!(masked.at(shot.project(DVec3::new(0.0, -1.2, 2.0))).z > 0.0);
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn real_boats_have_no_water_inside_them_in_a_two_metre_sea() {
    let data = std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder");
    let models = std::path::Path::new(&data).join("models");
    // Each camera looks down into the waist of its boat, and sees nothing beyond the sides.
    for (file, keys, view) in [
        ("quaternius/rowboat.glb", "scale = 6\nfloat = { mass = 900 }", 0.8),
        ("polyhaven/dutch_ship_medium.glb", "float = { mass = 80000 }", 2.0),
    ] {
        let mut shot = Shot::new(&format!("{SEA}[[object]]\nmodel = {:?}\n{keys}", models.join(file)))
            .set("water.0.waves={ significant_height = 2, peak_period = 7 }")
            .set(&format!("camera={{ position = [0, 30, 0], look_at = [0, 0, 0], ortho_height = {view}, follow = 0 }}"))
            .set("render.layer=normals");
        shot.size = UVec2::splat(48);
        let wet_pixels = |shot: &Shot| {
            let stage = neaptide_stage::Stage::new(shot.scene.clone(), Default::default()).unwrap();
            let mut renderer = crate::renderer();
            let frames = (0..12).map(|frame| {
                renderer.draw(&stage, &shot.scene.camera, shot.size, 4.0 + 1.3 * f64::from(frame)).unwrap();
                crate::GPU.radiance(&renderer).unwrap().pixels().filter(|pixel| pixel[1] > 0.0).count()
            });
            frames.sum::<usize>()
        };
        let (masked, unmasked) = (wet_pixels(&shot), wet_pixels(&shot.set("object.0.mask=false")));
        println!("{file}: {masked} wet pixels, and {unmasked} without the mask");
        assert_eq!(masked, 0, "{file}");
        // The ship has a deck above its waterline; the open boat has only the mask.
        assert!(unmasked > 0 || !file.contains("rowboat"));
    }
}

#[test]
fn a_wake_on_a_lake_fades_with_no_edge() {
    let lake = "[[water]]\nkind = 'lake'\noutline = [[-3000, -99], [99, -99], [99, 99], [-3000, 99]]\nwaves = { wind_speed = 0 }\n";
    let boat = "[[object]]\nshape = 'box'\nsize = [10, 2, 3]\nfloat = { density = 400 }\ncourse = { speed = 5, bearing_deg = 90 }";
    let mut shot = Shot::new(&format!("{lake}{boat}"))
        .set("camera={ position = [-150, 50, 0], look_at = [-150, 0, 0], ortho_height = 20 }")
        .set("render.layer=normals");
    shot.size = UVec2::new(1024, 64);
    let radiance = shot.radiance();
    let slopes: Vec<f32> = radiance
        .pixels()
        .filter(|(pixel, _)| pixel.y == 32 && pixel.x < 768)
        .map(|(_, color)| 2.0 * color.x - 1.0)
        .collect();
    // The row crosses both edges of the two finest levels, and stops where short waves from the bow would cross it.
    // A 16 m wave turns by a tenth of a radian from pixel to pixel.
    let steepest = slopes.iter().fold(0f32, |most, slope| most.max(slope.abs()));
    let jump = slopes.windows(2).fold(0f32, |most, pair| most.max((pair[1] - pair[0]).abs()));
    assert!(steepest > 0.01 && jump < 0.25 * steepest, "a jump of {jump} in slopes of {steepest}");
}
