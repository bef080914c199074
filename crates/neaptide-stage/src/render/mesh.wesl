import package::camera::camera;
import package::material::{base_color, material, paint};
import package::shading::shade;

const MAX_RADIANCE = 60000.0;

struct Object {
    world_from_model: mat4x4f,
    tint: vec3f,
    unlit: u32,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) x_axis: vec4f,
    @location(5) y_axis: vec4f,
    @location(6) z_axis: vec4f,
    @location(7) w_axis: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
}

@group(2) @binding(0) var<uniform> object: Object;

@vertex
fn vertex(input: Vertex) -> Varyings {
    let world = object.world_from_model * mat4x4(input.x_axis, input.y_axis, input.z_axis, input.w_axis);
    let position = world * vec4(input.position, 1.0);
    // The cofactors are the inverse transpose, up to the determinant.
    let cofactors = mat3x3(cross(world[1].xyz, world[2].xyz), cross(world[2].xyz, world[0].xyz), cross(world[0].xyz, world[1].xyz));
    let normal = cofactors * input.normal * sign(dot(cofactors[0], world[0].xyz));
    let color = input.color * vec4(object.tint, 1.0);
    return Varyings(camera.clip_from_world * position, position.xyz, normal / max(length(normal), 1e-30), input.uvs, color);
}

// A fragment's radiance and opacity, and the part of that radiance that is its own light.
struct Shaded {
    color: vec4f,
    emission: vec3f,
}

fn shaded(input: Varyings, front: bool) -> Shaded {
    let to_eye = normalize(camera.eye.xyz - input.position * camera.eye.w);
    let facet = cross(dpdy(input.position), dpdx(input.position));
    let given = input.normal * select(-1.0, 1.0, front);
    let unscaled = select(given, facet, dot(given, given) < 1e-6);
    let normal = select(unscaled / length(unscaled), to_eye, dot(unscaled, unscaled) < 1e-36);
    let surface = paint(input.position, normal, input.uvs, input.color);
    if material.unlit + object.unlit != 0u {
        return Shaded(surface.color, surface.color.rgb);
    }
    let radiance = min(shade(surface, input.position, normal, to_eye), vec3(MAX_RADIANCE));
    return Shaded(vec4(radiance, surface.color.a), min(surface.emissive, vec3(MAX_RADIANCE)));
}

@fragment
fn opaque(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4(shaded(input, front).color.rgb, 1.0);
}

@fragment
fn cut_out(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = shaded(input, front).color;
    if color.a < material.cutoff {
        discard;
    }
    return vec4(color.rgb, 1.0);
}

@fragment
fn emission(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4(shaded(input, front).emission, 1.0);
}

@fragment
fn emission_cut_out(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let seen = shaded(input, front);
    if seen.color.a < material.cutoff {
        discard;
    }
    return vec4(seen.emission, 1.0);
}

// Transparent parts in a mirror. Those of the main view are in `glass.wgsl`.
@fragment
fn mirrored(input: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = shaded(input, front).color;
    return vec4(color.rgb, color.a * f32(input.position.y >= camera.mirror_level));
}

@fragment
fn shadow_cut_out(input: Varyings) {
    if base_color(input.uvs, input.color).a < material.cutoff {
        discard;
    }
}
