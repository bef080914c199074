// One body of water, as one view sees it.

import package::gpu::cascade::{CASCADES, Cascade};

const HOOK_UNIFORMS = 16u;

struct Relief {
    // The metres of water toward the sun that each of `Cascade.sunward` stands for.
    spans: vec3f,
    // How much of the sun a wave's shadow takes.
    shadow_share: f32,
    // What comes through a crest of no thickness.
    crest_color: vec3f,
    // Waves that rise less steeply toward the sun cast no shadow.
    shadow_slope: f32,
    // For each metre of a crest.
    crest_loss: vec3f,
    // One over the distance from which a crest glows in full.
    nearness_per_m: f32,
    // The sun's irradiance for crests.
    crest_sun: vec3f,
    deviations_per_m: f32,
    // The factor on the water's colour, and how much more a crest has than a trough.
    lift: vec3f,
    contrast: f32,
    // Of the waves that move the mesh, and how far they hide the sky from each other.
    slope_variance: f32,
    hiding_share: f32,
    // The factor on the reflection near the camera.
    near_gloss: f32,
}

struct BodyUniform {
    hook_uniforms: array<vec4f, HOOK_UNIFORMS>,
    mirror_clip_from_world: mat4x4f,
    world_from_mirror_clip: mat4x4f,
    cascades: array<Cascade, CASCADES>,
    masses: Relief,
    whitecap_levels: mat4x4f,
    // The least and greatest places that may be read in the mirror.
    mirror_window: vec4f,
    // From metres to tiles of the pattern that is drawn out downwind, and of that of a storm's long streaks.
    streaks: vec4f,
    windrows: vec4f,
    // For the four longest cascades: one over the mesh's spacing up to which vertices alone give their slopes.
    vertex_rates: vec4f,
    // For the three longest: a depth, times this, is one over the square of how far it shortens their shortest waves.
    @align(16) shoaling_rates: vec3f,
    @align(16) extinction: vec3f,
    level: f32,
    downwelling: vec3f,
    // The surface stays within so many metres of its level.
    bound: f32,
    deep_color: vec3f,
    // What it needs, of those in `features.wesl`.
    features: u32,
    emission: vec3f,
    // The Iribarren number for each unit of the bed's slope.
    iribarren_rate: f32,
    // As in its settings.
    foam_color: vec3f,
    relief: f32,
    gloss: f32,
    toon: f32,
    crust: f32,
    weed: f32,
    // How far its vertices may move along x or z, and along y.
    sway: vec2f,
    // The mesh's lattice: its origin, the point that detail is centred on, and its finest cell in metres.
    anchor: vec2f,
    focus: vec2f,
    cell: f32,
    // How far the camera is taken to be above the focus, and the mesh's spacing for each metre of distance.
    focus_height: f32,
    coarseness: f32,
    has_mirror_depth: u32,
    outline_min: vec2f,
    // The first and last places in `outline` of what rivers cut out of an ocean.
    cuts: vec2u,
    bands_per_m: f32,
    // Zero for a river, and for an ocean with no holes.
    bands: u32,
    // Whether the outline holds only holes.
    is_endless: u32,
    // The cascades with waves start here, and those that move the mesh end here.
    first_cascade: u32,
    end_of_solid: u32,
    // The first whose slopes can be seen, the end of those that have an exact part, and the first that has ripples.
    first_sloping: u32,
    end_of_exact: u32,
    first_ripple: u32,
    // The base 2 logarithm of the first cascade's texels in a metre, and its growth from one cascade to the next.
    texel_octaves: vec2f,
    // In m/s.
    wind: vec2f,
    // How far gusts scale the ripples' slope variance.
    gust_share: f32,
    // The significant height, in metres.
    height: f32,
    // How far old foam follows `streaks`: 0 halfway through a turn of the wind.
    streak_share: f32,
    // The compression at which crests break, the mean cover that results, and the seconds since its last step.
    breaking_threshold: f32,
    whitecap_cover: f32,
    whitecap_lag: f32,
    whitecap_count: u32,
    // In metres.
    contact_foam_width: f32,
    // How far up a filled lake's banks the ground is damp, along the ground in metres. Zero for other bodies.
    damp_width: f32,
    // How strongly breaths of wind show on a lake.
    breath_share: f32,
    // The density of a storm's long streaks.
    windrow_density: f32,
    // In mm/h.
    rain: f32,
    dims_objects: f32,
    // How much of the reflection is the mirror's.
    mirror_share: f32,
    // Of the wind's own waves, in metres.
    peak_wavelength: f32,
    // How fast a river's current carries its waves where it does not stretch them, in m/s.
    reference_speed: f32,
    // What the target of normals gets in its fourth channel.
    number: f32,
}

@group(1) @binding(0) var<uniform> body: BodyUniform;
// For each band its first and last place in this array, then the edges, then the cuts.
@group(1) @binding(1) var<storage> outline: array<vec4f>;
// The cascades' displacements, and then their slopes and strains.
@group(1) @binding(2) var waves: texture_2d_array<f32>;
// The displacements as the update before the last left them.
@group(1) @binding(3) var past_waves: texture_2d_array<f32>;
@group(1) @binding(4) var mirror_color: texture_2d<f32>;
@group(1) @binding(5) var mirror_depth: texture_2d<f32>;
@group(1) @binding(6) var whitecaps: texture_2d_array<f32>;
@group(1) @binding(7) var caustic_tiles: texture_2d_array<f32>;
// A hook's.
@group(1) @binding(8) var water_texture: texture_2d<f32>;
@group(1) @binding(9) var water_sampler: sampler;
