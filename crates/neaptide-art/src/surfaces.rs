//! Repeating textures. They carry only variation: vertex colours set the mean albedo.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::noise::{Random, mix, ramp, tiled, white};
use super::texture::Texture;

/// Planks side by side in one repeat of [`planks`]. They run along u.
pub(super) const PLANKS_PER_TILE: f32 = 16.0;
/// Strips of cloth side by side in one repeat of [`sailcloth`]. They run along v.
pub(super) const CLOTHS_PER_TILE: f32 = 8.0;

/// Tussocky turf and soil.
pub(super) fn ground() -> Texture {
    Texture::tiling(256, |uv| {
        let lumps = tiled(uv, [8, 8], 5, 10);
        let hue = vec3(1.0, 0.92, 0.85).lerp(vec3(0.85, 1.0, 0.85), ramp(-0.4, 0.4, tiled(uv, [4, 4], 3, 20)));
        (hue * (0.52 + 0.24 * lumps + 0.16 * white(uv * 256.0, 1)), lumps * 0.009)
    })
}

/// Sand, with wave ripples `ripple_height` of the tile's width high.
pub(super) fn sand(ripple_height: f32) -> Texture {
    const RIPPLES: f32 = 11.0;
    Texture::tiling(256, |uv| {
        let phase = uv.y * RIPPLES + 0.9 * tiled(uv, [4, 4], 2, 30);
        let ripple = (phase * TAU).sin() * ripple_height * (0.5 + 0.3 * tiled(uv, [4, 8], 1, 35));
        let lumps = tiled(uv, [8, 8], 4, 40);
        let tone = 0.84 + 0.035 * lumps + 0.05 * white(uv * 256.0, 2) + 14.0 * ripple;
        (Vec3::splat(tone), ripple + lumps * 0.0025)
    })
}

/// Rounded stones of mixed rock, heaped on silt.
pub(super) fn pebbles() -> Texture {
    const SIZE: usize = 768;
    /// The count, and the least and greatest radius in texels.
    const GRADES: [(u32, f32, f32); 3] = [(7000, 3.0, 7.0), (1500, 7.0, 15.0), (110, 15.0, 29.0)];
    const ROCKS: [Vec3; 6] = [
        vec3(0.5, 0.5, 0.5),
        vec3(0.66, 0.58, 0.46),
        vec3(0.3, 0.32, 0.34),
        vec3(0.58, 0.43, 0.32),
        vec3(0.44, 0.45, 0.38),
        vec3(0.82, 0.8, 0.74),
    ];
    let mut random = Random::new(3);
    let mut samples = vec![(vec3(0.14, 0.125, 0.1), 0.0_f32); SIZE * SIZE];
    for (count, least, greatest) in GRADES {
        for _ in 0..count {
            // One tile further on, so that a stone over the edge has no negative coordinates to wrap.
            let centre = (vec2(random.unit(), random.unit()) + Vec2::ONE) * SIZE as f32;
            let radius = mix(least, greatest, random.unit().powi(2));
            let axis = Vec2::from_angle(random.angle());
            let (narrowing, skew) = (random.range(1.05, 1.6), random.range(-0.3, 0.3));
            let color = random.pick(&ROCKS).unwrap_or(Vec3::ONE) * random.range(0.7, 1.1);
            let seat = radius * random.range(0.1, 0.6);
            for y in (centre.y - radius) as usize..=(centre.y + radius) as usize {
                for x in (centre.x - radius) as usize..=(centre.x + radius) as usize {
                    let texel = vec2(x as f32, y as f32);
                    let local = axis.rotate(texel - centre) / radius;
                    let inside = 1.0 - vec2(local.x, local.y * narrowing * (1.0 + skew * local.x)).length_squared();
                    if inside <= 0.0 {
                        continue;
                    }
                    let dome = inside.sqrt();
                    let elevation = (seat + dome * radius * 0.45) / SIZE as f32;
                    let sample = &mut samples[y % SIZE * SIZE + x % SIZE];
                    if elevation > sample.1 {
                        *sample = (color * mix(0.35, 1.0, dome) * (0.9 + 0.2 * white(texel, 4)), elevation);
                    }
                }
            }
        }
    }
    Texture::from_relief(SIZE, &samples)
}

/// Speckled, cracked granite with patches of lichen.
pub(super) fn granite() -> Texture {
    Texture::tiling(512, |uv| {
        let rough = tiled(uv, [8, 8], 5, 50);
        let broad = tiled(uv, [2, 4], 3, 60);
        let crack = ramp(0.025, 0.0, (broad + 0.08 * rough).abs()) * ramp(-0.3, 0.3, rough);
        let lichen = ramp(0.42, 0.55, tiled(uv, [8, 8], 3, 70) + 0.3 * rough);
        let stone = Vec3::splat(0.44 + 0.13 * rough + 0.08 * broad + 0.2 * white(uv * 256.0, 5));
        let color = stone.lerp(vec3(0.76, 0.8, 0.62), lichen * 0.65) * (1.0 - 0.55 * crack);
        (color, rough * 0.006 + broad * 0.012 - crack * 0.003)
    })
}

/// Bark with furrows along u.
pub(super) fn bark() -> Texture {
    Texture::tiling(256, |uv| {
        let plate = tiled(uv, [4, 16], 4, 80).abs().min(0.7);
        (Vec3::splat(0.3 + 0.9 * plate), plate * 0.014)
    })
}

/// A palm's trunk, ringed across u by the scars of fallen fronds.
pub(super) fn palm_bark() -> Texture {
    const RINGS: f32 = 8.0;
    Texture::tiling(128, |uv| {
        let ring = (uv.x * RINGS + 0.25 * tiled(uv, [8, 2], 1, 90)).rem_euclid(1.0);
        let swell = ramp(0.0, 0.3, ring) * ramp(1.0, 0.9, ring);
        (Vec3::splat(0.4 + 0.35 * swell + 0.12 * tiled(uv, [4, 32], 2, 95)), swell * 0.012)
    })
}

/// Caulked planks with staggered butts.
pub(super) fn planks() -> Texture {
    Texture::tiling(512, |uv| {
        let across = uv.y * PLANKS_PER_TILE;
        let along = (uv.x + white(vec2(0.0, across), 6)).fract();
        let seam = ramp(0.42, 0.49, (across.fract() - 0.5).abs()).max(ramp(0.495, 0.499, (along - 0.5).abs()));
        let grain = tiled(vec2(along, uv.y), [4, 128], 2, 100);
        let tone = 0.58 + 0.24 * white(vec2(1.0, across), 7) + 0.1 * grain + 0.08 * tiled(uv, [8, 2], 3, 110);
        (Vec3::splat(tone * (1.0 - 0.65 * seam)), grain * 0.0003 - seam * 0.0015)
    })
}

/// Strips of canvas, puckered along their doubled seams.
pub(super) fn sailcloth() -> Texture {
    Texture::tiling(256, |uv| {
        let across = uv.x * CLOTHS_PER_TILE;
        let from_middle = (across.fract() - 0.5).abs();
        let seam = ramp(0.42, 0.47, from_middle);
        let tone = 0.9 + 0.06 * white(vec2(across, 0.0), 8) + 0.035 * tiled(uv, [4, 2], 3, 120) - 0.17 * seam;
        (Vec3::splat(tone), tiled(uv, [8, 32], 1, 130) * from_middle * 0.005 - from_middle * from_middle * 0.012)
    })
}
