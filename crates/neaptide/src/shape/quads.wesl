// Places the vertices of the quads that `plan/sheets.rs` lays out.

import package::fields::wakes::sample::wake_at;
import package::gpu::shape::shape;
import package::math::{GRAVITY, TAU, hash, square_corner};

// What a quad's bytes can hold, in cells.
const HIGHEST_WAVE_CELLS: f32 = 0.35;
const DEEPEST_QUAD_CELLS: f32 = 4.0;
// What its shorts can hold, in m/s and as a slope.
const MOST_MOTION_OF_QUAD: f32 = 32.0;
// Standing waves move the mesh out to so many cells from the camera, where a quad is cut into so many each way.
const WAVY_CELLS: f32 = 90.0;
const WAVY_CUTS = 3u;
// As in neaptide-sim.
const WAVE_PATCH = 4.0;
const WAVE_CELLS = vec2(2.0, 8.0);

// Each vector has a value for each corner, row by row.
struct Quad {
    @location(0) levels: vec4f,
    // Two signed shorts each.
    @location(1) velocities: vec4u,
    @location(2) slopes: vec4u,
    // A byte each for the foam, the standing waves, the river's share and the depth.
    @location(3) states: vec4u,
    // Of its first corner, in cells.
    @location(4) place: vec2u,
}

struct Current {
    position: vec3f,
    // The velocity, and the slope of the mean level.
    motion: vec4f,
    // The foam, the standing waves' amplitude in metres, the river's share, and the depth in metres.
    state: vec4f,
    // The y of the mean level, and the gradient of the quad itself, which is steep on a cliff.
    plane: vec3f,
}

// Their height and gradient at an x, z, for an amplitude of 1. It is the twin of `standing` in neaptide-sim.
fn standing_waves(place: vec2f, velocity: vec2f) -> vec3f {
    let size = shape.river.cell;
    let squared = max(dot(velocity, velocity), 1e-6);
    let wave = velocity * (TAU * inverseSqrt(squared) / clamp(TAU * squared / (GRAVITY * size), WAVE_CELLS.x, WAVE_CELLS.y));
    let patches = (place - shape.river.cell_offset) / (size * WAVE_PATCH);
    let inside = fract(patches);
    let ease = inside * inside * (3.0 - 2.0 * inside);
    let first = vec2i(shape.river.first_cell) / i32(WAVE_PATCH) + vec2i(floor(patches));
    var sum = vec2(0.0);
    for (var index = 0; index < 4; index++) {
        let corner = vec2(index % 2, index / 2);
        let phase = dot(wave, inside - vec2f(corner)) * WAVE_PATCH + TAU * f32(hash(vec2u(first + corner), 0u) >> 8u) / 16777216.0;
        let weights = 1.0 - abs(vec2f(corner) - ease);
        sum += weights.x * weights.y * vec2(cos(phase), -sin(phase));
    }
    return vec3(sum.x, wave * (sum.y / size));
}

fn corner_motion(quad: Quad, corner: u32) -> vec4f {
    return vec4(unpack2x16snorm(quad.velocities[corner]), unpack2x16snorm(quad.slopes[corner])) * MOST_MOTION_OF_QUAD;
}

// The first six vertices draw a quad whole, and those after them in pieces.
fn quad_corner(index: u32, quad: Quad) -> Current {
    let turned = square_corner(index);
    var at = vec2f(select(turned.yx, turned, shape.river.is_flipped != 0u));
    if index >= 6u {
        let piece = index / 6u - 1u;
        at = (at + vec2f(vec2(piece % WAVY_CUTS, piece / WAVY_CUTS))) / f32(WAVY_CUTS);
    }
    let weights = vec4(1.0 - at.x, at.x, 1.0 - at.x, at.x) * vec4(1.0 - at.yy, at.yy);
    let size = shape.river.cell;
    let motion = mat4x4(corner_motion(quad, 0u), corner_motion(quad, 1u), corner_motion(quad, 2u), corner_motion(quad, 3u)) * weights;
    let bytes = mat4x4(unpack4x8unorm(quad.states.x), unpack4x8unorm(quad.states.y), unpack4x8unorm(quad.states.z), unpack4x8unorm(quad.states.w));
    let state = bytes * weights * vec4(1.0, HIGHEST_WAVE_CELLS * size, 1.0, DEEPEST_QUAD_CELLS * size);
    let levels = quad.levels - shape.river.eye_y;
    let level = dot(levels, weights);
    let place = (vec2f(vec2i(quad.place - shape.river.first_cell)) + at) * size + shape.river.cell_offset;

    var height = level + wake_at(place, size).x * saturate(4.0 * state.w);
    if index >= 6u && state.y > 0.0 {
        let nearness = saturate(4.0 - 4.0 * length(vec3(place, level)) / (WAVY_CELLS * size));
        height += state.y * nearness * standing_waves(place, motion.xy).x;
    }
    let gradient = vec2(dot(levels, vec4(-1.0, 1.0, -1.0, 1.0)), dot(levels, vec4(-1.0, -1.0, 1.0, 1.0))) / (2.0 * size);
    return Current(vec3(place.x, height, place.y), motion, state, vec3(level, gradient));
}
