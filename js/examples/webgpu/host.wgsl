struct Camera {
    world_from_view: mat4x4f,
    clip_from_view: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var sky: texture_cube<f32>;
@group(0) @binding(2) var sky_sampler: sampler;
@group(0) @binding(3) var radiance: texture_2d<f32>;

struct Screen {
    @builtin(position) position: vec4f,
    @location(0) clip: vec2f,
}

// It lies on the far plane, which is how the water knows sky.
@vertex
fn screen(@builtin(vertex_index) index: u32) -> Screen {
    let clip = vec2f(vec2u(index & 1, index >> 1)) * 4 - 1;
    return Screen(vec4f(clip, 1, 1), clip);
}

@fragment
fn backdrop(in: Screen) -> @location(0) vec4f {
    let ray = vec4f(in.clip / vec2f(camera.clip_from_view[0].x, camera.clip_from_view[1].y), -1, 0);
    return vec4f(textureSampleLevel(sky, sky_sampler, (camera.world_from_view * ray).xyz, 0).rgb, 1);
}

struct Pillar {
    @builtin(position) position: vec4f,
    @location(0) shade: f32,
}

// Four sides of two triangles each, from 4 m under the surface to 5 m above it.
@vertex
fn pillar(@builtin(vertex_index) index: u32) -> Pillar {
    let side = index / 6;
    let corner = array(vec2f(0, 0), vec2f(1, 0), vec2f(1, 1), vec2f(0, 0), vec2f(1, 1), vec2f(0, 1))[index % 6];
    let angle = radians(90) * (f32(side) + corner.x);
    let world = vec3f(1.5 * cos(angle), mix(-4, 5, corner.y), 1.5 * sin(angle));
    let view = (vec4f(world - camera.world_from_view[3].xyz, 0) * camera.world_from_view).xyz;
    return Pillar(camera.clip_from_view * vec4f(view, 1), 1 - 0.2 * f32(side));
}

@fragment
fn paint(in: Pillar) -> @location(0) vec4f {
    return vec4f(vec3f(1.5, 0.06, 0.03) * in.shade, 1);
}

@fragment
fn tone_map(in: Screen) -> @location(0) vec4f {
    let color = textureLoad(radiance, vec2u(in.position.xy), 0).rgb;
    return vec4f(pow(1 - exp(-color), vec3f(1 / 2.2)), 1);
}
