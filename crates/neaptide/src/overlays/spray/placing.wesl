// Places the white water that a breaker throws up, each sprite in its own texel. A vertex shader would place each six
// times, and dead sprites keep their texels, so the order of blending never changes.

import package::fields::coast::pages::ground_depth;
import package::fields::coast::shore::shore_at;
import package::gpu::body::{body, waves};
import package::material::skyline::on_screen;
import package::overlays::spray::sprites::{SPRITE_SIDE, SpriteSite, WIDEST_SPRITE_M, sprite_site};
import package::scene::screen::depth_at;
import package::shape::breakers::{bore_age, breaker_kind, breaking_progress, broken_share, iribarren_at, shore_noise};
import package::shape::sheet::{displaced, usual_spacing};
import package::shape::swell::{Swell, add_swell};

// In periods: how long before the steepest point a sprite starts, and the longest that it lasts.
const THROW_LEAD = 0.035;
const THROW_LIFE = 0.14;
// Waves of these amplitudes, in metres, begin to throw water and do so in full.
const THROW_AMPLITUDES = vec2(0.12, 0.35);
// Waves burst on ground that rises out of the water between these slopes and steeper, within so many metres ahead.
const WALL_SLOPES = vec2(0.3, 0.6);
const WALL_GAP_M = 4.0;

// A sprite's position, and then in one word the roots of its radius and of its trail, and its opacity. Zeros are no sprite.
@group(3) @binding(0) var thrown: texture_storage_2d<rgba32uint, write>;

// The bed knows a wall only to a cell. This is how far it really is, if the screen shows that.
fn to_wall(start: vec3f, way: vec3f) -> f32 {
    for (var reach = 1.0; reach < 2.0 * WALL_GAP_M; reach += 1.0) {
        let at = on_screen(vec4(start + way * reach, 1.0));
        if depth_at(at.xy) < at.z {
            return reach - 0.5;
        }
    }
    return 0.0;
}

fn thrown_texel(site: SpriteSite) -> vec4u {
    if site.in_range == 0.0 {
        return vec4(0u);
    }
    let shore = shore_at(site.rest);
    let ahead = ground_depth(site.rest + shore.bed.zw * WALL_GAP_M);
    let burst = smoothstep(WALL_SLOPES.x, WALL_SLOPES.y, (shore.bed.x - max(ahead, 0.0)) / WALL_GAP_M) * saturate(1.0 - 2.0 * ahead / body.height);
    if max(shore.bed.y, burst) <= 0.0 || shore.bed.x <= 0.0 {
        return vec4(0u);
    }
    let wave = add_swell(Swell(), vec4(1.0), site.rest, 0.0, shore).value;
    let broad = shore_noise(site.rest);
    let life = bore_age(wave, THROW_LEAD, shore) / (THROW_LIFE * (0.4 + 0.6 * site.a.z));
    let amplitude = length(wave);
    let iribarren = iribarren_at(site.rest, shore);
    let kind = breaker_kind(iribarren);
    // What plunges bounces where it lands.
    let bounce = kind.x * saturate(2.8 - breaking_progress(wave, shore, iribarren, 2.0 * amplitude));
    let strength = max(broken_share(wave, broad.x, shore, iribarren, 2.0 * amplitude), burst) * smoothstep(THROW_AMPLITUDES.x, THROW_AMPLITUDES.y, amplitude);
    if life >= 1.0 || strength <= 0.6 * site.a.w {
        return vec4(0u);
    }
    let arc = 4.0 * life * (1.0 - life);
    let heights = vec3(amplitude * (0.1 + 1.5 * broad.y * site.b.x * site.b.x * site.b.x), 3.4 * amplitude * site.b.x * (0.5 + broad.y), 5.0 * amplitude * site.b.x * (0.2 + broad.y));
    let rise = arc * dot(heights, vec3(1.0, bounce, burst));
    let radius = (0.2 + (0.4 + 0.25 * max(bounce, burst)) * amplitude) * (0.45 + 1.3 * site.b.y * site.b.y) * (0.45 + life);
    let water = displaced(waves, site.rest, usual_spacing(site.rest), shore);
    let way = vec3(shore.bed.z, 0.0, shore.bed.w);
    var carried = amplitude * (1.5 * life + 2.5 * bounce);
    // A jet stands against the wall, with its foot in the water.
    let jet = saturate(3.0 * burst);
    if jet > 0.0 {
        carried += jet * (to_wall(vec3(water.x, body.level + 0.3, water.z), way) - 0.5 * radius - carried);
    }
    let position = water + way * carried + vec3(0.0, mix(0.55 * rise + 0.25 * radius, 0.3 * rise + body.level - water.y, jet), 0.0);
    let opacity = strength * saturate(5.0 * life) * (1.0 - life * life) * (1.0 - site.b.x * max(0.35 * bounce, 0.55 * burst));
    return vec4(bitcast<vec3u>(position), pack4x8unorm(vec4(sqrt(vec2(radius * (1.0 + 0.6 * jet) + 0.1 * rise, mix(0.25, 0.75, jet) * rise) / WIDEST_SPRITE_M), opacity, 0.0)));
}

@compute @workgroup_size(8, 8)
fn throw_spray(@builtin(global_invocation_id) id: vec3u) {
    textureStore(thrown, id.xy, thrown_texel(sprite_site(6u * (id.y * SPRITE_SIDE + id.x))));
}
