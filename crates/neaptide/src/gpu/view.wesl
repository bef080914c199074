// What all of a view's bodies share. Positions are measured from the camera, and pixels from the view's corner.

import package::gpu::immersion::NearPlane;

const MAX_LAMPS = 16u;
const SHADOW_MAPS = 4u;
// The host's scene is summed up in a grid with so many tiles each way.
const SCENE_TILES = 16u;
const SPAN_ROW_BITS = 31u;
// The pattern of foam repeats after so many metres.
const PATTERN_REPEAT_M: f32 = 1024.0;

// The texture of wakes is a square of them, over a row of ripples. A table of fog goes under those, or with no wakes in
// their place, as the material has no slot to spare.
const WAKE_ATLAS = vec2(1024.0, 1472.0);

// A point or a spot light.
struct Lamp {
    position: vec3f,
    inverse_range: f32,
    intensity: vec3f,
    radius: f32,
    // A ray's dot product with the axis, plus the offset, runs from 0 at the outer cone to 1 at the inner.
    cone_axis: vec3f,
    cone_offset: f32,
}

// What a body's water does to light.
struct Medium {
    extinction: vec3f,
    // Of the still surface.
    level: f32,
    downwelling: vec3f,
    deep_color: vec3f,
    emission: vec3f,
}

struct ViewUniform {
    clip_from_world: mat4x4f,
    // To the pixel times clip space's w, the view depth, and that w. The next is its inverse.
    screen_from_world: mat4x4f,
    world_from_screen: mat4x4f,
    // This frame's camera and the previous one's, both without jitter.
    steady_clip_from_world: mat4x4f,
    previous_clip_from_world: mat4x4f,
    shadow_clip_from_world: array<mat4x4f, SHADOW_MAPS>,
    // Where each map lies in its layer, as a corner and a size.
    shadow_tiles: array<vec4f, SHADOW_MAPS>,
    lamps: array<Lamp, MAX_LAMPS>,
    wake_levels: mat4x4f,
    // For each: its first cell, and its cells in a metre, which are 0 if it has no ripples.
    ripple_levels: array<vec4f, 4>,
    // Of the body that the near plane may be in.
    around: Medium,
    // The camera's place in the patterns of two sizes of gust.
    gust_origins: vec4f,
    right: vec3f,
    // The view depth of the near plane, in metres.
    near: f32,
    up: vec3f,
    // The far plane's depth in the host's buffer.
    far: f32,
    forward: vec3f,
    // In seconds: the clock, wrapped, and the time between the last two updates.
    time: f32,
    sun_direction: vec3f,
    elapsed: f32,
    sun_irradiance: vec3f,
    shadow_count: u32,
    // The direction of the sun from under flat water, and the radiance that it gives a white matte surface there.
    sun_under_water: vec3f,
    lamp_count: u32,
    sunlight_under_water: vec3f,
    wake_count: u32,
    environment_scale: vec3f,
    layer: u32,
    fog_color: vec3f,
    is_fog_exponential: u32,
    // Its bearings, rings and slices, or zeros.
    fog_table_size: vec3u,
    // 1 if each shadow map has a layer of its own.
    shadow_layer_step: u32,
    // The two numbers of the fog's law. With a table, they take y and 1 to a slice.
    fog_parameters: vec2f,
    // The first ring's radius, and the rings to an octave.
    fog_rings: vec2f,
    // Of the table in `wakes`.
    fog_corner: vec2f,
    // The factor on a normal in its target, and what is added.
    normal_packing: vec2f,
    // Each is a value at the camera, and its growth for each metre of view depth.
    clip_z: vec2f,
    clip_w: vec2f,
    pixel_width: vec2f,
    size: vec2f,
    // Of the viewport in the host's target.
    corner: vec2f,
    // The camera's place in the patterns of foam and rain, and in the noise.
    pattern_origin: vec2f,
    noise_origin: vec2f,
    // And in that of the clouds' shadows.
    cloud_origin: vec2f,
    motion_scale: vec2f,
    // The first and last places in `hulls` of those that the near plane may be in.
    near_hulls: vec2u,
    // Of the scene's tiles, in pixels.
    tile_size: vec2f,
    cloud_shade: f32,
    ssr_stride: f32,
    slope_taps: f32,
    shaft_steps: f32,
    // The layers of `scene_color` that hold the other samples and the emission, or 0.
    samples_layer: u32,
    emission_layer: u32,
    // The GPU copies these here. A buffer of their own would give the material a fourth, and a branch on a stage's
    // fourth uniform buffer can crash Mesa 22's software driver.
    summary: SceneSummary,
    near_plane: NearPlane,
}

// Where the host's scene comes near the water. A range whose first value is the greater holds nothing.
struct SceneSummary {
    // What a ray could hit between two columns of tiles, on its way up and then on its way down: the bits of its least and
    // greatest view depths, with its first row of tiles and the one after its last in their `SPAN_ROW_BITS`.
    spans: array<vec4u, SCENE_TILES * SCENE_TILES>,
    // For each tile: the range of view depth of water that may have contact foam, 1 if the swash may reach it, and the
    // view depth of the farthest that it shows.
    waterlines: array<vec4f, SCENE_TILES * SCENE_TILES>,
    // The sky's mean radiance.
    sky: vec3f,
    // 1 if there is anything but sky, and 1 if anything can be seen under the water.
    has_objects: u32,
    has_bed: u32,
}

@group(0) @binding(0) var<uniform> view: ViewUniform;
// As in `scene/packing.wesl`.
@group(0) @binding(1) var scene_color: texture_2d_array<u32>;
@group(0) @binding(2) var scene_depth: texture_2d<f32>;
@group(0) @binding(3) var environment: texture_cube<f32>;
@group(0) @binding(4) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(5) var wakes: texture_2d<f32>;
@group(0) @binding(6) var pattern: texture_2d_array<f32>;
@group(0) @binding(7) var repeating: sampler;
@group(0) @binding(8) var mirroring: sampler;
@group(0) @binding(9) var comparing: sampler_comparison;
// For each hull over each piece of the mesh: three rows of its transform, and the start of its table.
@group(0) @binding(10) var<storage> hulls: array<mat4x4f>;
@group(0) @binding(11) var<storage> hull_tables: array<vec2f>;
