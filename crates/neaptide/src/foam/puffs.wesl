// Billboards of spray, one for each cell of a square lattice that lies ahead of the camera and is fixed to the world.

import package::math::{PI, UP, hash, square_corner};
import package::surface::bindings::{body, pattern, repeating, view};
import package::surface::light::{LAST_MIP_BLUR, sky_radiance, sun_visibility};
import package::surface::screen::fog_transmittance;

// `mod.rs` has the same lattice.
const PUFF_SIDE = 160u;
const PUFFS_PER_M = 1.0;

struct Puff {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) color: vec4f,
    @location(2) uv: vec2f,
}

struct PuffSite {
    rest: vec2f,
    // It falls to 0 at the lattice's edge.
    in_range: f32,
    // Random values from 0 to 1.
    a: vec4f,
    b: vec4f,
}

fn puff_site(index: u32) -> PuffSite {
    let half_width = 0.5 * f32(PUFF_SIDE) / PUFFS_PER_M;
    let middle = body.focus + 0.7 * half_width * view.forward.xz;
    let place = vec2f(vec2(index / 6u % PUFF_SIDE, index / 6u / PUFF_SIDE));
    let cell = floor((view.pattern_origin + middle - half_width) * PUFFS_PER_M) + place;
    let a = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 0u));
    let b = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 1u));
    let rest = (cell + a.xy) / PUFFS_PER_M - view.pattern_origin;
    return PuffSite(rest, saturate(4.0 * (1.0 - distance(rest, middle) / half_width)), a, b);
}

fn puff_corner(index: u32, site: PuffSite, position: vec3f, radius: f32, opacity: f32) -> Puff {
    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let across = (view.world_from_view * vec4(corner * radius * vec2(1.4, 0.8), 0.0, 0.0)).xyz;
    let depth = dot(position, view.forward);
    let backlit = pow(saturate(dot(normalize(position), view.sun_direction)), 6.0);
    let sun = view.sun_irradiance * sun_visibility(position) * (0.5 + backlit) / PI;
    let radiance = mix(view.fog_color, 0.9 * sky_radiance(UP, LAST_MIP_BLUR) + sun, fog_transmittance(depth));
    let color = vec4(radiance, opacity * site.in_range * saturate(0.3 * depth - 0.5));
    return Puff(view.clip_from_world * vec4(position + across, 1.0), corner, color, site.b.zw + 0.22 * corner);
}

// Mist, with droplets in it.
fn puff_color(puff: Puff) -> vec4f {
    let grain = textureSample(pattern, repeating, puff.uv);
    let falloff = saturate(1.0 - dot(puff.corner, puff.corner));
    let mist = falloff * saturate(falloff - 0.7 * grain.y);
    return vec4(puff.color.rgb, puff.color.a * (mist + 1.2 * falloff * grain.w * smoothstep(0.85, 1.0, grain.z)));
}
