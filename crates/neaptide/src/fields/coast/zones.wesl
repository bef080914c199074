// What a body's zones do to its surface: the twin of `zones.rs` in neaptide-sim.

import package::gpu::shape::{Zone, shape};

const MAX_WAVE_SCALE = 4.0;

struct Zoned {
    // The factor on the waves' height.
    scale: f32,
    // How far whirlpools raise the surface, which is never up, and its gradient.
    rise: vec3f,
}

// The zone's weight at this distance from its centre, and the rate at which that grows outward.
fn zone_weight(zone: Zone, distance: f32) -> vec2f {
    let t = saturate((distance - zone.radius) / zone.falloff);
    return vec2(1.0 - t * t * (3.0 - 2.0 * t), -6.0 * t * (1.0 - t) / zone.falloff);
}

fn zoned(place: vec2f) -> Zoned {
    var sum = Zoned(1.0, vec3(0.0));
    for (var index = 0u; index < shape.coast.zone_count; index++) {
        let zone = shape.coast.zones[index];
        let offset = place - zone.centre;
        let distance = length(offset) + 1e-6;
        let weight = zone_weight(zone, distance);
        let spread = 1.0 / (zone.core * zone.core + distance * distance);
        let dip = zone.funnel * zone.core * zone.core * spread;
        sum.scale *= mix(1.0, zone.scale, weight.x);
        sum.rise -= dip * vec3(weight.x, offset * (weight.y / distance - 2.0 * weight.x * spread));
    }
    return Zoned(min(sum.scale, MAX_WAVE_SCALE), sum.rise);
}
