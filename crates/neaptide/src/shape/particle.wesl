// How the cascades move the water, over a bed or not: the twin of `particle` and `shape` in neaptide-sim.

import package::fields::coast::shore::{Shore, shoaling};
import package::fields::waves::tiling::{LAST_MIP, mesh_mip, read_taps, taps};
import package::gpu::cascade::Cascade;
import package::gpu::shape::{COAST_CASCADES, shape};
import package::math::{complex_product, times_i};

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

fn add_cascade(sum: Particle, field: texture_2d_array<f32>, tiling: sampler, index: u32, cascade: Cascade, rest: vec2f, spacing: f32, shore: Shore) -> Particle {
    let mip = mesh_mip(cascade, spacing);
    let share = cascade.solid * saturate(LAST_MIP - mip);
    if share == 0.0 {
        return sum;
    }
    let bed = shoaling(shore, index);
    let gain = bed.gains.x * share;
    let moved = read_taps(field, tiling, index, taps(cascade, rest + bed.warp.xy), mip).xyz;
    let horizontal = complex_product(bed.gains.yz * share, moved.xz);
    let offset = sum.offset + vec3(horizontal.x, cascade.lift * gain * gain, horizontal.y);
    if shore.is_felt && index < COAST_CASCADES {
        return Particle(offset, sum.swell + vec2(moved.y, dot(moved.xz, shape.coast.bands[index].xy)) * gain);
    }
    return Particle(offset + vec3(0.0, moved.y * gain, 0.0), sum.swell);
}

fn particle_offset(sum: Particle, spacing: f32, shore: Shore) -> vec3f {
    if !shore.is_felt {
        return sum.offset;
    }
    let crest = shore.crest.xy * (1.0 - smoothstep(CREST_SPACINGS.x, CREST_SPACINGS.y, spacing));
    return sum.offset + vec3(0.0, shore.crest.w + crest_shape(sum.swell, crest), 0.0);
}
