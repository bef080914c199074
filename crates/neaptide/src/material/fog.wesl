// The fog that is in the host's colour already.

import package::gpu::features::{FOG, has};
import package::gpu::view::view;

// The share of light that it lets through; never zero, so that it can be undone.
fn fog_transmittance(view_depth: f32) -> f32 {
    if !has(FOG) {
        return 1.0;
    }
    let depth = max(view_depth, 1e-6);
    let p = view.fog_parameters;
    if view.is_fog_exponential != 0u {
        return max(exp(-pow(p.x * depth + 1e-12, p.y)), 1e-3);
    }
    return max(1.0 - smoothstep(p.x, p.y, depth), 1e-3);
}

fn fogged(radiance: vec3f, transmittance: f32) -> vec3f {
    return select(radiance, mix(view.fog_color, radiance, transmittance), has(FOG));
}

// Takes the fog between the camera and the surface out of a colour from the host, so that it is applied once.
fn unfogged(radiance: vec3f, transmittance: f32) -> vec3f {
    return select(radiance, view.fog_color + (radiance - view.fog_color) / transmittance, has(FOG));
}
