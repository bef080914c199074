// What the surface reflects. Sources combine by whether they are valid, never by how bright they are.

import package::gpu::body::body;
import package::gpu::features::{DETAIL, ENVIRONMENT, GRADED, MIRROR, RELIEF, SSR, has};
import package::material::fog::unfogged;
import package::material::glitter::smith_lambda;
import package::material::light::{Light, sky_radiance};
import package::material::mirror::mirror_reflection;
import package::material::skyline::{Lobe, lobe};
import package::material::ssr::{MAX_RAY_M, SsrHit, march};
import package::math::square;
import package::scene::screen::{has_objects, host_radiance};
import package::shape::point::SurfacePoint;
import package::shape::relief::deviations_at;

const TYPICAL_OBJECT_M = 3.0;
// What is hit from far away is a shore or a hill, which is large in proportion.
const MAX_DISTANCE_RATIO = 8.0;
// Boiling water shows no thin object, so its steps are longer by so many strides.
const BOILING_STRIDES = 4.0;
// Rapids follow no ray, and their banks are taken to hide this share of the sky.
const BANKS_SHARE = 0.6;
// A relief of 1 takes its reflection from this much higher, where the sky is deeper in colour, and blurs it this much less.
const RELIEF_RISE = 0.15;
const RELIEF_SHARPENING = 0.7;
// Waves with less slope variance than this hide no sky from each other. So much of what a pixel cannot resolve is theirs.
const SMOOTH_VARIANCE = 0.005;
const RESOLVED_SHARE = 0.4;
// The wave that a ray meets leans toward it, and reflects about this share.
const SECOND_BOUNCE = 0.3;

struct Reflection {
    radiance: vec3f,
    hit: SsrHit,
}

// One ray stands for all of a rough pixel's facets. The farther it goes, the fewer of them meet what it meets. `scatter`
// scales their variance.
fn lobe_share(surface: SurfacePoint, hit: SsrHit, scatter: f32) -> f32 {
    return 1.0 / (1.0 + scatter * surface.slope_variance * square(min(hit.distance / TYPICAL_OBJECT_M, MAX_DISTANCE_RATIO)));
}

// The share of the sky's light that is left in a reflection. A ray from a trough is likelier to meet another wave than one
// from a crest (Smith 1967). A look's relief keeps it all, for the sheen.
fn escaping(surface: SurfacePoint) -> f32 {
    let variance = body.masses.slope_variance - surface.slope_variance * RESOLVED_SHARE;
    if !has(RELIEF) || !has(DETAIL) || variance < SMOOTH_VARIANCE {
        return 1.0;
    }
    let rise = reflect(-surface.to_eye, surface.normal).y;
    // Minus the logarithm of the share of a Gaussian sea that is lower, fitted.
    let lowness = 0.13 * square(max(2.3 - deviations_at(surface.position.y - surface.level), 0.0));
    let escapes = exp(-lowness * smith_lambda(max(rise, 0.01), variance));
    return mix(1.0, mix(SECOND_BOUNCE, 1.0, escapes), body.masses.hiding_share * saturate(variance / SMOOTH_VARIANCE - 1.0));
}

// The water is `depth` metres deep.
fn reflection(surface: SurfacePoint, light: Light, depth: f32) -> Reflection {
    var direction = reflect(-surface.to_eye, surface.normal);
    // A ray that points down meets the next wave at a grazing angle, and goes up from there.
    direction.y = abs(direction.y);
    let broken = saturate(4.0 * surface.boiling - 3.0);
    var seen = Reflection();
    var rays = Lobe(SsrHit(), direction);
    if has(SSR) && has_objects() && surface.boiling < 1.0 {
        // Rays that boils scatter every way would each meet another thing, and speckle the picture.
        let steady = normalize(mix(direction, vec3(-surface.to_eye.x, abs(surface.to_eye.y), -surface.to_eye.z), 0.8 * surface.boiling));
        seen.hit = march(surface, steady, MAX_RAY_M, 1.0 + BOILING_STRIDES * surface.boiling);
        rays.hit = seen.hit;
        if has(DETAIL) && surface.boiling == 0.0 {
            rays = lobe(surface, direction, seen.hit);
        }
        rays.hit.weight *= 1.0 - broken;
        if rays.hit.weight > 0.0 {
            // A low ray is scattered little to the sides.
            rays.hit.weight *= lobe_share(surface, rays.hit, square(direction.y));
            seen.radiance = rays.hit.weight * unfogged(host_radiance(rays.hit.pixel), light.haze);
        }
    }
    if has(ENVIRONMENT) {
        var blur = sqrt(surface.slope_variance);
        if has(GRADED) {
            rays.open.y += RELIEF_RISE * body.relief * saturate(rays.open.y * 10.0);
            blur *= 1.0 - RELIEF_SHARPENING * saturate(body.relief);
        }
        seen.radiance += (1.0 - rays.hit.weight) * (1.0 - BANKS_SHARE * broken) * sky_radiance(rays.open, blur);
    }
    // A mirror fades in from the screen's reflection, and out to it.
    if has(MIRROR) {
        seen.radiance = mix(seen.radiance, unfogged(mirror_reflection(surface, direction, depth), light.haze), body.mirror_share);
    }
    return seen;
}
