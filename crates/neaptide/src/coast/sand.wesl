// Sand that the swash has covered, as a factor on the host's picture.

import package::coast::breakers::{bore_age, shore_noise};
import package::coast::shore::{coast, find_shore, has_coast, long_variance, shore};
import package::coast::slopes::swell_at;
import package::coast::tiles::fine_depth;
import package::surface::bindings::{body, scene_depth};
import package::surface::deferred::{is_bare, read_in_place, store_pixel};
import package::surface::outline::is_inside_outline;
import package::surface::screen::{fog_transmittance, host_radiance, pixel_width, scene_position};

// Soaked sand over dry. Water deepens the colour as it darkens it.
const WET_SAND = vec3(0.56, 0.53, 0.5);
// The share of that darkening which is left between waves, and the periods in which the rest drains by a factor of e.
const DAMP_SHARE = 0.7;
const DRAINING = 0.4;
// The sand is damp up to this many standard deviations of the swash, and this many metres more.
const RUN_UP = 3.2;
const WICKING_M = 0.04;
// No swash reaches ground this far above the level, in metres.
const HIGHEST_SWASH_M = 2.0;
// Wetness fades out between these depths of water, in metres, which keeps it off boats.
const WET_DEPTHS = vec2(0.6, 2.0);

// Of ground at the edge of the water, or just under it.
fn wet_shallows() -> f32 {
    return 1.0 - smoothstep(WET_DEPTHS.x, WET_DEPTHS.y, shore.bed.x);
}

// The factor on what is seen through the surface. It meets that of the sand which the water has just left.
fn sodden() -> vec3f {
    if !has_coast {
        return vec3(1.0);
    }
    return mix(vec3(1.0), WET_SAND, wet_shallows());
}

fn wet_sand(pixel: vec2u) -> vec3f {
    let depth = min(textureLoad(scene_depth, pixel, 0).x, 1e6);
    let position = scene_position(pixel, depth);
    let height = position.y - body.level;
    if depth == 1e6 || abs(height) > HIGHEST_SWASH_M {
        return vec3(1.0);
    }
    find_shore(position.xz - coast.corner);
    shore.bed.x = fine_depth(position.xz);
    if shore.bed.x >= WET_DEPTHS.y || !is_inside_outline(position.xz) {
        return vec3(1.0);
    }
    let broad = shore_noise(position.xz);
    let top = (RUN_UP * sqrt(long_variance()) + WICKING_M) * (0.75 + 0.35 * broad.x + 0.15 * broad.y);
    let damp = 1.0 - smoothstep(0.7, 1.1, height / top);
    if damp == 0.0 {
        return vec3(1.0);
    }
    let wave = swell_at(position.xz, pixel_width(depth)).value;
    let age = bore_age(wave, 0.0);
    let reached = 1.0 - smoothstep(1.0, 2.0, height / (length(wave) + 1e-3));
    let soaked = reached * exp(-age / DRAINING) * saturate(20.0 * age) * saturate(5.0 * (1.0 - age));
    let wetness = damp * mix(DAMP_SHARE, 1.0, max(soaked, saturate(1.0 - height / WICKING_M)));
    return mix(vec3(1.0), WET_SAND, wetness * wet_shallows() * fog_transmittance(depth));
}

// With one sample, only the sand that no surface covers is worked out.
fn darken_sand(pixel: vec2u) {
    if is_bare(pixel) {
        let factor = wet_sand(pixel);
        if any(factor != vec3(1.0)) {
            read_in_place();
            store_pixel(pixel, host_radiance(pixel) * factor);
        }
    }
}
