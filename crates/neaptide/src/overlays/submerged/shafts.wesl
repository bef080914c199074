// Shafts of sunlight: its mean strength along each line of sight, with near places counting for more. They are soft,
// so they are drawn at a reduced size.

import package::fields::caustics::focus::{FIRST_CAUSTIC_CASCADE, FOCUS_STOPS};
import package::gpu::body::{body, caustic_tiles};
import package::gpu::features::{CAUSTICS, has};
import package::gpu::view::{repeating, view};
import package::material::caustics::{Overhead, WASHED_OUT, sun_entry};
import package::material::light::{shadow_ray, sun_along};
import package::math::{covering_corner, uv_from_clip};
import package::overlays::submerged::sight::line_of_sight;
import package::scene::screen::{depth_at, nearest_pixel};
import package::shape::stream::near_wave_frame;

// Shafts are followed this far, in metres. Their contrast is raised, as a few samples miss the sharpest.
const SHAFT_PATH = 18.0;
const SHAFT_CONTRAST = 2.2;

// No one can see a tile repeat in shafts, so one tap will do.
fn added_strength(layer: u32, entry: vec3f) -> f32 {
    let cascade = body.cascades[FIRST_CAUSTIC_CASCADE + layer];
    let depth = entry.z / cascade.focal_depth;
    let focused = textureSampleLevel(caustic_tiles, repeating, cascade.fraction + entry.xy * cascade.tiles_per_m, layer, 0.0).x;
    let contrast = saturate(2.0 * depth / FOCUS_STOPS.x) * saturate(1.0 - depth / (2.0 * WASHED_OUT));
    return SHAFT_CONTRAST * contrast * (min(focused, 2.5) - 1.0);
}

struct ShaftVaryings {
    @builtin(position) texel: vec4f,
    // In the view.
    @location(0) pixel: vec2f,
}

@vertex
fn shafts_vertex(@builtin(vertex_index) index: u32) -> ShaftVaryings {
    let corner = covering_corner(index);
    return ShaftVaryings(corner * f32(view.near_plane.is_wet), uv_from_clip(corner) * view.size);
}

@fragment
fn shafts_fragment(varyings: ShaftVaryings) -> @location(0) vec4f {
    let pixel = varyings.pixel;
    let ray = line_of_sight(pixel, depth_at(nearest_pixel(pixel)));
    let to_surface = select(SHAFT_PATH, max(body.level - ray.start.y, 0.0) / ray.direction.y, ray.direction.y > 1e-6);
    let along = ray.direction * min(min(min(ray.path, to_surface), SHAFT_PATH), 2.5 / (body.extinction.g + 1e-3));
    let line = shadow_ray(ray.start, along);
    let water = Overhead(body.level, near_wave_frame());
    // Each of two by two texels starts a quarter of a step after another.
    let odd = vec2u(varyings.texel.xy) % 2u;
    var sum = 0.0;
    for (var step = 0.125 + 0.25 * f32(2u * (odd.x ^ odd.y) + odd.y); step < view.shaft_steps; step += 1.0) {
        let even = step / view.shaft_steps;
        let share = even * (0.5 + 0.5 * even);
        var strength = 1.0;
        if has(CAUSTICS) {
            let entry = sun_entry(ray.start + along * share, water);
            strength += added_strength(0u, entry) + added_strength(1u, entry);
        }
        sum += strength * mix(0.3, 1.0, sun_along(line, share));
    }
    return vec4(max(sum / view.shaft_steps, 0.0));
}
