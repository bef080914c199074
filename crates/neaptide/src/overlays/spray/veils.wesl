// Thin sheets of water in the air: the crown of a splash, and what a bow throws to each side. Each line across a sheet
// is the water that left one place, the oldest at its rim, where it tears.

import package::fields::noise::smooth_noise;
import package::fields::wakes::hull::{crest_share, half_breadth, underway};
import package::fields::wakes::mark::{KIND_SPLASH, Mark};
import package::gpu::view::view;
import package::material::fog::{fogged, haze_at};
import package::material::light::{mean_sky, sun_visibility, white_water};
import package::math::{GRAVITY, PI, TAU, square_corner, times_i};

// Quads along a sheet, or along both of a bow's, and from its root to its rim.
const VEIL_LENGTH = 32u;
const VEIL_HEIGHT = 6u;
// In m/s. What is slower than the first throws nothing.
const SPRAYING_SPEED: f32 = 1.5;
const FASTEST_RISE = 7.0;

struct Veil {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // In its pattern.
    @location(1) place: vec2f,
    // From 0 where it is whole to 1 where it has come apart. A droplet has -1.
    @location(2) torn: f32,
}

fn veil(position: vec3f, opacity: f32, place: vec2f, torn: f32) -> Veil {
    let backlit = pow(saturate(dot(normalize(position), view.sun_direction)), 4.0);
    let sun = view.sun_irradiance * sun_visibility(position) * (0.6 + 0.6 * backlit) / PI;
    return Veil(view.clip_from_world * vec4(position, 1.0), vec4(fogged(white_water(mean_sky() + sun), haze_at(position)), opacity), place, torn);
}

fn crown(mark: Mark, at: vec2f) -> Veil {
    let radius = mark.size.x;
    let speed = mark.old_motion.z;
    let outward = vec2(cos(TAU * at.x), sin(TAU * at.x));
    let seed = f32((mark.tag >> 2u) % 64u) * 7.0;
    // It is thrown no higher than a few times its own width, and its tallest parts become fingers.
    let fingers = 0.75 + 0.5 * smooth_noise(outward * 2.5 + seed).x;
    let rise = min(min(0.5 * speed, sqrt(10.0 * GRAVITY * radius)), FASTEST_RISE);
    let age = mark.old_state.x;
    let life = age * GRAVITY / (2.0 * rise);
    let seconds = age * at.y;
    let flat = mark.old_motion.xy + outward * (radius * (1.0 + 0.7 * sqrt(life)) + 0.3 * rise * seconds * at.y);
    let height = max(rise * fingers - 0.5 * GRAVITY * age, 0.0) * seconds;
    let opacity = smoothstep(SPRAYING_SPEED, 3.0, speed) * saturate(3.0 * (1.0 - life));
    return veil(vec3(flat.x, mark.old_state.w + height, flat.y), opacity, vec2(at.x * 22.0 + seed, at.y * 3.0 - 2.0 * life), 0.15 + 0.3 * life + at.y * (0.45 + 0.4 * life));
}

fn bow_sheet(mark: Mark, at: vec2f, side: f32) -> Veil {
    let speed = max(length(mark.old_motion.zw), 1e-3);
    let heading = mark.old_motion.zw / speed;
    let hull = underway(mark.size.xy, speed, mark.keel.x);
    let aft = at.x * min(hull.crest + 0.9 * hull.scale + 0.2 * hull.beam, 0.6 * hull.length);
    let height = mark.old_state.y * crest_share(hull, aft, 0.0);
    // A hull that planes, or slams, squeezes its sheet out faster than its wave alone would.
    let planing = smoothstep(0.25, 0.8, hull.scale / hull.length);
    let launch = min(0.7 * sqrt(2.0 * GRAVITY * height) + (0.22 * speed * planing + 1.3 * mark.keel.y) * sin(PI * at.x), FASTEST_RISE);
    let rise = 0.6 * launch;
    let seconds = at.y * (rise + sqrt(rise * rise + 1.4 * GRAVITY * height)) / GRAVITY;
    let out = half_breadth(hull, aft) + (0.9 * launch + 0.15 * speed * planing) * seconds;
    let flat = mark.old_motion.xy - heading * (aft + 0.55 * speed * seconds) + times_i(heading) * (side * out);
    let y = mark.old_state.w + 0.85 * height + (rise - 0.5 * GRAVITY * seconds) * seconds;
    let opacity = smoothstep(2.0, 4.5, speed + 2.0 * mark.keel.y) * mark.old_state.z * saturate(5.0 * (1.0 - at.x)) * saturate(4.0 - 8.0 * mark.old_state.x);
    return veil(vec3(flat.x, y, flat.y), opacity, vec2(at.x * 9.0 + 30.0 * side, (seconds - view.time) * 4.0), 0.2 + 0.55 * at.y + 0.25 * at.x);
}

fn veil_corner(index: u32, mark: Mark) -> Veil {
    let quad = vec2(index / 6u % VEIL_LENGTH, index / 6u / VEIL_LENGTH);
    let at = vec2f(quad + square_corner(index)) / vec2f(vec2(VEIL_LENGTH, VEIL_HEIGHT));
    if (mark.tag & 3u) == KIND_SPLASH {
        return crown(mark, at);
    }
    return bow_sheet(mark, vec2(abs(2.0 * at.x - 1.0), at.y), select(-1.0, 1.0, 2u * quad.x >= VEIL_LENGTH));
}

fn veil_color(input: Veil) -> vec4f {
    let ropes = smooth_noise(input.place);
    let strands = smooth_noise(input.place * vec2(4.0, 2.0) + ropes.yz);
    let grain = smooth_noise(input.place * 12.0).x;
    let thickness = 0.4 * ropes.x + 0.35 * strands.x + 0.25 * grain;
    let whole = smoothstep(-0.06, 0.1, thickness - 0.85 * input.torn + 0.05);
    // It is clear at its root, and white where it is about to tear.
    let white = saturate(0.05 + 0.6 * input.torn + 1.1 * (strands.y * grain * 2.0 - 0.5));
    return vec4(input.color.rgb * (0.8 + 0.3 * grain), input.color.a * whole * white);
}
