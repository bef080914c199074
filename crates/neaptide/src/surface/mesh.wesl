// Places the vertices of the clipmap that `clipmap.rs` lays out.

import package::coast::shore::{coast, find_shore, has_coast};
import package::coast::surf::{Particle, add_cascade, particle_offset};
import package::river::stream::{height_over_stream, is_stream};
import package::surface::bindings::{body, repeating, view, waves};
import package::wake::sample::wake_at;
import package::waves::tiling::{LAST_MIP, mesh_mip, cascade_displacement};

// In tiles from the focus, a level's inner edge is never beyond 3.5 and its outer edge never within 5.
const MORPH_START = 3.55;
const MORPH_END = 4.95;
// Keeps water beyond the far plane just inside it, and apart from the sky's depth.
const FAR_MARGIN = 2e-7;
const INVERSION_STEPS = 7;
// Set in the indices of a tile's second copy, which is wound the other way. `buffers.rs` has the same number.
const TURNED_BIT = 0x1000u;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Where this water would lie without waves.
    @location(1) rest: vec2f,
    @location(2) @interpolate(flat) level: u32,
    // Zero throughout a triangle that lies flat at the still level.
    @location(3) relief: f32,
    // 1 in that second copy, which draws a deferred underside.
    @location(4) @interpolate(flat) turned: u32,
}

fn focus_distance(rest: vec2f) -> f32 {
    let offset = abs(rest - body.focus);
    return max(max(offset.x, offset.y), body.least_distance);
}

// Toward a level's outer edge, every other vertex slides onto its neighbour, until the mesh is the next level's.
// Both levels then compute shared vertices from the same integers, so no crack can open.
fn rest_position(index: u32, tile: vec3i) -> vec2f {
    let stride = 1i << u32(tile.z);
    let local = vec2i(vec2(index % (body.tile_cells + 1u), index / (body.tile_cells + 1u)));
    let fine = tile.xy + local * stride;
    let coarse = fine - (local % 2) * stride;
    let tiles = focus_distance(body.anchor + vec2f(fine) * body.cell) / (body.cell * f32(body.tile_cells) * f32(stride));
    let unmorphed = saturate((MORPH_END - tiles) / (MORPH_END - MORPH_START));
    return body.anchor + (vec2f(coarse) + vec2f(fine - coarse) * unmorphed) * body.cell;
}

fn displaced(rest: vec2f) -> vec3f {
    return displaced_by(waves, rest);
}

fn displaced_by(field: texture_2d_array<f32>, rest: vec2f) -> vec3f {
    // The filter depends on the place alone, not on the level, for the same reason.
    let spacing = focus_distance(rest) / (MORPH_START * f32(body.tile_cells));
    var position = vec3(rest.x, body.level + wake_at(rest, spacing).x, rest.y);
    if has_coast {
        find_shore(rest - coast.corner);
        var sum = Particle();
        for (var cascade = body.first_cascade; cascade < body.end_of_solid; cascade++) {
            sum = add_cascade(sum, field, repeating, cascade, body.cascades[cascade], rest, spacing);
        }
        return position + particle_offset(sum, spacing);
    }
    for (var cascade = body.first_cascade; cascade < body.end_of_solid && mesh_mip(body.cascades[cascade], spacing) < LAST_MIP; cascade++) {
        position += cascade_displacement(field, repeating, cascade, body.cascades[cascade], rest, spacing);
    }
    return position;
}

// How far a point is above the surface.
fn height_over_surface(point: vec3f) -> f32 {
    if is_stream {
        return height_over_stream(point);
    }
    var rest = point.xz;
    var position = vec3(0.0);
    for (var step = 0; step < INVERSION_STEPS; step++) {
        position = displaced(rest);
        rest += point.xz - position.xz;
    }
    return point.y - position.y;
}

fn clipmap_vertex(index: u32, tile: vec3i) -> Varyings {
    let rest = rest_position(index % TURNED_BIT, tile);
    let position = displaced(rest);
    var clip = view.clip_from_world * vec4(position, 1.0);
    if clip.w > 0.0 {
        clip.z = select(min(clip.z, clip.w * (1.0 - FAR_MARGIN)), max(clip.z, clip.w * 1e-3 * FAR_MARGIN), view.far == 0.0);
    }
    return Varyings(clip, position, rest, u32(tile.z), abs(position.y - body.level), index / TURNED_BIT);
}
