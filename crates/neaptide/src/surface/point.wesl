// The surface under one pixel: the slopes that it resolves, and the variance of those that it does not.

import package::coast::shore::bed_warp;
import package::coast::slopes::{bed_derivatives, bed_power, bore_slope};
import package::river::stream::{flowing_slope, is_stream};
import package::surface::bindings::{body, repeating, view, waves};
import package::surface::mesh::Varyings;
import package::surface::ripples::{gustiness, rain_rings};
import package::surface::screen::toward_eye;
import package::wake::sample::wake_at;
import package::waves::tiling::{LAST_MIP, CASCADES, TEXELS, taps};

// Taps lie this many texels of their mip apart, and need never be closer than half the shortest wave.
const TAP_SPACING = 2.0;
const MIN_TAP_TEXELS = 4.0;
// Of a cascade's three offsets, one with less weight than this is not read: for ripples, and for waves that move the
// mesh. The rest make up its variance.
const FAINT_WEIGHTS = vec2(0.35, 0.12);
// Water cannot be squeezed to nothing, though a sum of waves can say so.
const MIN_STRETCH = 0.3;
const MIN_N_DOT_V = 1e-3;
// Ripples crowd where longer waves squeeze the surface: their variance grows by this much for each unit of strain.
const CROWDING = 3.0;

struct SurfacePoint {
    position: vec3f,
    to_eye: vec3f,
    // The mean of the facets that face the eye.
    normal: vec3f,
    // The mean of all facets.
    mean_normal: vec3f,
    // The mean square slope, summed over both axes, of the waves that the pixel cannot resolve.
    slope_variance: f32,
    pixel: vec2f,
    view_depth: f32,
    // Where this water would lie without waves, and the width of the pixel on it, in metres.
    rest: vec2f,
    footprint: f32,
    // The pixel's longer axis on it.
    axis: vec2f,
    // The density of foam from wakes.
    churn: f32,
    // How far the waves that can break squeeze the water here, in standard deviations.
    compression: f32,
}

struct Slopes {
    resolved: vec2f,
    variance: f32,
    compression: f32,
}

// One cascade's slopes and strains, averaged over `count` places along the pixel's longer axis. A sampler's own
// anisotropic filter would differ from GPU to GPU, and on Mesa's software driver it can hang.
fn cascade_derivatives(index: u32, rest: vec2f, axis: vec2f, count: f32, mip: f32) -> vec4f {
    let cascade = body.cascades[index];
    let at = taps(cascade, rest);
    let weights = normalize(max(at.weights - mix(FAINT_WEIGHTS.x, FAINT_WEIGHTS.y, cascade.solid), vec3(0.0)));
    var sum = vec4(0.0);
    for (var tap = 0.5; tap < count; tap += 1.0) {
        let offset = axis * cascade.tiles_per_m * (tap / count - 0.5);
        if weights.x > 0.0 {
            sum += weights.x * textureSampleLevel(waves, repeating, at.uv[0] + offset, 2u * index + 1u, mip);
        }
        if weights.y > 0.0 {
            sum += weights.y * textureSampleLevel(waves, repeating, at.uv[1] + offset, 2u * index + 1u, mip);
        }
        if weights.z > 0.0 {
            sum += weights.z * textureSampleLevel(waves, repeating, at.uv[2] + offset, 2u * index + 1u, mip);
        }
    }
    return sum / count;
}

// `axis` and `width` are the pixel's longer and shorter sides.
fn filtered_slopes(rest: vec2f, axis: vec2f, width: f32) -> Slopes {
    let major = max(length(axis), 1e-6);
    let minor = max(width, major / (TAP_SPACING * view.slope_taps));
    let gust = select(gustiness(rest, major), 1.0, is_stream);
    var ripple_power = gust;
    var derivatives = vec4(0.0);
    var slopes = Slopes();
    for (var index = body.first_cascade; index < CASCADES; index++) {
        let cascade = body.cascades[index];
        let power = cascade.gain * cascade.gain * mix(ripple_power, 1.0, cascade.solid);
        let texels_per_m = cascade.tiles_per_m * TEXELS;
        let mip = log2(max(minor * texels_per_m, 1.0));
        let fade = saturate(LAST_MIP + 0.5 - mip);
        // A cascade's waves span 8 to 32 texels, and the pixel averages them along both of its axes.
        let resolved = 1.0 - smoothstep(0.0, 3.8, log2(sqrt(minor * major) * texels_per_m));
        slopes.variance += cascade.slope_variance * power * bed_power(index) * (1.0 - fade * fade * resolved);
        if fade > 0.0 {
            let count = min(ceil(major * texels_per_m / max(TAP_SPACING * exp2(mip), MIN_TAP_TEXELS)), view.slope_taps);
            let own = fade * bed_derivatives(index, cascade_derivatives(index, rest + bed_warp(index), axis, count, mip));
            derivatives += sqrt(power) * own;
            slopes.compression -= cascade.breaking * (own.z + own.w);
            if cascade.solid > 0.0 {
                ripple_power = gust * clamp(1.0 - CROWDING * (derivatives.z + derivatives.w), 0.2, 1.8);
            }
        }
    }
    slopes.resolved = derivatives.xy / max(1.0 + derivatives.zw, vec2(MIN_STRETCH));
    slopes.variance += body.capillary_variance * ripple_power;
    return slopes;
}

// Facets that lean toward the eye hide the others, so rough water far away reflects the sky well above the
// horizon. The lean is the mean slope of the visible facets of a Gaussian surface (Ross et al. 2005), fitted.
fn visible_normal(normal: vec3f, to_eye: vec3f, slope_variance: f32) -> vec3f {
    let cosine = dot(normal, to_eye);
    let deviation = sqrt(0.5 * slope_variance);
    let lean = deviation * deviation / (max(cosine, 0.0) + 0.8 * deviation + 1e-6);
    return normalize(normal + (to_eye - normal * cosine) * lean + to_eye * max(MIN_N_DOT_V - cosine, 0.0));
}

// `side` is 1 from above and -1 from below. It turns `normal` toward the eye, and leaves `mean_normal` up.
// `along_x` and `along_y` are how `rest` changes from one pixel to the next.
fn surface_point(varyings: Varyings, side: f32, along_x: vec2f, along_y: vec2f) -> SurfacePoint {
    let axis = select(along_y, along_x, dot(along_x, along_x) > dot(along_y, along_y));
    let footprint = sqrt(length(along_x) * length(along_y));
    let place = select(varyings.rest, varyings.position.xz, is_stream);
    let wake = wake_at(place, footprint);
    let rain = rain_rings(place, footprint);
    let slopes = filtered_slopes(varyings.rest, axis, abs(determinant(mat2x2(along_x, along_y))) / max(length(axis), 1e-6));
    let slope = flowing_slope(slopes.resolved) + bore_slope(varyings.rest, footprint) + wake.yz + rain.xy;
    let variance = slopes.variance + rain.z;
    let mean_normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    let to_eye = toward_eye(varyings.position);
    return SurfacePoint(
        varyings.position,
        to_eye,
        visible_normal(side * mean_normal, to_eye, variance),
        mean_normal,
        variance,
        varyings.clip.xy - view.corner,
        dot(varyings.position, view.forward),
        varyings.rest,
        footprint,
        axis,
        wake.w,
        slopes.compression,
    );
}
