// Foam where the water meets the scene, found from the scene's depth.

import package::foam::foam::patchiness;
import package::math::{TAU, complex_product, uv_from_clip};
import package::surface::bindings::{body, scene_depth, view};
import package::surface::point::SurfacePoint;
import package::surface::screen::{pixel_width, scene_position};

const CONTACT_TAPS = 7.0;
// The cosine and sine of the golden angle.
const GOLDEN_TURN = vec2(-0.7373689, 0.6754903);
// Shore foam reaches water this deep, as a share of the width of contact foam.
const SHORE_DEPTH = 0.85;
// A line of foam runs ashore this often. It divides the repeat of `view.time`.
const WASH_S = 6.4;

fn scene_point(place: vec2f) -> vec3f {
    let pixel = vec2u(clamp(place, vec2(0.0), view.size - 1.0));
    return scene_position(pixel, min(textureLoad(scene_depth, pixel, 0).x, 1e6));
}

// From 1 beside anything that pierces the surface, to 0 at `width` from it. What hangs above does not count.
fn nearness(surface: SurfacePoint, width: f32, turn: f32) -> f32 {
    var nearest = width;
    var direction = vec2(cos(turn), sin(turn));
    for (var tap = 0.5; tap < CONTACT_TAPS; tap += 1.0) {
        let offset = direction * width * 0.8 * tap / CONTACT_TAPS;
        let clip = view.clip_from_world * vec4(surface.position + vec3(offset.x, -0.05 * width, offset.y), 1.0);
        let apart = scene_point(uv_from_clip(clip) * view.size) - surface.position;
        nearest = min(nearest, length(apart * vec3(1.0, select(3.0, 8.0, apart.y > 0.0), 1.0)));
        direction = complex_product(direction, GOLDEN_TURN);
    }
    return 1.0 - nearest / width;
}

fn contact_density(surface: SurfacePoint) -> f32 {
    let width = body.contact_foam_width;
    let resolved = saturate(width / pixel_width(surface.view_depth) - 0.5);
    if resolved == 0.0 {
        return 0.0;
    }
    let patches = patchiness(surface);
    let ring = nearness(surface, width * (0.6 + 0.8 * patches.x), 3.0 * TAU * patches.y);
    let bed = scene_point(surface.pixel) - surface.position;
    let shallow = saturate(1.0 + bed.y / (SHORE_DEPTH * width)) * saturate(1.0 - length(bed) / (12.0 * width)) * f32(bed.y <= 0.0);
    // Each line has a sharp front toward the shore, and a long tail.
    let line = fract(1.3 * shallow - view.time / WASH_S + 0.35 * patches.x);
    let wash = line * line * saturate(12.0 * (1.0 - line));
    return resolved * max(0.85 * ring * ring, shallow * (0.35 * shallow + 0.6 * wash));
}
