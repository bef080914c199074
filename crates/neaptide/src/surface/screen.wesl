// Reads the host's scene, and keeps track of the fog in it.

import package::math::{MAX_RADIANCE, ndc_from_uv};
import package::surface::bindings::{color_corner, scene_color, view};
import package::surface::point::SurfacePoint;

const FOG_EXPONENTIAL = 1u;
const FOG_SMOOTH = 2u;

fn clip_w(depth: f32) -> f32 {
    return view.clip_from_view[3].w - view.clip_from_view[2].w * depth;
}

// The width of one pixel at this depth, in metres.
fn pixel_width(depth: f32) -> f32 {
    return 2.0 * clip_w(depth) / abs(view.clip_from_view[0].x * view.size.x);
}

fn toward_eye(position: vec3f) -> vec3f {
    let orthographic = view.clip_from_view[2].w == 0.0;
    return select(-normalize(position), -view.forward, orthographic);
}

fn scene_position(pixel: vec2u, depth: f32) -> vec3f {
    return screen_position(vec2f(pixel) + 0.5, depth);
}

// The point at a view depth behind a place in the picture, which is in pixels.
fn screen_position(place: vec2f, depth: f32) -> vec3f {
    let projection = view.clip_from_view;
    let clip = ndc_from_uv(place / view.size) * clip_w(depth);
    let across = (clip + projection[2].xy * depth - projection[3].xy) / vec2(projection[0].x, projection[1].y);
    return (view.world_from_view * vec4(across, -depth, 0.0)).xyz;
}

// The share of light that the host's fog lets through; never zero, so that it can be undone.
fn fog_transmittance(view_depth: f32) -> f32 {
    let depth = max(view_depth, 1e-6);
    let p = view.fog_parameters;
    switch view.fog_kind {
        case FOG_EXPONENTIAL: { return max(exp(-pow(p.x * depth + 1e-12, p.y)), 1e-3); }
        case FOG_SMOOTH: { return max(1.0 - smoothstep(p.x, p.y, depth), 1e-3); }
        default: { return 1.0; }
    }
}

fn fogged(surface: SurfacePoint, radiance: vec3f) -> vec3f {
    return mix(view.fog_color, radiance, fog_transmittance(surface.view_depth));
}

// Takes the fog between the camera and the surface out of a colour from the host, so that it is applied once.
fn unfogged(surface: SurfacePoint, radiance: vec3f) -> vec3f {
    return view.fog_color + (radiance - view.fog_color) / fog_transmittance(surface.view_depth);
}

fn host_radiance(pixel: vec2u) -> vec3f {
    return min(textureLoad(scene_color, pixel + color_corner, 0).rgb, vec3(MAX_RADIANCE));
}

fn scene_radiance(surface: SurfacePoint, pixel: vec2u) -> vec3f {
    return unfogged(surface, host_radiance(pixel));
}
