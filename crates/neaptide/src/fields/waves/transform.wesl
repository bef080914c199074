// The inputs of a transform. It fills the slopes of so many cascades, and then the displacements of so many.

import package::gpu::cascade::CASCADES;

// Along each axis.
const MODES = 64u;

struct Evolution {
    tile_m: array<vec4f, CASCADES>,
    // Those of the displacements and of the slopes of the first cascade.
    layers: vec2u,
    lean: vec2f,
    clock: u32,
    // Unless it is zero, the fields are the compression at eight times, this far apart and ending at `clock`.
    stride: u32,
    first_cascade: u32,
    sloping: u32,
    displacing: u32,
    choppiness: f32,
    depth: f32,
    max_orbit_ratio: f32,
}

@group(0) @binding(0) var<uniform> evolution: Evolution;
// Phase at time zero, and cycles per repeat.
@group(0) @binding(1) var<storage> phases: array<vec2u>;
// Complex numbers.
@group(0) @binding(2) var<storage> amplitudes: array<vec2f>;
// A value is two complex numbers. Both buffers are ordered by field, then z, then x, with the lowest mode first.
@group(0) @binding(3) var<storage> source: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> written: array<vec4f>;
@group(0) @binding(5) var output: texture_storage_2d_array<rgba16float, write>;

fn field_layer(filling: Evolution, field: u32) -> u32 {
    return select(filling.layers.x + field - filling.sloping, filling.layers.y + field, field < filling.sloping);
}
