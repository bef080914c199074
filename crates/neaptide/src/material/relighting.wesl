// The light on what lies under the water, which the host has lit as if it were in the air. Daylight has come down from
// the surface, a lamp's light only from the lamp, and an object's own light from nowhere.

import package::gpu::body::body;
import package::gpu::features::{DETAIL, LAMPS, has};
import package::gpu::view::{scene_color, view};
import package::material::lamps::lamp_beam;
import package::material::light::{LAST_MIP_BLUR, sky_radiance, sun_visibility};
import package::math::{PI, UP};
import package::scene::packing::unpacked_color;
import package::scene::screen::{Drawn, host_radiance, pixel_width, scene_normal};

// Keeps a surface from shadowing itself: in metres, and in widths of a pixel.
const SHADOW_BIAS = vec2(0.15, 3.0);
// The depth buffer's normals are those of facets, so light is taken to reach this cosine past their edge.
const WRAP = 0.05;

fn daylight_left(depth: f32) -> vec3f {
    return exp(-body.downwelling * (body.dims_objects * depth / view.sun_under_water.y));
}

// The most that `relit` can give at a depth, but for caustics.
fn most_kept(depth: f32) -> vec3f {
    return select(daylight_left(depth), vec3(1.0), has(LAMPS) || view.emission_layer != 0u);
}

// The radiance that lamps give a white matte surface in the air, and what the water leaves of it.
fn lamps_on(position: vec3f, normal: vec3f, depth: f32) -> mat2x3f {
    var sum = mat2x3f();
    for (var index = 0u; index < view.lamp_count; index++) {
        let beam = lamp_beam(view.lamps[index], position);
        let matte = beam.irradiance * saturate(dot(normal, beam.toward) + WRAP) / PI;
        let path = min(beam.length, depth / max(beam.toward.y, 1e-6));
        sum += mat2x3(matte, matte * exp(-body.downwelling * (body.dims_objects * path)));
    }
    return sum;
}

// The factor on the host's colour at a point that is `depth` metres down, where the waves scale the sunlight by `focus`.
fn relit(seen: Drawn, depth: f32, focus: f32) -> vec3f {
    var kept = daylight_left(depth);
    if focus != 1.0 || has(LAMPS) {
        var normal = UP;
        if has(DETAIL | LAMPS) {
            normal = scene_normal(seen);
        }
        let clear = seen.position + normal * dot(SHADOW_BIAS, vec2(1.0, pixel_width(seen.view_depth)));
        let sunlit = saturate(dot(normal, view.sun_direction)) * sun_visibility(clear);
        let sun = view.sunlight_under_water.g * sunlit / max(view.sun_direction.y, 1e-3);
        kept *= mix(1.0, focus, sun / (sun + view.summary.sky.g + 1e-9));
        if has(LAMPS) {
            let daylight = view.sun_irradiance * sunlit / PI + sky_radiance(normal, LAST_MIP_BLUR) + 1e-12;
            let lamps = lamps_on(seen.position, normal, depth);
            kept = (daylight * kept + lamps[1]) / (daylight + lamps[0]);
        }
    }
    if view.emission_layer != 0u {
        let emitted = unpacked_color(textureLoad(scene_color, vec2i(seen.pixel), view.emission_layer, 0).x);
        kept = mix(kept, vec3(1.0), saturate(emitted / (host_radiance(seen.pixel) + 1e-12)));
    }
    return kept;
}
