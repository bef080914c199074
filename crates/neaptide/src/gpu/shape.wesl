// The coast, the zones and the river that shape a surface, where it has them. All zeros is none.

import package::gpu::cascade::{CASCADES, Cascade};

// So many of the longest cascades feel the bed.
const COAST_CASCADES = 3u;
// A view reads so many of the nearest fine tiles of the bed.
const NEAR_TILES = 12u;
// The most parts of those cascades, tiers of pages, and zones that a view reads.
const MOST_PARTS = 18u;
const TIERS = 8u;
const NEAR_ZONES = 16u;

// The waves of one long cascade that go with one wave system: a `Part` of neaptide-sim.
struct CoastPart {
    heading: vec2f,
    quadrature: vec2f,
    // Those of its displacements and of its slopes, in the wave texture.
    layers: vec2u,
    // Those of its tables in a page, at the stages under and over the level. Zero for none.
    entries: vec2u,
    portion: f32,
    // Of its height in the open sea, in m².
    variance: f32,
    per_deviation: f32,
    most_sway: f32,
}

struct CoastTier {
    // The least corner of its pages, and the low bits of that page's place in the world.
    corner: vec2f,
    first_page: vec2u,
    @align(16) pages_per_m: f32,
    // It is read out to so many metres from the focus, along x or z.
    radius: f32,
}

// A `Circle` of neaptide-sim.
struct Zone {
    centre: vec2f,
    radius: f32,
    falloff: f32,
    scale: f32,
    core: f32,
    funnel: f32,
    // Its whirlpool's speed in m/s, and how far the core has turned, in radians.
    swirl: f32,
    @align(16) turned: f32,
}

struct CoastUniform {
    parts: array<CoastPart, MOST_PARTS>,
    tiers: array<CoastTier, TIERS>,
    // The whirlpools come first.
    zones: array<Zone, NEAR_ZONES>,
    // The number of each long cascade's first part, and the count of them all.
    first_parts: vec4u,
    // Of the height of each long cascade in the open sea, and of the chop, in m².
    open_variances: vec3f,
    chop_variance: f32,
    focus: vec2f,
    // The y of the mean level in the world, and the weight of the stage over it.
    level: f32,
    stage_weight: f32,
    // The weight of the pages that are on their way out.
    fade: f32,
    // 1, or 0 for a sea with no sway, whose crests cannot be shaped.
    has_crests: f32,
    is_shaped: u32,
    // Whether the camera may see under the land.
    is_underground: u32,
    tier_count: u32,
    // Words in the directory for each page.
    stride: u32,
    zone_count: u32,
    whirlpool_count: u32,
    tile_count: u32,
    // For each fine tile: its first sample's place, and its last one's column and row; then its cell, where its
    // heights start, and the ocean's level in the world.
    tiles: array<mat2x4f, NEAR_TILES>,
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
    // For a river with a spring: a spot near the camera, in cells and then in metres, and the hulls over it.
    first_cell: vec2u,
    cell_offset: vec2f,
    hulls: vec2u,
    cell: f32,
    // Of the camera in the world.
    eye_y: f32,
}

struct ShapeUniform {
    coast: CoastUniform,
    river: RiverUniform,
}

@group(2) @binding(0) var<uniform> shape: ShapeUniform;
@group(2) @binding(1) var coast_pages: texture_2d<u32>;
@group(2) @binding(2) var<storage> tile_heights: array<f32>;
@group(2) @binding(3) var river_waves: texture_2d_array<f32>;
@group(2) @binding(4) var joined_waves: texture_2d_array<f32>;
