// A falling sheet: glassy at the lip, then white, and at last torn into strands. Its pattern is laid out by when each
// part left the lip, so that it gathers speed and stretches as it falls.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::features::{MOTION, NORMALS, is_built_with};
import package::gpu::view::view;
import package::material::covering::COOLING;
import package::material::fog::{fogged, haze_at};
import package::material::fresnel::fresnel_schlick;
import package::material::light::{mean_sky, sky_radiance, sun_visibility};
import package::math::{GRAVITY, MAX_RADIANCE, PI, square_corner};
import package::overlays::falls::arc::{Brink, arc_point, breakup_drop};
import package::scene::screen::{pixel_width, toward_eye};
import package::surface::outputs::{Outputs, motion_vector};

// Quads down a sheet.
const FALL_STEPS = 14u;
// What hides this share of what is behind it is drawn with the host's solid things.
const SOLID = 0.9;

struct FallVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) velocity: vec3f,
    // The metres along the lip, the seconds since it left it, the share of its fall, and how far it is from a free edge.
    @location(2) place: vec4f,
    // Its flux, and how white it was at the lip.
    @location(3) state: vec2f,
}

fn fall_corner(index: u32, brink: Brink) -> FallVaryings {
    let corner = square_corner(index);
    let is_second = corner.x == 1u;
    let start = select(brink.first_place, brink.second_place, is_second);
    let flow = select(brink.first_flow, brink.second_flow, is_second);
    let end = select(brink.ends.xz, brink.ends.yw, is_second);
    let share = f32(index / 6u + corner.y) / f32(FALL_STEPS);
    let seconds = start.w * share;
    // It billows as it breaks up.
    let broken = saturate(0.5 * GRAVITY * seconds * seconds / breakup_drop(flow.z));
    let billow = smooth_noise(vec2(end.x * 0.5, (view.time - seconds) * 2.0)).x - 0.5;
    let position = arc_point(start.xyz, flow.xy * (1.0 + 0.3 * broken * billow), seconds);
    let velocity = vec3(flow.x, -GRAVITY * seconds, flow.y);
    return FallVaryings(view.clip_from_world * vec4(position, 1.0), position, velocity, vec4(end.x, seconds, share, end.y), flow.zw);
}

@vertex
fn sheer_fall_vertex(@builtin(vertex_index) index: u32, brink: Brink) -> FallVaryings {
    return fall_corner(index, brink);
}

// It lies a little behind, so that the whole sheet is drawn over it, and hides what was done to the host's scene.
@vertex
fn solid_fall_vertex(@builtin(vertex_index) index: u32, brink: Brink) -> FallVaryings {
    var corner = fall_corner(index, brink);
    let behind = view.clip_from_world * vec4(corner.position + view.forward * (0.003 * dot(corner.position, view.forward)), 1.0);
    corner.clip.z = select(corner.clip.z, behind.z * corner.clip.w / behind.w, abs(behind.w) > 1e-6);
    return corner;
}

fn fall_normal(varyings: FallVaryings) -> vec3f {
    let way = normalize(varyings.velocity.xz + 1e-6);
    let speed = length(varyings.velocity.xz);
    return normalize(vec3(way.x * -varyings.velocity.y, speed + 1e-3, way.y * -varyings.velocity.y));
}

