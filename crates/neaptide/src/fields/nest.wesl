// Reads four nested squares round the camera. Each level is its middle, and one over its width and over its texel.

// A level fades into the next between two shares of its width from its middle, and between two blurs in texels.
struct Fade {
    edge: vec2f,
    blur: vec2f,
}

fn edge_share(level: vec4f, place: vec2f) -> f32 {
    let offset = abs(place - level.xy);
    return max(offset.x, offset.y) * level.z;
}

fn level_weight(level: vec4f, fade: Fade, place: vec2f, blur: f32) -> f32 {
    let ends = vec2(fade.edge.y, fade.blur.y);
    let left = saturate((ends - vec2(edge_share(level, place), blur * level.w)) * (1.0 / (ends - vec2(fade.edge.x, fade.blur.x))));
    let weight = left.x * left.y;
    return weight * weight * (3.0 - 2.0 * weight);
}

// How many levels a place lies outside of.
fn levels_passed(levels: mat4x4f, fade: Fade, place: vec2f) -> u32 {
    let shares = vec4(edge_share(levels[0], place), edge_share(levels[1], place), edge_share(levels[2], place), edge_share(levels[3], place));
    return dot(vec4u(shares >= fade.edge.yyyy), vec4(1u));
}

// How many levels have texels too fine for a blur.
fn levels_blurred(levels: mat4x4f, fade: Fade, blur: f32) -> u32 {
    return dot(vec4u(blur * transpose(levels)[3] >= fade.blur.yyyy), vec4(1u));
}
