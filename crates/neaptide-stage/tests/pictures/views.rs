//! One scene under every kind of target, and several views of one simulation.

use glam::dcamera::rh::proj::directx;
use glam::{UVec2, Vec2, Vec3};

use crate::host::{Eye, Host, Kind, UNTOUCHED};
use crate::{Radiance, Shot, greatest, mean, unlit_box};

/// Rippled water with a mirror, over a bed and round a post, 5 km east of which lies another post.
fn bay() -> Shot {
    let boxes = [
        unlit_box([60.0, 1.0, 60.0], [0.0, -3.5, 0.0], [0.7, 0.6, 0.4]),
        unlit_box([1.5, 6.0, 1.5], [1.0, 0.0, -2.0], [0.8, 0.1, 0.1]),
        unlit_box([1.5, 8.0, 1.5], [5000.0, -2.0, -2.0], [0.9, 0.8, 0.1]),
    ];
    let water = "[[water]]\npreset = 'calm'\nreflection = 'planar'\nwhitecaps = 0\n";
    Shot::new(&format!("[sky]\nmodel = 'uniform'\nradiance = [0.7, 0.8, 1]\n{water}{}", boxes.concat()))
        .seen_from([0.0, 3.0, 9.0], [0.0, 0.0, 0.0], 50.0)
        .sized(96, 72)
}

/// The greatest difference in any channel, for each pixel of `part`, which lies at `corner` in `whole`.
fn differences(whole: &Radiance, corner: UVec2, part: &Radiance) -> Vec<f64> {
    let difference =
        |(pixel, color): (UVec2, Vec3)| (whole.at((corner + pixel).as_dvec2()) - color).abs().max_element();
    part.pixels().map(difference).map(f64::from).collect()
}

#[test]
fn one_scene_gives_the_same_water_under_every_depth_convention_and_sample_count() {
    let (fov, aspect) = (50f64.to_radians(), 4.0 / 3.0);
    let usual = directx::perspective_infinite_reverse(fov, aspect, 0.1);
    for (side, shot) in [("above", bay()), ("below", bay().set("camera.position=[0, -1.5, 9]"))] {
        let (wet, dry) = (shot.stage(), shot.set("water=[]").stage());
        let draw = |stage, kind, projection, resolves_first| {
            let mut eye = Eye::of(&shot);
            (eye.camera.clip_from_view, eye.resolves_first) = (projection, resolves_first);
            Host::lock(kind).draw(stage, 2.0, shot.size, &mut [eye]).radiance()
        };
        let truth = draw(&wet, Kind::Reversed, usual, false);
        let effect = mean(differences(&truth, UVec2::ZERO, &draw(&dry, Kind::Reversed, usual, false)));
        assert!(effect > 0.1, "the water changes the picture by only {effect}");
        // Four samples smooth the edges, which are a few pixels in a hundred.
        for (name, kind, projection, resolves_first, bound) in [
            ("reversed, finite", Kind::Reversed, directx::perspective(fov, aspect, 500.0, 0.1), false, 0.01),
            ("forward, finite", Kind::Forward, directx::perspective(fov, aspect, 0.1, 500.0), false, 0.01),
            ("forward, infinite", Kind::Forward, directx::perspective_infinite(fov, aspect, 0.1), false, 0.01),
            ("four samples", Kind::FourSamples, usual, false, 0.06),
            ("four samples, resolved first", Kind::FourSamples, usual, true, 0.06),
        ] {
            let share = mean(differences(&truth, UVec2::ZERO, &draw(&wet, kind, projection, resolves_first))) / effect;
            println!("from {side}, {name}: differs by {:.2}% of the water's own effect", 100.0 * share);
            assert!(share < bound, "from {side}, {name}: {share}");
        }
    }
}

#[test]
fn two_views_in_one_target_each_equal_their_solo_picture_and_touch_nothing_else() {
    let submerged = bay().seen_from([5000.0, -2.0, 6.0], [5000.0, -1.0, 0.0], 70.0).sized(61, 83);
    // Even corners, because a GPU takes derivatives in blocks of 2 x 2 pixels of the target.
    let parts = [(bay(), UVec2::new(6, 8)), (submerged, UVec2::new(110, 4))];
    let (stage, size, mut host) = (bay().stage(), UVec2::new(180, 90), Host::lock(Kind::Reversed));
    let mut eyes = parts.each_ref().map(|(shot, corner)| {
        let mut eye = Eye::of(shot);
        (eye.viewport, eye.previous) = (Some(*corner), Some(eye.camera));
        eye
    });
    let target = host.draw(&stage, 2.0, size, &mut eyes);
    let both = target.radiance();
    for (shot, corner) in &parts {
        let solo = host.draw(&stage, 2.0, shot.size, &mut [Eye::of(shot)]).radiance();
        let difference = mean(differences(&both, *corner, &solo));
        println!("the view at {corner} differs from its solo picture by {difference:.6}");
        assert!(difference < 5e-4, "{difference}");
    }
    for (((pixel, color), depth), motion) in both.pixels().zip(target.depths()).zip(target.motions()) {
        if parts.iter().any(|(shot, corner)| pixel.cmpge(*corner).all() && pixel.cmplt(*corner + shot.size).all()) {
            assert!(color.max_element() < UNTOUCHED, "{pixel} was not drawn");
        } else {
            assert_eq!((color, depth, motion), (Vec3::splat(UNTOUCHED), 0.0, Vec2::splat(UNTOUCHED)), "at {pixel}");
        }
    }
}

#[test]
fn a_view_resized_through_1x1_and_4k_equals_a_fresh_one_at_each_size() {
    // A pond keeps the 4K frames quick.
    let shot = bay()
        .set("object=[]")
        .set("water=[{ kind = 'lake', reflection = 'ssr', outline = [[-0.6, -1], [0.6, -1], [0.6, 1], [-0.6, 1]] }]");
    let (stage, mut host) = (shot.stage(), Host::lock(Kind::Reversed));
    let mut kept = [Eye::of(&shot)];
    for size in [shot.size, UVec2::ONE, UVec2::new(333, 777), UVec2::new(3840, 2160), shot.size] {
        kept[0].camera = shot.scene.camera.camera(size);
        let resized = host.draw(&stage, 2.0, size, &mut kept).radiance();
        let fresh = host.draw(&stage, 2.0, size, &mut [Eye::new(kept[0].camera)]).radiance();
        assert!(resized.middle().z < 0.5, "there is no water at {size}");
        let worst = greatest(differences(&fresh, UVec2::ZERO, &resized));
        println!("at {size}, the resized view differs by at most {worst:.6}");
        assert!(worst < 1e-3, "{worst} at {size}");
    }
}
