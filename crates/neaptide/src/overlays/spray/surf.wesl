// Draws what `placing.wesl` has placed. A height field cannot tumble, so these sprites give a roller its body.

import package::gpu::view::{pattern, repeating};
import package::overlays::spray::sprites::{SPRITE_SIDE, Sprite, WIDEST_SPRITE_M, sprite_corner, sprite_site};

@group(3) @binding(0) var placed: texture_2d<u32>;

@vertex
fn surf_spray_vertex(@builtin(vertex_index) index: u32) -> Sprite {
    let texel = textureLoad(placed, vec2(index / 6u % SPRITE_SIDE, index / 6u / SPRITE_SIDE), 0);
    if texel.w == 0u {
        return Sprite();
    }
    let look = unpack2x16unorm(texel.w);
    return sprite_corner(index, sprite_site(index), bitcast<vec3f>(texel.xyz), look.x * WIDEST_SPRITE_M, vec3(0.0, 0.3 * look.x * WIDEST_SPRITE_M, 0.0), look.y);
}

// A clot of foam, torn at its edge and shaded underneath.
@fragment
fn surf_spray_fragment(sprite: Sprite) -> @location(0) vec4f {
    let grain = textureSample(pattern, repeating, sprite.uv, 0);
    let lumps = textureSample(pattern, repeating, 0.4 * sprite.uv, 0);
    let falloff = saturate(1.0 - length(sprite.corner));
    let clot = 1.6 * falloff * sprite.color.a - 0.45 * lumps.y - 0.4 * grain.x - 0.3 * grain.z + 0.15;
    let drops = smoothstep(0.12, 0.0, grain.z) * grain.w;
    let shade = 0.95 + 0.25 * sprite.corner.x - 0.25 * lumps.y - 0.12 * grain.w;
    let opacity = 0.9 * smoothstep(0.0, 0.45, clot) + 1.2 * drops + 0.06;
    return vec4(sprite.color.rgb * shade, saturate(opacity) * saturate(4.0 * falloff * sprite.color.a));
}
