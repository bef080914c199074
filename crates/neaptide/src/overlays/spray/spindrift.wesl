// The body of a gale's whitecaps, and the spray that it tears from them. Each sprite belongs to a place in the water, and takes its age from
// the whitecaps there, so none has any state.

import package::fields::whitecaps::breaking::FRESH_S;
import package::gpu::body::{body, waves, whitecaps};
import package::gpu::view::{pattern, repeating, view};
import package::overlays::spray::sprites::{Sprite, clot_color, sprite_corner, sprite_site};
import package::shape::breakers::shelter;
import package::shape::sheet::{displaced, shore_under, usual_spacing};

// Spray begins and is complete at these winds, in m/s.
const SPRAY_WIND: f32 = 12.0;
const FULL_SPRAY_WIND = 24.0;
// This share of the sprites are clots that tumble down the crest while it breaks, and for this share of a life after.
const CLOT_SHARE = 0.45;
const CLOT_LIFE = 0.25;
const SPRITE_OPACITY = 0.9;

// Seconds since the crest broke here.
fn breaking_age(rest: vec2f) -> f32 {
    for (var index = 0u; index < min(body.whitecap_count, 2u); index++) {
        let level = body.whitecap_levels[index];
        let uv = (rest - level.xy) * level.z + 0.5;
        if all(abs(uv - 0.5) < vec2(0.49)) {
            let freshness = textureLoad(whitecaps, vec2u(uv * level.w / level.z), index, 0).y;
            return FRESH_S * (1.0 - freshness) + body.whitecap_lag * f32(freshness < 1.0);
        }
    }
    return FRESH_S;
}

@vertex
fn spindrift_vertex(@builtin(vertex_index) index: u32) -> Sprite {
    let site = sprite_site(index);
    let life = breaking_age(site.rest) / (FRESH_S * (0.5 + 0.5 * site.a.z));
    let is_clot = fract(8.0 * site.b.z) < CLOT_SHARE;
    if life >= select(1.0, CLOT_LIFE, is_clot) || site.a.w >= smoothstep(SPRAY_WIND, FULL_SPRAY_WIND, length(body.wind)) {
        return Sprite();
    }
    // Air soon slows the rise, and carries the spray at a share of the wind's speed.
    let rise = length(body.wind) * (0.03 + 0.16 * site.b.x * site.b.x) * sqrt(life) * (1.0 - 0.6 * life);
    let radius = (0.15 + 0.35 * site.b.y) * (1.0 + 1.5 * life);
    let carried = body.wind * FRESH_S * life * (0.15 + 0.15 * site.b.x);
    let shore = shore_under(site.rest);
    let exposed = select(1.0, 1.0 - shelter(shore), shore.is_felt);
    let water = displaced(waves, site.rest, usual_spacing(site.rest), shore);
    if is_clot {
        let size = sqrt(body.height) * (0.09 + 0.22 * site.b.y * site.b.y);
        let toss = fract(view.time + site.b.x);
        let heap = water + vec3(0.0, size * (0.15 + 2.0 * toss * (1.0 - toss) * site.a.z), 0.0) + vec3(body.wind.x, 0.0, body.wind.y) * (0.06 * toss);
        var clot = sprite_corner(index, site, heap, size, vec3(body.wind.x, 6.0, body.wind.y) * (0.03 * size), 0.6 * exposed * (1.0 - life / CLOT_LIFE) * saturate(8.0 * toss * (1.0 - toss)));
        clot.is_clot = 1u;
        return clot;
    }
    let position = water + vec3(carried.x, rise + 0.3 * radius, carried.y);
    let trail = vec3(body.wind.x, 0.5 * length(body.wind) * (0.5 - life), body.wind.y) * (0.02 + 0.07 * life);
    return sprite_corner(index, site, position, radius, trail, SPRITE_OPACITY * exposed * (1.0 - life) * (1.0 - life) * saturate(0.2 + 12.0 * life));
}

// Droplets and the threads that they tear from, in a faint mist.
@fragment
fn spindrift_fragment(sprite: Sprite) -> @location(0) vec4f {
    let grain = textureSample(pattern, repeating, sprite.uv, 0);
    let falloff = saturate(1.0 - dot(sprite.corner, sprite.corner));
    let threads = textureSample(pattern, repeating, sprite.uv * vec2(0.35, 1.5), 0);
    let drops = smoothstep(0.3, 0.0, grain.z) * grain.w;
    let torn = smoothstep(0.25, 0.9, falloff * (1.0 - threads.x)) * threads.y;
    return select(vec4(sprite.color.rgb, saturate(sprite.color.a * falloff * (0.12 * falloff + drops + torn))), clot_color(sprite), sprite.is_clot != 0u);
}
