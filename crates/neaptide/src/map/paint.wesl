// Fills the texture that `water_map.wgsl` reads.

import package::fields::caustics::focus::{CAUSTIC_CASCADES, FIRST_CAUSTIC_CASCADE};
import package::fields::coast::shore::{is_under_land, open_variance};
import package::gpu::body::{body, caustic_tiles};
import package::gpu::features::{CAUSTICS, has};
import package::gpu::view::{repeating, view};
import package::material::light::mean_sky;
import package::math::{covering_corner, square};
import package::shape::outline::is_inside_outline;
import package::shape::quads::{Quad, quad_corner};
import package::shape::ribbon::{Segment, ribbon_corner};
import package::shape::sheet::{sheet_height, shore_under};
import package::shape::stream::RAPIDS_WAVE_GAIN;

const MAP_LEVELS = 6u;
const FIRST_LEVEL = 6u;
const TILE_SIDE = 256u;
const TILE_ROW = 130.0;
// Each draw starts at a multiple of this many vertices, which says what body and level it is for.
const DRAW_VERTICES = 8192u;

@group(3) @binding(0) var<uniform> header: array<vec4f, 60>;

struct Painted {
    @builtin(position) pixel: vec4f,
    // The x, z and texel on a level body. On a river, the first three values of the texel.
    @location(0) values: vec3f,
    @location(1) @interpolate(flat, either) number: u32,
}

fn level_of(index: u32) -> vec4f {
    return header[FIRST_LEVEL + index / DRAW_VERTICES % MAP_LEVELS];
}

fn number_of(index: u32) -> u32 {
    return index / DRAW_VERTICES / MAP_LEVELS + 1u;
}

@vertex
fn cover_vertex(@builtin(vertex_index) index: u32) -> Painted {
    let ndc = covering_corner(index).xy;
    let level = level_of(index);
    return Painted(vec4(ndc, 0.0, 1.0), vec3(level.xy + ndc * vec2(0.5, -0.5) * level.z, level.w), number_of(index));
}

@fragment
fn level_fragment(painted: Painted) -> @location(0) vec4f {
    let place = painted.values.xy;
    let shore = shore_under(place);
    var variance = square(0.25 * body.height);
    if shore.is_felt {
        variance = shore.variance + max(variance - open_variance(), 0.0) * square(shore.crest.z);
    }
    if !is_inside_outline(place) || is_under_land(place) {
        discard;
    }
    return vec4(sheet_height(place, 0.5 * painted.values.z), body.level, sqrt(variance), f32(painted.number));
}

@vertex
fn river_vertex(@builtin(vertex_index) index: u32, segment: Segment) -> Painted {
    let ribbon = ribbon_corner(index % DRAW_VERTICES, segment);
    let level = level_of(index);
    let ndc = (ribbon.position.xz - level.xy) / level.z * vec2(2.0, -2.0);
    let deviation = 0.25 * body.height * (1.0 + RAPIDS_WAVE_GAIN * ribbon.state.y);
    return Painted(vec4(ndc, 0.0, 1.0), vec3(ribbon.position.y, ribbon.flow.w, deviation), number_of(index));
}

@fragment
fn river_fragment(painted: Painted) -> @location(0) vec4f {
    return vec4(painted.values, f32(painted.number));
}

@vertex
fn sheet_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Painted {
    let at = quad_corner(index % DRAW_VERTICES, quad);
    let level = level_of(index);
    let ndc = (at.position.xz - level.xy) / level.z * vec2(2.0, -2.0);
    return Painted(vec4(ndc, 0.0, 1.0), vec3(at.position.y, at.plane.x, at.state.z), number_of(index));
}

// Past its mouth, the lake or the sea is left as it is.
@fragment
fn sheet_fragment(painted: Painted) -> @location(0) vec4f {
    if painted.values.z < 0.9 {
        discard;
    }
    return vec4(painted.values.xy, 0.25 * body.height, f32(painted.number));
}

// The sun's direction and whether there are caustics, the sky and the number of lamps, the sun, and three texels for
// each cascade of caustics and then for each lamp.
fn derived(index: u32) -> vec4f {
    switch index {
        case 0u: { return vec4(view.sun_under_water, f32(has(CAUSTICS))); }
        case 1u: { return vec4(mean_sky(), f32(view.lamp_count)); }
        case 2u: { return vec4(view.sunlight_under_water, 0.0); }
        default: {}
    }
    if index / 3u > CAUSTIC_CASCADES {
        let lamp = view.lamps[index / 3u - CAUSTIC_CASCADES - 1u];
        let last = select(vec4(lamp.cone_axis, lamp.cone_offset), vec4(lamp.intensity, lamp.radius), index % 3u == 1u);
        return select(last, vec4(lamp.position, lamp.inverse_range), index % 3u == 0u);
    }
    let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + index / 3u - 1u];
    let bits = vec4(cascade.tile, cascade.salt, 0u);
    let half_bits = select(bits / 65536u, bits % 65536u, index % 3u == 1u);
    return select(vec4f(half_bits), vec4(cascade.fraction, cascade.tiles_per_m, cascade.focal_depth), index % 3u == 0u);
}

// The two rows at the top, and the tiles of caustics at the bottom.
@fragment
fn table_fragment(painted: Painted) -> @location(0) vec4f {
    let texel = vec2u(painted.pixel.xy);
    if texel.y == 0u {
        return header[texel.x];
    }
    if texel.y == 1u {
        return derived(texel.x);
    }
    let uv = (painted.pixel.xy - vec2(0.0, TILE_ROW)) / f32(TILE_SIDE);
    return textureSampleLevel(caustic_tiles, repeating, uv, u32(uv.x), 0.0);
}
