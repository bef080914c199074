// The host's point and spot lights at the surface.

import package::gpu::body::body;
import package::gpu::features::{LAMPS, has};
import package::gpu::view::view;
import package::material::glitter::{reflected_glint, refracted_glint};
import package::math::{PI, square};
import package::shape::point::SurfacePoint;

struct Lamplight {
    glitter: vec3f,
    // The radiance that they give a white matte surface.
    matte: vec3f,
}

// `side` is 1 from above and -1 from below. A lamp under the water makes it glow, and has no glints.
fn lamplight(surface: SurfacePoint, side: f32) -> Lamplight {
    var sum = Lamplight();
    if !has(LAMPS) {
        return sum;
    }
    for (var index = 0u; index < view.lamp_count; index++) {
        let lamp = view.lamps[index];
        let offset = lamp.position - surface.position;
        let apart = max(length(offset), 1e-3);
        let toward = offset / apart;
        // The window and the cone of glTF's punctual lights.
        let window = saturate(1.0 - square(square(min(apart * lamp.inverse_range, 1.0))));
        let share = window * square(saturate(lamp.cone_offset - dot(lamp.cone_axis, toward)));
        if share == 0.0 {
            continue;
        }
        let irradiance = lamp.intensity * share / square(max(apart, lamp.radius));
        if offset.y < 0.0 {
            sum.matte += irradiance * exp(-body.downwelling * apart) * -toward.y / PI;
            continue;
        }
        sum.matte += irradiance * saturate(dot(surface.mean_normal, toward)) / PI;
        // Facets that mirror a disc tilt by up to half of its angular radius.
        let disc_variance = square(0.5 * min(lamp.radius / apart, 1.0));
        if side > 0.0 {
            sum.glitter += irradiance * reflected_glint(surface, toward, disc_variance);
        } else {
            sum.glitter += irradiance * refracted_glint(surface, toward, disc_variance);
        }
    }
    return sum;
}
