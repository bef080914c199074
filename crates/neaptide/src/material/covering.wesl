// What floats on the surface and hides it: the crust of lava, and duckweed. Whatever would churn up foam parts them.

import package::fields::noise::smooth_noise;
import package::fields::pattern::{PATCH_READ, read_pattern};
import package::gpu::body::body;
import package::gpu::view::{PATTERN_REPEAT_M, view};
import package::material::foam::lace::{BUBBLE_READ, COARSE_READ, FINE_READ};
import package::material::hook::{WaterFragment, WaterMaterial};
import package::math::{PI, TAU};
import package::shape::point::SurfacePoint;

const PLATE_READ = vec4(53.0, 29.0, -29.0, 53.0) / PATTERN_REPEAT_M;
// The crust creeps round a loop of this radius in metres, in so many seconds. That divides the repeat of `view.time`.
const CREEP_M = 1.0;
const CREEP_S = 64.0;
// As it cools, its red falls by the first of these powers, and its blue by the last.
const COOLING = vec3(1.6, 3.2, 5.0);
const WEED_ALBEDOS = mat2x3(0.035, 0.06, 0.014, 0.16, 0.21, 0.045);

fn matte(at: WaterFragment, slope: vec2f) -> vec3f {
    let normal = normalize(vec3(at.normal.x - slope.x, abs(at.normal.y), at.normal.z - slope.y));
    return at.skylight + at.sunlight * saturate(dot(normal, at.sun_direction)) / PI;
}

fn crusted(surface: SurfacePoint, at: WaterFragment, material: WaterMaterial) -> WaterMaterial {
    let octave = log2(surface.footprint);
    let broad = smooth_noise(at.flow / 4.0 / 4.0) - 0.5;
    let turn = TAU * view.time / CREEP_S + 2.0 * broad.x;
    let rest = surface.rest + CREEP_M * vec2(cos(turn), sin(turn));
    let plates = read_pattern(rest, octave, PLATE_READ);
    let slabs = read_pattern(rest + 0.3 * plates.yw, octave, COARSE_READ);
    let grain = read_pattern(rest, octave, FINE_READ);

    // It is open where the lava wells up or is stirred, and closed along the cold banks.
    let welling = smoothstep(-0.35, 0.45, broad.y + 0.6 * (plates.y - 0.5));
    let opened = (1.0 - body.crust) * (0.5 + 1.2 * welling * welling) * (0.4 + 0.6 * saturate(at.depth)) + 0.8 * surface.churn;
    let open = mix(1.6, opened, saturate(4.0 * body.crust));
    let inside = (0.86 * plates.x + 0.1 * slabs.x + 0.04 * grain.x) / (open + 1e-3);
    let resolved = 1.0 - smoothstep(0.15, 1.2, surface.footprint);
    let molten = mix(saturate(open * (0.15 + 0.5 * sqrt(abs(at.to_eye.y)))), 1.0 - smoothstep(0.8, 1.15, inside), resolved);
    // A skin forms on the open lava too, and heat shows in the crust's edges and in its finer cracks.
    let heat = mix(0.8, saturate(1.15 - 0.75 * inside - 0.3 * grain.y * slabs.w) * 1.1, resolved);
    let embers = 0.4 * exp(-1.3 * max(inside - 0.8, 0.0)) * (1.2 - 0.7 * grain.x) + 0.6 * smoothstep(0.16, 0.0, slabs.x) * (0.4 + welling);

    let relief = 1.4 * (grain.yw - 0.5) + 0.9 * (slabs.yw - 0.5);
    let rock = body.foam_color * (0.55 + 0.9 * grain.w) * matte(at, relief) + 0.35 * material.fresnel * material.reflected * grain.z;
    var crust = material;
    crust.emission = material.emission * mix(vec3(1.0), pow(vec3(heat + 1e-4), COOLING), saturate(8.0 * body.crust));
    crust.glitter *= mix(1.0, 0.05, saturate(4.0 * body.crust));
    crust.fresnel *= 1.0 - 0.7 * saturate(4.0 * body.crust);
    crust.foam = mix(material.foam, 1.0 - molten, saturate(8.0 * body.crust));
    crust.foam_radiance = mix(material.foam_radiance, rock + body.emission * pow(vec3(0.5 * embers * resolved + 1e-4), 1.2 * COOLING), saturate(8.0 * body.crust));
    return crust;
}

fn weeded(surface: SurfacePoint, at: WaterFragment, material: WaterMaterial) -> WaterMaterial {
    let octave = log2(surface.footprint);
    let rafts = read_pattern(surface.rest, octave, PATCH_READ);
    let wisps = read_pattern(surface.rest + 1.5 * rafts.yw, octave, COARSE_READ);
    let leaves = read_pattern(surface.rest + 0.2 * wisps.yw, octave, BUBBLE_READ);
    let tufts = read_pattern(surface.rest, octave, FINE_READ);
    let broad = smooth_noise(at.flow / 16.0).z;
    // It gathers along the banks.
    let wanted = body.weed * (1.0 + 0.5 * exp(-2.0 * at.depth)) - 2.5 * surface.churn;
    let density = saturate(0.5 + 7.0 * (1.15 * wanted - 0.05 - 0.3 * broad - 0.35 * rafts.y - 0.23 * wisps.y - 0.12 * tufts.y)) * saturate(20.0 * wanted);
    let single = smoothstep(-0.1, 0.1, 1.1 * density - 0.1 - leaves.z);
    let cover = mix(single, density, smoothstep(0.01, 0.04, surface.footprint)) * select(1.0, saturate(50.0 * at.depth), at.normal.y > 0.0);
    let albedo = WEED_ALBEDOS * vec2(1.0, 0.0) + WEED_ALBEDOS * vec2(-1.0, 1.0) * saturate(0.35 * wisps.w + 0.3 * rafts.w + 0.3 * tufts.w + 0.5 * (0.4 - leaves.z));
    var mat = material;
    mat.foam = mix(material.foam, 1.0, cover);
    mat.foam_radiance = mix(material.foam_radiance, albedo * matte(at, 0.5 * (tufts.yw - 0.5)), cover / (mat.foam + 1e-6));
    return mat;
}
