// Foam where the water meets the scene, found from the scene's depth.

import package::fields::pattern::patchiness;
import package::gpu::body::body;
import package::gpu::features::{CONTACT_FOAM, DETAIL, has};
import package::gpu::view::{SCENE_TILES, view};
import package::math::{TAU, complex_product};
import package::scene::screen::{depth_at, has_objects, pixel_width, screen_position, tile_of, within_view};
import package::shape::point::SurfacePoint;

// The cosine and sine of the golden angle.
const GOLDEN_TURN = vec2(-0.7373689, 0.6754903);
// Shore foam reaches water this deep, as a share of the width of contact foam.
const SHORE_DEPTH = 0.85;
// A line of foam runs ashore this often. It divides the repeat of `view.time`.
const WASH_S = 6.4;

// The square of the distance to what is seen at an offset along x and z from `middle`. What hangs above does not count.
fn gap(surface: SurfacePoint, middle: vec3f, offset: vec2f) -> f32 {
    let place = middle + view.screen_from_world[0].xyw * offset.x + view.screen_from_world[2].xyw * offset.y;
    let pixel = within_view(place.xy / place.z);
    var apart = screen_position(pixel, depth_at(pixel)) - surface.position;
    apart.y *= select(3.0, 8.0, apart.y > 0.0);
    return dot(apart, apart);
}

// From 1 beside anything that pierces the surface, to 0 at `width` from it. The taps lie on a spiral, three to a round.
fn nearness(surface: SurfacePoint, width: f32, turn: f32) -> f32 {
    let rounds = select(1.0, 2.0, has(DETAIL));
    let middle = (view.screen_from_world * vec4(surface.position - vec3(0.0, 0.05 * width, 0.0), 1.0)).xyw;
    var least = width * width;
    var first = vec2(cos(turn), sin(turn)) * (width * 0.8 / (3.0 * rounds));
    for (var tap = 0.5; tap < 3.0 * rounds; tap += 3.0) {
        let second = complex_product(first, GOLDEN_TURN);
        let third = complex_product(second, GOLDEN_TURN);
        least = min(min(least, gap(surface, middle, first * tap)), min(gap(surface, middle, second * (tap + 1.0)), gap(surface, middle, third * (tap + 2.0))));
        first = complex_product(third, GOLDEN_TURN);
    }
    return 1.0 - sqrt(least) / width;
}

// `behind` is what the host drew at the pixel.
fn contact_density(surface: SurfacePoint, behind: vec3f) -> f32 {
    if !has(CONTACT_FOAM) || !has_objects() {
        return 0.0;
    }
    let width = body.contact_foam_width;
    let resolved = saturate(width / pixel_width(surface.view_depth) - 0.5);
    let bed = behind - surface.position;
    let shallow = saturate(1.0 + bed.y / (SHORE_DEPTH * width)) * saturate(1.0 - length(bed) / (12.0 * width)) * f32(bed.y <= 0.0);
    let tile = tile_of(surface.pixel);
    let depths = view.summary.waterlines[tile.y * SCENE_TILES + tile.x].xy;
    let may_touch = surface.view_depth >= depths.x && surface.view_depth <= depths.y;
    if resolved == 0.0 || (shallow == 0.0 && !may_touch) {
        return 0.0;
    }
    let patches = patchiness(surface.rest, surface.footprint);
    var ring = 0.0;
    if may_touch {
        ring = nearness(surface, width * (0.6 + 0.8 * patches.x), 3.0 * TAU * patches.y);
    }
    // Each line has a sharp front toward the shore, and a long tail.
    let line = fract(1.3 * shallow - view.time / WASH_S + 0.35 * patches.x);
    let wash = line * line * saturate(12.0 * (1.0 - line));
    return resolved * max(0.85 * ring * ring, shallow * (0.35 * shallow + 0.6 * wash));
}
