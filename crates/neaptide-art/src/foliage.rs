//! Cut-out textures of plants, drawn stroke by stroke in texels. Vertex colours supply the green.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::mesh::fractions;
use super::noise::{Random, mix, ramp};
use super::texture::Texture;

const SHADED: Vec3 = vec3(0.3, 0.36, 0.36);
const SUNLIT: Vec3 = vec3(0.9, 0.88, 0.62);
const TWIG: Vec3 = vec3(0.7, 0.26, 0.36);
const SIDES: [f32; 2] = [-1.0, 1.0];

fn tone(freshness: f32) -> Vec3 {
    SHADED.lerp(SUNLIT, freshness)
}

/// The unit vector at an angle from straight down the image, towards its right.
fn swung(radians: f32) -> Vec2 {
    vec2(radians.sin(), radians.cos())
}

fn needled_shoot(texture: &mut Texture, random: &mut Random, from: Vec2, to: Vec2, freshness: f32) {
    let along = (to - from).normalize_or_zero();
    texture.stroke(from, to, [2.2, 1.4], tone(freshness * 0.6));
    for t in fractions((from.distance(to) / 3.0) as u32 + 1) {
        let root = from.lerp(to, t);
        for side in SIDES {
            let needle = (along + along.perp() * side * random.range(0.7, 1.4)) * random.range(2.6, 4.2);
            texture.stroke(
                root,
                root + needle,
                [0.9, 0.5],
                tone(freshness * mix(0.6, 1.0, t) + random.range(0.0, 0.2)),
            );
        }
    }
}

/// A spruce bough from above, growing down the middle of the image.
pub(super) fn spruce_bough() -> Texture {
    let mut texture = Texture::clear(256, 512, tone(0.4));
    let mut random = Random::new(11);
    texture.stroke(vec2(128.0, 0.0), vec2(128.0, 440.0), [4.0, 1.5], TWIG);
    for t in fractions(19) {
        for side in SIDES {
            let root = vec2(128.0, mix(30.0, 465.0, t) + random.range(-9.0, 9.0));
            let outline = mix(0.45, 1.0, ramp(0.0, 0.3, t)) * (1.04 - t).powf(0.6);
            let length = 168.0 * outline * random.range(0.6, 1.0);
            let angle = side * (mix(1.0, 0.7, t) + random.range(-0.14, 0.14));
            let tip = root + swung(angle) * length;
            for s in fractions((length / 15.0) as u32 + 1) {
                for fork in SIDES {
                    let start = root.lerp(tip, s * 0.85);
                    let shoot =
                        swung(angle + fork * random.range(0.5, 0.85)) * mix(30.0, 13.0, s) * random.range(0.5, 1.1);
                    let freshness = 0.15 + 0.45 * s + random.range(0.0, 0.25);
                    needled_shoot(&mut texture, &mut random, start, start + shoot, freshness);
                }
            }
            needled_shoot(&mut texture, &mut random, root, tip, 0.7);
        }
    }
    needled_shoot(&mut texture, &mut random, vec2(128.0, 400.0), vec2(128.0, 503.0), 0.8);
    texture
}

/// A whole spruce from the side.
pub(super) fn spruce_outline() -> Texture {
    const BOUGHS: u32 = 210;
    let mut texture = Texture::clear(256, 512, tone(0.3));
    let mut random = Random::new(12);
    texture.stroke(vec2(128.0, 3.0), vec2(128.0, 512.0), [1.0, 6.0], TWIG * 0.6);
    // From the ground up, so that each bough hangs over the one below.
    for rise in fractions(BOUGHS) {
        let depth = 1.0 - rise;
        let root = vec2(128.0, mix(14.0, 430.0, depth));
        let sideways = (random.angle().cos() * 1.4).clamp(-1.0, 1.0);
        let reach = (4.0 + 106.0 * depth.powf(0.85)) * sideways * random.range(0.65, 1.0);
        let droop = mix(-0.4, 0.6, depth.sqrt()) * reach.abs();
        let point = |t: f32| root + vec2(reach * t, droop * (1.4 * t - 0.7 * t * t * t));
        let light = random.range(0.3, 1.0);
        for t in fractions((reach.abs() / 2.0) as u32 + 1) {
            let hang = mix(5.0, 22.0, depth) * (1.15 - t) * random.range(0.4, 1.2);
            let end = point(t) + vec2(reach.signum() * random.range(0.0, 4.0), hang);
            texture.stroke(point(t), end, [1.8, 0.7], tone(light * mix(0.15, 0.9, t) * random.range(0.6, 1.1)));
        }
    }
    texture
}

/// A coconut frond from above, growing down the middle of the image.
pub(super) fn palm_frond() -> Texture {
    let mut texture = Texture::clear(256, 512, tone(0.55));
    let mut random = Random::new(13);
    for t in fractions(40) {
        for side in SIDES {
            let root = vec2(128.0, mix(62.0, 462.0, t) + random.range(-1.5, 1.5));
            let length = 138.0 * (mix(0.2, 0.9, t) * PI).sin().powf(0.8) * random.range(0.86, 1.0);
            let angle = side * (mix(1.3, 0.45, t * t) + random.range(-0.05, 0.05));
            let middle = root + swung(angle) * length * 0.45;
            let tip = middle + swung(angle * 0.88) * length * 0.55;
            let color = tone(random.range(0.3, 0.8));
            texture.stroke(root, middle, [2.6, 3.7], color);
            texture.stroke(middle, tip, [3.7, 0.5], color * vec3(1.15, 1.05, 1.0));
        }
    }
    texture.stroke(vec2(128.0, 0.0), vec2(128.0, 500.0), [6.5, 1.0], vec3(1.0, 0.9, 0.6));
    texture
}

/// A ragged cluster of broad leaves.
pub(super) fn leaves() -> Texture {
    let mut texture = Texture::clear(256, 256, tone(0.45));
    let mut random = Random::new(14);
    for layer in fractions(26) {
        let sprig = Vec2::splat(128.0) + random.in_disc() * 92.0;
        for _ in 0..7 {
            let leaf = swung(random.angle()) * random.range(18.0, 30.0);
            let color = tone(layer * 0.55 + random.range(0.0, 0.45));
            texture.stroke(sprig + leaf * 0.1, sprig + leaf * 0.55, [1.0, 5.5], color * 0.85);
            texture.stroke(sprig + leaf * 0.55, sprig + leaf, [5.5, 1.0], color);
        }
    }
    texture
}

/// A tuft of sedge, rooted at the bottom of the image.
pub(super) fn sedge() -> Texture {
    const SEGMENTS: u32 = 6;
    let mut texture = Texture::clear(256, 256, tone(0.6));
    let mut random = Random::new(15);
    for _ in 0..70 {
        let spread = random.range(-1.0, 1.0);
        let root = vec2(128.0 + spread * 45.0, 256.0);
        let (lean, height) = (spread * 42.0 + random.range(-36.0, 36.0), random.range(100.0, 250.0));
        let point = |t: f32| root + vec2(lean * t * t, -height * t * (1.2 - 0.2 * t));
        let freshness = random.range(0.5, 1.1);
        for (low, high) in fractions(SEGMENTS).zip(fractions(SEGMENTS).skip(1)) {
            let radii = [mix(2.2, 0.5, low), mix(2.2, 0.5, high)];
            texture.stroke(point(low), point(high), radii, tone(freshness * high));
        }
    }
    texture
}
