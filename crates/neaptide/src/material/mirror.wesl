// Looks a reflected ray up in the picture from the mirrored camera.

import package::gpu::body::{body, mirror_color, mirror_depth};
import package::gpu::features::{DETAIL, has};
import package::gpu::view::{mirroring, view};
import package::math::{ndc_from_uv, uv_from_clip};
import package::scene::screen::pixel_width;
import package::shape::point::SurfacePoint;

// Metres to a reflected object, where the host gave no depth.
const GUESSED_DISTANCE = 20.0;
// Far enough to stand for the sky, in metres.
const SKY_DISTANCE = 1e4;
// Sky shows in the mirror beneath the ground that it clips, so reads keep this many of its pixels from a shore.
const SHORE_PIXELS = 1.2;

fn mirror_clip(position: vec3f) -> vec4f {
    return body.mirror_clip_from_world * vec4(position, 1.0);
}

fn mirror_uv(clip: vec4f) -> vec2f {
    // A steep wave can send a ray behind the mirror's camera, which then gives the edge of its picture.
    return clamp(uv_from_clip(vec4(clip.xyz, max(clip.w, 1e-3))), body.mirror_window.xy, body.mirror_window.zw);
}

// How far it is to what flat water would reflect here.
fn reflected_distance(on_plane: vec3f) -> f32 {
    if body.has_mirror_depth == 0u {
        return GUESSED_DISTANCE;
    }
    let uv = saturate(mirror_uv(mirror_clip(on_plane)));
    let size = textureDimensions(mirror_depth);
    let depth = textureLoad(mirror_depth, min(vec2u(uv * vec2f(size)), size - 1u), 0).x;
    let seen = body.world_from_mirror_clip * vec4(ndc_from_uv(uv), depth, 1.0);
    return min(length(seen.xyz - on_plane * seen.w) / max(seen.w, 1e-12), SKY_DISTANCE);
}

fn mirror_at(clip: vec4f) -> vec3f {
    return textureSampleLevel(mirror_color, mirroring, mirror_uv(clip), 0.0).rgb;
}

// `direction` points up, and the water is `depth` metres deep.
fn mirror_reflection(surface: SurfacePoint, direction: vec3f, depth: f32) -> vec3f {
    let margin = SHORE_PIXELS * pixel_width(surface.view_depth) * view.size.y / f32(textureDimensions(mirror_color).y);
    let on_plane = vec3(surface.position.x, body.level + max(margin - 0.5 * depth, 0.0), surface.position.z);
    let distance = reflected_distance(on_plane);
    let clip = mirror_clip(on_plane + direction * distance);
    if !has(DETAIL) {
        return mirror_at(clip);
    }
    // Ripples too small to see smear a reflection up and down, far more than sideways.
    let smear = min(sqrt(surface.slope_variance), 0.03) * 0.68;
    let rise = body.mirror_clip_from_world[1] * distance;
    return (mirror_at(clip) + mirror_at(clip + rise * smear) + mirror_at(clip + rise * (abs(direction.y - smear) - direction.y))) / 3.0;
}
