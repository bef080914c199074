// The fog that is in the host's colour already. A haze is what it adds on the way from a point to the eye, and in `a`
// the share of light that it lets through. That is never zero, so that it can be undone.

import package::gpu::features::{FOG, has};
import package::gpu::view::{repeating, view, wakes};
import package::math::TAU;

const CLEAR_AIR = vec4(0.0, 0.0, 0.0, 1.0);
const LEAST_CLEARNESS = 1e-3;

fn tabled_haze(position: vec3f) -> vec4f {
    let size = view.fog_table_size;
    let bearing = (atan2(position.z, position.x + 1e-12) / TAU + 0.5) * f32(size.x - 1u);
    let ring = log2(length(position.xz) / view.fog_rings.x + 1e-6) * view.fog_rings.y;
    let at = clamp(vec3(bearing, ring, dot(view.fog_parameters, vec2(position.y, 1.0))), vec3(0.0), vec3f(size - 1u));
    let texel = view.fog_corner + at.xy + vec2(floor(at.z) * f32(size.x) + 0.5, 0.5);
    let per_texel = 1.0 / vec2f(textureDimensions(wakes));
    var haze = textureSampleLevel(wakes, repeating, texel * per_texel, 0.0);
    if fract(at.z) > 0.0 {
        haze = mix(haze, textureSampleLevel(wakes, repeating, (texel + vec2(f32(size.x), 0.0)) * per_texel, 0.0), fract(at.z));
    }
    return vec4(haze.rgb, clamp(haze.a, LEAST_CLEARNESS, 1.0));
}

fn haze_at(position: vec3f) -> vec4f {
    if !has(FOG) {
        return CLEAR_AIR;
    }
    if view.fog_table_size.z > 0u {
        return tabled_haze(position);
    }
    let depth = max(dot(position, view.forward), 1e-6);
    let p = view.fog_parameters;
    let clearness = max(select(1.0 - smoothstep(p.x, p.y, depth), exp(-pow(p.x * depth + 1e-12, p.y)), view.is_fog_exponential != 0u), LEAST_CLEARNESS);
    return vec4(view.fog_color * (1.0 - clearness), clearness);
}

fn fogged(radiance: vec3f, haze: vec4f) -> vec3f {
    return radiance * haze.a + haze.rgb;
}

// Takes the fog between the camera and the surface out of a colour from the host, so that it is applied once.
fn unfogged(radiance: vec3f, haze: vec4f) -> vec3f {
    return (radiance - haze.rgb) / haze.a;
}
