// The water between the surface and an eye that is under water.

import package::gpu::immersion::NEAR_CELLS;
import package::gpu::view::{Medium, view};
import package::material::medium::{through_water, water_glow};
import package::material::shafts::light_shafts;
import package::scene::screen::screen_position;
import package::shape::hulls::dry_share;
import package::shape::point::SurfacePoint;

// Above the surface.
fn corner_height(corner: vec2u) -> f32 {
    let number = corner.y * (NEAR_CELLS + 1u) + corner.x;
    return view.near_plane.heights[number / 4u][number % 4u];
}

// Whether a pixel of the near plane is under water.
fn is_wet_at(pixel: vec2f) -> bool {
    let place = pixel / view.size * f32(NEAR_CELLS);
    let cell = min(vec2u(place), vec2(NEAR_CELLS - 1u));
    let left = vec2(corner_height(cell), corner_height(cell + vec2(0u, 1u)));
    let sides = mix(left, vec2(corner_height(cell + vec2(1u, 0u)), corner_height(cell + 1u)), place.x - f32(cell.x));
    return view.near_plane.is_wet != 0u && mix(sides.x, sides.y, place.y - f32(cell.y)) < 0.0;
}

// The radiance that leaves a point of the surface, as it reaches the eye. `level` is the still water's.
fn seen_from_water(water: Medium, level: f32, surface: SurfacePoint, leaving: vec3f) -> vec3f {
    let near = screen_position(surface.pixel, view.near);
    let start = mix(near, surface.position, dry_share(near, surface.position));
    let glow = water_glow(water, -surface.to_eye, light_shafts(surface.pixel));
    return through_water(water, leaving, glow, level - start.y, -surface.to_eye.y, distance(start, surface.position) + 1e-6);
}
