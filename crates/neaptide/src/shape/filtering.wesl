// Reads one cascade's slopes and strains for a pixel, with at most three taps on the usual tier.
//
// Two offsets of a tile meet in a seam. While the waves are large in the picture a seam would show, and a repeat would
// not. Once they are a few pixels long it is the other way round, and the taps are needed along the pixel's longer axis.
// A sampler's anisotropic filter would take more of them: it cannot know that no wave is under eight texels long.

import package::fields::waves::tiling::{lattice_place, nearest_first, scatter, tile_offset};
import package::gpu::body::waves;
import package::gpu::cascade::Cascade;
import package::gpu::features::{DETAIL, has};
import package::gpu::view::repeating;

// Taps lie this many texels of their mip apart.
const TAP_SPACING = 2.0;
// The mip of a pixel's longer axis at which that is half of the shortest wave.
const SMALL_WAVES_MIP = 2.0;
// Of three offsets, one with less weight than this is not read: on `low`, and on the other tiers. The rest make up its
// variance.
const FAINT_WEIGHTS = vec2(0.5, 0.12);

// A pixel's longer axis, and how many taps that wants. It need not be a whole number.
struct Kernel {
    axis: vec2f,
    taps: f32,
}

// Two mips blend over only the middle third of the way between them, so most taps read one.
fn quick_mip(mip: f32) -> f32 {
    return max(floor(mip) + saturate(3.0 * fract(mip) - 1.0), 0.0);
}

fn tap(layer: u32, uv: vec2f, mip: f32) -> vec4f {
    return textureSampleLevel(waves, repeating, uv, layer, mip);
}

// The mean of a tap and of pairs to either side of it.
fn along_axis(layer: u32, cascade: Cascade, uv: vec2f, kernel: Kernel, mip: f32) -> vec4f {
    var sum = tap(layer, uv, mip);
    if has(DETAIL) && kernel.taps > 1.0 {
        let count = 2.0 * ceil(0.5 * kernel.taps - 0.5) + 1.0;
        let step = kernel.axis * (cascade.tiles_per_m / count);
        var away = 1.0;
        loop {
            sum += tap(layer, uv + step * away, mip) + tap(layer, uv - step * away, mip);
            away += 1.0;
            continuing {
                break if 2.0 * away > count;
            }
        }
        sum /= count;
    }
    return sum;
}

// `mips` are those of the pixel's shorter and longer axes.
fn ripple_derivatives(cascade: Cascade, rest: vec2f, kernel: Kernel, mips: vec2f) -> vec4f {
    let tiles = cascade.fraction + rest * cascade.tiles_per_m;
    let is_small = mips.y > SMALL_WAVES_MIP;
    let uv = tiles + select(vec2(0.0), scatter(cascade, tiles), is_small);
    return along_axis(cascade.layers.y, cascade, uv, Kernel(kernel.axis, select(1.0, kernel.taps, is_small)), quick_mip(mips.x));
}

// As the waves become small, the blend of the three offsets narrows to the nearest alone.
fn exact_derivatives(layer: u32, cascade: Cascade, rest: vec2f, kernel: Kernel, mips: vec2f) -> vec4f {
    let at = nearest_first(lattice_place(cascade, rest));
    var weights = at.weights;
    let is_small = mips.y > SMALL_WAVES_MIP;
    let mip = quick_mip(mips.x);
    let uv = at.uv + tile_offset(at.seeds.x, cascade.salt);
    var sum = along_axis(layer, cascade, uv, Kernel(kernel.axis, select(1.0, kernel.taps, is_small)), mip);
    let faint = select(FAINT_WEIGHTS.x, FAINT_WEIGHTS.y, has(DETAIL)) * length(weights);
    let second = max(weights.y, weights.z);
    let cut = max(faint, second * saturate(mips.y - SMALL_WAVES_MIP + 1.0));
    if second > cut {
        weights = normalize(max(weights - cut, vec3(0.0)));
        sum *= weights.x;
        if weights.y > 0.0 {
            sum += weights.y * tap(layer, at.uv + tile_offset(at.seeds.y, cascade.salt), mip);
        }
        if weights.z > 0.0 {
            sum += weights.z * tap(layer, at.uv + tile_offset(at.seeds.z, cascade.salt), mip);
        }
    }
    return sum;
}
