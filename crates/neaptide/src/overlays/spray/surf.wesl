// Draws what `placing.wesl` has placed. A height field cannot tumble, so these sprites give a roller its body.

import package::overlays::spray::sprites::{SPRITE_SIDE, Sprite, WIDEST_SPRITE_M, clot_color, sprite_corner, sprite_site};

@group(3) @binding(0) var placed: texture_2d<u32>;

@vertex
fn surf_spray_vertex(@builtin(vertex_index) index: u32) -> Sprite {
    let texel = textureLoad(placed, vec2(index / 6u % SPRITE_SIDE, index / 6u / SPRITE_SIDE), 0);
    if texel.w == 0u {
        return Sprite();
    }
    let look = unpack4x8unorm(texel.w);
    let sizes = look.xy * look.xy * WIDEST_SPRITE_M;
    return sprite_corner(index, sprite_site(index), bitcast<vec3f>(texel.xyz), sizes.x, vec3(0.0, sizes.y + 0.01, 0.0), look.z);
}

@fragment
fn surf_spray_fragment(sprite: Sprite) -> @location(0) vec4f {
    return clot_color(sprite);
}
