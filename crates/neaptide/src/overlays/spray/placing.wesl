// Places the white water that a breaker throws up, each sprite in its own texel. A vertex shader would place each six
// times, and dead sprites keep their texels, so the order of blending never changes.

import package::fields::coast::shore::shore_at;
import package::gpu::body::{body, waves};
import package::overlays::spray::sprites::{SPRITE_SIDE, SpriteSite, WIDEST_SPRITE_M, sprite_site};
import package::shape::breakers::{bore_age, breaker_kind, breaking_progress, broken_share, iribarren_at, shore_noise};
import package::shape::sheet::{displaced, usual_spacing};
import package::shape::swell::{Swell, add_swell};

// In periods: how long before the steepest point a sprite starts, and the longest that it lasts.
const THROW_LEAD = 0.035;
const THROW_LIFE = 0.14;
// Waves of these amplitudes, in metres, begin to throw water and do so in full.
const THROW_AMPLITUDES = vec2(0.12, 0.35);
// Waves burst on ground between these slopes and steeper.
const WALL_SLOPES = vec2(0.4, 0.8);

// A sprite's position, and then its radius and opacity in one word. Zeros are no sprite.
@group(3) @binding(0) var thrown: texture_storage_2d<rgba32uint, write>;

fn thrown_texel(site: SpriteSite) -> vec4u {
    if site.in_range == 0.0 {
        return vec4(0u);
    }
    let shore = shore_at(site.rest);
    if shore.bed.y <= 0.0 || shore.bed.x <= 0.0 {
        return vec4(0u);
    }
    let wave = add_swell(Swell(), vec4(1.0), site.rest, 0.0, shore).value;
    let broad = shore_noise(site.rest);
    let life = bore_age(wave, THROW_LEAD, shore) / (THROW_LIFE * (0.4 + 0.6 * site.a.z));
    let amplitude = length(wave);
    let iribarren = iribarren_at(site.rest, shore);
    let kind = breaker_kind(iribarren);
    // What plunges bounces where it lands, and what meets a wall has only one way to go.
    let bounce = kind.x * saturate(2.6 - breaking_progress(wave, shore, iribarren, 2.0 * amplitude));
    let burst = smoothstep(WALL_SLOPES.x, WALL_SLOPES.y, iribarren / body.iribarren_rate) * saturate(4.0 * shore.bed.y);
    let strength = max(broken_share(wave, broad.x, shore, iribarren, 2.0 * amplitude), burst) * smoothstep(THROW_AMPLITUDES.x, THROW_AMPLITUDES.y, amplitude);
    if life >= 1.0 || strength <= 0.6 * site.a.w {
        return vec4(0u);
    }
    let arc = 4.0 * life * (1.0 - life);
    let rise = arc * (amplitude * (0.1 + (1.5 * broad.y * site.b.x + 2.8 * bounce) * site.b.x * site.b.x) + 2.5 * burst * body.height * site.b.x * site.b.x * broad.y);
    let radius = (0.2 + 0.4 * amplitude + 0.25 * burst * body.height) * (0.45 + 1.3 * site.b.y * site.b.y) * (0.45 + 1.0 * life);
    let carried = shore.bed.zw * (amplitude * (1.5 * life + 2.5 * bounce));
    let position = displaced(waves, site.rest, usual_spacing(site.rest), shore) + vec3(carried.x, rise + 0.25 * radius, carried.y);
    let opacity = strength * saturate(5.0 * life) * (1.0 - life * life);
    return vec4(bitcast<vec3u>(position), pack2x16unorm(vec2(radius / WIDEST_SPRITE_M, opacity)));
}

@compute @workgroup_size(8, 8)
fn throw_spray(@builtin(global_invocation_id) id: vec3u) {
    textureStore(thrown, id.xy, thrown_texel(sprite_site(6u * (id.y * SPRITE_SIDE + id.x))));
}
