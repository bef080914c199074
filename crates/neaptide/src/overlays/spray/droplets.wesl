// Droplets thrown by a bow or a splash, and the bubbles that a splash drives under. Each goes its way from a hashed start,
// so none has any state. The same pipeline draws their sheets.

import package::fields::wakes::mark::{KIND_SPLASH, Mark};
import package::gpu::body::body;
import package::gpu::view::view;
import package::material::fog::{fogged, haze_at};
import package::material::light::{mean_sky, white_water};
import package::math::{GRAVITY, PI, TAU, hash, square_corner, times_i};
import package::overlays::spray::veils::{SPRAYING_SPEED, Veil, veil_color, veil_corner};
import package::scene::screen::pixel_width;

// Faster than this, in m/s, droplets would still be in the air when their mark is dropped.
const MAX_RISE = 8.0;
const OPACITY = 0.8;
// In m/s, and in seconds.
const BUBBLE_RISE = 0.25;
const BUBBLE_LIFE_S: f32 = 4.0;
// Vertices from these on are bubbles', and a sheet's.
const FIRST_BUBBLE_VERTEX = 3000u;
const FIRST_VEIL_VERTEX = 6000u;

fn random(droplet: u32, seed: u32, draw: u32) -> vec4f {
    return unpack4x8unorm(hash(vec2(droplet, draw), seed));
}

// It is carried down, and then floats up. It lies under the surface, so only an eye in the water sees it.
fn bubble_corner(index: u32, mark: Mark, a: vec4f, b: vec4f) -> Veil {
    let age = mark.old_state.x;
    let size = mark.size.x;
    let driven = size * (1.0 + 0.6 * min(mark.old_motion.z, 8.0)) * a.z * (1.0 - exp(-6.0 * age));
    let under = driven - BUBBLE_RISE * (0.5 + b.y) * age;
    let flat = mark.old_motion.xy + vec2(cos(TAU * a.x), sin(TAU * a.x)) * size * sqrt(a.y) * (0.8 + 0.5 * age) + 0.01 * sin(14.0 * age + TAU * b.xz);
    let position = vec3(flat.x, mark.old_state.w - under, flat.y);
    let radius = 0.002 + 0.02 * sqrt(size) * b.y * b.y;
    let drawn = max(radius, pixel_width(dot(position, view.forward)));
    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let across = (corner.x * view.right + corner.y * view.up) * drawn * f32(under > 0.0 && view.near_plane.is_wet != 0u);
    let radiance = 0.45 * (mean_sky() + view.sunlight_under_water) * exp(-body.downwelling * under);
    let seen = exp(-body.extinction.g * length(position)) * saturate(3.0 * (BUBBLE_LIFE_S - age)) * smoothstep(SPRAYING_SPEED, 3.0, mark.old_motion.z);
    return Veil(view.clip_from_world * vec4(position + across, 1.0), vec4(radiance, OPACITY * seen * radius * radius / (drawn * drawn)), corner, -1.0);
}

@vertex
fn droplet_vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Veil {
    if index >= FIRST_VEIL_VERTEX {
        return veil_corner(index - FIRST_VEIL_VERTEX, mark);
    }
    let a = random(index / 6u, mark.tag, 0u);
    let b = random(index / 6u, mark.tag, 1u);
    if index >= FIRST_BUBBLE_VERTEX {
        return bubble_corner(index, mark, a, b);
    }
    let speed = max(length(mark.old_motion.zw), 1e-3);
    let beam = mark.size.y;
    var start = mark.old_motion.xy;
    var age = mark.old_state.x;
    var drift = vec2(0.0);
    if (mark.tag & 3u) == KIND_SPLASH {
        let outward = vec2(cos(TAU * a.x), sin(TAU * a.x));
        start += outward * beam * a.y;
        drift = outward * speed * 0.25 * a.y;
    } else {
        // For a bow, the third size is the interval over which its droplets leave.
        let delay = a.x * mark.size.z;
        let heading = mark.old_motion.zw / speed;
        let aside = times_i(heading) * select(-1.0, 1.0, b.w > 0.5);
        start += mark.old_motion.zw * delay + (aside * (0.08 + 0.3 * a.y) - heading * 0.5 * a.y) * beam;
        drift = (heading * 0.55 + aside * (0.15 + 0.35 * a.z)) * speed;
        age -= delay;
    }
    let rise = min((speed + 3.0 * mark.keel.y) * (0.15 + 0.5 * b.x * b.x), MAX_RISE);
    let flight = age * GRAVITY / (2.0 * rise);
    let flat = start + drift * age;
    let position = vec3(flat.x, mark.old_state.w + 0.5 * mark.old_state.y + (rise - 0.5 * GRAVITY * age) * age, flat.y);

    let depth = dot(position, view.forward);
    let radius = sqrt(beam) * (0.006 + 0.02 * b.y * b.y * b.y);
    // A droplet smaller than a pixel is drawn a pixel wide, and as much fainter.
    let drawn = max(radius, pixel_width(depth));
    let thrown = age > 0.0 && flight < 1.15 && b.z < smoothstep(SPRAYING_SPEED, 7.0, speed + 2.0 * mark.keel.y) * mark.old_state.z;
    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let across = (corner.x * view.right + corner.y * view.up) * drawn * f32(thrown);
    let radiance = fogged(white_water(mean_sky() + 0.7 * view.sun_irradiance / PI), haze_at(position));
    let opacity = OPACITY * saturate(mark.level.x * radius * radius / (drawn * drawn)) * saturate(4.0 * (1.15 - flight));
    return Veil(view.clip_from_world * vec4(position + across, 1.0), vec4(radiance, opacity), corner, -1.0);
}

@fragment
fn droplet_fragment(input: Veil) -> @location(0) vec4f {
    if input.torn > -0.5 {
        return veil_color(input);
    }
    return vec4(input.color.rgb, input.color.a * saturate(1.5 - 1.5 * dot(input.place, input.place)));
}
