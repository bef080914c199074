//! A ray tracer for unlit, unturned shapes and water that only absorbs, under a uniform sky.
//!
//! As in the renderer, a submerged shape's colour is what a camera in the air would see through a perfect window:
//! its radiance over n². A ray crosses the surface once, which holds for gentle ripples.

use glam::{DVec2, DVec3, UVec2};
use image::{Rgb, Rgb32FImage};
use neaptide::World;
use neaptide::sim::Surface;
use neaptide_stage::{ObjectSettings, Scene, Shape};

use crate::{Radiance, Shot};

/// Water's index of refraction.
pub const INDEX: f64 = 1.333;
/// Rays along each side of a pixel.
const SAMPLES: u32 = 2;

/// Fresnel's reflectance for unpolarised light. `ratio` is the index on the ray's side over that on the other.
pub fn fresnel(cosine: f64, ratio: f64) -> f64 {
    let sine_squared = ratio * ratio * (1.0 - cosine * cosine);
    if sine_squared >= 1.0 {
        return 1.0;
    }
    let beyond = (1.0 - sine_squared).sqrt();
    let across = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    let along = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    0.5 * (across * across + along * along)
}

/// The truth for two layers of a shot from above the water.
pub struct Traced {
    pub picture: Radiance,
    pub reflection: Radiance,
}

pub fn trace(shot: &Shot) -> Traced {
    let surface = World::from_settings(&shot.scene.world_settings()).unwrap().surface_at(shot.time);
    let mut layers = [(); 2].map(|()| Rgb32FImage::new(shot.size.x, shot.size.y));
    for pixel in (0..shot.size.y).flat_map(|y| (0..shot.size.x).map(move |x| UVec2::new(x, y))) {
        let mut sums = [DVec3::ZERO; 2];
        for sample in 0..SAMPLES * SAMPLES {
            let offset: DVec2 = (UVec2::new(sample % SAMPLES, sample / SAMPLES).as_dvec2() + 0.5) / f64::from(SAMPLES);
            let (origin, direction) = shot.ray(pixel.as_dvec2() + offset);
            let [picture, reflection] = follow(&shot.scene, &surface, origin, direction);
            sums = [sums[0] + picture, sums[1] + reflection];
        }
        for (layer, sum) in layers.iter_mut().zip(sums) {
            layer.put_pixel(pixel.x, pixel.y, Rgb((sum / f64::from(SAMPLES * SAMPLES)).as_vec3().to_array()));
        }
    }
    let [picture, reflection] = layers.map(Radiance);
    Traced { picture, reflection }
}

/// The radiance along a ray, and what the water reflects into it before the Fresnel term.
fn follow(scene: &Scene, surface: &Surface, origin: DVec3, direction: DVec3) -> [DVec3; 2] {
    let (distance, color) = nearest(scene, origin, direction);
    let Some(hit) = surface.query().raycast(origin, direction, distance) else { return [color, DVec3::ZERO] };
    let normal = hit.sample.normal.normalize();
    let mirrored = direction.reflect(normal);
    // A ray that points down would graze the next ripple and go up from there.
    let (_, reflected) = nearest(scene, hit.position, mirrored.with_y(mirrored.y.abs()));
    let (path, submerged) = nearest(scene, hit.position, direction.refract(normal, 1.0 / INDEX).normalize());
    let absorption = DVec3::from(scene.water[0].optics.absorption.unwrap());
    let refracted = submerged * (-absorption * path).exp();
    [refracted.lerp(reflected, fresnel(direction.dot(normal).abs(), 1.0 / INDEX)), reflected]
}

/// The distance to the first shape and its colour, or infinity and the sky's.
fn nearest(scene: &Scene, origin: DVec3, direction: DVec3) -> (f64, DVec3) {
    let hits = scene.object.iter().filter_map(|it| Some((entry(it, origin, direction)?, it.color.unwrap())));
    let (distance, color) = hits.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, scene.sky.radiance));
    (distance, DVec3::from(color))
}

fn entry(object: &ObjectSettings, origin: DVec3, direction: DVec3) -> Option<f64> {
    let half = DVec3::from(object.size.unwrap()) / 2.0;
    let (start, along) = ((origin - DVec3::from(object.position)) / half, direction / half);
    let (enter, leave) = if object.shape == Some(Shape::Sphere) {
        let middle = -start.dot(along) / along.length_squared();
        // NaN for a miss, which fails the comparisons below.
        let reach = ((1.0 - (start + along * middle).length_squared()) / along.length_squared()).sqrt();
        (middle - reach, middle + reach)
    } else {
        let [low, high] = [DVec3::NEG_ONE, DVec3::ONE].map(|side| (side - start) / along);
        (low.min(high).max_element(), low.max(high).min_element())
    };
    (enter > 0.0 && enter <= leave).then_some(enter)
}

#[test]
fn fresnels_term_has_its_closed_form_values() {
    assert!((fresnel(1.0, 1.0 / INDEX) - ((INDEX - 1.0) / (INDEX + 1.0)).powi(2)).abs() < 1e-12);
    // At Brewster's angle, from either side, only one polarisation is reflected.
    let brewster = 0.5 * ((INDEX * INDEX - 1.0) / (INDEX * INDEX + 1.0)).powi(2);
    assert!((fresnel(INDEX.atan().cos(), 1.0 / INDEX) - brewster).abs() < 1e-12);
    assert!((fresnel(INDEX.atan().sin(), INDEX) - brewster).abs() < 1e-12);
}
