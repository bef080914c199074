// The surface under one pixel: the slopes that it resolves, and the variance of those that it does not.

import package::surface::bindings::{anisotropic, body, view, waves};
import package::surface::mesh::Varyings;
import package::waves::tiling::{LAST_MIP, RUNGS, TEXELS, taps};

const MAX_ANISOTROPY = 8.0;
const MAX_FOOTPRINT_TILES = 0.5;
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
}

// The slope along x and z, and the variance left over.
fn filtered_slope(rest: vec2f, along_x: vec2f, along_y: vec2f) -> vec3f {
    let major = max(max(length(along_x), length(along_y)), 1e-6);
    let minor = max(abs(along_x.x * along_y.y - along_x.y * along_y.x) / major, major / MAX_ANISOTROPY);
    var derivatives = vec4(0.0);
    // Capillary waves, shorter than the last rung, carry about half as much slope again.
    var variance = 0.5 * body.rungs[RUNGS - 1u].slope_variance;
    for (var index = 0u; index < RUNGS; index++) {
        let rung = body.rungs[index];
        let texels_per_m = rung.tiles_per_m * TEXELS;
        let gain = saturate(LAST_MIP + 0.5 - log2(minor * texels_per_m));
        // A rung's waves span 8 to 32 texels, and the pixel averages them along both of its axes.
        let resolved = gain * gain * (1.0 - smoothstep(0.5, 4.5, log2(sqrt(minor * major) * texels_per_m)));
        variance += rung.slope_variance * (1.0 - resolved);
        if gain * rung.slope_variance > 0.0 {
            let at = taps(rung, rest);
            // Software rasterisers loop over the whole footprint, even for pixels that skip this branch.
            let scale = min(rung.tiles_per_m, MAX_FOOTPRINT_TILES / major);
            let dx = along_x * scale;
            let dy = along_y * scale;
            let layer = 2u * index + 1u;
            derivatives += gain * (textureSampleGrad(waves, anisotropic, at.uv[0], layer, dx, dy) * at.weights.x
                + textureSampleGrad(waves, anisotropic, at.uv[1], layer, dx, dy) * at.weights.y
                + textureSampleGrad(waves, anisotropic, at.uv[2], layer, dx, dy) * at.weights.z);
        }
    }
    return vec3(derivatives.xy / max(1.0 + derivatives.zw, vec2(MIN_STRETCH)), variance);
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
    let slope = filtered_slope(varyings.rest, dpdx(varyings.rest), dpdy(varyings.rest));
    let mean_normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    let orthographic = view.clip_from_view[2].w == 0.0;
    let to_eye = select(-normalize(varyings.position), -view.forward, orthographic);
    let normal = visible_normal(mean_normal, to_eye, slope.z);
    let view_depth = dot(varyings.position, view.forward);
    return SurfacePoint(varyings.position, to_eye, normal, mean_normal, slope.z, varyings.clip.xy, view_depth);
}
