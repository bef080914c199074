// How the waves between a point and the sun shade it, and how much water its light has come through.

import package::gpu::body::body;
import package::gpu::features::{RELIEF, has};
import package::gpu::view::view;
import package::shape::point::SurfacePoint;

// A lower sea than this, in metres, has none.
const LEAST_RELIEF_M: f32 = 0.15;
// A shadow's edge is blurred over this slope to either side, for the short waves that cast it too.
const PENUMBRA = 0.04;
// The highest of all that lies toward the sun rises more steeply than the highest of three steps, by this factor, which is fitted.
const BETWEEN_STEPS = 1.55;
// A look's relief lets this share of the sun into the shadows, which keeps a path of glitter under a low one.
const RELIEF_SUNLIGHT = 0.6;
// No crest is thinner, in metres.
const THINNEST_CREST_M = 0.4;

// It fades in with the height of the sea.
fn relief_share() -> f32 {
    return saturate(body.height / LEAST_RELIEF_M - 1.0);
}

// `ahead` is as in `Particle`.
fn with_relief(flat: SurfacePoint, ahead: vec3f) -> SurfacePoint {
    if !has(RELIEF) {
        return flat;
    }
    var surface = flat;
    let rises = ahead / body.sunward_steps;
    let tangent = view.sun_direction.y / (length(view.sun_direction.xz) + 1e-6);
    surface.shadow = (1.0 - RELIEF_SUNLIGHT * saturate(body.relief)) * relief_share() * smoothstep(0.0, 2.0 * PENUMBRA, BETWEEN_STEPS * max(max(rises.x, rises.y), rises.z) + PENUMBRA - max(tangent, PENUMBRA));
    // Each step stands for the part of a level line to the sun that is nearest to it.
    let submerged = smoothstep(vec3(-0.16, -0.12, -0.07), vec3(0.2, 0.1, 0.03), rises);
    surface.thickness = min(surface.thickness, THINNEST_CREST_M + dot(submerged, body.sunward_steps * vec3(1.7, 1.2, 1.1)));
    return surface;
}
