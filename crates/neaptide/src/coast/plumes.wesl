// The white water that a breaker throws up. A height field cannot curl or tumble, so puffs give the roller its body.

import package::coast::breakers::{bore_age, broken_share, shore_noise};
import package::coast::shore::{coast, find_shore, has_coast, shore};
import package::coast::slopes::swell_at;
import package::foam::puffs::{PUFF_SIDE, Puff, PuffSite, puff_corner, puff_site};
import package::surface::bindings::{pattern, repeating};
import package::surface::mesh::displaced;

// In periods: how long before the steepest point a puff starts, and the longest that it lasts.
const PLUME_LEAD = 0.035;
const PLUME_LIFE = 0.14;
// Waves of these amplitudes, in metres, begin to throw water and do so in full.
const PLUME_AMPLITUDES = vec2(0.12, 0.35);
// No puff's radius is greater, in metres.
const WIDEST_PLUME = 32.0;

// One texture, with a texel for each puff: its position, and then its radius and opacity in one word.
// Zeros are no puff.
@group(3) @binding(2) var plume_target: texture_storage_2d<rgba32uint, write>;
@group(3) @binding(3) var placed_plumes: texture_2d<u32>;

fn plume_texel(site: PuffSite) -> vec4u {
    if site.in_range == 0.0 {
        return vec4(0u);
    }
    has_coast = true;
    find_shore(site.rest - coast.corner);
    if shore.bed.y <= 0.0 || shore.bed.x <= 0.0 {
        return vec4(0u);
    }
    let wave = swell_at(site.rest, 0.0).value;
    let broad = shore_noise(site.rest);
    let life = bore_age(wave, PLUME_LEAD) / (PLUME_LIFE * (0.4 + 0.6 * site.a.z));
    let amplitude = length(wave);
    let strength = broken_share(wave, broad.x) * smoothstep(PLUME_AMPLITUDES.x, PLUME_AMPLITUDES.y, amplitude);
    if life >= 1.0 || strength <= 0.6 * site.a.w {
        return vec4(0u);
    }
    let arc = 4.0 * life * (1.0 - life);
    let rise = amplitude * arc * (0.1 + 1.5 * site.b.x * site.b.x * site.b.x * broad.y);
    let radius = (0.25 + 0.55 * amplitude) * (0.6 + 0.8 * site.b.y) * (0.45 + 1.0 * life);
    let carried = shore.bed.zw * (1.5 * amplitude * life);
    let position = displaced(site.rest) + vec3(carried.x, rise + 0.25 * radius, carried.y);
    let opacity = strength * saturate(5.0 * life) * (1.0 - life * life);
    return vec4(bitcast<vec3u>(position), pack2x16unorm(vec2(radius / WIDEST_PLUME, opacity)));
}

fn place_plume(cell: vec2u) {
    textureStore(plume_target, cell, plume_texel(puff_site(6u * (cell.y * PUFF_SIDE + cell.x))));
}

fn plume_corner(index: u32) -> Puff {
    let texel = textureLoad(placed_plumes, vec2(index / 6u % PUFF_SIDE, index / 6u / PUFF_SIDE), 0);
    if texel.w == 0u {
        return Puff();
    }
    let look = unpack2x16unorm(texel.w);
    return puff_corner(index, puff_site(index), bitcast<vec3f>(texel.xyz), look.x * WIDEST_PLUME, look.y);
}

// A clot of foam, torn at its edge and shaded underneath.
fn plume_color(puff: Puff) -> vec4f {
    let grain = textureSample(pattern, repeating, puff.uv);
    let lumps = textureSample(pattern, repeating, 0.4 * puff.uv);
    let falloff = saturate(1.0 - length(puff.corner));
    let clot = 1.7 * falloff * puff.color.a - 0.45 * (lumps.y + lumps.x) - 0.35 * grain.x + 0.25;
    let drops = smoothstep(0.75, 0.95, grain.z) * grain.w;
    let shade = 0.97 + 0.22 * puff.corner.y - 0.2 * lumps.y;
    let opacity = 0.85 * smoothstep(0.0, 0.8, clot) + 0.8 * drops;
    return vec4(puff.color.rgb * shade, saturate(opacity) * saturate(4.0 * falloff * puff.color.a));
}
