// Billboards of spray, one for each cell of a square lattice that lies ahead of the camera and is fixed to the world.

import package::gpu::body::body;
import package::gpu::view::{pattern, repeating, view};
import package::material::fog::{fogged, haze_at};
import package::material::immersion::is_wet_at;
import package::material::light::{mean_sky, sun_visibility, white_water};
import package::math::{PI, hash, square_corner, times_i, uv_from_clip};
import package::shape::breakers::{SURF_REACH_M, surf_middle};

// The lattice has so many cells each way, a metre wide.
const SPRITE_SIDE = u32(2.0 * SURF_REACH_M);
// No sprite's radius is greater.
const WIDEST_SPRITE_M = 32.0;
// Spray round it passes this share of the sun to a sprite in shadow.
const SPRITE_SHADE = 0.5;

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) color: vec4f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat, either) is_clot: u32,
}

struct SpriteSite {
    rest: vec2f,
    // It falls to 0 at the lattice's edge.
    in_range: f32,
    // Random values from 0 to 1.
    a: vec4f,
    b: vec4f,
}

fn sprite_site(index: u32) -> SpriteSite {
    let half_width = 0.5 * f32(SPRITE_SIDE);
    let middle = surf_middle();
    let place = vec2f(vec2(index / 6u % SPRITE_SIDE, index / 6u / SPRITE_SIDE));
    let cell = floor(view.pattern_origin + middle - half_width) + place;
    let a = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 0u));
    let b = unpack4x8unorm(hash(bitcast<vec2u>(vec2i(cell)) % 1024u, 1u));
    let rest = cell + a.xy - view.pattern_origin;
    return SpriteSite(rest, saturate(4.0 * (1.0 - distance(rest, middle) / half_width)), a, b);
}

// It is drawn out by `trail` to either side, along its first axis.
fn sprite_corner(index: u32, site: SpriteSite, position: vec3f, radius: f32, trail: vec3f, opacity: f32) -> Sprite {
    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let seen = vec2(dot(trail, view.right), dot(trail, view.up)) + vec2(1e-4, 0.0);
    let flat = corner.x * (seen + normalize(seen) * radius) + corner.y * times_i(normalize(seen)) * radius;
    let across = flat.x * view.right + flat.y * view.up;
    let depth = dot(position, view.forward);
    let backlit = pow(saturate(dot(normalize(position), view.sun_direction)), 6.0);
    // Thin spray in the colour of a low sun would look brown over dark water.
    let sun = mix(view.sun_irradiance, view.sun_irradiance.ggg, 0.6) * mix(SPRITE_SHADE, 1.0, sun_visibility(position)) * (0.5 + backlit) / PI;
    let radiance = fogged(white_water(0.9 * mean_sky() + sun), haze_at(position));
    let clip = view.clip_from_world * vec4(position + across, 1.0);
    // An eye under water would see only the spray that has flown into the next wave.
    let is_seen = view.near_plane.is_wet == 0u || !is_wet_at(saturate(uv_from_clip(clip)) * view.size);
    let color = vec4(radiance, opacity * site.in_range * saturate(0.3 * depth - 0.5) * f32(is_seen));
    return Sprite(clip, corner, color, site.b.zw + 0.2 * corner, 0u);
}

// A clot of foam, torn at its edge and shaded underneath.
fn clot_color(sprite: Sprite) -> vec4f {
    let grain = textureSample(pattern, repeating, sprite.uv, 0);
    let lumps = textureSample(pattern, repeating, 0.4 * sprite.uv, 0);
    let falloff = saturate(1.0 - length(sprite.corner));
    let clot = 1.6 * falloff * sprite.color.a - 0.45 * lumps.y - 0.4 * grain.x - 0.3 * grain.z + 0.15;
    let drops = smoothstep(0.12, 0.0, grain.z) * grain.w;
    let shade = 0.95 + 0.25 * sprite.corner.x - 0.25 * lumps.y - 0.12 * grain.w;
    let opacity = 0.9 * smoothstep(0.0, 0.45, clot) + 1.2 * drops + 0.06;
    return vec4(sprite.color.rgb * shade, saturate(opacity) * saturate(4.0 * falloff * sprite.color.a));
}
