// WGSL's own functions that GLSL ES 3.00 lacks, as far as the water calls them.

fn pack4x8unorm(value: vec4f) -> u32 {
    let bytes = vec4u(saturate(value) * 255.0 + 0.5) << vec4(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

// Of a number from 1 to 2^24, which a float holds exactly.
fn firstLeadingBit(value: u32) -> u32 {
    return (bitcast<u32>(f32(value)) >> 23u) - 127u;
}

fn firstTrailingBit(value: u32) -> u32 {
    return firstLeadingBit(value & (0u - value));
}
