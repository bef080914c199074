use glam::{DVec2, DVec3};

use crate::{BLACK_MIRROR, Shot, unlit_box};

const RED: [f64; 3] = [1.0, 0.0, 0.0];

fn using(shot: &Shot, method: &str) -> Shot {
    shot.set(&format!("water.0.reflection={method}"))
}

#[test]
fn the_sky_reflects_by_schlicks_term() {
    let shot = Shot::new(BLACK_MIRROR).set("camera={ position = [0, 3, 0], look_at = [0, 0, -3.4], fov_deg = 100 }");
    for method in ["planar", "ssr", "sky"] {
        let errors = using(&shot, method)
            .radiance()
            .pixels()
            .filter_map(|(pixel, color)| {
                let (_, direction) = shot.bounce(pixel).filter(|(point, _)| point.length() < 400.0)?;
                let f0 = (0.333f64 / 2.333).powi(2);
                Some((f64::from(color.y) / (f0 + (1.0 - f0) * (1.0 - direction.y).powi(5)) - 1.0).abs())
            })
            .collect::<Vec<_>>();
        let worst = errors.iter().copied().fold(0.0, f64::max);
        println!("{method}: at worst {:.2}% from Schlick", 100.0 * worst);
        assert!(errors.len() > 30_000 && worst < 0.03, "{method}: {worst}");
    }
}

#[test]
fn dark_reflections_stay_dark() {
    let shot = Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([16.0, 8.0, 1.0], [0.0, 3.0, -10.5], [0.0; 3])));
    for method in ["planar", "ssr"] {
        let (walled, open) = (using(&shot, method).radiance(), using(&shot, method).set("object=[]").radiance());
        for (x, y) in (-7..=7).flat_map(|x| (1..=6).map(move |y| (x, y))) {
            let pixel = shot.project(DVec3::new(x.into(), (-y).into(), -10.0));
            let share = walled.at(pixel).max_element() / open.at(pixel).min_element();
            assert!(share < 0.01, "{method}: {share} of the sky at {x}, {y}");
        }
    }
}

#[test]
fn an_object_outside_the_frame_is_in_the_mirror_alone() {
    let shot = Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([2.0; 3], [0.0, 9.0, 0.0], RED)))
        .set("camera={ position = [0, 3, 20], look_at = [0, -7, 0], fov_deg = 40 }");
    assert!(shot.set("water=[]").radiance().red_pixels().is_empty());
    assert!(using(&shot, "planar").radiance().red_pixels().len() > 300);
    assert!(using(&shot, "planar").set("render.layer=mirror").radiance().red_pixels().len() > 300);
    assert!(using(&shot, "ssr").radiance().red_pixels().is_empty());
}

#[test]
fn the_underside_of_a_slab_is_in_the_mirror_alone() {
    let slab = unlit_box([8.0, 0.3, 8.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]);
    let underside = unlit_box([7.0, 0.02, 7.0], [0.0, 1.85, 0.0], RED);
    let shot = Shot::new(&format!("{BLACK_MIRROR}{slab}{underside}")).set("camera.position=[0, 5, 16]");
    assert!(using(&shot, "planar").radiance().red_pixels().len() > 500);
    let ssr = using(&shot, "ssr").set("render.layer=reflection").radiance();
    assert!(ssr.red_pixels().is_empty());
    // Nor may the top of the slab stand in for it.
    assert!(ssr.at(shot.project(DVec3::new(0.0, -1.85, 0.0))).min_element() > 0.99);
}

#[test]
fn a_markers_reflection_is_where_geometry_puts_it() {
    for (level, change) in
        [(0.0, "render.mirror_scale=1"), (50.0, "render.mirror_scale=0.5"), (-3.0, "camera.ortho_height=20")]
    {
        let shot = Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([0.8; 3], [4.0, level + 3.0, -2.0], RED)))
            .set(&format!("camera={{ position = [-3, {}, 20], look_at = [0, {level}, 0] }}", level + 6.0))
            .set(&format!("water.0.level={level}"))
            .set("render.layer=reflection")
            .set(change);
        let red = using(&shot, "planar").radiance().red_pixels();
        let centre = red.iter().map(|pixel| pixel.as_dvec2() + 0.5).sum::<DVec2>() / red.len() as f64;
        let error = centre.distance(shot.project(DVec3::new(4.0, level - 3.0, -2.0)));
        assert!(error < 1.0, "{change}: {error} px");
    }
}

#[test]
fn what_lies_under_the_water_is_clipped_from_the_mirror() {
    let shot = Shot::new(&format!("{BLACK_MIRROR}{}", unlit_box([6.0, 1.0, 6.0], [0.0, -0.55, 0.0], RED)));
    assert!(using(&shot, "planar").set("render.layer=mirror").radiance().red_pixels().is_empty());
}

#[test]
fn lakes_at_one_level_share_a_mirror_and_lakes_out_of_view_need_none() {
    let lake = |x: i32, z: i32, level: i32| {
        format!(
            "[[water]]\nkind = 'lake'\nreflection = 'planar'\nlevel = {level}\noutline = {:?}\n",
            [[x, z], [x + 3, z], [x, z + 3]]
        )
    };
    let shot = Shot::new(&[lake(-4, 0, 0), lake(0, 0, 0), lake(4, 0, 1), lake(0, 100, 2)].concat());
    assert_eq!(shot.draw(neaptide_stage::Renderer::mirrors), 2);
}

#[test]
fn no_line_of_sky_runs_along_a_shore_in_a_small_mirror() {
    let bank = unlit_box([400.0, 0.01, 80.0], [0.0, 0.0, -40.0], [0.0; 3]);
    let shot = Shot::new(&format!("{BLACK_MIRROR}{bank}rotation_deg = [20, 4, 0]"))
        .set("render={ layer = 'reflection', mirror_scale = 0.5 }")
        .seen_from([0.0, 3.0, 20.0], [0.0; 3], 50.0);
    let (radiance, shore) = (using(&shot, "planar").radiance(), shot.project(DVec3::NEG_Z * 40.0).y);
    let near_shore = radiance.pixels().filter(|(pixel, _)| (f64::from(pixel.y) - shore).abs() < 10.0);
    let brightest = crate::greatest(near_shore.map(|(_, color)| color.y.into()));
    assert!(brightest < 0.01 && crate::greatest(radiance.greens()) > 0.9, "{brightest}");
}
