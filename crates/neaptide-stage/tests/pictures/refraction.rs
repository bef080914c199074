use std::collections::HashSet;

use glam::Vec3;

use crate::{BLACK_MIRROR, Shot, unlit_box};

const ABSORPTION: Vec3 = Vec3::new(0.34, 0.0565, 0.0092);

fn bed_from_above(depth: f64) -> Shot {
    Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([100.0, 1.0, 100.0], [0.0, -depth - 0.5, 0.0], [1.0; 3])))
        .set("sky.radiance=[0, 0, 0]")
        .set("camera={ position = [0, 10, 0], look_at = [0, 0, 0] }")
        .set(&format!("water.0.optics={{ absorption = {ABSORPTION}, scattering = [0, 0, 0], downwelling = false }}"))
}

fn assert_close(found: Vec3, truth: Vec3, what: &str) {
    let error = (found / truth - 1.0).abs().max_element();
    println!("{what}: off by {:.3}%", 100.0 * error);
    assert!(error < 0.03, "{what}: {found} against {truth}");
}

#[test]
fn two_bed_depths_differ_by_beer_lambert() {
    for change in
        ["water.0.reflection=ssr", "water.0.reflection=planar", "water.0.reflection=sky", "camera.ortho_height=20"]
    {
        let [shallow, deep] = [1.0, 6.0].map(|depth| bed_from_above(depth).set(change).radiance().middle());
        assert_close(deep / shallow, (-ABSORPTION * 5.0).exp(), change);
    }
}

#[test]
fn daylight_is_dimmed_on_its_way_down_as_well() {
    let sunlit = |depth| {
        bed_from_above(depth).set("object.0.unlit=false").set("sky.radiance=[1, 1, 1]").set("render.layer=refraction")
    };
    let [shallow, deep] =
        [1.0, 3.0].map(|depth| sunlit(depth).set("water.0.optics.downwelling=true").radiance().middle());
    assert_close(deep / shallow, (-ABSORPTION * 4.0).exp(), "down and up");
}

#[test]
fn a_slanting_path_is_as_long_as_snell_says() {
    let slanting = |depth| bed_from_above(depth).set("camera.position=[0, 10, 10]").radiance().middle();
    let cosine = (1.0 - 0.5 / 1.333f32.powi(2)).sqrt();
    assert_close(slanting(5.0) / slanting(1.0), (-ABSORPTION * 4.0 / cosine).exp(), "45 degrees");
}

#[test]
fn water_depth_is_the_depth_of_the_bed() {
    assert_close(bed_from_above(4.0).set("render.layer=water-depth").radiance().middle(), Vec3::splat(4.0), "depth");
}

#[test]
fn water_with_nothing_behind_it_is_deep_and_not_a_window_on_the_sky() {
    let clear = Shot::new(BLACK_MIRROR)
        .set("render.layer=refraction")
        .set("water.0.optics={ color = [0.02, 0.2, 0.25], visibility = 1000 }");
    assert_close(clear.radiance().middle(), Vec3::new(0.02, 0.2, 0.25), "deep colour");
}

#[test]
fn a_pole_above_the_water_does_not_leak_into_the_refraction() {
    let pole = unlit_box([0.4, 4.0, 0.4], [0.0, 2.6, 0.0], [1.0, 0.0, 0.0]);
    let bed = unlit_box([200.0, 1.0, 200.0], [0.0, -3.5, 0.0], [0.0, 1.0, 1.0]);
    let shot = Shot::new(&format!("{BLACK_MIRROR}{pole}{bed}"))
        .set("sky.radiance=[0, 0, 0]")
        .set("camera={ position = [0, 7, 6], look_at = [0, 1, 0] }")
        .set("water.0.reflection=sky")
        .set("water.0.optics.absorption=[0.01, 0.01, 0.01]")
        .set("water.0.waves={ significant_height = 0.3, peak_period = 1.8 }");
    let outline: HashSet<_> = shot.set("water=[]").radiance().red_pixels().into_iter().collect();
    assert!(outline.len() > 300);
    for time in [0.0, 0.7, 1.9] {
        let radiance = Shot { time, ..shot.clone() }.radiance();
        let leaks = radiance.pixels().filter(|(pixel, color)| color.x > 0.0 && !outline.contains(pixel)).count();
        assert_eq!(leaks, 0, "at {time} s");
    }
}
