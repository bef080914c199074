// Sand that the swash has covered, as a factor on the host's picture.

import package::fields::coast::depth::most_deviation;
import package::fields::coast::pages::ground_depth;
import package::fields::coast::shore::{is_under_land, shore_at};
import package::fields::coast::tiles::fine_depth;
import package::gpu::body::body;
import package::gpu::view::view;
import package::material::fog::haze_at;
import package::material::radiance::WET_SAND;
import package::overlays::tiles::swash_corner;
import package::scene::screen::{depth_at, pixel_width, screen_position};
import package::shape::breakers::{bore_age, shore_noise, wet_shallows};
import package::shape::outline::is_inside_outline;
import package::shape::swell::{Swell, add_swell};

// The share of the darkening which is left between waves, and the periods in which the rest drains by a factor of e.
const DAMP_SHARE = 0.7;
const DRAINING = 0.4;
// The sand is damp up to this many standard deviations of the swash, and this many metres more.
const RUN_UP = 3.2;
const WICKING_M = 0.04;
// No swash reaches ground this far above the level, in metres.
const HIGHEST_SWASH_M: f32 = 2.0;

// Of ground that is `height` metres above the level.
fn wetness(position: vec3f, height: f32, footprint: f32) -> f32 {
    if height <= 0.0 {
        return 1.0;
    }
    let shore = shore_at(position.xz);
    let broad = shore_noise(position.xz);
    let top = (RUN_UP * sqrt(shore.variance) + WICKING_M) * (0.75 + 0.35 * broad.x + 0.15 * broad.y);
    let damp = 1.0 - smoothstep(0.7, 1.1, height / top);
    if damp == 0.0 {
        return 0.0;
    }
    let wave = add_swell(Swell(), vec4(1.0), position.xz, footprint, shore).value;
    let age = bore_age(wave, 0.0, shore);
    let reached = 1.0 - smoothstep(1.0, 2.0, height / (length(wave) + 1e-3));
    let soaked = reached * exp(-age / DRAINING) * saturate(20.0 * age) * saturate(5.0 * (1.0 - age));
    return damp * mix(DAMP_SHARE, 1.0, max(soaked, saturate(1.0 - height / WICKING_M)));
}

@vertex
fn sand_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return swash_corner(index);
}

@fragment
fn sand_fragment(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let pixel = place.xy - view.corner;
    let depth = min(depth_at(pixel), 1e6);
    let position = screen_position(pixel, depth);
    let height = position.y - body.level;
    if depth == 1e6 || abs(height) > HIGHEST_SWASH_M {
        return vec4(1.0);
    }
    let coarse = ground_depth(position.xz);
    let shallow = wet_shallows(fine_depth(position.xz, coarse));
    // The depth bounds the waves, so most of the land need not ask what they are.
    if shallow == 0.0 || height > 1.4 * (RUN_UP * most_deviation(coarse) + WICKING_M) || !is_inside_outline(position.xz) || is_under_land(position.xz) {
        return vec4(1.0);
    }
    return vec4(mix(vec3(1.0), WET_SAND, wetness(position, height, pixel_width(depth)) * shallow * haze_at(position).a), 1.0);
}
