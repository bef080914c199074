// Fills one mip of a cube map from another cube map, turned or mirrored.

@group(0) @binding(0) var<uniform> source_from_copy: mat4x4f;
@group(0) @binding(1) var source: texture_cube<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var faces: texture_storage_2d_array<rgba16float, write>;

// The largest number that the copy can hold.
const MAX_HALF = 65504.0;

fn face_direction(face: u32, p: vec2f) -> vec3f {
    var directions = array(
        vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x), vec3(p.x, 1.0, p.y),
        vec3(p.x, -1.0, -p.y), vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0),
    );
    return directions[face];
}

@compute @workgroup_size(8, 8)
fn copy_cube(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(faces);
    if any(id.xy >= size) {
        return;
    }
    let direction = face_direction(id.z, (vec2f(id.xy) + 0.5) / vec2f(size) * 2.0 - 1.0);
    let radiance = textureSampleLevel(source, bilinear, (source_from_copy * vec4(direction, 0.0)).xyz, 0.0).rgb;
    // Bevy blends a second camera over the first by the alpha of its skybox.
    textureStore(faces, id.xy, id.z, vec4(min(radiance, vec3(MAX_HALF)), 1.0));
}
