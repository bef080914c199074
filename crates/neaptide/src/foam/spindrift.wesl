// Spray that a gale tears from breaking crests. Each puff belongs to a place in the water, and takes its age from
// the whitecaps there, so none has any state.

import package::foam::breaking::FRESH_S;
import package::foam::puffs::{Puff, puff_corner, puff_site};
import package::surface::bindings::{body, whitecaps};
import package::surface::mesh::displaced;

// Spray begins and is complete at these winds, in m/s.
const SPRAY_WINDS = vec2(12.0, 24.0);
const PUFF_OPACITY = 0.5;

// Seconds since the crest broke here.
fn breaking_age(rest: vec2f) -> f32 {
    for (var index = 0u; index < 2u; index++) {
        let level = body.whitecap_levels[index];
        let uv = (rest - level.xy) / level.z + 0.5;
        if all(abs(uv - 0.5) < vec2(0.49)) {
            let freshness = textureLoad(whitecaps, vec2u(uv * level.z / level.w), index, 0).y;
            return FRESH_S * (1.0 - freshness) + body.whitecap_lag * f32(freshness < 1.0);
        }
    }
    return FRESH_S;
}

fn spindrift_corner(index: u32) -> Puff {
    let site = puff_site(index);
    let life = breaking_age(site.rest) / (FRESH_S * (0.5 + 0.5 * site.a.z));
    if life >= 1.0 || site.a.w >= smoothstep(SPRAY_WINDS.x, SPRAY_WINDS.y, length(body.wind)) {
        return Puff();
    }
    // Air soon slows the rise, and carries the spray at a share of the wind's speed.
    let rise = length(body.wind) * (0.02 + 0.1 * site.b.x * site.b.x) * sqrt(life) * (1.0 - 0.6 * life);
    let radius = (0.35 + 0.6 * site.b.y) * (1.0 + 1.5 * life);
    let carried = body.wind * FRESH_S * life * (0.15 + 0.15 * site.b.x);
    let position = displaced(site.rest) + vec3(carried.x, rise + 0.3 * radius, carried.y);
    return puff_corner(index, site, position, radius, PUFF_OPACITY * (1.0 - life) * (1.0 - life) * saturate(0.2 + 12.0 * life));
}
