// The near plane, where the camera's lens may be wet, dry, or cut by the waterline.

import package::mask::mask::is_in_cabin;
import package::math::{ndc_from_uv, square_corner};
import package::surface::bindings::{body, scene_color, scene_depth, still_level, view};
import package::surface::mesh::height_over_surface;
import package::surface::outline::is_inside_outline;
import package::surface::screen::screen_position;
import package::underwater::caustics::{caustics, daylight_left, light_shafts};
import package::underwater::medium::{BOTTOMLESS, through_water};

// Cells along each side of the grid that covers the picture. `mod.rs` has the same number.
const LENS_CELLS = 24u;
// The mesh and the grid may disagree about the surface by this much, in metres.
const DOUBT = 0.01;
// Half the meniscus's width, as a share of the picture's height, and how much light it takes.
const MENISCUS_WIDTH = 0.006;
const MENISCUS_OPACITY = 0.6;
// Nothing shows through this optical depth.
const OUT_OF_SIGHT = 5.0;

struct Lens {
    @builtin(position) pixel: vec4f,
    @location(0) height: f32,
}

struct Meniscus {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn lens_corner(index: u32) -> Lens {
    let cell = vec2(index / 6u % LENS_CELLS, index / 6u / LENS_CELLS);
    let uv = vec2f(cell + square_corner(index)) / f32(LENS_CELLS);
    return Lens(vec4(ndc_from_uv(uv), 0.5, 1.0), height_over_surface(screen_position(uv * view.size, view.near)));
}

// The point of the scene at a pixel, or one far along its ray.
fn ray_end(pixel: vec2f) -> vec3f {
    return screen_position(pixel, min(textureLoad(scene_depth, vec2u(pixel), 0).x, 2.0 * BOTTOMLESS));
}

fn is_in_water(start: vec3f, end: vec3f) -> bool {
    return is_inside_outline(start.xz) && !is_in_cabin(start, end);
}

// The scene through the water. The surface is drawn over this wherever a ray meets it. Any other ray has both
// ends on one side, so the far end can decide where the near one is in doubt, and no gap can open.
fn submerged_scene(lens: Lens) -> vec3f {
    let start = screen_position(lens.pixel.xy, view.near);
    let end = ray_end(lens.pixel.xy);
    if lens.height > DOUBT || !is_in_water(start, end) {
        discard;
    }
    if lens.height > -DOUBT && height_over_surface(end) > 0.0 {
        discard;
    }
    let path = distance(start, end);
    let direction = (end - start) / path;
    var radiance = textureLoad(scene_color, vec2u(lens.pixel.xy), 0).rgb * daylight_left(max(still_level() - end.y, 0.0));
    if path < BOTTOMLESS {
        radiance *= caustics(end, direction.y).y;
    }
    return through_water(start, direction, path, radiance, light_shafts(lens.pixel.xy, start, direction, path));
}

// Darkens the waterline. Under it, depth is brought in to the limit of sight, so that a host's fog of the air
// does not draw a horizon in the water.
fn meniscus(lens: Lens) -> Meniscus {
    let across = lens.height / (max(length(vec2(dpdx(lens.height), dpdy(lens.height))), 1e-9) * MENISCUS_WIDTH * view.size.y);
    if across > 1.0 || !is_in_water(screen_position(lens.pixel.xy, view.near), ray_end(lens.pixel.xy)) {
        discard;
    }
    let sight = OUT_OF_SIGHT / (min(min(body.extinction.r, body.extinction.g), body.extinction.b) + 1e-3);
    let clip = view.clip_from_view * vec4(0.0, 0.0, -select(sight, 1.01 * view.near + 1e-3, across > -1.0), 1.0);
    return Meniscus(vec4(0.0, 0.0, 0.0, MENISCUS_OPACITY * smoothstep(0.0, 1.0, 1.0 - abs(across))), saturate(clip.z / clip.w));
}
