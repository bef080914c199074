// The sky and the sun's disc, wherever nothing else was drawn.

import package::camera::{PI, camera, environment, ray_direction, smooth_sampler};
import package::screen::{Pixel, screen_corner};

const SUN_RADIUS = 0.00465;
// The glare round the disc, as a share of the sun's light and an angle in radians.
const GLARE_SHARE = 0.004;
const GLARE_RADIUS = 0.015;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Pixel {
    return screen_corner(index);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let direction = ray_direction(pixel.ndc);
    let backdrop = textureSampleLevel(environment, smooth_sampler, direction, 0.0);
    let angle = distance(direction, camera.sun_direction);
    let disc = (1.0 - smoothstep(0.8 * SUN_RADIUS, 1.2 * SUN_RADIUS, angle)) / (PI * SUN_RADIUS * SUN_RADIUS);
    let spread = GLARE_RADIUS * GLARE_RADIUS + angle * angle;
    let glare = GLARE_SHARE * GLARE_RADIUS * GLARE_RADIUS / (PI * spread * spread);
    // The water draws the sun's reflection itself, so a mirror leaves the sun out.
    let shown = f32(camera.mirror_level < -1e30);
    let sun = camera.sun_irradiance * (disc * pow(max(backdrop.a, 1e-6), 4.0) + glare * backdrop.a) * shown;
    return vec4(backdrop.rgb + sun, 1.0);
}
