// The coast and the river that shape a surface, where it has them. All zeros is no coast.

import package::gpu::cascade::{CASCADES, Cascade};

// So many of the longest cascades feel the bed.
const COAST_CASCADES = 3u;
// A view reads so many of the nearest fine tiles of the bed.
const NEAR_TILES = 12u;

struct CoastUniform {
    // For each long cascade: its direction in the first table, and in the second.
    directions: array<vec4f, COAST_CASCADES>,
    // For each long cascade: its quadrature, the second table's weight, and its variance in the open sea.
    bands: array<vec4f, COAST_CASCADES>,
    // The first sample's place, and the last one's column and row.
    corner: vec2f,
    last: vec2f,
    // How far outside the grid each table has an effect, in metres. Zero for no table.
    fades: vec2f,
    cell: f32,
    // The second table's weight in the rows that belong to no cascade.
    weight: f32,
    // The texel at which the second table starts.
    second_table: u32,
    tile_count: u32,
    // For each fine tile: its first sample's place, and its last one's column and row; then its cell, where its
    // heights start, and the ocean's level in the world.
    tiles: array<array<vec4f, 2>, NEAR_TILES>,
}

struct RiverUniform {
    // For carried coordinates, measured from the cross-section nearest the camera.
    cascades: array<Cascade, CASCADES>,
    // Of the body that this part of the river joins.
    joined_cascades: array<Cascade, CASCADES>,
    // Of that cross-section: its middle and direction, and its place in the pattern of foam.
    centre: vec2f,
    direction: vec2f,
    pattern_origin: vec2f,
    // As the body's, which for a mouth is not the river's.
    focus: vec2f,
    focus_height: f32,
    coarseness: f32,
    // Of that cross-section too, as in `Segment`.
    stretch: f32,
    slope: f32,
    rapids: f32,
    is_flipped: u32,
}

struct ShapeUniform {
    coast: CoastUniform,
    river: RiverUniform,
}

@group(2) @binding(0) var<uniform> shape: ShapeUniform;
@group(2) @binding(1) var coast_tables: texture_2d<f32>;
@group(2) @binding(2) var<storage> tile_heights: array<f32>;
@group(2) @binding(3) var river_waves: texture_2d_array<f32>;
@group(2) @binding(4) var joined_waves: texture_2d_array<f32>;
