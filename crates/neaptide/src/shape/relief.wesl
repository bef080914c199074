// How the waves between a point and the sun shade it, and how much water its light has come through.

import package::gpu::body::body;
import package::gpu::features::{RELIEF, has};
import package::shape::point::SurfacePoint;

// A shadow's edge is blurred over this slope to either side, for the short waves that cast it too.
const PENUMBRA: f32 = 0.04;
// The highest of all that lies toward the sun rises more steeply than the highest of three steps, by this factor, which is fitted.
const BETWEEN_STEPS = 1.55;
// No crest is thinner, in metres.
const THINNEST_CREST_M = 0.4;

// About the standard deviations of a height over the mean level, and 0 in a low sea.
fn deviations_at(height: f32) -> f32 {
    return height * body.masses.deviations_per_m;
}

// `rises` is as in `Particle`.
fn with_relief(flat: SurfacePoint, rises: vec3f) -> SurfacePoint {
    if !has(RELIEF) {
        return flat;
    }
    var surface = flat;
    surface.shadow = body.masses.shadow_share * smoothstep(0.0, 2.0 * PENUMBRA, BETWEEN_STEPS * max(max(rises.x, rises.y), rises.z) - body.masses.shadow_slope);
    let submerged = smoothstep(vec3(-0.16, -0.12, -0.07), vec3(0.2, 0.1, 0.03), rises);
    surface.thickness = min(surface.thickness, THINNEST_CREST_M + dot(submerged, body.masses.spans));
    return surface;
}
