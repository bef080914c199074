// Reads the nested wake textures, which lie two by two in one.

import package::fields::nest::{Fade, level_weight, levels_blurred, levels_passed};
import package::fields::ripples::levels::is_finely_drawn;
import package::fields::ripples::sample::stepped_wake_at;
import package::gpu::features::{WAKES, has};
import package::gpu::view::{WAKE_ATLAS, repeating, view, wakes};

// Room for a wake on top of the waves, in metres.
const WAKE_BOUND: f32 = 0.5;
const WAKE_FADE = Fade(vec2(0.27, 0.49), vec2(1.5, 4.0));

// Height, slope along x and z, and foam, with no detail finer than `blur` metres. The last level fades into still water.
fn wake_at(rest: vec2f, blur: f32) -> vec4f {
    var sum = vec4(0.0);
    if has(WAKES) {
        var left = 1.0;
        var fine = 0.0;
        let first = max(levels_passed(view.wake_levels, WAKE_FADE, rest), levels_blurred(view.wake_levels, WAKE_FADE, blur));
        let end = view.wake_count;
        for (var index = first; index < end; index++) {
            let level = view.wake_levels[index];
            let weight = left * level_weight(level, WAKE_FADE, rest, blur);
            let uv = ((rest - level.xy) * level.z + 0.5 + vec2f(vec2(index % 2u, index / 2u))) * (0.5 * WAKE_ATLAS.x / WAKE_ATLAS);
            sum += weight * textureSampleLevel(wakes, repeating, uv, 0.0);
            left -= weight;
            fine += weight * is_finely_drawn(level.w);
            if left <= 0.0 {
                break;
            }
        }
        sum += stepped_wake_at(rest, fine);
    }
    return sum;
}
