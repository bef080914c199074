// The `toon` style. It is an ordinary hook: to start your own from it, drop the import, and call `toon` `water_material`.

import package::material::hook::{WaterFragment, WaterMaterial};

// The lace has a cell to so many metres, which divides the repeat of `flow`.
const TOON_CELL_M = 2.0;
const TOON_SHALLOWS = vec3(0.16, 0.72, 0.62);
// The depths in metres at which one band of colour gives way to the next.
const TOON_BANDS_M = vec4(0.5, 1.3, 2.8, 6.0);

// 0 under an edge and 1 over it, blurred over one pixel.
fn toon_step(value: f32) -> f32 {
    return saturate(0.5 + value / (fwidth(value) + 1e-6));
}

// How far a place is from the walls between cells that sway, in cells. The minimum is soft, which rounds their corners.
fn toon_walls(place: vec2f, time: f32) -> f32 {
    var nearest = 0.0;
    var sum = 0.0;
    for (var index = 0; index < 9; index++) {
        let cell = floor(place) + vec2f(vec2(index % 3, index / 3) - 1);
        var bits = dot(bitcast<vec2u>(vec2i(cell)) % u32(1024.0 / TOON_CELL_M), vec2(0x9e3779b1u, 0x85ebca77u));
        bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
        let random = unpack4x8unorm(bits ^ (bits >> 13u));
        let middle = cell + 0.15 + 0.7 * random.xy + 0.14 * sin(radians(360.0) * (random.zw + time / 8.0));
        let weight = exp(-9.0 * distance(place, middle));
        nearest = max(nearest, weight);
        sum += weight;
    }
    return log(nearest / (sum - nearest + 1e-12)) / 9.0;
}

fn toon(at: WaterFragment, material: WaterMaterial) -> WaterMaterial {
    let light = at.skylight + at.sunlight * (0.25 * saturate(at.sun_direction.y + 0.2));
    let hue = at.deep_color / max(max(at.deep_color.r, at.deep_color.g), max(at.deep_color.b, 1e-6));
    let depth = min(at.depth, 20.0);
    let beyond = depth - TOON_BANDS_M;
    let band = 0.25 * (toon_step(beyond.x) + toon_step(beyond.y) + toon_step(beyond.z) + toon_step(beyond.w));
    // Slopes that face the eye are darker, and those that lean away take the sky's colour.
    let facing = dot(at.normal.xz, at.to_eye.xz);
    let shade = 1.0 - 0.2 * toon_step(facing - 0.07) - 0.2 * toon_step(facing - 0.2) + 0.3 * toon_step(-0.04 - facing);
    let color = mix(TOON_SHALLOWS, 0.36 * hue + vec3(0.005, 0.02, 0.04), band) * light * shade;

    let bend = 0.16 * sin(at.flow.yx * radians(360.0 / 3.2)) + 0.3 * sin(at.flow.yx * radians(360.0 / 12.8));
    let walls = toon_walls((at.flow + bend) / TOON_CELL_M, at.time);
    let shallowness = exp(-0.6 * depth);
    let lines = toon_step(0.018 + 0.09 * shallowness - walls) * (0.22 + 0.6 * shallowness) * saturate(1.3 - 4.0 * at.pixel_width);
    let froth = toon_step(max(at.foam_density, 1.0 - 4.0 * depth) - 0.14 - 0.7 * min(walls, 0.7) * saturate(1.0 - at.pixel_width) - 0.2 * saturate(at.pixel_width));
    let sparkle = toon_step(material.glitter.g / (light.g + 1e-9) - 2.5);
    // From below it stays as it is.
    if at.normal.y < 0.0 {
        return material;
    }
    let body = mix(material.refracted, color, 0.7 + 0.3 * saturate(2.0 * band));
    return WaterMaterial(material.reflected, body, 0.3 * material.fresnel, sparkle * light, max(froth, lines), light, material.emission);
}
