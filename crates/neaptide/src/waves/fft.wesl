// A 256-point radix-4 inverse FFT in workgroup memory: along x for the 64 rows that have modes, then along z.

import package::math::{TAU, complex_product, times_i};
import package::waves::spectrum::{Fields, MODES, coefficients, evolution};

const POINTS = 256u;
const THREADS = 64u;

@group(0) @binding(1) var<storage, read_write> half_done: array<Fields>;
@group(0) @binding(4) var output: texture_storage_2d_array<rgba16float, write>;

var<workgroup> line: array<Fields, POINTS>;

fn rotated(pairs: vec4f, by: vec2f) -> vec4f {
    return vec4(complex_product(pairs.xy, by), complex_product(pairs.zw, by));
}

fn butterfly(a: vec4f, b: vec4f, c: vec4f, d: vec4f, twiddle: vec2f) -> mat4x4f {
    let twice = complex_product(twiddle, twiddle);
    let second = rotated(b, twiddle);
    let third = rotated(c, twice);
    let fourth = rotated(d, complex_product(twice, twiddle));
    let odd = second - fourth;
    let turned = vec4(times_i(odd.xy), times_i(odd.zw));
    return mat4x4(a + third + second + fourth, a - third + turned, a + third - second - fourth, a - third - turned);
}

fn signed_index(wrapped: u32) -> i32 {
    return i32(wrapped) - select(0, i32(MODES), wrapped >= MODES / 2u);
}

// Each thread brings one mode. The other three inputs of its first butterfly are zero, so that stage is a copy
// for the positive frequencies, and a copy with quarter turns for the negative.
fn transform(thread: u32, mode: Fields) {
    let first = 4u * (((thread & 3u) << 4u) | (thread & 12u) | (thread >> 4u));
    let turn = select(vec2(1.0, 0.0), vec2(0.0, -1.0), thread >= MODES / 2u);
    var value = mode;
    for (var n = 0u; n < 4u; n++) {
        line[first + n] = value;
        value = Fields(rotated(value.displacement, turn), rotated(value.derivatives, turn));
    }
    for (var span = 4u; span < POINTS; span *= 4u) {
        workgroupBarrier();
        let step = thread % span;
        let at = (thread - step) * 4u + step + span * vec4(0u, 1u, 2u, 3u);
        let angle = TAU * f32(step) / f32(4u * span);
        let twiddle = vec2(cos(angle), sin(angle));
        let a = line[at.x];
        let b = line[at.y];
        let c = line[at.z];
        let d = line[at.w];
        let low = butterfly(a.displacement, b.displacement, c.displacement, d.displacement, twiddle);
        let high = butterfly(a.derivatives, b.derivatives, c.derivatives, d.derivatives, twiddle);
        line[at.x] = Fields(low[0], high[0]);
        line[at.y] = Fields(low[1], high[1]);
        line[at.z] = Fields(low[2], high[2]);
        line[at.w] = Fields(low[3], high[3]);
    }
}

// The last butterfly of a thread wrote exactly the points that it stores, so no barrier follows `transform`.
@compute @workgroup_size(THREADS)
fn transform_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let rung = evolution.first_rung + group.y;
    transform(thread, coefficients(rung, vec2(signed_index(thread), signed_index(group.x))));
    for (var x = thread; x < POINTS; x += THREADS) {
        half_done[(rung * POINTS + x) * MODES + group.x] = line[x];
    }
}

@compute @workgroup_size(THREADS)
fn transform_columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let rung = evolution.first_rung + group.y;
    transform(thread, half_done[(rung * POINTS + group.x) * MODES + thread]);
    for (var z = thread; z < POINTS; z += THREADS) {
        textureStore(output, vec2(group.x, z), 2u * rung, line[z].displacement);
        textureStore(output, vec2(group.x, z), 2u * rung + 1u, line[z].derivatives);
    }
}
