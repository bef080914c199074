// Reads the nested textures of whitecaps.

import package::foam::breaking::breaking;
import package::foam::distant::distant_whitecaps;
import package::surface::bindings::{body, repeating, whitecaps};
import package::surface::point::SurfacePoint;

// The cloud of bubbles lies this deep, and is this much wider than its foam, in metres.
const CLOUD_DEPTH = 0.7;
const CLOUD_SPREAD = 0.8;
// A texel wider than this share of the peak wavelength would show a whitecap as a blot.
const WIDEST_TEXEL = 0.04;

// The mean density at two places, `spread` either side of `rest`, and the share that the levels leave unknown.
// Each fades into the next toward its edge, and as its texels become too small to see.
fn whitecap_history(rest: vec2f, spread: vec2f, blur: f32) -> vec2f {
    var density = 0.0;
    var left = 1.0;
    for (var index = 0u; index < 4u && left > 0.0; index++) {
        let level = body.whitecap_levels[index];
        let uv = (rest - level.xy) / level.z;
        let weight = (1.0 - smoothstep(0.38, 0.47, max(abs(uv.x), abs(uv.y)))) * (1.0 - smoothstep(2.0, 4.0, blur / level.w));
        let is_fine = level.w < WIDEST_TEXEL * body.peak_wavelength;
        if weight > 0.0 && is_fine {
            let offset = clamp(spread, -level.ww, level.ww) / level.z;
            let pair = textureSampleLevel(whitecaps, repeating, uv + 0.5 + offset, index, 0.0).x
                + textureSampleLevel(whitecaps, repeating, uv + 0.5 - offset, index, 0.0).x;
            density += left * weight * 0.5 * pair;
            left *= 1.0 - weight;
        }
    }
    return vec2(density, left);
}

// The density of the whitecaps, and of the bubbles under them.
fn whitecap_density(surface: SurfacePoint) -> vec2f {
    if body.whitecap_cover == 0.0 {
        return vec2(0.0);
    }
    let history = whitecap_history(surface.rest, 0.25 * surface.axis, surface.footprint);
    let under = surface.rest - surface.to_eye.xz * CLOUD_DEPTH;
    let cloud = whitecap_history(under, CLOUD_SPREAD * vec2(-surface.to_eye.z, surface.to_eye.x), max(surface.footprint, 2.0 * CLOUD_SPREAD));
    // The breaking edge is found for each pixel, so it is as sharp as the waves are.
    let breaks = breaking(surface.compression, body.breaking_threshold);
    return vec2(max(history.x + history.y * distant_whitecaps(surface), breaks), cloud.x + cloud.y * body.whitecap_cover);
}
