// The inputs of the surface shader. `uniforms.rs` has the same structs. Positions are measured from the camera.

import package::waves::tiling::{CASCADES, Cascade};

// A point or a spot light. `lamps.rs` has the same struct.
struct Lamp {
    position: vec3f,
    inverse_range: f32,
    intensity: vec3f,
    radius: f32,
    // A ray's dot product with the axis, plus the offset, runs from 0 at the outer cone to 1 at the inner.
    cone_axis: vec3f,
    cone_offset: f32,
}

struct ViewUniform {
    clip_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    world_from_view: mat4x4f,
    shadow_clip_from_world: array<mat4x4f, 4>,
    forward: vec3f,
    far: f32,
    sun_direction: vec3f,
    cascades: u32,
    sun_irradiance: vec3f,
    layer: u32,
    environment_scale: vec3f,
    ssr_stride: f32,
    fog_color: vec3f,
    fog_kind: u32,
    fog_parameters: vec2f,
    size: vec2f,
    slope_taps: f32,
    masks: u32,
    // The camera's place in the patterns of foam and rain, and in those of two sizes of gust.
    pattern_origin: vec2f,
    gust_origins: vec4f,
    wake_levels: array<vec4f, 4>,
    // In seconds, wrapped.
    time: f32,
    // The view depth of the near plane, in metres.
    near: f32,
    shaft_steps: f32,
    lamp_count: u32,
    lamps: array<Lamp, 16>,
    // This frame's camera and the previous one's, both without jitter.
    steady_clip_from_world: mat4x4f,
    previous_clip_from_world: mat4x4f,
    motion_scale: vec2f,
    // Of the viewport in the host's target. Every other pixel is measured from it.
    corner: vec2f,
    // Seconds between the last two updates.
    elapsed: f32,
    // The fewest low bits that hold the number of every deferred face.
    body_mask: u32,
    // How many pixels each way share one shading of a deferred top: 1 or 2.
    shading_block: u32,
}

struct BodyUniform {
    mirror_clip_from_world: mat4x4f,
    world_from_mirror_clip: mat4x4f,
    cascades: array<Cascade, CASCADES>,
    extinction: vec3f,
    level: f32,
    downwelling: vec3f,
    reach: f32,
    deep_color: vec3f,
    method: u32,
    // The clipmap's lattice: its origin, the point that detail is centred on, and its finest cell in metres.
    anchor: vec2f,
    focus: vec2f,
    cell: f32,
    tile_cells: u32,
    // No point is taken to be nearer the focus than this, in metres.
    least_distance: f32,
    has_mirror_depth: u32,
    outline_min: vec2f,
    bands_per_m: f32,
    // Zero for a river, and for an ocean with no holes.
    bands: u32,
    // The cascades with waves start here, and those that move the mesh end here.
    first_cascade: u32,
    end_of_solid: u32,
    // The mean square slope of the waves shorter than the last cascade.
    capillary_variance: f32,
    // The significant height, in metres.
    height: f32,
    // For each level of whitecaps: its middle, and its width and texel in metres.
    whitecap_levels: array<vec4f, 4>,
    // From metres to tiles of the pattern that is drawn out downwind.
    streaks: vec4f,
    // In m/s.
    wind: vec2f,
    // How far old foam follows `streaks`: 0 halfway through a turn of the wind.
    streak_share: f32,
    // The compression at which crests break, the mean cover that results, and the seconds since its last step.
    breaking_threshold: f32,
    whitecap_cover: f32,
    whitecap_lag: f32,
    // In metres.
    contact_foam_width: f32,
    // In mm/h.
    rain: f32,
    dims_objects: f32,
    has_caustics: u32,
    // Whether the outline holds only holes.
    is_endless: u32,
    // How much of the reflection is the mirror's, and the least and greatest places that may be read in it.
    mirror_share: f32,
    mirror_window: vec4f,
    // The first and last places in `outline` of what rivers cut out of an ocean.
    cuts: vec2u,
    // Of the wind's own waves, in metres.
    peak_wavelength: f32,
    // How fast a river's current carries its waves where it does not stretch them, in m/s.
    reference_speed: f32,
    // If it is deferred: the corner of the pixels that it may cover, and its top's number. The next is its underside's.
    first_pixel: vec2u,
    number: u32,
    // No water is farther than this along x or z from where it rests, in metres.
    sway: f32,
}

@group(0) @binding(0) var<uniform> view: ViewUniform;
@group(0) @binding(1) var scene_color: texture_2d<f32>;
@group(0) @binding(2) var scene_depth: texture_2d<f32>;
@group(0) @binding(3) var environment: texture_cube<f32>;
@group(0) @binding(4) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(5) var repeating: sampler;
@group(0) @binding(6) var mirroring: sampler;
@group(0) @binding(7) var comparing: sampler_comparison;
@group(0) @binding(8) var wakes: texture_2d<f32>;
@group(0) @binding(9) var pattern: texture_2d<f32>;
@group(0) @binding(10) var<storage> masks: array<mat4x4f>;
@group(0) @binding(11) var<storage> mask_tables: array<vec2f>;
// With four samples: each one's depth, or zero where that is like `scene_depth`.
@group(0) @binding(12) var sample_depths: texture_2d<f32>;
// The pixels that a ray from the water could hit on its way up, and on its way down. Each is a rectangle: the view's
// size less its first pixel, and then its end. Zeros are no pixels.
@group(0) @binding(13) var<uniform> scene_extents: array<vec4u, 2>;

@group(1) @binding(0) var<uniform> body: BodyUniform;
// For each band its first and last place in this array, then the edges, then the cuts.
@group(1) @binding(1) var<storage> outline: array<vec4f>;
@group(1) @binding(2) var waves: texture_2d_array<f32>;
@group(1) @binding(3) var mirror_color: texture_2d<f32>;
@group(1) @binding(4) var mirror_depth: texture_depth_2d;
@group(1) @binding(5) var whitecaps: texture_2d_array<f32>;
@group(1) @binding(6) var caustic_tiles: texture_2d_array<f32>;

// Where the view lies in `scene_color`, if that is the host's own target and not the copy.
var<private> color_corner: vec2u;
// How far a river's level at this pixel is above the body's.
var<private> level_shift: f32;

// The y that the surface would have here without waves.
fn still_level() -> f32 {
    return body.level + level_shift;
}
