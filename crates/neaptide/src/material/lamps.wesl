// The host's point and spot lights at the surface.

import package::gpu::body::body;
import package::gpu::features::{LAMPS, has};
import package::gpu::view::{Lamp, view};
import package::material::glitter::{reflected_glint, refracted_glint};
import package::material::ssr::trace;
import package::math::{PI, square};
import package::scene::screen::has_objects;
import package::shape::point::SurfacePoint;

// What is within so many metres of a lamp, and so many of its radii more, is its own glass and housing.
const HOUSING = vec2(0.4, 2.0);
// A glint is not worth a search for what hides its lamp, if it has less than this share of the sky's radiance.
const FAINT_GLINT = 0.01;

// A lamp's light at a point, in the air.
struct Beam {
    irradiance: vec3f,
    toward: vec3f,
    length: f32,
}

struct Lamplight {
    glitter: vec3f,
    // The radiance that they give a white matte surface.
    matte: vec3f,
}

// With the window and the cone of glTF's punctual lights.
fn lamp_beam(lamp: Lamp, position: vec3f) -> Beam {
    let apart = max(distance(lamp.position, position), 1e-3);
    let toward = (lamp.position - position) / apart;
    let window = saturate(1.0 - square(square(min(apart * lamp.inverse_range, 1.0))));
    let share = window * square(saturate(lamp.cone_offset - dot(lamp.cone_axis, toward)));
    return Beam(lamp.intensity * share / square(max(apart, lamp.radius)), toward, apart);
}

// `side` is 1 from above and -1 from below. A lamp under the water makes it glow, and has no glints.
fn lamplight(surface: SurfacePoint, side: f32) -> Lamplight {
    var sum = Lamplight();
    if !has(LAMPS) {
        return sum;
    }
    for (var index = 0u; index < view.lamp_count; index++) {
        let lamp = view.lamps[index];
        let beam = lamp_beam(lamp, surface.position);
        if all(beam.irradiance == vec3(0.0)) {
            continue;
        }
        if beam.toward.y < 0.0 {
            sum.matte += beam.irradiance * exp(-body.downwelling * beam.length) * -beam.toward.y / PI;
            continue;
        }
        sum.matte += beam.irradiance * saturate(dot(surface.mean_normal, beam.toward)) / PI;
        // Facets that mirror a disc tilt by up to half of its angular radius.
        let disc_variance = square(0.5 * min(lamp.radius / beam.length, 1.0));
        var glint = beam.irradiance;
        if side > 0.0 {
            glint *= reflected_glint(surface, beam.toward, disc_variance);
        } else {
            glint *= refracted_glint(surface, beam.toward, disc_variance);
        }
        let clear = beam.length - dot(HOUSING, vec2(1.0, lamp.radius));
        if has_objects() && clear > 0.0 && any(glint > FAINT_GLINT * view.summary.sky + 1e-6) {
            glint *= 1.0 - trace(surface, beam.toward, clear, 1.0).hit.weight;
        }
        sum.glitter += glint;
    }
    return sum;
}
