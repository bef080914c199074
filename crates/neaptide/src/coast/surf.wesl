// How the water moves over a bed: the twin of `particle` and `shape` in neaptide-sim. `find_shore` comes first.

import package::coast::shore::{COAST_CASCADES, bed_warp, coast, shore};
import package::math::{complex_product, times_i};
import package::waves::tiling::{LAST_MIP, Cascade, mesh_mip, read_taps, taps};

// Gives a phase to water with no waves, in m².
const STILL_M2 = 1e-8;
// Between these spacings of the mesh, in metres, crests lose a shape that it could only alias.
const CREST_SPACINGS = vec2(0.8, 4.0);

// A sum over cascades.
struct Particle {
    // Without the long waves' height.
    offset: vec3f,
    // That height, and its quadrature.
    swell: vec2f,
}

// The height of a wave whose harmonics are each `crest` times the one before, with the mean and variance of `wave`.
fn crest_shape(wave: vec2f, crest: vec2f) -> f32 {
    let phase = wave * inverseSqrt(dot(wave, wave) + STILL_M2);
    let divisor = vec2(1.0 - dot(crest, phase), -dot(times_i(crest), phase));
    return dot(wave, divisor) / dot(divisor, divisor) * sqrt(1.0 - dot(crest, crest));
}

fn add_cascade(sum: Particle, field: texture_2d_array<f32>, tiling: sampler, index: u32, cascade: Cascade, rest: vec2f, spacing: f32) -> Particle {
    let mip = mesh_mip(cascade, spacing);
    let share = cascade.solid * saturate(LAST_MIP - mip);
    if share == 0.0 {
        return sum;
    }
    var row = vec4(0.0, shore.crest.z, shore.crest.z, 0.0);
    if index < COAST_CASCADES {
        row = shore.cascades[index];
    }
    let gain = row.y * share;
    let moved = read_taps(field, tiling, 2u * index, taps(cascade, rest + bed_warp(index)), mip).xyz;
    let sway = complex_product(row.zw * share, moved.xz);
    let offset = sum.offset + vec3(sway.x, cascade.lift * gain * gain, sway.y);
    if index < COAST_CASCADES {
        return Particle(offset, sum.swell + vec2(moved.y, dot(moved.xz, coast.bands[index].xy)) * gain);
    }
    return Particle(offset + vec3(0.0, moved.y * gain, 0.0), sum.swell);
}

fn particle_offset(sum: Particle, spacing: f32) -> vec3f {
    let crest = shore.crest.xy * (1.0 - smoothstep(CREST_SPACINGS.x, CREST_SPACINGS.y, spacing));
    return sum.offset + vec3(0.0, shore.crest.w + crest_shape(sum.swell, crest), 0.0);
}
