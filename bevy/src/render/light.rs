//! Bevy's lights and fog in neaptide's terms. Bevy's colour target holds radiance times the camera's exposure.

use std::f32::consts::PI;

use bevy::prelude::*;
use neaptide::{Fog, Light};

pub(crate) fn linear(color: Color) -> Vec3 {
    color.to_linear().to_vec3()
}

/// Bevy spreads a light's lumens over the whole sphere, even a spot light's.
fn candela(color: Color, lumens: f32) -> Vec3 {
    linear(color) * lumens / (4.0 * PI)
}

pub(crate) fn point(lamp: &PointLight, pose: &GlobalTransform) -> Light {
    let light = Light::point(pose.translation().as_dvec3(), candela(lamp.color, lamp.intensity));
    sized(light, lamp.range, lamp.radius)
}

pub(crate) fn spot(lamp: &SpotLight, pose: &GlobalTransform) -> Light {
    let (position, intensity) = (pose.translation().as_dvec3(), candela(lamp.color, lamp.intensity));
    let inner = lamp.inner_angle.min(lamp.outer_angle);
    sized(Light::spot(position, intensity, pose.forward().as_vec3(), inner, lamp.outer_angle), lamp.range, lamp.radius)
}

/// Bevy's default radius of zero leaves neaptide's default, so that still water shows the light at all.
fn sized(mut light: Light, range: f32, radius: f32) -> Light {
    light.range = range;
    if radius > 0.0 {
        light.radius = radius;
    }
    light
}

/// The nearest of neaptide's falloffs. Bevy's fog colour is not scaled by exposure.
pub(crate) fn fog(fog: &DistanceFog) -> Option<Fog> {
    let (color, strength) = (linear(fog.color), fog.color.alpha());
    let exponential = |density: f32, power: f32| Fog::exponential(color, density * strength, power);
    (strength > 0.0).then(|| match fog.falloff {
        FogFalloff::Linear { start, end } => Fog::smooth(color, start, start + (end - start) / strength),
        FogFalloff::Exponential { density } => exponential(density, 1.0),
        FogFalloff::ExponentialSquared { density } => exponential(density, 2.0),
        FogFalloff::Atmospheric { extinction, .. } => exponential(extinction.element_sum() / 3.0, 1.0),
    })
}
