// A 256-point inverse FFT of 64 modes: along x for the rows that have modes, then along z.
//
// A thread finds every sixteenth point of one line, in three radix-4 stages. It shares nothing with its neighbours,
// because workgroup memory must be zeroed and waited for, which costs a software rasteriser more than the transform.

import package::fields::waves::spectrum::coefficients;
import package::fields::waves::transform::{MODES, evolution, field_layer, output, source, written};
import package::gpu::cascade::CASCADE_TEXELS;
import package::math::{TAU, complex_product, times_i};

const POINTS = CASCADE_TEXELS;
// The distance between a thread's points.
const SPACING = 16u;
const SIXTEENTH_TURN = vec2f(cos(TAU / 16.0), sin(TAU / 16.0));

// Modes or points that lie `step` apart in a buffer.
struct Line {
    first: u32,
    step: u32,
}

// Point 16 (a + 4 b) past the thread's first is column b of matrix a.
alias Points = array<mat4x4f, 4>;

fn rotated(pairs: vec4f, by: vec2f) -> vec4f {
    return vec4(complex_product(pairs.xy, by), complex_product(pairs.zw, by));
}

fn squared(turn: vec2f) -> vec2f {
    return complex_product(turn, turn);
}

fn butterfly(a: vec4f, b: vec4f, c: vec4f, d: vec4f, twiddle: vec2f) -> mat4x4f {
    let twice = squared(twiddle);
    let second = rotated(b, twiddle);
    let third = rotated(c, twice);
    let fourth = rotated(d, complex_product(twice, twiddle));
    let odd = second - fourth;
    let turned = vec4(times_i(odd.xy), times_i(odd.zw));
    return mat4x4(a + third + second + fourth, a - third + turned, a + third - second - fourth, a - third - turned);
}

// The phase of mode 1 at one of the first 16 points, by Taylor's series. Its 32nd power is taken, and WGSL's own sine
// need have only 11 bits.
fn fundamental(point: u32) -> vec2f {
    let angle = f32(point) * (TAU / f32(POINTS));
    let ratio = -angle * angle;
    let tail = 1.0 + ratio / vec2(12.0, 20.0) * (1.0 + ratio / vec2(30.0, 42.0));
    return vec2(1.0, angle) * (1.0 + ratio / vec2(2.0, 6.0) * tail);
}

// The modes `index` - 32, - 16, + 0 and + 16, which look alike at points that are 16 apart.
fn folded(line: Line, index: u32, twiddle: vec2f) -> vec4f {
    let at = line.first + (index + SPACING * vec4(0u, 1u, 2u, 3u)) * line.step;
    let back = twiddle * vec2(1.0, -1.0);
    return rotated(rotated(source[at.x], back) + source[at.y], back) + source[at.z] + rotated(source[at.w], twiddle);
}

// The transform of every fourth folded mode, from `index` on.
fn quarter(line: Line, index: u32, twiddle: vec2f) -> mat4x4f {
    let fold = squared(squared(twiddle));
    return butterfly(
        folded(line, index, fold),
        folded(line, index + 4u, fold),
        folded(line, index + 8u, fold),
        folded(line, index + 12u, fold),
        twiddle,
    );
}

fn transform(line: Line, first_point: u32) -> Points {
    let first = fundamental(first_point);
    let second = complex_product(first, SIXTEENTH_TURN);
    let third = complex_product(second, SIXTEENTH_TURN);
    let twiddle = squared(squared(first));
    let a = quarter(line, 0u, twiddle);
    let b = quarter(line, 1u, twiddle);
    let c = quarter(line, 2u, twiddle);
    let d = quarter(line, 3u, twiddle);
    return Points(
        butterfly(a[0], b[0], c[0], d[0], first),
        butterfly(a[1], b[1], c[1], d[1], second),
        butterfly(a[2], b[2], c[2], d[2], third),
        butterfly(a[3], b[3], c[3], d[3], complex_product(third, SIXTEENTH_TURN)),
    );
}

// x and y are the mode, and z counts the cascades that have waves.
@compute @workgroup_size(MODES)
fn evolve_modes(@builtin(global_invocation_id) id: vec3u) {
    let fields = coefficients(evolution.first_cascade + id.z, vec2i(id.xy) - i32(MODES / 2u));
    let at = (id.z * MODES + id.y) * MODES + id.x;
    written[at] = fields.derivatives;
    if id.z < evolution.displacing {
        written[at + evolution.sloping * MODES * MODES] = fields.displacement;
    }
}

fn write_row(at: u32, points: mat4x4f) {
    written[at] = points[0];
    written[at + 4u * SPACING] = points[1];
    written[at + 8u * SPACING] = points[2];
    written[at + 12u * SPACING] = points[3];
}

// x is the thread's first point, y the row, and z counts the fields.
@compute @workgroup_size(SPACING, 4)
fn transform_rows(@builtin(global_invocation_id) id: vec3u) {
    let row = id.z * MODES + id.y;
    let points = transform(Line(row * MODES, 1u), id.x);
    let at = row * POINTS + id.x;
    write_row(at, points[0]);
    write_row(at + SPACING, points[1]);
    write_row(at + 2u * SPACING, points[2]);
    write_row(at + 3u * SPACING, points[3]);
}

fn write_column(texel: vec2u, layer: u32, points: mat4x4f) {
    textureStore(output, texel, layer, points[0]);
    textureStore(output, texel + vec2(0u, 4u * SPACING), layer, points[1]);
    textureStore(output, texel + vec2(0u, 8u * SPACING), layer, points[2]);
    textureStore(output, texel + vec2(0u, 12u * SPACING), layer, points[3]);
}

// x is the column, and y the thread's first point.
@compute @workgroup_size(16, 4)
fn transform_columns(@builtin(global_invocation_id) id: vec3u) {
    let points = transform(Line(id.z * MODES * POINTS + id.x, POINTS), id.y);
    let layer = field_layer(evolution, id.z);
    write_column(id.xy, layer, points[0]);
    write_column(id.xy + vec2(0u, SPACING), layer, points[1]);
    write_column(id.xy + vec2(0u, 2u * SPACING), layer, points[2]);
    write_column(id.xy + vec2(0u, 3u * SPACING), layer, points[3]);
}
