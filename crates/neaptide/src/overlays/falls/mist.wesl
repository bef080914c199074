// The spray that bursts from the foot of a fall, and the mist that drifts from it.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::view::view;
import package::material::fog::{fogged, haze_at};
import package::material::light::{mean_sky, sun_visibility};
import package::math::{GRAVITY, PI, hash, square_corner};
import package::overlays::falls::arc::{Brink, arc_point};
import package::scene::screen::{depth_at, within_view};

// A brink's first sprite is mist, and the rest are spray. How long each lasts, in seconds. They divide the repeat of `view.time`.
const MIST_LIVES_S = vec2(4.0, 1.0);

struct MistVaryings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // From -1 to 1 across it, and its place in the noise.
    @location(1) corner: vec4f,
    // Its view depth, its radius, and 1 for spray.
    @location(2) size: vec3f,
}

@vertex
fn mist_vertex(@builtin(vertex_index) index: u32, brink: Brink) -> MistVaryings {
    let spray = f32(index >= 6u);
    let name = vec2(bitcast<u32>(brink.ends.x + brink.ends.y) ^ bitcast<u32>(brink.first_flow.x), index / 6u);
    let turns = view.time / mix(MIST_LIVES_S.x, MIST_LIVES_S.y, spray) + unpack4x8unorm(hash(name, 0u)).x;
    let random = unpack4x8unorm(hash(name, 1u + u32(turns) % 256u));
    let age = fract(turns);
    let start = mix(brink.first_place, brink.second_place, random.x);
    let flow = mix(brink.first_flow, brink.second_flow, random.x);

    // Its size follows the power that lands on each metre.
    let drop = 0.5 * GRAVITY * start.w * start.w;
    let size = min(0.7 * pow(drop * flow.z, 0.4), 7.0);
    let way = normalize(flow.xy + 1e-6);
    let drift = way * (random.y * 1.6 - 0.3) + vec2(-way.y, way.x) * (random.z - 0.5) * 1.2 + (1.0 - spray) * 0.1 * body.wind;
    let rise = mix(2.6 * age * random.w, (0.5 + 2.0 * random.w) * age * (1.0 - 0.8 * age), spray);
    let middle = arc_point(start.xyz, flow.xy, start.w) + vec3(drift.x * age, 0.1, drift.y * age) * size * (2.2 - 1.3 * spray) + vec3(0.0, rise * size, 0.0);
    let radius = size * mix(0.9 + 1.3 * age, 0.4 + 0.45 * age, spray);

    let corner = 2.0 * vec2f(square_corner(index)) - 1.0;
    let position = middle + (corner.x * view.right + corner.y * view.up) * radius;
    let depth = dot(middle, view.forward);
    let backlit = pow(saturate(dot(normalize(middle), view.sun_direction)), 6.0);
    let sun = view.sun_irradiance * sun_visibility(position + vec3(0.0, radius, 0.0) * f32(corner.y < 0.0)) * (0.55 + backlit) / PI;
    // Many brinks side by side make no more than a few would.
    let crowding = min(distance(brink.first_place.xz, brink.second_place.xz) / radius, 1.0);
    let opacity = mix(1.3, 1.5, spray) * crowding * saturate(8.0 * age) * (1.0 - age) * saturate(size) * saturate(depth / radius - 0.7);
    let color = vec4(fogged(body.foam_color * (0.9 * mean_sky() + sun) + 0.05 * body.emission, haze_at(middle)), opacity);
    return MistVaryings(view.clip_from_world * vec4(position, 1.0), color, vec4(corner, corner + 200.0 * random.yz), vec3(depth, radius, spray));
}

@fragment
fn mist_fragment(varyings: MistVaryings) -> @location(0) vec4f {
    let falloff = saturate(1.0 - dot(varyings.corner.xy, varyings.corner.xy));
    let lumps = smooth_noise(varyings.corner.zw * 1.7).x;
    let torn = smooth_noise(varyings.corner.zw * vec2(6.0, 3.5) + lumps).y + 0.5 * smooth_noise(varyings.corner.zw * 15.0).z;
    let density = mix(falloff * falloff * (0.4 + lumps), smoothstep(0.5, 1.5, falloff + 0.4 * lumps + 0.45 * torn - 0.25) * 1.6 * saturate(4.0 * falloff), varyings.size.z);
    let behind = depth_at(within_view(varyings.clip.xy - view.corner));
    return vec4(varyings.color.rgb, saturate(varyings.color.a * density) * saturate(2.0 * (behind - varyings.size.x) / varyings.size.y));
}
