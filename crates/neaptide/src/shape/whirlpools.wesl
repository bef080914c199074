// The foam that winds into a whirlpool.

import package::fields::coast::zones::zone_weight;
import package::fields::noise::smooth_noise;
import package::gpu::shape::shape;
import package::math::complex_product;

// A streak turns by so many radians as it goes out by a factor of e.
const WINDING = 4.0;
// Foam begins and is complete at these speeds, in m/s.
const FOAMING_SPEEDS = vec2(0.2, 3.0);
// Its density in the streaks, and in the eye.
const STREAK_FOAM = 0.75;
const EYE_FOAM = 0.5;

fn whirlpool_density(place: vec2f, footprint: f32) -> f32 {
    var density = 0.0;
    for (var index = 0u; index < shape.coast.whirlpool_count; index++) {
        let zone = shape.coast.zones[index];
        let offset = (place - zone.centre) / zone.core;
        let cores = length(offset);
        let weight = zone_weight(zone, cores * zone.core).x;
        if weight > 0.0 {
            // The pattern turns as a whole, at the core's rate, or it would wind ever tighter.
            let angle = sign(zone.swirl) * WINDING * log(0.3 + cores) - zone.turned;
            let wound = complex_product(offset, vec2(cos(angle), sin(angle))) / sqrt(0.3 + cores);
            let streaks = smoothstep(0.45, 0.85, 0.65 * smooth_noise(1.7 * wound).x + 0.35 * smooth_noise(5.0 * wound).y);
            let seen = mix(streaks, 0.25, smoothstep(0.1, 0.5, footprint / zone.core));
            let strength = smoothstep(FOAMING_SPEEDS.x, FOAMING_SPEEDS.y, abs(zone.swirl) * min(2.0 / (cores + 1.0), 1.0));
            density += weight * strength * (STREAK_FOAM * seen + EYE_FOAM * exp(-4.0 * cores * cores));
        }
    }
    return density;
}
