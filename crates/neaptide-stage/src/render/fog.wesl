// Fog by each pixel's depth, blended over the finished scene.

import package::camera::{camera, ray_direction, sky};
import package::screen::{Pixel, screen_corner};

// How far away the sky is, for fog that has its own colour, in metres.
const SKY_DISTANCE = 1e6;
// Fog takes the colour of the sky behind it, blurred so that clouds do not show through hills.
const SKY_BLUR = 0.08;

@if(!multisampled) @group(1) @binding(0) var scene_depth: texture_depth_2d;
@if(multisampled) @group(1) @binding(0) var scene_depth: texture_depth_multisampled_2d;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    return screen_corner(index);
}

// The mean of exp(-y / fog_height) along a straight line, with the density held below y = 0.
fn mean_density(start_y: f32, end_y: f32) -> f32 {
    let heights = max(vec2(start_y, end_y) + camera.origin.y, vec2(0.0)) / camera.fog_height;
    let rise = abs(heights.x - heights.y);
    return exp(-min(heights.x, heights.y)) * select((1.0 - exp(-rise)) / rise, 1.0, rise < 1e-3);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let depth = textureLoad(scene_depth, vec2u(pixel.position.xy), 0);
    let direction = ray_direction(pixel.ndc);
    // Rays begin at the near plane, which for a mirror is the water: the main view fogs the way there.
    let near = camera.world_from_clip * vec4(pixel.ndc, 1.0, 1.0);
    let seen = camera.world_from_clip * vec4(pixel.ndc, depth, 1.0);
    let start = near.xyz / max(near.w, 1e-12);
    var span = SKY_DISTANCE * f32(camera.fog_has_color);
    if depth > 0.0 {
        span = min(distance(seen.xyz / max(seen.w, 1e-12), start), SKY_DISTANCE);
    }
    let optical_depth = camera.fog_density * span * mean_density(start.y, start.y + direction.y * span);
    let behind = sky(vec3(direction.x, max(direction.y, 0.0) + 1e-4, direction.z), SKY_BLUR * saturate(20.0 * direction.y));
    return vec4(select(behind, camera.fog_color, camera.fog_has_color != 0u), 1.0 - exp(-optical_depth));
}
