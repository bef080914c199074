// Fills the texture that `water_map.wgsl` reads. `mod.rs` and `header.rs` have the same numbers.

import package::coast::shore::{coast, has_coast, long_variance, shore};
import package::math::{UP, square};
import package::river::ribbon::{Stretch, ribbon_corner};
import package::river::stream::RAPIDS_WAVE_GAIN;
import package::surface::bindings::{body, caustic_tiles, repeating};
import package::surface::light::{LAST_MIP_BLUR, entering_sunlight, sky_radiance};
import package::surface::mesh::height_over_surface;
import package::surface::outline::is_inside_outline;
import package::underwater::focus::{CAUSTIC_CASCADES, FIRST_CAUSTIC_CASCADE};
import package::underwater::medium::sun_under_water;

const LEVELS = 6u;
const FIRST_LEVEL = 6u;
const TILE_SIDE = 256.0;
const TILE_ROW = 130.0;
// Each draw starts at a multiple of this many vertices, which says what body and level it is for.
const DRAW_VERTICES = 8192u;

@group(3) @binding(0) var<uniform> header: array<vec4f, 60>;

struct Painted {
    @builtin(position) pixel: vec4f,
    // The x and z on a level body. On a river, the first three values of the texel.
    @location(0) values: vec3f,
    @location(1) @interpolate(flat) number: u32,
}

fn level_of(index: u32) -> vec4f {
    return header[FIRST_LEVEL + index / DRAW_VERTICES % LEVELS];
}

fn number_of(index: u32) -> u32 {
    return index / DRAW_VERTICES / LEVELS + 1u;
}

@vertex
fn cover_vertex(@builtin(vertex_index) index: u32) -> Painted {
    let ndc = vec2f(vec2(index % 2u, index / 2u % 2u)) * 4.0 - 1.0;
    let level = level_of(index);
    return Painted(vec4(ndc, 0.0, 1.0), vec3(level.xy + ndc * vec2(0.5, -0.5) * level.z, 0.0), number_of(index));
}

fn level_column(painted: Painted) -> vec4f {
    var column = vec4(0.0);
    if is_inside_outline(painted.values.xy) {
        let height = -height_over_surface(vec3(painted.values.x, 0.0, painted.values.y));
        var variance = square(0.25 * body.height);
        if has_coast {
            let chop = max(variance - coast.bands[0].w - coast.bands[1].w - coast.bands[2].w, 0.0);
            variance = long_variance() + chop * square(shore.crest.z);
        }
        column = vec4(height, body.level, sqrt(variance), f32(painted.number));
    }
    if column.w == 0.0 {
        discard;
    }
    return column;
}

@fragment
fn level_fragment(painted: Painted) -> @location(0) vec4f {
    return level_column(painted);
}

@fragment
fn surf_fragment(painted: Painted) -> @location(0) vec4f {
    has_coast = true;
    return level_column(painted);
}

@vertex
fn river_vertex(@builtin(vertex_index) index: u32, reach: Stretch) -> Painted {
    let ribbon = ribbon_corner(index % DRAW_VERTICES, reach);
    let level = level_of(index);
    let ndc = (ribbon.position.xz - level.xy) / level.z * vec2(2.0, -2.0);
    let deviation = 0.25 * body.height * (1.0 + RAPIDS_WAVE_GAIN * ribbon.state.y);
    return Painted(vec4(ndc, 0.0, 1.0), vec3(ribbon.position.y, ribbon.flow.w, deviation), number_of(index));
}

@fragment
fn river_fragment(painted: Painted) -> @location(0) vec4f {
    return vec4(painted.values, f32(painted.number));
}

// The sun's direction and whether there are caustics, the sky, the sun, and three texels for each cascade of caustics.
fn derived(index: u32) -> vec4f {
    switch index {
        case 0u: { return vec4(sun_under_water(), f32(body.has_caustics)); }
        case 1u: { return vec4(sky_radiance(UP, LAST_MIP_BLUR), 0.0); }
        case 2u: { return vec4(entering_sunlight(UP), 0.0); }
        default: {}
    }
    let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + min(index / 3u, CAUSTIC_CASCADES) - 1u];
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
    let uv = (painted.pixel.xy - vec2(0.0, TILE_ROW)) / TILE_SIDE;
    return textureSampleLevel(caustic_tiles, repeating, uv, u32(uv.x), 0.0);
}
