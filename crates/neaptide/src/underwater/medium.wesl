// Light in the water, for an eye that is in it too.

import package::math::{UP, square};
import package::surface::bindings::{body, still_level, view};
import package::surface::light::{LAST_MIP_BLUR, entering_sunlight, sky_radiance};

const WATER_OVER_AIR = 1.333;
const AIR_OVER_WATER = 1.0 / WATER_OVER_AIR;
// The depth and path of water with nothing behind it, in metres.
const BOTTOMLESS = 1e4;
// The water's glow grows by e to this power from the nadir to the horizon, and again to the zenith.
const GLOW_GRADIENT = 1.25;
// The halo round the sun: its asymmetry (Henyey and Greenstein 1941), and its strength.
const HALO_ASYMMETRY = 0.72;
const HALO = 0.07;

// The cosine from the vertical under flat water, of a ray with this cosine in the air (Snell).
fn refracted_cosine(cosine: f32) -> f32 {
    return sqrt(1.0 - square(AIR_OVER_WATER) * (1.0 - square(cosine)));
}

// The direction of the sun from under flat water.
fn sun_under_water() -> vec3f {
    return vec3(view.sun_direction.x * AIR_OVER_WATER, refracted_cosine(view.sun_direction.y), view.sun_direction.z * AIR_OVER_WATER);
}

// `radiance` from `path` metres along a ray, as seen from the ray's start. `sunlit` scales the sun on the way.
fn through_water(start: vec3f, direction: vec3f, path: f32, radiance: vec3f, sunlit: f32) -> vec3f {
    let sun = entering_sunlight(UP) * sunlit;
    let diffuse = body.deep_color * exp(GLOW_GRADIENT * (direction.y + 1.0));
    let forward_share = 1.0 - body.downwelling / max(body.extinction, vec3(1e-6));
    let g = HALO_ASYMMETRY;
    let halo = HALO * (1.0 - g * g) / pow(1.0 + g * g - 2.0 * g * dot(direction, sun_under_water()), 1.5);
    let glow = diffuse / (1.0 + 0.5 * diffuse) * (sky_radiance(UP, LAST_MIP_BLUR) + sun) + forward_share * halo * sun * saturate(direction.y + 0.4);
    // The glow is that of the depth from which most of it comes.
    let typical = 1.0 / (2.0 / path + body.extinction);
    let depth = max(still_level() - start.y - direction.y * typical, vec3(0.0));
    let transmittance = exp(-body.extinction * path) * f32(path < BOTTOMLESS);
    return mix(glow * exp(-body.downwelling * depth / sun_under_water().y), radiance, transmittance);
}
