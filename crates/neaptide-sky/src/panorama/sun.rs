//! Moves a panorama's sun out of the picture and into a directional light, so that no light is lost or counted twice.

use std::f32::consts::PI;

use glam::Vec3;

use super::layout::Equirectangular;
use neaptide_core::Sun;

/// In radians: the disc with the flare that a lens puts round it.
const RADIUS: f32 = 0.07;
/// The sky round the sun is measured out to this many radii.
const SURROUNDINGS: f32 = 1.6;
/// A sun is at least this many times as bright as the sky round it.
const LEAST_CONTRAST: f32 = 20.0;
/// A sun gives at least this share of the picture's light, which a star or a distant lamp does not.
const LEAST_SHARE: f32 = 0.01;
/// What is left in the picture is at most this many times as bright as the sky round it.
const CEILING: f32 = 2.0;

pub(super) fn extract(picture: &mut Equirectangular) -> Option<Sun> {
    let (width, height) = (picture.width, picture.height);
    let brightness = |index: usize| picture.pixels[index].element_sum();
    // A setting sun may be centred just under the horizon.
    let sky = width * (height / 2 + height / 100 + 1).min(height);
    let peak = (0..sky).max_by(|a, b| brightness(*a).total_cmp(&brightness(*b)))?;

    let (row_angle, toward_peak) = (PI / height as f32, picture.direction(peak));
    let radius = RADIUS.max(2.0 * row_angle);
    let (row, reach) = (peak / width, (SURROUNDINGS * radius / row_angle) as usize + 1);
    let (mut disc, mut around, mut area) = (Vec::new(), Vec3::ZERO, 0.0_f32);
    for index in row.saturating_sub(reach) * width..(row + reach + 1).min(height) * width {
        let apart = picture.direction(index).distance(toward_peak);
        if apart < radius {
            disc.push(index);
        } else if apart < SURROUNDINGS * radius {
            around += picture.pixels[index] * picture.solid_angle(index);
            area += picture.solid_angle(index);
        }
    }
    if area == 0.0 || brightness(peak) <= LEAST_CONTRAST * around.element_sum() / area {
        return None;
    }

    let ceiling = around / area * CEILING;
    let excess = |index: usize| (picture.pixels[index] - ceiling).max(Vec3::ZERO) * picture.solid_angle(index);
    let irradiance: Vec3 = disc.iter().map(|index| excess(*index)).sum();
    let direction: Vec3 = disc.iter().map(|index| picture.direction(*index) * excess(*index).element_sum()).sum();
    let row_light =
        |row: usize| (row * width..(row + 1) * width).map(brightness).sum::<f32>() * picture.solid_angle(row * width);
    if irradiance.element_sum() < LEAST_SHARE * (0..height).map(row_light).sum::<f32>() {
        return None;
    }
    for index in disc {
        picture.pixels[index] = picture.pixels[index].min(ceiling);
    }
    Some(Sun::new(direction, irradiance))
}
