// glTF's metallic-roughness material and its five maps.

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // Two rows of each map's transform. Their last numbers are the UV set, and whether the map is there.
    maps: array<mat2x4f, 5>,
    unlit: u32,
    double_sided: u32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var color_map: texture_2d<f32>;
@group(1) @binding(2) var color_sampler: sampler;
@group(1) @binding(3) var metal_map: texture_2d<f32>;
@group(1) @binding(4) var metal_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_map: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;

struct Paint {
    color: vec4f,
    normal: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    emissive: vec3f,
}

fn map_uv(slot: u32, uvs: vec4f) -> vec2f {
    let rows = material.maps[slot];
    return vec4(select(uvs.xy, uvs.zw, rows[0].w > 0.0), 1.0, 0.0) * rows;
}

fn read_map(slot: u32, map: texture_2d<f32>, map_sampler: sampler, uvs: vec4f) -> vec4f {
    if material.maps[slot][1].w == 0.0 {
        return vec4(1.0);
    }
    return textureSample(map, map_sampler, map_uv(slot, uvs));
}

fn base_color(uvs: vec4f, vertex_color: vec4f) -> vec4f {
    return material.base_color * vertex_color * read_map(0u, color_map, color_sampler, uvs);
}

// The tangent frame comes from screen derivatives, so models need no tangents.
fn mapped_normal(normal: vec3f, position: vec3f, uvs: vec4f) -> vec3f {
    if material.maps[2][1].w == 0.0 {
        return normal;
    }
    let uv = map_uv(2u, uvs);
    let across = cross(dpdy(position), normal);
    let down = cross(normal, dpdx(position));
    let handedness = sign(dot(dpdx(position), across));
    let along_u = (across * dpdx(uv).x + down * dpdy(uv).x) * handedness;
    let along_v = (across * dpdx(uv).y + down * dpdy(uv).y) * handedness;
    let scale = material.normal_scale * inverseSqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-30));
    let bump = read_map(2u, normal_map, normal_sampler, uvs).xyz * 2.0 - 1.0;
    // Green points up the image, against v.
    return normalize((along_u * bump.x - along_v * bump.y) * scale + normal * max(bump.z, 0.01));
}

fn paint(position: vec3f, normal: vec3f, uvs: vec4f, vertex_color: vec4f) -> Paint {
    let metal = read_map(1u, metal_map, metal_sampler, uvs);
    return Paint(
        base_color(uvs, vertex_color),
        mapped_normal(normal, position, uvs),
        saturate(material.metallic * metal.b),
        clamp(material.roughness * metal.g, 0.06, 1.0),
        mix(1.0, read_map(3u, occlusion_map, occlusion_sampler, uvs).r, material.occlusion_strength),
        material.emissive * read_map(4u, emissive_map, emissive_sampler, uvs).rgb,
    );
}
