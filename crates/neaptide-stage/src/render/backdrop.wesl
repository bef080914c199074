// The sky with the sun, or with the moon and stars, wherever nothing else was drawn.

import package::camera::{PI, camera, environment, ray_direction, smooth_sampler};
import package::night::{moon_disc, starlight};
import package::screen::{Pixel, screen_corner};

const SUN_RADIUS = 0.00465;
// A panorama's sun could overflow a 16-bit float.
const MAX_RADIANCE = 60000.0;
// The glare round the disc, as a share of the sun's light and an angle in radians.
const GLARE_SHARE = 0.004;
const GLARE_RADIUS = 0.015;
// Less glare round the moon lets its phase show.
const MOON_GLARE = 0.2;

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
    let unclouded = pow(max(backdrop.a, 1e-6), 4.0);
    let pixel_angle = max(length(dpdy(direction)), 1e-6);
    if camera.is_night != 0u {
        let moon = moon_disc(direction, camera.sun_direction, camera.moon_lit_from, pixel_angle);
        let moonlight = camera.moon_radiance * moon.x * unclouded + camera.sun_irradiance * MOON_GLARE * glare * backdrop.a;
        let stars = starlight(direction, pixel_angle) * camera.star_radiance * (1.0 - moon.y) * unclouded;
        return vec4(backdrop.rgb + moonlight * shown + stars, 1.0);
    }
    let sun = camera.sun_irradiance * (disc * unclouded + glare * backdrop.a) * shown;
    return vec4(min(backdrop.rgb + sun, vec3(MAX_RADIANCE)), 1.0);
}
