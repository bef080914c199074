// The host's scene from under water, and the waterline across the near plane.
//
// The fog is blended, so that each of four samples keeps its own colour: one draw dims the scene, and the next adds the
// glow. A second instance of each takes the samples that lie at another depth than the first.

import package::fields::wakes::sample::WAKE_BOUND;
import package::gpu::body::body;
import package::gpu::features::{CLIPPED, RIVER, has, is_built_with};
import package::gpu::immersion::NEAR_CELLS;
import package::gpu::view::{scene_color, view};
import package::material::caustics::{Overhead, caustics};
import package::material::immersion::corner_height;
import package::material::medium::{BOTTOMLESS, own_medium, through_water, water_glow};
import package::material::refraction::FAINTEST;
import package::material::relighting::{daylight_left, most_kept, relit};
import package::material::shafts::light_shafts;
import package::math::{ndc_from_uv, square_corner};
import package::overlays::submerged::sight::{Sight, height_over_surface, line_of_sight};
import package::scene::packing::SAMPLE_BITS;
import package::scene::screen::{Drawn, depth_at, pixel_width};
import package::shape::hulls::{dry_share, is_in_cabin};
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

// The part of a line of sight that is outside the hulls, and how far above the surface it starts.
struct Outside {
    ray: Sight,
    height: f32,
    // Whether there is such a part, and it starts over this body.
    is_open: bool,
}

// `height` is that of the near plane.
fn outside(whole: Sight, height: f32) -> Outside {
    var part = Outside(whole, height, true);
    if is_built_with(CLIPPED) {
        let dry = dry_share(whole.start, whole.end);
        part.is_open = !is_in_cabin(whole.start, whole.end);
        part.ray.start = mix(whole.start, whole.end, dry);
        part.ray.path *= 1.0 - dry;
        if dry > 0.0 {
            part.height = part.ray.start.y - body.level;
            if part.is_open && abs(part.height) < body.bound + WAKE_BOUND {
                part.height = height_over_surface(part.ray.start);
            }
        }
    }
    part.is_open = part.is_open && is_inside_outline(part.ray.start.xz);
    return part;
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
    if view.samples_layer != 0u {
        others = textureLoad(scene_color, vec2i(pixel), view.samples_layer, 0).x;
    }
    let mask = select(others, ~others, near.instance == 0u) & SAMPLE_BITS;
    if mask == 0u || (near.height > DOUBT && !is_built_with(CLIPPED)) {
        return Submerged();
    }
    let part = outside(line_of_sight(pixel, select(bitcast<f32>(others), depth_at(pixel), near.instance == 0u)), near.height);
    return Submerged(part.ray, select(0u, mask, part.is_open && !is_covered(part.ray) && is_under(part.height, part.ray)));
}

@vertex
fn near_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> NearVaryings {
    let corner = vec2(index / 6u % NEAR_CELLS, index / 6u / NEAR_CELLS) + square_corner(index);
    let clip = vec4(ndc_from_uv(vec2f(corner) / f32(NEAR_CELLS)), 0.5, 1.0) * f32(view.near_plane.is_wet);
    return NearVaryings(clip, corner_height(corner), instance);
}

fn dimming(near: NearVaryings) -> Samples {
    let seen = submerged(near);
    var kept = vec3(0.0);
    if seen.mask != 0u && seen.ray.path < BOTTOMLESS {
        let depth = max(body.level - seen.ray.end.y, 0.0);
        let transmittance = exp(-body.extinction * seen.ray.path);
        kept = transmittance * daylight_left(depth);
        if any(transmittance * most_kept(depth) > vec3(FAINTEST)) {
            let focus = caustics(seen.ray.end, seen.ray.direction.y, Overhead(body.level, near_wave_frame()));
            kept = transmittance * relit(Drawn(near.pixel.xy - view.corner, dot(seen.ray.end, view.forward), seen.ray.end), depth, focus);
        }
    }
    return Samples(vec4(kept, 1.0), seen.mask);
}

fn added_glow(near: NearVaryings) -> Samples {
    let seen = submerged(near);
    if seen.mask == 0u {
        return Samples();
    }
    let glow = water_glow(own_medium(), seen.ray.direction, light_shafts(near.pixel.xy - view.corner));
    let added = through_water(own_medium(), vec3(0.0), glow, body.level - seen.ray.start.y, seen.ray.direction.y, seen.ray.path);
    return Samples(vec4(added, 1.0), seen.mask);
}

// Devices that have only one sample may have no mask either.
@fragment
fn dimming_fragment(near: NearVaryings) -> @location(0) vec4f {
    let seen = dimming(near);
    return select(seen.color, vec4(1.0), seen.mask == 0u);
}

@fragment
fn glow_fragment(near: NearVaryings) -> @location(0) vec4f {
    let seen = added_glow(near);
    if seen.mask == 0u {
        discard;
    }
    return seen.color;
}

@fragment
fn dimming_samples(near: NearVaryings) -> Samples {
    return dimming(near);
}

@fragment
fn glow_samples(near: NearVaryings) -> Samples {
    return added_glow(near);
}

// Darkens the waterline. Under it, depth is brought in to the limit of sight, so that a host's fog of the air
// does not draw a horizon in the water.
@fragment
fn meniscus_fragment(near: NearVaryings) -> Meniscus {
    let pixel = near.pixel.xy - view.corner;
    var rise = length(vec2(dpdx(near.height), dpdy(near.height)));
    let part = outside(line_of_sight(pixel, depth_at(pixel)), near.height);
    // A window is taken to be upright.
    if part.height != near.height {
        rise = pixel_width(dot(part.ray.start, view.forward));
    }
    let across = part.height / (max(rise, 1e-9) * MENISCUS_WIDTH * view.size.y);
    if across > 1.0 || !part.is_open {
        discard;
    }
    let sight = OUT_OF_SIGHT / (min(min(body.extinction.r, body.extinction.g), body.extinction.b) + 1e-3);
    let depth = vec2(1.0, select(sight, 1.01 * view.near + 1e-3, across > -1.0));
    let color = vec4(0.0, 0.0, 0.0, MENISCUS_OPACITY * smoothstep(0.0, 1.0, 1.0 - abs(across)));
    return Meniscus(color, saturate(dot(view.clip_z, depth) / dot(view.clip_w, depth)));
}
