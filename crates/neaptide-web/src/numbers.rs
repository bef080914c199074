//! Lists of numbers from JavaScript. A pose is 7: position and rotation. A motion adds velocity and angular velocity.

use neaptide_sim::buoyancy::{Motion, Pose};
use neaptide_sim::glam::{DQuat, DVec3};
use wasm_bindgen::JsValue;

use crate::error::error;

pub fn numbers<const N: usize>(name: &str, values: &[f64]) -> Result<[f64; N], JsValue> {
    let finite = values.try_into().ok().filter(|values: &[f64; N]| values.iter().all(|value| value.is_finite()));
    finite.ok_or_else(|| error(format!("`{name}` must be {N} finite numbers")))
}

pub fn vector(name: &str, values: &[f64]) -> Result<DVec3, JsValue> {
    numbers(name, values).map(DVec3::from_array)
}

pub fn points(positions: &[f64]) -> Vec<DVec3> {
    positions.as_chunks().0.iter().copied().map(DVec3::from_array).collect()
}

pub fn pose(values: &[f64]) -> Result<Pose, JsValue> {
    let values = numbers::<7>("pose", values)?;
    let rotation = DQuat::from_slice(&values[3..]).normalize();
    if !rotation.is_finite() {
        return Err(error("`rotation` must be a quaternion that is not zero"));
    }
    Ok((DVec3::from_slice(&values), rotation))
}

pub fn motion(values: &[f64]) -> Result<Motion, JsValue> {
    let values = numbers::<13>("motion", values)?;
    let (position, rotation) = pose(&values[..7])?;
    Ok(Motion::at(position, rotation).moving(DVec3::from_slice(&values[7..]), DVec3::from_slice(&values[10..])))
}

pub fn of_motion(motion: &Motion) -> Vec<f64> {
    let [position, velocity, spin] =
        [motion.position, motion.velocity, motion.angular_velocity].map(|it| it.to_array());
    [&position[..], &motion.rotation.to_array(), &velocity, &spin].concat()
}
