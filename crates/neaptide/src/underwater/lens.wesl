// The near plane, where the camera's lens may be wet, dry, or cut by the waterline.

import package::coast::sand::wet_sand;
import package::coast::shore::has_coast;
import package::mask::mask::is_in_cabin;
import package::math::{ndc_from_uv, square_corner};
import package::surface::bindings::{body, sample_depths, scene_depth, still_level, view};
import package::surface::deferred::{is_bare, read_in_place, store_pixel};
import package::surface::mesh::height_over_surface;
import package::surface::outline::is_inside_outline;
import package::surface::screen::{host_radiance, screen_position};
import package::underwater::caustics::{caustics, daylight_left, light_shafts};
import package::underwater::medium::{BOTTOMLESS, through_water};

// Cells along each side of the grid that covers the picture. `mod.rs` has the same number.
const LENS_CELLS = 24u;
// With one sample, so many threads share a cell.
const CELL_THREADS = 64u;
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
    // How many whole grids of vertices came before.
    @location(1) @interpolate(flat) grid: u32,
}

struct Meniscus {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

struct Samples {
    @location(0) color: vec4f,
    @builtin(sample_mask) mask: u32,
}

// From the near plane to the scene, or far along the line of sight.
struct Sight {
    pixel: vec2f,
    start: vec3f,
    end: vec3f,
    direction: vec3f,
    path: f32,
}

var<workgroup> corner_heights: array<f32, 4>;

fn lens_height(uv: vec2f) -> f32 {
    return height_over_surface(screen_position(uv * view.size, view.near));
}

fn lens_corner(index: u32) -> Lens {
    let row = index / 6u / LENS_CELLS;
    let uv = vec2f(vec2(index / 6u % LENS_CELLS, row % LENS_CELLS) + square_corner(index)) / f32(LENS_CELLS);
    return Lens(vec4(ndc_from_uv(uv), 0.5, 1.0), lens_height(uv), row / LENS_CELLS);
}

// `sample_depth` is zero for the depth of the pixel.
fn line_of_sight(lens: Lens, sample_depth: f32) -> Sight {
    let pixel = lens.pixel.xy - view.corner;
    let depth = select(sample_depth, textureLoad(scene_depth, vec2u(pixel), 0).x, sample_depth == 0.0);
    let start = screen_position(pixel, view.near);
    let end = screen_position(pixel, min(depth, 2.0 * BOTTOMLESS));
    let path = distance(start, end) + 1e-6;
    return Sight(pixel, start, end, (end - start) / path, path);
}

fn is_in_water(ray: Sight) -> bool {
    return is_inside_outline(ray.start.xz) && !is_in_cabin(ray.start, ray.end);
}

// The surface is drawn over the submerged scene wherever a ray meets it. Any other ray has both ends on one side,
// so the far end can decide where the near one is in doubt, and no gap can open.
fn is_submerged(lens: Lens, ray: Sight) -> bool {
    if lens.height > DOUBT || !is_in_water(ray) {
        return false;
    }
    return lens.height <= -DOUBT || height_over_surface(ray.end) <= 0.0;
}

// The factor on the host's colour.
fn light_kept(ray: Sight) -> vec3f {
    if ray.path >= BOTTOMLESS {
        return vec3(0.0);
    }
    let lit = daylight_left(max(still_level() - ray.end.y, 0.0)) * caustics(ray.end, ray.direction.y).y;
    return lit * exp(-body.extinction * ray.path);
}

// The water's own glow.
fn light_added(ray: Sight) -> vec3f {
    let sunlit = light_shafts(ray.pixel, ray.start, ray.direction, ray.path);
    return through_water(ray.start, ray.direction, ray.path, vec3(0.0), sunlit);
}

// Over the two triangles of `square_corner`, so that the waterline is where the meniscus is drawn.
fn cell_height(corners: vec4f, within: vec2f) -> f32 {
    let first = corners.x + dot(corners.yz - corners.x, within);
    let second = corners.w + dot(corners.zy - corners.w, 1.0 - within);
    return select(second, first, within.x + within.y < 1.0);
}

// The first pixel whose centre is in a cell.
fn cell_start(cell: vec2u) -> vec2u {
    return (cell * vec2u(view.size) + (LENS_CELLS / 2u - 1u)) / LENS_CELLS;
}

// Fogs the scene in one cell of the grid. A whole workgroup calls it, and finds the cell's corners once.
fn submerge_cell(cell: vec2u, thread: u32) {
    if thread < 4u {
        corner_heights[thread] = lens_height(vec2f(cell + vec2(thread % 2u, thread / 2u)) / f32(LENS_CELLS));
    }
    workgroupBarrier();
    let corners = vec4(corner_heights[0], corner_heights[1], corner_heights[2], corner_heights[3]);
    if all(corners > vec4(DOUBT)) {
        return;
    }
    read_in_place();
    let start = cell_start(cell);
    let span = cell_start(cell + 1u) - start;
    for (var index = thread; index < span.x * span.y; index += CELL_THREADS) {
        let pixel = start + vec2(index % span.x, index / span.x);
        if is_bare(pixel) {
            let centre = vec2f(pixel) + 0.5;
            let height = cell_height(corners, centre / view.size * f32(LENS_CELLS) - vec2f(cell));
            let lens = Lens(vec4(centre + view.corner, 0.0, 1.0), height, 0u);
            let ray = line_of_sight(lens, 0.0);
            if is_submerged(lens, ray) {
                store_pixel(pixel, host_radiance(pixel) * light_kept(ray) + light_added(ray));
            }
        }
    }
}

// The same for four samples, by blending, so that each keeps its own colour and has its own path. Four grids multiply
// and four more add. Each shades the samples that are as deep as its own, unless an earlier one has.
fn submerged_samples(lens: Lens) -> Samples {
    let depths = textureLoad(sample_depths, vec2u(lens.pixel.xy - view.corner), 0);
    let own = lens.grid % 4u;
    let alike = dot(vec4u(depths == vec4(depths[own])), vec4(1u, 2u, 4u, 8u));
    if alike % (1u << own) != 0u {
        return Samples();
    }
    let ray = line_of_sight(lens, depths[own]);
    if !is_submerged(lens, ray) {
        return Samples();
    }
    if lens.grid >= 4u {
        return Samples(vec4(light_added(ray), 1.0), alike);
    }
    var kept = light_kept(ray);
    if has_coast {
        // The target has had its sand darkened, which the colour that one sample reads has not.
        kept /= wet_sand(vec2u(ray.pixel));
    }
    return Samples(vec4(kept, 1.0), alike);
}

// Darkens the waterline. Under it, depth is brought in to the limit of sight, so that a host's fog of the air
// does not draw a horizon in the water.
fn meniscus(lens: Lens) -> Meniscus {
    let across = lens.height / (max(length(vec2(dpdx(lens.height), dpdy(lens.height))), 1e-9) * MENISCUS_WIDTH * view.size.y);
    if across > 1.0 || !is_in_water(line_of_sight(lens, 0.0)) {
        discard;
    }
    let sight = OUT_OF_SIGHT / (min(min(body.extinction.r, body.extinction.g), body.extinction.b) + 1e-3);
    let clip = view.clip_from_view * vec4(0.0, 0.0, -select(sight, 1.01 * view.near + 1e-3, across > -1.0), 1.0);
    return Meniscus(vec4(0.0, 0.0, 0.0, MENISCUS_OPACITY * smoothstep(0.0, 1.0, 1.0 - abs(across))), saturate(clip.z / clip.w));
}
