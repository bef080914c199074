// What the surface reflects. Sources combine by whether they are valid, never by how bright they are.

import package::math::square;
import package::reflection::mirror::mirror_reflection;
import package::reflection::ssr::{SsrHit, march};
import package::surface::bindings::body;
import package::surface::light::sky_radiance;
import package::surface::point::SurfacePoint;
import package::surface::screen::scene_radiance;

// Values of `body.method`. Between them, 1 is the screen's reflection.
const METHOD_SKY = 0u;
const METHOD_MIRROR = 2u;
const TYPICAL_OBJECT_M = 3.0;
// What is hit from far away is a shore or a hill, which is large in proportion.
const MAX_DISTANCE_RATIO = 8.0;
// ((1.333 - 1) / (1.333 + 1))^2
const F0_WATER = 0.02037;

struct Reflection {
    radiance: vec3f,
    hit: SsrHit,
}

// Schlick 1994.
fn fresnel_schlick(cosine: f32) -> f32 {
    let grazing = saturate(1.0 - cosine);
    let squared = grazing * grazing;
    return mix(F0_WATER, 1.0, squared * squared * grazing);
}

// One ray stands for all of a rough pixel's facets. The farther it goes, the fewer of them meet what it meets.
fn lobe_share(surface: SurfacePoint, hit: SsrHit) -> f32 {
    return 1.0 / (1.0 + surface.slope_variance * square(min(hit.distance / TYPICAL_OBJECT_M, MAX_DISTANCE_RATIO)));
}

fn reflection(surface: SurfacePoint) -> Reflection {
    var direction = reflect(-surface.to_eye, surface.normal);
    // A ray that points down meets the next wave at a grazing angle, and goes up from there.
    direction.y = abs(direction.y);
    var mirrored = vec3(0.0);
    if body.method == METHOD_MIRROR {
        mirrored = mirror_reflection(surface, direction);
    }
    // A mirror fades in from the screen's reflection, and out to it.
    if body.mirror_share == 1.0 {
        return Reflection(mirrored, SsrHit());
    }
    let sky = sky_radiance(direction, sqrt(surface.slope_variance));
    if body.method == METHOD_SKY {
        return Reflection(sky, SsrHit());
    }
    let hit = march(surface, direction);
    let marched = mix(sky, scene_radiance(surface, vec2u(hit.pixel)), hit.weight * lobe_share(surface, hit));
    return Reflection(mix(marched, mirrored, body.mirror_share), hit);
}
