// Four mips of the wave textures in one dispatch. A workgroup reduces 16 x 16 texels; layers count from the last.

@group(0) @binding(0) var source: texture_2d_array<f32>;
@group(0) @binding(1) var mip_1: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(2) var mip_2: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var mip_3: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(4) var mip_4: texture_storage_2d_array<rgba16float, write>;

var<workgroup> block: array<vec4f, 64>;

// Averages four values `apart` threads from each other into the first, and says whether this thread did so.
fn merge(local: vec2u, apart: u32) -> bool {
    workgroupBarrier();
    let merges = all(local % (2u * apart) == vec2(0u));
    if merges {
        let at = local.y * 8u + local.x;
        block[at] = 0.25 * (block[at] + block[at + apart] + block[at + 8u * apart] + block[at + 9u * apart]);
    }
    return merges;
}

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let layer = textureNumLayers(source) - 1u - id.z;
    let at = local.y * 8u + local.x;
    var sum = vec4(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        sum += textureLoad(source, 2u * id.xy + vec2(corner % 2u, corner / 2u), layer, 0);
    }
    block[at] = 0.25 * sum;
    textureStore(mip_1, id.xy, layer, 0.25 * sum);
    if merge(local.xy, 1u) {
        textureStore(mip_2, id.xy / 2u, layer, block[at]);
    }
    if merge(local.xy, 2u) {
        textureStore(mip_3, id.xy / 4u, layer, block[at]);
    }
    if merge(local.xy, 4u) {
        textureStore(mip_4, id.xy / 8u, layer, block[at]);
    }
}
