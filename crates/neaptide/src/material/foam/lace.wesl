// From a density of foam to its cover and its light. The mean cover is about the density, so foam that thins goes
// from a solid mat, through lace, to a few threads.

import package::fields::pattern::{PATCH_READ, read_pattern};
import package::gpu::body::body;
import package::gpu::features::{COAST, CONTACT_FOAM, DETAIL, FROTH, RIVER, WAKES, WHITECAPS, has};
import package::gpu::view::{PATTERN_REPEAT_M, view};
import package::material::light::Light;
import package::math::PI;
import package::shape::point::SurfacePoint;

// As `PATCH_READ`.
const COARSE_READ = vec4(97.0, -53.0, 53.0, 97.0) / PATTERN_REPEAT_M;
const FINE_READ = vec4(331.0, 89.0, -89.0, 331.0) / PATTERN_REPEAT_M;
const BUBBLE_READ = vec4(911.0, -613.0, 613.0, 911.0) / PATTERN_REPEAT_M;
const MOST_COVER = 0.96;
// The pattern is not read for a density that leaves no thread (on `low`, and on the other tiers), or for a pixel so many
// metres wide that it is a blur.
const THINNEST_LACE = vec2(0.04, 0.008);
const PATTERN_REACH_M = 2.5;
// A whitecap reflects less than half as much once it is old (Koepke 1984).
const OLD_WHITECAP_OPACITY = 0.45;
// Foam of less density than this lies flat.
const THINNEST_HEAP = 0.1;

struct Foam {
    cover: f32,
    radiance: vec3f,
    density: f32,
    // Of what is covered.
    opacity: f32,
}

// `grain` is two values of the pattern.
fn foam_albedo(thickness: f32, grain: vec2f) -> vec3f {
    return body.foam_color * mix(0.6, 1.0, saturate(0.3 + 2.0 * thickness)) * (1.0 - dot(grain, vec2(0.16, 0.12)));
}

fn foam(surface: SurfacePoint, light: Light, whitecap: f32, other: f32) -> Foam {
    let density = saturate(max(whitecap, other));
    if !has(WHITECAPS | CONTACT_FOAM | WAKES | FROTH | COAST | RIVER) || density == 0.0 {
        return Foam();
    }
    // A sum of even values is nearly Gaussian, and this threshold nearly its quantile.
    let share = MOST_COVER * density + 1e-4;
    let threshold = 0.5 + 0.1 * log(share / (1.0 - share));
    let blurred = smoothstep(0.08, 0.6, surface.footprint);
    let sunlit = 0.2 + 0.8 * max(dot(surface.mean_normal, view.sun_direction), 0.45 * view.sun_direction.y);
    let opacity = mix(OLD_WHITECAP_OPACITY, 1.0, max(smoothstep(0.15, 0.6, density), other / (whitecap + other)));
    if density < select(THINNEST_LACE.x, THINNEST_LACE.y, has(DETAIL)) || surface.footprint > PATTERN_REACH_M {
        return Foam(share * blurred, foam_albedo(threshold - 0.5, vec2(0.5)) * (light.ambient + light.sun * saturate(sunlit) / PI), density, opacity);
    }
    let octave = log2(surface.footprint);
    var patches = vec4(0.5);
    if has(DETAIL) {
        patches = read_pattern(surface.rest, octave, PATCH_READ);
    }
    let bend = 0.5 * (patches.yw - 0.5);
    var large = read_pattern(surface.rest + bend, octave, COARSE_READ);
    let fine_place = surface.rest + 0.5 * bend + 0.12 * large.yw;
    let fine = read_pattern(fine_place, octave, FINE_READ);
    // The wind draws whitecaps out as they age.
    let drawn_out = body.streak_share * (1.0 - smoothstep(0.2, 0.7, density)) * whitecap / (whitecap + other);
    if has(WHITECAPS) && drawn_out > 0.0 {
        large = mix(large, read_pattern(surface.rest + bend, octave, body.streaks), drawn_out);
    }
    var bubbles = fine.wwzz;
    if has(DETAIL) {
        bubbles = read_pattern(surface.rest, octave, BUBBLE_READ);
    }
    let holes = 0.36 * large.x + 0.3 * fine.x + 0.1 * large.y + 0.08 * fine.y + 0.16 * mix(bubbles.x, bubbles.z, 0.5);
    let thickness = threshold - holes;
    // Threads are sharp, and the film between them is thin.
    let lace = 0.7 * smoothstep(-0.06, 0.2, thickness) + 0.3 * smoothstep(-0.3, 0.1, thickness) * saturate(10.0 * density);
    // Where a pixel is too wide for those, a coarser lace keeps it torn.
    var coarser = 0.6 * patches.x + 0.4 * patches.w;
    if has(WHITECAPS) && has(DETAIL) && body.windrow_density > 0.0 && blurred > 0.0 && whitecap > other {
        coarser = mix(coarser, dot(read_pattern(surface.rest + 4.0 * bend, octave, 2.0 * body.windrows).xw, vec2(0.55, 0.45)), min(12.0 * body.windrow_density, 0.75));
    }
    let torn = share * (1.0 + (1.0 - share) * clamp(6.0 * (0.5 - 0.8 * coarser - 0.2 * large.x), -1.0, 1.0));
    let cover = mix(lace, torn, blurred);

    // Thick foam is heaped, and the heaps are lit on the sun's side. Light spreads through it, so none is dark.
    var facing = sunlit;
    if has(DETAIL) && density > THINNEST_HEAP {
        let sunward = read_pattern(fine_place + 0.05 * view.sun_direction.xz, octave, FINE_READ).y;
        facing += 0.8 * (density - THINNEST_HEAP) / (1.0 - THINNEST_HEAP) * (fine.y - sunward);
    }
    return Foam(cover, foam_albedo(thickness, vec2(bubbles.z, fine.y)) * (light.ambient + light.sun * saturate(facing) / PI), density, opacity);
}
