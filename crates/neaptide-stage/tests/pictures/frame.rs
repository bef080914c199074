use glam::UVec2;
use neaptide::Layer;
use neaptide_stage::{Renderer, SCENE_NAMES, Stage};

use crate::{GPU, Shot, unlit_box};

#[test]
fn the_tests_run_at_default_limits_with_no_optional_feature() {
    assert_eq!((GPU.device.features(), GPU.device.limits()), (wgpu::Features::empty(), wgpu::Limits::default()));
}

#[test]
fn fogged_edges_have_no_fringe() {
    let rod = |x: f64| {
        format!("{}rotation_deg = [0, 0, 17]\n", unlit_box([0.05 + x.abs() / 8.0, 60.0, 0.05], [x, 0.0, 0.0], [0.0; 3]))
    };
    let shot = Shot::new(&format!(
        "[sky]\nmodel = 'uniform'\n[fog]\nvisibility = 240\nheight = 1e7\n{}",
        [-9.0, -4.0, 0.0, 3.0, 8.0].map(rod).concat()
    ))
    .set("camera={ position = [0, 0, 40], look_at = [0, 0, 0], ortho_height = 20 }");
    // Black at 40 m, in fog that leaves 2% of the contrast at 240 m.
    let fogged = 1.0 - 0.02f32.powf(40.0 / 240.0);
    assert!((shot.radiance().pixels().map(|(_, color)| color.y).fold(1.0, f32::min) - fogged).abs() < 0.005);
    let [rod, sky] = [fogged, 1.0].map(|grey| {
        let plain = shot.set("object=[]").set(&format!("sky.radiance={:?}", [grey; 3])).picture();
        plain.pixels().map(|pixel| pixel[1]).min().unwrap()
    });
    let picture = shot.picture();
    assert!(picture.pixels().all(|pixel| pixel[1] >= rod - 1), "an edge is darker than both its sides");
    assert!(
        picture.pixels().filter(|pixel| (rod + 2..sky - 1).contains(&pixel[1])).count() > 200,
        "the edges are not smoothed"
    );
}

#[test]
fn a_resized_view_equals_a_fresh_one() {
    let shot =
        Shot::new(&format!("[[water]]\nreflection = 'planar'\n{}", unlit_box([2.0; 3], [0.0; 3], [1.0, 0.0, 0.0])));
    let stage = Stage::new(shot.scene.clone(), Default::default()).unwrap();
    let mut fresh = Renderer::new(&GPU.device, &GPU.queue).unwrap();
    fresh.draw(&stage, &shot.scene.camera, shot.size, 0.0).unwrap();
    for size in [UVec2::ONE, UVec2::new(333, 777), UVec2::new(3840, 16)] {
        assert_eq!(Shot { size, ..shot.clone() }.picture().dimensions(), size.into());
    }
    assert!(shot.picture() == GPU.picture(&fresh).unwrap());
}

#[test]
fn the_sun_casts_shadows() {
    let ground = "[[object]]\nshape = 'box'\nsize = [40, 1, 40]\nposition = [0, -0.5, 0]\n";
    let shot = Shot::new(&format!("{ground}[[object]]\nshape = 'sphere'\nscale = 3\nposition = [0, 4, 0]"))
        .set("sky={ sun_elevation_deg = 45, sun_bearing_deg = 90 }")
        .set("camera.position=[0, 15, 20]");
    let radiance = shot.radiance();
    let [west, east] = [-4.0, 4.0].map(|x| radiance.at(shot.project(glam::DVec3::X * x)).x);
    assert!(west < 0.3 * east, "{west} in the shadow and {east} in the sun");
}

#[test]
fn built_in_scenes_show_water_and_every_layer_is_finite() {
    for name in SCENE_NAMES {
        let (stage, mut renderer) = (Stage::open(name, &[]).unwrap(), crate::renderer());
        for (layer, _) in
            Layer::ALL.iter().filter(|(layer, _)| *name == "open-sea" || matches!(layer, Layer::Final | Layer::Normals))
        {
            let mut scene = stage.scene().clone();
            scene.render.layer = *layer;
            renderer.draw(&stage.with_scene(scene).unwrap(), &stage.scene().camera, UVec2::new(96, 54), 1.0).unwrap();
            let radiance = GPU.radiance(&renderer).unwrap();
            assert!(radiance.iter().all(|value| value.is_finite() && *value >= 0.0), "{name}, {layer:?}");
            // A camera at the waterline sees the surface edge-on.
            if *layer == Layer::Normals && *name != "half-submerged" {
                assert!(
                    radiance.pixels().filter(|pixel| pixel[1] > 0.9).count() > 96 * 54 / 4,
                    "{name} has little water"
                );
            }
        }
    }
}
