// The Fourier coefficients of the surface at one time (Tessendorf 2001).

import package::fields::waves::tiling::TEXELS;
import package::fields::waves::transform::{MODES, amplitudes, evolution, phases};
import package::math::{PI, TAU, complex_product, times_i};

// Four complex numbers, each of which carries two real fields.
struct Fields {
    // Displacement x + i y, and z.
    displacement: vec4f,
    // Slope along x + i along z, and strain along x + i along z.
    derivatives: vec4f,
}

fn travelling_wave(cascade: u32, index: vec2i, clock: u32) -> vec2f {
    let wrapped = bitcast<vec2u>(index) % MODES;
    let at = (cascade * MODES + wrapped.y) * MODES + wrapped.x;
    // Whole turns fall off the top of the u32, so the phase is exact at any time.
    let angle = f32(bitcast<i32>(phases[at].x - phases[at].y * clock)) * (TAU / 4294967296.0);
    return 0.5 * complex_product(amplitudes[at], vec2(cos(angle), sin(angle)));
}

// Bilinear filtering damps a wave by sinc^2 along each axis, which this undoes.
fn sharpening(index: vec2i) -> f32 {
    let angle = vec2f(index) * (PI / TEXELS);
    let gain = 1.0 + angle * angle / 3.0;
    return gain.x * gain.y;
}

fn height_at(cascade: u32, index: vec2i, clock: u32) -> vec2f {
    return (travelling_wave(cascade, index, clock) + travelling_wave(cascade, -index, clock) * vec2(1.0, -1.0)) * sharpening(index);
}

// The heights at eight times, as the real and imaginary parts of four fields.
fn past_heights(cascade: u32, index: vec2i, scale: vec2f) -> Fields {
    var pairs = array<vec2f, 4>();
    for (var time = 0u; time < 8u; time++) {
        let height = complex_product(scale, height_at(cascade, index, evolution.clock - (7u - time) * evolution.stride));
        pairs[time / 2u] += select(height, times_i(height), time % 2u == 1u);
    }
    return Fields(vec4(pairs[0], pairs[1]), vec4(pairs[2], pairs[3]));
}

fn coefficients(cascade: u32, index: vec2i) -> Fields {
    if all(index == vec2(0)) {
        return Fields();
    }
    let k = vec2f(index) * (TAU / evolution.tile_m[cascade].x);
    // tanh overflows on some GPUs long after it has reached 1.
    let orbit_ratio = min(1.0 / tanh(min(length(k) * evolution.depth, 10.0)), evolution.max_orbit_ratio);
    let orbit = normalize(k) * orbit_ratio * evolution.choppiness;
    if evolution.stride != 0u {
        return past_heights(cascade, index, vec2(dot(orbit, k), -dot(evolution.lean, k)));
    }
    let height = height_at(cascade, index, evolution.clock);
    let lead = times_i(height);
    let strain = -orbit * k;
    let lean = evolution.lean;
    return Fields(
        vec4(lead * orbit.x + height * lean.x + lead, lead * orbit.y + height * lean.y),
        vec4(lead * k.x - height * k.y, height * (strain.x - lean.y * k.y) + lead * (strain.y + lean.x * k.x)),
    );
}
