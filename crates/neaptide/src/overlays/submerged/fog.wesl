// The host's scene from under water, and the waterline across the near plane.
//
// The fog is blended, so that each of four samples keeps its own colour: one draw dims the scene, and the next adds the
// glow. A second instance of each takes the samples that lie at another depth than the first.

import package::gpu::body::body;
import package::gpu::features::{RIVER, has};
import package::gpu::immersion::{NEAR_CELLS, near_plane};
import package::gpu::view::{scene_color, view};
import package::material::caustics::{Overhead, caustics};
import package::material::medium::{BOTTOMLESS, daylight_left, through_water, water_glow};
import package::material::refraction::FAINTEST;
import package::material::shafts::light_shafts;
import package::math::{ndc_from_uv, square_corner};
import package::overlays::submerged::sight::{Sight, line_of_sight};
import package::scene::packing::SAMPLE_BITS;
import package::scene::screen::depth_at;
import package::shape::hulls::is_in_cabin;
import package::shape::outline::is_inside_outline;
import package::shape::stream::near_wave_frame;

// The mesh and the grid may disagree about the surface by this much, in metres.
const DOUBT = 0.01;
// Half the meniscus's width, as a share of the picture's height, and how much light it takes.
const MENISCUS_WIDTH = 0.006;
const MENISCUS_OPACITY = 0.6;
// Nothing shows through this optical depth.
const OUT_OF_SIGHT = 5.0;
// A ray that rises less than this may pass under all of the mesh.
const LEAST_RISE = 0.05;

struct NearVaryings {
    @builtin(position) pixel: vec4f,
    // Above the surface.
    @location(0) height: f32,
    @location(1) @interpolate(flat, either) instance: u32,
}

struct Samples {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

struct Meniscus {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

// A line of sight, and the samples that have it and are under water.
struct Submerged {
    ray: Sight,
    mask: u32,
}

fn is_in_water(ray: Sight) -> bool {
    return is_inside_outline(ray.start.xz) && !is_in_cabin(ray.start, ray.end);
}

// The surface is drawn over the submerged scene wherever a ray meets it. Any other ray has both ends on one side, so a
// far end that is clear of the waves can decide where the near one is in doubt, and no gap can open.
fn is_under(height: f32, ray: Sight) -> bool {
    let end = ray.end.y - body.level;
    return select(height, end, abs(height) < DOUBT && abs(end) > body.bound) <= 0.0;
}

// Whether the underside of an endless sea will hide it.
fn is_covered(ray: Sight) -> bool {
    let is_endless = !has(RIVER) && body.bands == 0u && body.cuts.x == body.cuts.y;
    return is_endless && ray.direction.y > LEAST_RISE && ray.end.y > body.level + body.bound;
}

fn submerged(near: NearVaryings) -> Submerged {
    let pixel = near.pixel.xy - view.corner;
    var others = 0u;
    if textureNumLayers(scene_color) > 1u {
        others = textureLoad(scene_color, vec2i(pixel), 1, 0).x;
    }
    let mask = select(others, ~others, near.instance == 0u) & SAMPLE_BITS;
    if mask == 0u || near.height > DOUBT {
        return Submerged();
    }
    let ray = line_of_sight(pixel, select(bitcast<f32>(others), depth_at(pixel), near.instance == 0u));
    return Submerged(ray, select(0u, mask, !is_covered(ray) && is_under(near.height, ray) && is_in_water(ray)));
}

@vertex
fn near_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> NearVaryings {
    let corner = vec2(index / 6u % NEAR_CELLS, index / 6u / NEAR_CELLS) + square_corner(index);
    let number = corner.y * (NEAR_CELLS + 1u) + corner.x;
    let clip = vec4(ndc_from_uv(vec2f(corner) / f32(NEAR_CELLS)), 0.5, 1.0) * f32(near_plane.is_wet);
    return NearVaryings(clip, near_plane.heights[number / 4u][number % 4u], instance);
}

@fragment
fn dimming_fragment(near: NearVaryings) -> Samples {
    let seen = submerged(near);
    var kept = vec3(0.0);
    if seen.mask != 0u && seen.ray.path < BOTTOMLESS {
        kept = daylight_left(max(body.level - seen.ray.end.y, 0.0)) * exp(-body.extinction * seen.ray.path);
        if any(kept > vec3(FAINTEST)) {
            kept *= caustics(seen.ray.end, seen.ray.direction.y, Overhead(body.level, near_wave_frame())).y;
        }
    }
    return Samples(vec4(kept, 1.0), seen.mask);
}

@fragment
fn glow_fragment(near: NearVaryings) -> Samples {
    let seen = submerged(near);
    if seen.mask == 0u {
        return Samples();
    }
    let glow = water_glow(seen.ray.direction, light_shafts(near.pixel.xy - view.corner));
    let added = through_water(vec3(0.0), glow, body.level - seen.ray.start.y, seen.ray.direction.y, seen.ray.path);
    return Samples(vec4(added, 1.0), seen.mask);
}

// Darkens the waterline. Under it, depth is brought in to the limit of sight, so that a host's fog of the air
// does not draw a horizon in the water.
@fragment
fn meniscus_fragment(near: NearVaryings) -> Meniscus {
    let across = near.height / (max(length(vec2(dpdx(near.height), dpdy(near.height))), 1e-9) * MENISCUS_WIDTH * view.size.y);
    let pixel = near.pixel.xy - view.corner;
    if across > 1.0 || !is_in_water(line_of_sight(pixel, depth_at(pixel))) {
        discard;
    }
    let sight = OUT_OF_SIGHT / (min(min(body.extinction.r, body.extinction.g), body.extinction.b) + 1e-3);
    let depth = vec2(1.0, select(sight, 1.01 * view.near + 1e-3, across > -1.0));
    let color = vec4(0.0, 0.0, 0.0, MENISCUS_OPACITY * smoothstep(0.0, 1.0, 1.0 - abs(across)));
    return Meniscus(color, saturate(dot(view.clip_z, depth) / dot(view.clip_w, depth)));
}
