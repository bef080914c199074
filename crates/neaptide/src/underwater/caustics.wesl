// Sunlight after the waves have focused it: on what lies under them, and in shafts on its way there.

import package::math::{UP, dither, square};
import package::river::stream::wave_place;
import package::surface::bindings::{body, caustic_tiles, repeating, still_level, view};
import package::surface::light::{LAST_MIP_BLUR, entering_sunlight, sky_radiance, sun_visibility};
import package::surface::screen::pixel_width;
import package::underwater::focus::{CAUSTIC_CASCADES, FIRST_CAUSTIC_CASCADE, FOCUS_STOPS};
import package::underwater::medium::sun_under_water;
import package::waves::tiling::{TEXELS, Taps, read_taps, taps};

// Past the focus, rays cross and the pattern washes out. It is gone at this many focal depths.
const WASHED_OUT = 5.0;
// Scattering blurs the pattern more slowly than it dims a line of sight, as most of it turns light very little.
const SCATTER_WASH = 0.3;
// Keeps a surface from shadowing itself, in metres.
const SHADOW_BIAS = 0.15;
// Shafts are followed this far, in metres. Their contrast is raised, as a few samples miss the sharpest.
const SHAFT_PATH = 18.0;
const SHAFT_CONTRAST = 2.2;

// What is left of daylight at a depth, for an object that the host lit as if it were in the air.
fn daylight_left(depth: f32) -> vec3f {
    return exp(-body.downwelling * body.dims_objects * depth / sun_under_water().y);
}

// Where the sunlight at a point came through the surface, as x and z, and how far it has come since.
fn sun_entry(position: vec3f) -> vec3f {
    let path = max(still_level() - position.y, 0.0) / sun_under_water().y;
    return vec3(wave_place(position.xz + sun_under_water().xz * path), path);
}

// Each cascade's pattern has a mean of 1, and the cascades are independent, so their product's is 1 too.
fn focusing(position: vec3f, footprint: f32) -> f32 {
    let entry = sun_entry(position);
    let unscattered = exp(-SCATTER_WASH * (body.extinction.g - body.downwelling.g) * entry.z);
    var factor = 1.0;
    for (var layer = 0u; layer < CAUSTIC_CASCADES * body.has_caustics; layer++) {
        let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + layer];
        let depth = entry.z / cascade.focal_depth;
        let later = saturate((depth - FOCUS_STOPS.x) / (FOCUS_STOPS.y - FOCUS_STOPS.x));
        let focused = min(depth / FOCUS_STOPS.x, square(saturate((WASHED_OUT - depth) / (WASHED_OUT - FOCUS_STOPS.y))));
        let contrast = focused * unscattered * (1.0 - smoothstep(1.5, 9.0, footprint * cascade.tiles_per_m * TEXELS));
        if contrast > 0.0 {
            let at = taps(cascade, entry.xy);
            let stops = read_taps(caustic_tiles, repeating, layer, Taps(at.uv, at.weights * at.weights), 0.0);
            factor *= mix(1.0, mix(stops.x, stops.y, later), contrast);
        }
    }
    return factor;
}

// The factor on the sunlight at a point of the scene, and the factor on all of its light. `cosine` says how
// squarely the eye looks down on it.
fn caustics(position: vec3f, cosine: f32) -> vec2f {
    let width = pixel_width(dot(position, view.forward));
    let factor = focusing(position, width * inverseSqrt(max(abs(cosine), 0.05)));
    let sun = entering_sunlight(UP).g;
    let share = sun / (sun + sky_radiance(UP, LAST_MIP_BLUR).g + 1e-9);
    let lit = sun_visibility(position + (view.sun_direction + UP) * (SHADOW_BIAS + 2.0 * width));
    return vec2(factor, mix(1.0, factor, share * lit));
}

// The mean strength of the sun along a ray, with near places counting for more.
fn light_shafts(pixel: vec2f, start: vec3f, direction: vec3f, path: f32) -> f32 {
    if view.shaft_steps == 0.0 {
        return 1.0;
    }
    let reach = min(min(path, SHAFT_PATH), 2.5 / (body.extinction.g + 1e-3));
    var sum = 0.0;
    for (var step = dither(pixel); step < view.shaft_steps; step += 1.0) {
        let share = step / view.shaft_steps;
        let position = start + direction * reach * share * (0.5 + 0.5 * share);
        let entry = sun_entry(position);
        var strength = 1.0;
        for (var layer = 0u; layer < 2u * body.has_caustics; layer++) {
            let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + layer];
            let depth = entry.z / cascade.focal_depth;
            // No one can see a tile repeat in shafts, so one tap will do.
            let focused = textureSampleLevel(caustic_tiles, repeating, cascade.fraction + entry.xy * cascade.tiles_per_m, layer, 0.0).x;
            let contrast = saturate(2.0 * depth / FOCUS_STOPS.x) * saturate(1.0 - depth / (2.0 * WASHED_OUT));
            strength += SHAFT_CONTRAST * contrast * (min(focused, 2.5) - 1.0);
        }
        sum += strength * mix(0.3, 1.0, sun_visibility(position));
    }
    return max(sum / view.shaft_steps, 0.0);
}
