// The slopes under one pixel, and the variance of those that it cannot resolve.
//
// A cascade whose waves span many cells of the mesh is read at the vertices. The pixel reads only the shorter ones.

import package::fields::coast::shore::{Shore, layers_of, parts_of};
import package::fields::waves::tiling::{read_taps, taps};
import package::gpu::body::{body, waves};
import package::gpu::cascade::{CASCADES, Weights};
import package::gpu::view::{repeating, view};
import package::shape::filtering::{Kernel, TAP_SPACING, exact_derivatives, ripple_derivatives};
import package::shape::shoal::{chop_gain, plain_shoal, shoal, shoaled};

// A cascade fades into roughness over the mip before this.
const FADED_MIP = 3.9;
// Water cannot be squeezed to nothing, though a sum of waves can say so.
const MIN_STRETCH = 0.3;
// Ripples crowd where longer waves squeeze the surface: their variance grows by this much for each unit of strain.
const CROWDING = 3.0;
// The share of their slope that ripples keep in a zone with no waves.
const LEAST_RIPPLES = 0.35;

// A pixel, on the water at rest. Lengths are in metres.
struct Footprint {
    axis: vec2f,
    major: f32,
    minor: f32,
    // Of a square with its area.
    side: f32,
}

struct Slopes {
    // Along x and z, and the strains along them.
    derivatives: vec4f,
    // How far the waves that can break squeeze the water, in standard deviations.
    compression: f32,
    variance: f32,
}

// Only a fragment shader may call it, and before any discard.
fn footprint_of(rest: vec2f) -> Footprint {
    let along_x = dpdx(rest);
    let along_y = dpdy(rest);
    let lengths = sqrt(vec2(dot(along_x, along_x), dot(along_y, along_y))) + 1e-6;
    let major = max(lengths.x, lengths.y);
    let area = abs(determinant(mat2x2(along_x, along_y)));
    return Footprint(select(along_y, along_x, lengths.x > lengths.y), major, area / major, sqrt(lengths.x * lengths.y));
}

// For the four longest cascades, the share that a mesh leaves to the pixel. Each has its own spacing, as a bed that
// shortens its waves makes the mesh coarser for them.
fn pixel_shares(spacings: vec4f) -> vec4f {
    return saturate(spacings * body.vertex_rates - 1.0);
}

fn share_of(shares: vec4f, index: u32) -> f32 {
    return select(select(shares.x, shares.y, index == 1u), select(select(1.0, shares.w, index == 3u), shares.z, index == 2u), index >= 2u);
}

fn first_for_pixels(shares: vec4f) -> u32 {
    return max(dot(vec4u(shares == vec4(0.0)), vec4(1u)), body.first_sloping);
}

// `gain` scales the slopes and strains, but not the compression.
fn add_derivatives(sum: Slopes, weights: Weights, derivatives: vec4f, share: f32, gain: f32) -> Slopes {
    let compression = sum.compression - weights.breaking * share * (derivatives.z + derivatives.w);
    return Slopes(sum.derivatives + weights.gain * share * gain * derivatives, compression, sum.variance);
}

// Adds the cascades from `first` on, none of which is split.
fn vertex_slopes(so_far: Slopes, first: u32, rest: vec2f, spacing: f32, shore: Shore) -> Slopes {
    let shares = 1.0 - pixel_shares(vec4(spacing));
    var sum = so_far;
    for (var index = max(first, body.first_sloping); index < 4u; index++) {
        if share_of(shares, index) == 0.0 {
            break;
        }
        let cascade = body.cascades[index];
        let open = read_taps(waves, repeating, cascade.layers.y, taps(cascade, rest), 0.0);
        sum = add_derivatives(sum, cascade.exact, shoaled(plain_shoal(shore), open), share_of(shares, index), 1.0);
    }
    return sum;
}

fn ripple_power(gust: f32, derivatives: vec4f) -> f32 {
    return gust * clamp(1.0 - CROWDING * (derivatives.z + derivatives.w), 0.2, 1.8);
}

// The share of a cascade's slope variance that a pixel leaves to roughness. The cascade's waves span 8 to 32 texels, and
// the pixel averages them along both of its axes, whose lengths are given as mips.
fn unresolved(mips: vec2f, fade: f32) -> f32 {
    return 1.0 - fade * fade * (1.0 - smoothstep(0.0, 7.6, mips.x + mips.y));
}

// Adds to what the vertices have given. `spacings` are as in `pixel_shares`, and `gust` scales the ripples' slope variance.
fn pixel_slopes(from_vertices: Slopes, rest: vec2f, spacings: vec4f, footprint: Footprint, shore: Shore, gust: f32) -> Slopes {
    let minor = max(footprint.minor, footprint.major / (TAP_SPACING * view.slope_taps));
    let kernel = Kernel(footprint.axis, min(footprint.major / (TAP_SPACING * minor), view.slope_taps));
    let octaves = log2(vec2(minor, footprint.major)) + body.texel_octaves.x;
    let shares = pixel_shares(spacings);
    let first = first_for_pixels(shares);
    let end = u32(clamp((FADED_MIP - octaves.x) / body.texel_octaves.y + 1.0, 0.0, f32(CASCADES)));
    var sum = from_vertices;
    let end_of_exact = min(end, body.end_of_exact);
    for (var index = first; index < end_of_exact; index++) {
        let cascade = body.cascades[index];
        let mips = octaves + f32(index) * body.texel_octaves.y;
        let fade = saturate(FADED_MIP - mips.x);
        let parts = parts_of(shore, index);
        let end_of_parts = parts.y;
        for (var part = parts.x; part < end_of_parts; part++) {
            let bed = shoal(shore, index, part);
            sum.variance += cascade.exact.slope_variance * bed.power * unresolved(mips, fade);
            let open = exact_derivatives(layers_of(shore, index, part, cascade.layers).y, cascade, rest + bed.warp, kernel, mips);
            sum = add_derivatives(sum, cascade.exact, shoaled(bed, open), fade * share_of(shares, index), 1.0);
        }
    }

    // A calm zone is out of the wind too.
    let lull = select(1.0, mix(LEAST_RIPPLES, 1.0, saturate(shore.scales.x)), shore.is_felt);
    let gains = vec2(sqrt(ripple_power(gust, sum.derivatives)) * lull, chop_gain(shore));
    let first_ripple = max(first, body.first_ripple);
    var mips = octaves + f32(first_ripple) * body.texel_octaves.y;
    for (var index = first_ripple; index < end; index++) {
        let cascade = body.cascades[index];
        let gain = mix(gains.x, gains.y, cascade.solid);
        let fade = saturate(FADED_MIP - mips.x);
        sum.variance += cascade.ripple.slope_variance * gain * gain * unresolved(mips, fade);
        sum = add_derivatives(sum, cascade.ripple, ripple_derivatives(cascade, rest, kernel, mips), fade, gain);
        mips += body.texel_octaves.y;
    }
    sum.variance += dot(body.cascades[max(end, 1u) - 1u].finer_variance, gains.yx * gains.yx);
    return sum;
}

// Of the displaced surface, along x and z.
fn resolved_slope(slopes: Slopes) -> vec2f {
    return slopes.derivatives.xy / max(1.0 + slopes.derivatives.zw, vec2(MIN_STRETCH));
}
