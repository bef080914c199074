// Reads the nested textures of whitecaps.

import package::foam::breaking::breaking;
import package::surface::bindings::{body, repeating, whitecaps};
import package::surface::point::SurfacePoint;

// The cloud of bubbles lies this deep, and is this much wider than its foam, in metres.
const CLOUD_DEPTH = 0.7;
const CLOUD_SPREAD = 0.8;

// The mean density at two places, `spread` either side of `rest`. Each level fades into the next toward its edge
// and as its texels become too small to see, and the last into the mean of the whole sea.
fn whitecap_history(rest: vec2f, spread: vec2f, blur: f32) -> f32 {
    var density = 0.0;
    var left = 1.0;
    for (var index = 0u; index < 4u && left > 0.0; index++) {
        let level = body.whitecap_levels[index];
        let uv = (rest - level.xy) / level.z;
        let weight = (1.0 - smoothstep(0.38, 0.47, max(abs(uv.x), abs(uv.y)))) * (1.0 - smoothstep(2.0, 4.0, blur / level.w));
        if weight > 0.0 {
            let offset = clamp(spread, -level.ww, level.ww) / level.z;
            let pair = textureSampleLevel(whitecaps, repeating, uv + 0.5 + offset, index, 0.0).x
                + textureSampleLevel(whitecaps, repeating, uv + 0.5 - offset, index, 0.0).x;
            density += left * weight * 0.5 * pair;
            left *= 1.0 - weight;
        }
    }
    return density + left * body.whitecap_cover;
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
    return vec2(max(history, breaking(surface.compression, body.breaking_threshold)), cloud);
}
