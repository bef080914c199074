// Light in the water, for an eye that is in it too.

import package::gpu::body::body;
import package::gpu::view::{Medium, view};

// The depth and path of water with nothing behind it, in metres.
const BOTTOMLESS = 1e4;
// The water's glow grows by e to this power from the nadir to the horizon, and again to the zenith.
const GLOW_GRADIENT = 1.25;
// The halo round the sun: its asymmetry (Henyey and Greenstein 1941), and its strength.
const HALO_ASYMMETRY = 0.72;
const HALO = 0.07;

// That of the body that is being drawn.
fn own_medium() -> Medium {
    return Medium(body.extinction, body.level, body.downwelling, body.deep_color, body.emission);
}

// The radiance of endless water in one direction, just under the surface. `sunlit` scales the sun on the way.
fn water_glow(water: Medium, direction: vec3f, sunlit: f32) -> vec3f {
    let sun = view.sunlight_under_water * sunlit;
    let diffuse = water.deep_color * exp(GLOW_GRADIENT * (direction.y + 1.0));
    let forward_share = 1.0 - water.downwelling / max(water.extinction, vec3(1e-6));
    let g = HALO_ASYMMETRY;
    let root = inverseSqrt(1.0 + g * g - 2.0 * g * dot(direction, view.sun_under_water));
    let halo = HALO * (1.0 - g * g) * root * root * root * saturate(direction.y + 0.4);
    return diffuse / (1.0 + 0.5 * diffuse) * (view.summary.sky + sun) + forward_share * halo * sun;
}

// `radiance` from `path` metres along a ray, as seen from its start, which is `depth` under the still level. `rise` is
// the y of its direction.
fn through_water(water: Medium, radiance: vec3f, glow: vec3f, depth: f32, rise: f32, path: f32) -> vec3f {
    // The glow is that of the depth from which most of it comes.
    let typical = 1.0 / (2.0 / path + water.extinction);
    let dimming = exp(-water.downwelling / view.sun_under_water.y * max(depth - rise * typical, vec3(0.0)));
    return mix(glow * dimming + water.emission, radiance, exp(-water.extinction * path) * f32(path < BOTTOMLESS));
}
