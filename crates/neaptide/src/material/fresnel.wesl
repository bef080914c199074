// How much light the surface reflects.

import package::math::square;

const WATER_OVER_AIR: f32 = 1.333;
const AIR_OVER_WATER = 1.0 / WATER_OVER_AIR;
// ((1.333 - 1) / (1.333 + 1))^2
const F0_WATER: f32 = 0.02037;

// Schlick 1994.
fn fresnel_schlick(cosine: f32) -> f32 {
    let grazing = saturate(1.0 - cosine);
    let squared = grazing * grazing;
    return mix(F0_WATER, 1.0, squared * squared * grazing);
}

// Fresnel's equations, for unpolarised light that comes from the water.
fn fresnel_from_below(cosine: f32) -> f32 {
    let outside = sqrt(max(1.0 - square(WATER_OVER_AIR) * (1.0 - square(cosine)), 0.0));
    let across = (WATER_OVER_AIR * cosine - outside) / (WATER_OVER_AIR * cosine + outside);
    let along = (cosine - WATER_OVER_AIR * outside) / (cosine + WATER_OVER_AIR * outside);
    return 0.5 * (square(across) + square(along));
}

// The cosine from the vertical under flat water, of a ray with this cosine in the air (Snell).
fn refracted_cosine(cosine: f32) -> f32 {
    return sqrt(1.0 - square(AIR_OVER_WATER) * (1.0 - square(cosine)));
}
