// Draws the lips of plunging waves, in the material of the sea that throws them.

import package::fields::coast::shore::OPEN_SEA;
import package::fields::noise::smooth_noise;
import package::gpu::features::{IMMERSED, has};
import package::gpu::view::view;
import package::material::immersion::is_wet_at;
import package::math::{GRAVITY, square, square_corner, times_i};
import package::shape::lip::{LIP_BACK, Lip, lip_place, lip_section};
import package::shape::point::{Site, surface_point, visible_normal};
import package::shape::slopes::{Slopes, footprint_of, pixel_slopes, resolved_slope};
import package::surface::outputs::{Extras, Outputs, shade_top};

// The water is drawn out so many times along its way over the lip.
const LIP_STRETCH = 5.0;

struct LipVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Where its ripples are read, and the way that it travels.
    @location(2) frame: vec4f,
    // As `lip_place`, with -1 at the foot of the back; then its progress, and the wave's height.
    @location(3) state: vec4f,
}

@vertex
fn lip_vertex(@builtin(vertex_index) index: u32, lip: Lip) -> LipVaryings {
    let corner = square_corner(index);
    let crest = select(lip.first_crest, lip.second_crest, corner.x == 1u);
    let foot = select(lip.first_foot, lip.second_foot, corner.x == 1u);
    let way = normalize(foot.xz - crest.xz + 1e-6);
    let span = vec2(distance(foot.xz, crest.xz), max(crest.y - foot.y, 0.05));
    let row = f32(index / 6u + corner.y);
    let place = lip_place(row);
    var at = lip_section(row, span, crest.w, foot.w);
    // Its tip is ragged.
    let ragged = smooth_noise((crest.xz + view.noise_origin) / 2.0).xy - 0.5;
    at += span.y * 0.16 * ragged * square(saturate(place.x)) * saturate(crest.w);
    let tangent = lip_section(row + 0.45, span, crest.w, foot.w) - lip_section(row - 0.45, span, crest.w, foot.w);
    let outward = times_i(normalize(tangent + vec2(1e-5, 0.0)));
    let position = crest.xyz + vec3(way.x * at.x, at.y, way.y * at.x);
    let rest = crest.xz + way * select(at.x, -(span.x + span.y) * place.x * saturate(crest.w + 0.4) / LIP_STRETCH, row > f32(LIP_BACK));
    let state = vec4(place.x * select(1.0, 2.5, row < f32(LIP_BACK)), place.y, crest.w, span.y);
    return LipVaryings(view.clip_from_world * vec4(position, 1.0), position, vec3(way.x * outward.x, outward.y, way.y * outward.x), vec4(rest, way), state);
}

@fragment
fn lip_fragment(varyings: LipVaryings) -> Outputs {
    let rest = varyings.frame.xy;
    let way = varyings.frame.zw;
    let along = varyings.state.x;
    let inside = varyings.state.y;
    let progress = varyings.state.z;
    let height = varyings.state.w;
    let site = Site(varyings.clip.xy, varyings.position, rest, footprint_of(rest), 1.0);
    let slopes = pixel_slopes(Slopes(), rest, vec4(0.0), site.footprint, OPEN_SEA, 1.0);
    var surface = surface_point(site, rest, slopes, vec2(0.0));

    // Ropes of water run over it.
    let world = rest + view.noise_origin;
    let resolved = saturate(2.0 - vec2(3.0, 12.0) * site.footprint.side);
    let ropes = (smooth_noise(world * 2.0) - 0.5) * resolved.x;
    let threads = (smooth_noise(world * 8.0 + ropes.zw) - 0.5) * resolved.y;
    // Its tip comes apart. An eye under water would see only the parts that are meant to be sunk.
    if (has(IMMERSED) && is_wet_at(surface.pixel)) || along + (0.2 * ropes.w + 0.16 * threads.w + 0.1 * (smooth_noise(world * 32.0).x - 0.5) * resolved.y) * smoothstep(0.0, 0.5, progress) > 0.9 + 0.2 * saturate(1.0 - 2.0 * progress) {
        discard;
    }
    let slope = resolved_slope(slopes) * 0.7 + times_i(way) * (0.5 * ropes.x + 0.35 * threads.x) * saturate(3.0 * along + 0.3);
    let smooth_normal = normalize(varyings.normal);
    let aside = vec3(-way.y, 0.0, way.x);
    let normal = normalize(smooth_normal - aside * dot(slope, aside.xz) - cross(smooth_normal, aside) * dot(slope, way));
    surface.mean_normal = normal;
    surface.normal = visible_normal(normal, surface.to_eye, surface.slope_variance);
    surface.shelter = 1.0;
    surface.thickness = height * (0.1 + (1.1 - 0.5 * inside) * square(1.0 - max(along, -1.0 + inside))) * (1.0 + 0.8 * ropes.y + 0.5 * threads.y) + 0.6 * (ropes.y + threads.y + 1.0);
    surface.translucence = max(smoothstep(-0.8, 0.15, along), inside);
    surface.enclosed = inside;
    // Only its tip is aerated until it lands. Then the white climbs from there.
    let tip = smoothstep(0.55, 0.9, along + 0.3 * ropes.z + 0.3 * threads.z) * smoothstep(0.1, 0.6, progress);
    let landed = smoothstep(0.0, 0.5, progress - 1.45 + 0.65 * along + 0.3 * ropes.w);
    surface.churn = max(0.9 * tip, landed);
    let before = varyings.position - vec3(way.x, 0.0, way.y) * (sqrt(2.0 * GRAVITY * height) * view.elapsed);
    return shade_top(surface, Extras(before, vec3(0u), 1.0));
}
