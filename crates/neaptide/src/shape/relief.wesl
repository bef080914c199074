// How the waves between a point and the sun shade it, and how much water its light has come through.

import package::gpu::body::body;
import package::gpu::view::view;
import package::shape::point::SurfacePoint;

// A shadow's edge is blurred over this slope to either side, for the short waves that cast it too.
const PENUMBRA = 0.05;
// No crest is thinner, in metres.
const THINNEST_CREST_M = 0.4;

// `ahead` is as in `Particle`.
fn with_relief(flat: SurfacePoint, ahead: vec3f) -> SurfacePoint {
    var surface = flat;
    let rises = ahead / body.sunward_steps;
    let tangent = view.sun_direction.y / (length(view.sun_direction.xz) + 1e-6);
    surface.shadow = smoothstep(0.0, 2.0 * PENUMBRA, max(max(rises.x, rises.y), rises.z) + PENUMBRA - max(tangent, PENUMBRA));
    // Each step stands for the part of a level line to the sun that is nearest to it.
    let submerged = smoothstep(vec3(-0.16, -0.12, -0.07), vec3(0.2, 0.1, 0.03), rises);
    surface.thickness = min(surface.thickness, THINNEST_CREST_M + dot(submerged, body.sunward_steps * vec3(2.0, 1.7, 1.5)));
    return surface;
}