// Its radiance and its opacity.
fn fall_color(varyings: FallVaryings) -> vec4f {
    let along = varyings.place.x;
    let seconds = varyings.place.y;
    let left = view.time - seconds;
    // Ropes that keep their place, clots that fall down them, and the grain of those.
    let width = pixel_width(dot(varyings.position, view.forward));
    let ropes = smooth_noise(vec2(along * 1.3, left * 0.5)) - 0.5;
    let clots = (smooth_noise(vec2(along * 2.7 + ropes.y, left * 8.0)) - 0.5) * saturate(2.0 - 3.0 * width);
    let threads = (smooth_noise(vec2(along * 9.0 + 2.0 * clots.y, left * 3.0)) - 0.5) * saturate(2.0 - 12.0 * width);
    let grain = (smooth_noise(vec2(along * 17.0, left * 48.0)) - 0.5) * saturate(2.0 - 24.0 * width);
    let pattern = 0.9 * ropes.x + 0.7 * clots.x + 0.6 * threads.x + 0.35 * grain.x;

    let drop = 0.5 * GRAVITY * seconds * seconds;
    let broken = drop / breakup_drop(varyings.state.x);
    let edge = 1.0 - varyings.place.w;
    let white = smoothstep(0.05, 0.75, 1.7 * broken + 0.5 * varyings.state.y + 0.5 * edge * saturate(drop) + pattern * saturate(0.1 + 3.0 * broken) - 0.15);
    let gaps = 0.55 * broken / (1.0 + broken) * (1.0 + saturate(1.0 - varyings.state.x)) + 1.1 * edge * edge + 0.5 * saturate(1.0 - 8.0 * varyings.state.x);
    let whole = smoothstep(-0.35, 0.25, 0.52 + pattern + 0.45 * grain.y - 1.35 * gaps);

    let to_eye = toward_eye(varyings.position);
    let outward = fall_normal(varyings);
    let aside = normalize(vec3(-varyings.velocity.z, 1e-6, varyings.velocity.x));
    let bumps = aside * (0.8 * ropes.z + 0.6 * threads.z + 0.5 * clots.z) + normalize(varyings.velocity) * (0.9 * clots.w + 0.5 * grain.w) * white;
    let normal = normalize(outward * sign(dot(outward, to_eye)) + bumps * saturate(0.3 + drop));
    let sun = view.sun_irradiance * sun_visibility(varyings.position + 0.2 * view.sun_direction);

    // White water scatters light through itself, so it is lit from behind too.
    let facing = dot(normal, view.sun_direction);
    let lit = 0.22 + 0.7 * max(facing, 0.0) + 0.3 * max(-facing, 0.0);
    // Its ropes and clots shade the hollows between them, where the water's own colour shows.
    let proud = smoothstep(-0.45, 0.5, 0.5 * ropes.x + 0.8 * clots.x + 0.7 * threads.x + 0.6 * grain.x + 0.1 * min(broken, 2.0));
    let albedo = mix(0.7 * exp(-min(body.extinction, vec3(1.0))), vec3(0.97), proud);
    let froth = albedo * (1.15 * mean_sky() + sun * lit * mix(0.25, 1.05, proud) / PI);

    // Clear water shows the sky, the sun, and its own colour by its thickness.
    let fresnel = fresnel_schlick(abs(dot(normal, to_eye)));
    let mirrored = reflect(-to_eye, normal);
    let glint = sun * pow(saturate(dot(mirrored, view.sun_direction)), 150.0) * 8.0;
    let thickness = varyings.state.x / length(varyings.velocity);
    let hidden = 1.0 - 0.55 * exp(-4.0 * body.extinction.y * thickness);
    let tint = (2.0 * body.deep_color + 0.06 * exp(-2.0 * body.extinction)) * (mean_sky() + sun * 0.6 / PI);
    let clear_opacity = mix(hidden, 1.0, fresnel);
    let clear = tint * hidden * (1.0 - fresnel) + fresnel * (sky_radiance(vec3(mirrored.x, abs(mirrored.y), mirrored.z), 0.05) + glint);

    let opacity = mix(clear_opacity, 1.0, white);
    let own_light = body.emission * pow(vec3(0.85 - 0.6 * proud * white * body.crust), COOLING);
    let radiance = fogged(mix(clear, body.foam_color * froth, white) / opacity + own_light, haze_at(varyings.position));
    return vec4(min(radiance, vec3(MAX_RADIANCE)), opacity * whole * saturate(12.0 * seconds));
}

@fragment
fn solid_fall_fragment(varyings: FallVaryings) -> Outputs {
    let color = fall_color(varyings);
    if color.a < SOLID {
        discard;
    }
    var written = Outputs(vec4(color.rgb, 1.0), vec4(0.0), vec4(0.0));
    if is_built_with(MOTION) {
        written.motion = vec4(motion_vector(varyings.position, varyings.position - varyings.velocity * view.elapsed), 0.0, 0.0);
    }
    if is_built_with(NORMALS) {
        let normal = fall_normal(varyings) * sign(dot(fall_normal(varyings), toward_eye(varyings.position)));
        written.normal = vec4(normal * view.normal_packing.x + view.normal_packing.y, body.number);
    }
    return written;
}

@fragment
fn sheer_fall_fragment(varyings: FallVaryings) -> @location(0) vec4f {
    let color = fall_color(varyings);
    return vec4(color.rgb, saturate(color.a / SOLID));
}
