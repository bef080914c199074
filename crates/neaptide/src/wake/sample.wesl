// Reads the nested wake textures.

import package::surface::bindings::{repeating, view, wakes};

// Height, slope along x and z, and foam, with no detail finer than `blur` metres. Each level fades into the next
// toward its edge, and the last into still water.
fn wake_at(rest: vec2f, blur: f32) -> vec4f {
    var value = vec4(0.0);
    for (var index = 3 - 4 * i32(view.wake_levels[0].z == 0.0); index >= 0; index--) {
        let level = view.wake_levels[index];
        let uv = (rest - level.xy) / level.z;
        let weight = (1.0 - smoothstep(0.27, 0.49, max(abs(uv.x), abs(uv.y)))) * (1.0 - smoothstep(1.5, 4.0, blur / level.w));
        if weight == 0.0 {
            break;
        }
        let place = (uv + 0.5 + vec2f(vec2(index % 2, index / 2))) * 0.5;
        value = mix(value, textureSampleLevel(wakes, repeating, place, 0.0), weight);
    }
    return value;
}
