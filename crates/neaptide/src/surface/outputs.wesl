// What a fragment of the surface writes, whatever its shape.

import package::gpu::body::body;
import package::gpu::features::{IMMERSED, LAYERS, MOTION, NORMALS, PREPASS, has, is_built_with};
import package::gpu::view::view;
import package::material::radiance::{Terms, from_above, from_below, terms_above, terms_below};
import package::math::MAX_RADIANCE;
import package::shape::hulls::is_masked;
import package::shape::point::SurfacePoint;
import package::surface::layers::{LAYER_MASK, show_layer};

// In normalised device coordinates. It bounds water that was behind the previous camera.
const MOST_MOTION = 8.0;

// A pipeline has only the targets that its frame has.
struct Outputs {
    @location(0) color: vec4f,
    @location(1) motion: vec4f,
    @location(2) normal: vec4f,
}

// What a fragment has besides its surface point.
struct Extras {
    // Where this water was an update ago.
    before: vec3f,
    // The range of the hulls over its piece of the mesh, and that piece's level.
    piece: vec3u,
    opacity: f32,
}

// Whether the camera, which might have been in this body, has turned out to be above it.
fn is_underside_hidden() -> bool {
    return has(IMMERSED) && view.near_plane.is_wet == 0u;
}

// `pixel` is in the host's target.
fn is_kept_out(piece: vec3u, pixel: vec2f, position: vec3f) -> bool {
    return !(is_built_with(LAYERS) && view.layer == LAYER_MASK) && is_masked(piece.xy, pixel - view.corner, position);
}

fn motion_vector(position: vec3f, before: vec3f) -> vec2f {
    let now = view.steady_clip_from_world * vec4(position, 1.0);
    let then = view.previous_clip_from_world * vec4(before, 1.0);
    let shift = now.xy / now.w - then.xy / max(then.w, 1e-6);
    return clamp(shift, vec2(-MOST_MOTION), vec2(MOST_MOTION)) * view.motion_scale;
}

fn outputs(surface: SurfacePoint, terms: Terms, radiance: vec3f, extras: Extras, side: f32) -> Outputs {
    var shown = radiance;
    if is_built_with(LAYERS) {
        shown = show_layer(surface, terms, extras.piece);
    }
    var written = Outputs(vec4(clamp(shown, vec3(0.0), vec3(MAX_RADIANCE)), extras.opacity), vec4(0.0), vec4(0.0));
    if is_built_with(MOTION) {
        written.motion = vec4(motion_vector(surface.position, extras.before), 0.0, 0.0);
    }
    if is_built_with(NORMALS) {
        written.normal = vec4(side * surface.mean_normal * view.normal_packing.x + view.normal_packing.y, body.number);
    }
    return written;
}

fn shade_top(surface: SurfacePoint, extras: Extras) -> Outputs {
    if is_built_with(PREPASS) {
        return outputs(surface, Terms(), vec3(0.0), extras, 1.0);
    }
    let terms = terms_above(surface);
    return outputs(surface, terms, from_above(surface, terms), extras, 1.0);
}

fn shade_underside(surface: SurfacePoint, extras: Extras) -> Outputs {
    if is_built_with(PREPASS) {
        return outputs(surface, Terms(), vec3(0.0), extras, -1.0);
    }
    let terms = terms_below(surface);
    return outputs(surface, terms, from_below(surface, terms), extras, -1.0);
}
