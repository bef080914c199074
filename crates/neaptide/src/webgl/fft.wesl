// The transform of `fields/waves/fft.wesl`, with one point to a thread. Each axis takes two passes of radix 8.

import package::fields::waves::fft::{Line, POINTS, rotated};
import package::fields::waves::transform::{MODES, output, source, written};
import package::math::TAU;

const RADIX = 8u;
// The sum of every eighth mode repeats after so many points.
const PERIOD = POINTS / RADIX;

// For each line, its eight sums one after another.
@group(1) @binding(0) var<storage, read_write> halfway: array<vec4f>;

// The phase of mode 1 at a point.
fn turn(point: u32) -> vec2f {
    let angle = (f32(point % POINTS) / f32(POINTS) - 0.5) * TAU;
    return -vec2(cos(angle), sin(angle));
}

fn partial_sum(line: Line, place: u32) -> vec4f {
    let twiddle = turn(RADIX * place);
    var sum = vec4(0.0);
    for (var term = 1u; term <= RADIX; term++) {
        sum = rotated(sum, twiddle) + source[line.first + (place / PERIOD + RADIX * (RADIX - term)) * line.step];
    }
    // The lowest mode is -32.
    return rotated(sum, turn((POINTS - MODES / 2u) * place));
}

fn whole_sum(line: Line, point: u32) -> vec4f {
    let twiddle = turn(point);
    var sum = vec4(0.0);
    for (var term = 1u; term <= RADIX; term++) {
        sum = rotated(sum, twiddle) + halfway[line.first + (point % PERIOD + PERIOD * (RADIX - term)) * line.step];
    }
    return sum;
}

// y counts the rows of all fields.
@compute @workgroup_size(1)
fn begin_rows(@builtin(global_invocation_id) id: vec3u) {
    halfway[id.y * POINTS + id.x] = partial_sum(Line(id.y * MODES, 1u), id.x);
}

@compute @workgroup_size(1)
fn finish_rows(@builtin(global_invocation_id) id: vec3u) {
    written[id.y * POINTS + id.x] = whole_sum(Line(id.y * POINTS, 1u), id.x);
}

// These two take one field at a time.
@compute @workgroup_size(1)
fn begin_columns(@builtin(global_invocation_id) id: vec3u) {
    halfway[id.y * POINTS + id.x] = partial_sum(Line(id.z * MODES * POINTS + id.x, POINTS), id.y);
}

@compute @workgroup_size(1)
fn finish_columns(@builtin(global_invocation_id) id: vec3u) {
    textureStore(output, id.xy, id.z, whole_sum(Line(id.x, POINTS), id.y));
}
