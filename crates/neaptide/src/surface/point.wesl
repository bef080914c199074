// The surface under one pixel: the slopes that it resolves, and the variance of those that it does not.

import package::surface::bindings::{body, repeating, view, waves};
import package::surface::mesh::Varyings;
import package::wake::sample::wake_at;
import package::waves::tiling::{LAST_MIP, RUNGS, TEXELS, taps};

// Taps lie this many texels of their mip apart, and need never be closer than half the shortest wave.
const TAP_SPACING = 2.0;
const MIN_TAP_TEXELS = 4.0;
// Water cannot be squeezed to nothing, though a sum of waves can say so.
const MIN_STRETCH = 0.3;
const MIN_N_DOT_V = 1e-3;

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
    // The density of foam from wakes.
    churn: f32,
}

// One rung's slopes and strains, averaged over `count` places along the pixel's longer axis. A sampler's own
// anisotropic filter would differ from GPU to GPU, and on Mesa's software driver it can hang.
fn rung_derivatives(index: u32, rest: vec2f, axis: vec2f, count: f32, mip: f32) -> vec4f {
    let at = taps(body.rungs[index], rest);
    let layer = 2u * index + 1u;
    var sum = vec4(0.0);
    for (var tap = 0.5; tap < count; tap += 1.0) {
        let offset = axis * body.rungs[index].tiles_per_m * (tap / count - 0.5);
        sum += textureSampleLevel(waves, repeating, at.uv[0] + offset, layer, mip) * at.weights.x
            + textureSampleLevel(waves, repeating, at.uv[1] + offset, layer, mip) * at.weights.y
            + textureSampleLevel(waves, repeating, at.uv[2] + offset, layer, mip) * at.weights.z;
    }
    return sum / count;
}

// The slope along x and z, and the variance left over.
fn filtered_slope(rest: vec2f, along_x: vec2f, along_y: vec2f) -> vec3f {
    let axis = select(along_y, along_x, dot(along_x, along_x) > dot(along_y, along_y));
    let major = max(length(axis), 1e-6);
    let minor = max(abs(along_x.x * along_y.y - along_x.y * along_y.x) / major, major / (TAP_SPACING * view.slope_taps));
    var derivatives = vec4(0.0);
    var variance = body.slope_variance;
    for (var index = body.first_rung; index < RUNGS; index++) {
        let texels_per_m = body.rungs[index].tiles_per_m * TEXELS;
        let mip = log2(max(minor * texels_per_m, 1.0));
        let gain = saturate(LAST_MIP + 0.5 - mip);
        if gain == 0.0 {
            break;
        }
        // A rung's waves span 8 to 32 texels, and the pixel averages them along both of its axes.
        let resolved = 1.0 - smoothstep(0.5, 4.5, log2(sqrt(minor * major) * texels_per_m));
        variance -= body.rungs[index].slope_variance * gain * gain * resolved;
        let count = min(ceil(major * texels_per_m / max(TAP_SPACING * exp2(mip), MIN_TAP_TEXELS)), view.slope_taps);
        derivatives += gain * rung_derivatives(index, rest, axis, count, mip);
    }
    return vec3(derivatives.xy / max(1.0 + derivatives.zw, vec2(MIN_STRETCH)), max(variance, 0.0));
}

// Facets that lean toward the eye hide the others, so rough water far away reflects the sky well above the
// horizon. The lean is the mean slope of the visible facets of a Gaussian surface (Ross et al. 2005), fitted.
fn visible_normal(normal: vec3f, to_eye: vec3f, slope_variance: f32) -> vec3f {
    let cosine = dot(normal, to_eye);
    let deviation = sqrt(0.5 * slope_variance);
    let lean = deviation * deviation / (max(cosine, 0.0) + 0.8 * deviation + 1e-6);
    return normalize(normal + (to_eye - normal * cosine) * lean + to_eye * max(MIN_N_DOT_V - cosine, 0.0));
}

fn surface_point(varyings: Varyings) -> SurfacePoint {
    let along_x = dpdx(varyings.rest);
    let along_y = dpdy(varyings.rest);
    let footprint = sqrt(length(along_x) * length(along_y));
    let wake = wake_at(varyings.rest, footprint);
    let slope = filtered_slope(varyings.rest, along_x, along_y) + vec3(wake.yz, 0.0);
    let mean_normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    let orthographic = view.clip_from_view[2].w == 0.0;
    let to_eye = select(-normalize(varyings.position), -view.forward, orthographic);
    let normal = visible_normal(mean_normal, to_eye, slope.z);
    let view_depth = dot(varyings.position, view.forward);
    return SurfacePoint(varyings.position, to_eye, normal, mean_normal, slope.z, varyings.clip.xy, view_depth, varyings.rest, footprint, wake.w);
}
