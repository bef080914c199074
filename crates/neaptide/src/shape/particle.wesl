// How the cascades move the water, over the ground or not: the twin of `particle` and `shape` in neaptide-sim.

import package::fields::coast::shore::{Shoaling, Shore, is_split, layers_of, parts_of, portion_of, scaled, shoaling};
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
    // As in `GroupLift` in neaptide-sim.
    longer: vec3f,
    // The slopes up to the surface at three distances toward the sun.
    rises: vec3f,
}

// The height of a wave whose harmonics are each `crest` times the one before, with the mean and variance of `wave`.
fn crest_shape(wave: vec2f, crest: vec2f) -> f32 {
    let phase = wave * inverseSqrt(dot(wave, wave) + STILL_M2);
    let divisor = vec2(1.0 - dot(crest, phase), -dot(times_i(crest), phase));
    return dot(wave, divisor) / dot(divisor, divisor) * sqrt(1.0 - dot(crest, crest));
}

// Without the lean, the horizontal part of a displacement is a quarter turn from its height.
fn upright(moved: vec3f, lean: vec2f) -> vec3f {
    return moved - vec3(lean.x, 0.0, lean.y) * moved.y;
}

// Adds this share of the displacement that was read for one part of a cascade.
fn add_part(sum: Particle, moved: vec3f, index: u32, part: u32, cascade: Cascade, bed: Shoaling, share: f32, shore: Shore) -> Particle {
    var rate = cascade.skew.x;
    if shore.is_felt {
        rate = min(rate, cascade.skew.y * smoothstep(0.5, 1.5, cascade.skew.z * shore.bed.x));
    }
    let gains = bed.gains.xyz * share;
    let horizontal = complex_product(gains.yz, moved.xz);
    let linear = upright(moved, cascade.lean);
    let own = linear * vec3(cascade.unchop, 1.0, cascade.unchop) * gains.x;
    let means = cascade.lift * length(gains.yz) * bed.gains.w - 0.5 * rate * cascade.skew.w * gains.x;
    let lift = means * gains.x * portion_of(shore, index, part) + dot(own, own * (0.5 * rate) + sum.longer);
    let offset = sum.offset + vec3(horizontal.x, lift, horizontal.y);
    let rises = sum.rises + own * mat3x3(cascade.sunward[0].xyz, cascade.sunward[1].xyz, cascade.sunward[2].xyz);
    if is_split(shore, index) {
        let swell = vec2(moved.y, dot(linear.xz, shape.coast.parts[part].quadrature)) * gains.x;
        return Particle(offset, sum.swell + swell, sum.longer + own * rate, rises);
    }
    return Particle(offset + vec3(0.0, own.y, 0.0), sum.swell, sum.longer + own * rate, rises);
}

fn add_cascade(sum: Particle, field: texture_2d_array<f32>, tiling: sampler, index: u32, cascade: Cascade, rest: vec2f, spacing: f32, shore: Shore) -> Particle {
    let mip = mesh_mip(cascade, spacing);
    let share = cascade.solid * saturate(LAST_MIP - mip);
    var total = sum;
    let parts = parts_of(shore, index);
    for (var part = parts.x; part < parts.y && share > 0.0; part++) {
        let bed = shoaling(shore, index, part);
        let moved = read_taps(field, tiling, layers_of(shore, index, part, cascade.layers).x, taps(cascade, rest + bed.warp.xy), mip).xyz;
        total = add_part(total, moved, index, part, cascade, bed, share, shore);
    }
    return total;
}

// The same for a cascade that is not split.
fn add_whole(sum: Particle, field: texture_2d_array<f32>, tiling: sampler, index: u32, cascade: Cascade, rest: vec2f, spacing: f32, shore: Shore) -> Particle {
    let mip = mesh_mip(cascade, spacing);
    let moved = read_taps(field, tiling, cascade.layers.x, taps(cascade, rest), mip).xyz;
    return add_part(sum, moved, max(index, COAST_CASCADES), 0u, cascade, scaled(shore), cascade.solid * saturate(LAST_MIP - mip), shore);
}

fn particle_offset(sum: Particle, spacing: f32, shore: Shore) -> vec3f {
    if !shore.is_felt {
        return sum.offset;
    }
    let crest = shore.crest.xy * (1.0 - smoothstep(CREST_SPACINGS.x, CREST_SPACINGS.y, spacing));
    return sum.offset + vec3(0.0, shore.rise.x + crest_shape(sum.swell, crest), 0.0);
}
