//! Jitter and motion vectors, as temporal anti-aliasing needs them.

use glam::{DMat4, DVec2, DVec3, UVec2, Vec2, Vec3Swizzles};
use neaptide::Camera;

use crate::host::{Eye, Host, Kind, Target, UNTOUCHED};
use crate::{Shot, greatest, mean, unlit_box};

const START: f64 = 20.0;

/// Water fills the picture.
fn sea() -> Shot {
    let water = "waves = { significant_height = 0.8, peak_period = 4.5 }\nreflection = 'sky'\nwhitecaps = 0";
    Shot::new(&format!("[sky]\nmodel = 'uniform'\n[[water]]\n{water}\n"))
        .seen_from([0.0, 4.0, 8.0], [0.0, 0.0, 0.0], 30.0)
        .sized(128, 96)
}

fn camera(shot: &Shot) -> Camera {
    shot.scene.camera.camera(shot.size)
}

/// The same shot with its camera moved sideways and forwards.
fn moved(shot: &Shot) -> Shot {
    let (camera, step) = (shot.scene.camera, DVec3::new(0.25, 0.0, -0.1));
    let [position, look_at] = [camera.position, camera.look_at].map(|point| (DVec3::from(point) + step).to_array());
    shot.seen_from(position, look_at, camera.fov_deg)
}

/// Two frames of one view, `interval` seconds apart. The second has motion vectors.
fn two_frames(shot: &Shot, [before, now]: [Camera; 2], interval: f64) -> [Target; 2] {
    let (stage, mut host, mut eyes) = (shot.stage(), Host::lock(Kind::Reversed), [Eye::new(before)]);
    eyes[0].previous = Some(before);
    let first = host.draw(&stage, START, shot.size, &mut eyes);
    eyes[0].camera = now;
    [first, host.draw(&stage, START + interval, shot.size, &mut eyes)]
}

/// Moves the picture right and down by so many pixels.
fn jittered(shot: &Shot, pixels: f64) -> Camera {
    let mut camera = camera(shot);
    camera.jitter = pixels * DVec2::new(2.0, -2.0) / shot.size.as_dvec2();
    camera.clip_from_view = DMat4::from_translation(camera.jitter.extend(0.0)) * camera.clip_from_view;
    camera
}

#[test]
fn jitter_shifts_the_water_by_as_much() {
    let shot = sea();
    let [before, after] =
        two_frames(&shot, [-0.5, 0.5].map(|pixels| jittered(&shot, pixels)), 0.0).map(|it| it.radiance());
    let [unshifted, shifted] = [0, 1].map(|shift: u32| {
        let inner = before.pixels().filter(|(pixel, _)| pixel.cmplt(shot.size - 1).all());
        mean(inner.map(|(pixel, color)| f64::from((after.at((pixel + shift).as_dvec2()).y - color.y).abs())))
    });
    println!("jitters a pixel apart differ by {unshifted:.5}, and by {shifted:.5} once one is shifted back");
    assert!(shifted < 0.25 * unshifted);
}

#[test]
fn jitter_alone_is_no_motion_and_other_pixels_keep_their_vectors() {
    let mut shot = sea();
    shot.scene.object = Shot::new(&unlit_box([1.0; 3], [0.0, 1.5, 2.0], [1.0, 0.0, 0.0])).scene.object;
    let [_, frame] = two_frames(&shot, [-0.3, 0.4].map(|pixels| jittered(&shot, pixels)), 0.0);
    let radiance = frame.radiance();
    let (on_box, on_water): (Vec<_>, Vec<_>) =
        radiance.pixels().zip(frame.motions()).partition(|((_, color), _)| color.y == 0.0);
    assert!(on_box.len() > 100 && on_box.iter().all(|(_, motion)| *motion == Vec2::splat(UNTOUCHED)));
    let worst = greatest(on_water.iter().map(|(_, motion)| (motion.as_dvec2() * shot.size.as_dvec2()).length()));
    println!("with nothing moving, the longest vector is {worst:.4} pixels");
    assert!(worst < 0.02, "{worst}");
}

#[test]
fn warping_the_previous_frame_removes_most_of_the_difference() {
    let shot = sea();
    let [before, now] = two_frames(&shot, [camera(&shot), camera(&moved(&shot))], 1.0 / 60.0);
    let (motions, before, now) = (now.motions(), before.radiance(), now.radiance());
    let (mut plain, mut warped) = (Vec::new(), Vec::new());
    for ((pixel, color), motion) in now.pixels().zip(motions) {
        let source = pixel.as_dvec2() - motion.as_dvec2() * shot.size.as_dvec2();
        if let Some(fetched) = image::imageops::interpolate_bilinear(&before.0, source.x as f32, source.y as f32) {
            plain.push(f64::from((before.at(pixel.as_dvec2()).y - color.y).abs()));
            warped.push(f64::from((fetched[1] - color.y).abs()));
        }
    }
    assert!(warped.len() > 10_000, "only {} vectors lead into the picture", warped.len());
    let left = mean(warped) / mean(plain);
    println!("warping leaves {:.0}% of the difference between frames", 100.0 * left);
    assert!(left < 0.5, "{left}");
}

#[test]
fn motion_vectors_follow_the_water_that_queries_see() {
    const INTERVAL: f64 = 1.0 / 30.0;
    let before = sea();
    let stage = before.stage();
    let [surface, halfway] = [1.0, 0.5].map(|share| stage.world().surface_at(START + share * INTERVAL));
    for (name, now, bound) in [("still", sea(), 0.2), ("moving", moved(&before), 0.04)] {
        let [_, frame] = two_frames(&before, [camera(&before), camera(&now)], INTERVAL);
        let (motions, mut errors, mut lengths) = (frame.motions(), Vec::new(), Vec::new());
        for (index, motion) in (0u32..).zip(motions).step_by(37) {
            let (origin, direction) = now.pixel_ray(UVec2::new(index % now.size.x, index / now.size.x));
            let point = surface.query().raycast(origin, direction, 100.0).unwrap().position;
            let velocity = halfway.sample(point.xz()).unwrap().velocity;
            let expected = now.project(point) - before.project(point - velocity * INTERVAL);
            errors.push(expected.distance_squared(motion.as_dvec2() * now.size.as_dvec2()));
            lengths.push(expected.length_squared());
        }
        let [error, length] = [errors, lengths].map(|squares| mean(squares).sqrt());
        println!("with a {name} camera, vectors of {length:.3} pixels RMS are {error:.3} from the queries'");
        assert!(error < bound * length, "{name}: {error} of {length}");
    }
}
