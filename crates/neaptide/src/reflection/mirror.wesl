// Looks a reflected ray up in the picture from the mirrored camera.

import package::math::{ndc_from_uv, uv_from_clip};
import package::surface::bindings::{body, mirror_color, mirror_depth, mirroring};
import package::surface::point::SurfacePoint;
import package::surface::screen::unfogged;

// Metres to a reflected object, where the host gave no depth.
const GUESSED_DISTANCE = 20.0;
// Far enough to stand for the sky, in metres.
const SKY_DISTANCE = 1e4;
const BLUR_TAPS = 4;

fn mirror_uv(position: vec3f) -> vec2f {
    let clip = body.mirror_clip_from_world * vec4(position, 1.0);
    // A steep wave can send a ray behind the mirror's camera, which then gives the edge of its picture.
    return clamp(uv_from_clip(vec4(clip.xyz, max(clip.w, 1e-3))), body.mirror_window.xy, body.mirror_window.zw);
}

// How far it is to what flat water would reflect here.
fn reflected_distance(on_plane: vec3f) -> f32 {
    if body.has_mirror_depth == 0u {
        return GUESSED_DISTANCE;
    }
    let uv = saturate(mirror_uv(on_plane));
    let size = textureDimensions(mirror_depth);
    let depth = textureLoad(mirror_depth, min(vec2u(uv * vec2f(size)), size - 1u), 0);
    let seen = body.world_from_mirror_clip * vec4(ndc_from_uv(uv), depth, 1.0);
    return min(length(seen.xyz - on_plane * seen.w) / max(seen.w, 1e-12), SKY_DISTANCE);
}

fn mirror_at(position: vec3f) -> vec3f {
    return textureSampleLevel(mirror_color, mirroring, mirror_uv(position), 0.0).rgb;
}

fn mirror_reflection(surface: SurfacePoint, direction: vec3f) -> vec3f {
    let on_plane = vec3(surface.position.x, body.level, surface.position.z);
    let distance = reflected_distance(on_plane);
    // Ripples too small to see smear a reflection up and down, far more than sideways.
    let smear = min(sqrt(surface.slope_variance), 0.03) * 2.0;
    var sum = vec3(0.0);
    for (var tap = 0; tap < BLUR_TAPS; tap++) {
        let rise = smear * ((f32(tap) + 0.5) / f32(BLUR_TAPS) - 0.5);
        sum += mirror_at(on_plane + vec3(direction.x, abs(direction.y + rise), direction.z) * distance);
    }
    return unfogged(surface, sum / f32(BLUR_TAPS));
}
