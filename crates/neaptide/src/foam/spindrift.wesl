// Spray that a gale tears from breaking crests. Each puff belongs to a place in the water, and takes its age from
// the whitecaps there, so none has any state.

import package::foam::breaking::FRESH_S;
import package::math::{PI, UP, hash, square_corner};
import package::surface::bindings::{body, pattern, repeating, view, whitecaps};
import package::surface::light::{LAST_MIP_BLUR, sky_radiance, sun_visibility};
import package::surface::mesh::displaced;
import package::surface::screen::fog_transmittance;

// Puffs lie on a square lattice round the camera. `mod.rs` has the same side.
const PUFF_SIDE = 160u;
const PUFFS_PER_M = 1.0;
// Spray begins and is complete at these winds, in m/s.
const SPRAY_WINDS = vec2(12.0, 24.0);
const PUFF_OPACITY = 0.5;

struct Puff {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) color: vec4f,
    @location(2) uv: vec2f,
}

// Seconds since the crest broke here.
fn breaking_age(rest: vec2f) -> f32 {
    for (var index = 0u; index < 2u; index++) {
        let level = body.whitecap_levels[index];
        let uv = (rest - level.xy) / level.z + 0.5;
        if all(abs(uv - 0.5) < vec2(0.49)) {
            let freshness = textureLoad(whitecaps, vec2u(uv * level.z / level.w), index, 0).y;
            return FRESH_S * (1.0 - freshness) + body.whitecap_lag * f32(freshness < 1.0);
        }
    }
    return FRESH_S;
}

fn puff_corner(index: u32) -> Puff {
    let half_width = 0.5 * f32(PUFF_SIDE) / PUFFS_PER_M;
    let middle = body.focus + 0.7 * half_width * view.forward.xz;
    let place = vec2f(vec2(index / 6u % PUFF_SIDE, index / 6u / PUFF_SIDE));
    let cell = floor((view.pattern_origin + middle - half_width) * PUFFS_PER_M) + place;
    let a = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 0u));
    let b = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 1u));
    let rest = (cell + a.xy) / PUFFS_PER_M - view.pattern_origin;
    let life = breaking_age(rest) / (FRESH_S * (0.5 + 0.5 * a.z));
    if life >= 1.0 || a.w >= smoothstep(SPRAY_WINDS.x, SPRAY_WINDS.y, length(body.wind)) {
        return Puff();
    }
    // Air soon slows the rise, and carries the spray at a share of the wind's speed.
    let rise = length(body.wind) * (0.02 + 0.1 * b.x * b.x) * sqrt(life) * (1.0 - 0.6 * life);
    let radius = (0.35 + 0.6 * b.y) * (1.0 + 1.5 * life);
    let carried = body.wind * FRESH_S * life * (0.15 + 0.15 * b.x);
    let position = displaced(rest) + vec3(carried.x, rise + 0.3 * radius, carried.y);
    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let across = (view.world_from_view * vec4(corner * radius * vec2(1.4, 0.8), 0.0, 0.0)).xyz;

    let depth = dot(position, view.forward);
    let backlit = pow(saturate(dot(normalize(position), view.sun_direction)), 6.0);
    let sun = view.sun_irradiance * sun_visibility(position) * (0.5 + backlit) / PI;
    let radiance = mix(view.fog_color, 0.9 * sky_radiance(UP, LAST_MIP_BLUR) + sun, fog_transmittance(depth));
    let in_range = saturate(4.0 * (1.0 - distance(rest, middle) / half_width)) * saturate(0.3 * depth - 0.5);
    let opacity = PUFF_OPACITY * in_range * (1.0 - life) * (1.0 - life) * saturate(0.2 + 12.0 * life);
    return Puff(view.clip_from_world * vec4(position + across, 1.0), corner, vec4(radiance, opacity), b.zw + 0.22 * corner);
}

// Mist, with droplets in it.
fn puff_color(puff: Puff) -> vec4f {
    let grain = textureSample(pattern, repeating, puff.uv);
    let falloff = saturate(1.0 - dot(puff.corner, puff.corner));
    let mist = falloff * saturate(falloff - 0.7 * grain.y);
    return vec4(puff.color.rgb, puff.color.a * (mist + 1.2 * falloff * grain.w * smoothstep(0.85, 1.0, grain.z)));
}
