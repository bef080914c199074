//! Hulls, buoyancy and hull masks. A motion is 13 numbers: position, rotation, velocity and angular velocity.

use std::sync::Arc;

use neaptide::glam::{DQuat, DVec3};
use neaptide_sim::buoyancy::{self, Forces, Method, Motion, Weight};
use wasm_bindgen::prelude::*;

use super::{numbers, vector};
use crate::error::{error, settings_error};
use crate::surface::Surface;

fn mesh(positions: &[f64]) -> Vec<DVec3> {
    positions.as_chunks().0.iter().copied().map(DVec3::from_array).collect()
}

fn motion(values: &[f64]) -> Result<Motion, JsValue> {
    let values = numbers::<13>("motion", values)?;
    let rotation = DQuat::from_slice(&values[3..]).normalize();
    if !rotation.is_finite() {
        return Err(error("`rotation` must be a quaternion that is not zero"));
    }
    Ok(Motion::at(DVec3::from_slice(&values), rotation)
        .moving(DVec3::from_slice(&values[7..]), DVec3::from_slice(&values[10..])))
}

/// `buoyancy::Hull`.
#[wasm_bindgen]
pub struct Hull(Arc<buoyancy::Hull>);

#[wasm_bindgen]
impl Hull {
    /// Fitted to a model's triangles, in metres.
    pub fn fit(positions: &[f64], indices: &[u32]) -> Result<Self, JsValue> {
        buoyancy::Hull::fit(&mesh(positions), indices.as_chunks().0)
            .map(|hull| Self(hull.into()))
            .map_err(settings_error)
    }

    /// A box or an ellipsoid of this full size, about its centre.
    pub fn shape(size: &[f64], round: bool) -> Result<Self, JsValue> {
        let make = if round { buoyancy::Hull::ellipsoid } else { buoyancy::Hull::cuboid };
        make(vector("size", size)?).map(|hull| Self(hull.into())).map_err(settings_error)
    }

    /// Three numbers each.
    pub fn vertices(&self) -> Vec<f64> {
        self.0.vertices().iter().flat_map(DVec3::to_array).collect()
    }

    /// Three indices each.
    pub fn triangles(&self) -> Vec<u32> {
        self.0.triangles().concat()
    }
}

/// `neaptide::HullMask`.
#[wasm_bindgen]
pub struct HullMask(pub(super) neaptide::HullMask);

#[wasm_bindgen]
impl HullMask {
    /// The volume of a mesh.
    #[wasm_bindgen(constructor)]
    pub fn new(positions: &[f64], indices: &[u32]) -> Result<Self, JsValue> {
        neaptide::HullMask::new(&mesh(positions), indices.as_chunks().0).map(Self).map_err(settings_error)
    }
}

/// `buoyancy::FloatingBody`. It remembers its last step, for its wake.
#[wasm_bindgen]
pub struct FloatingBody {
    body: buoyancy::FloatingBody,
    pub(super) wake: Option<neaptide::WakeSource>,
}

#[wasm_bindgen]
impl FloatingBody {
    /// `weight` is a mass in kg, or a density in kg/m³. With no probes, pressure is summed over the hull.
    #[wasm_bindgen(constructor)]
    pub fn new(hull: &Hull, weight: f64, is_density: bool, probes: u32) -> Result<Self, JsValue> {
        let weight = if is_density { Weight::Density(weight) } else { Weight::Mass(weight) };
        let method = if probes == 0 { Method::Hull } else { Method::Probes(probes) };
        Ok(Self {
            body: buoyancy::FloatingBody::new(hull.0.clone(), weight, method).map_err(settings_error)?,
            wake: None,
        })
    }

    /// Mass, centre of mass, inertia about it along the hull's axes, and top speed: 8 numbers.
    pub fn properties(&self) -> Vec<f64> {
        let body = &self.body;
        [&[body.mass()][..], &body.centre_of_mass().to_array(), &body.inertia().to_array(), &[body.helm.top_speed]]
            .concat()
    }

    /// Throttle and rudder are from -1 to 1, and the top speed is in m/s.
    pub fn steer(&mut self, throttle: f64, rudder: f64, top_speed: f64) -> Result<(), JsValue> {
        let helm = &mut self.body.helm;
        [helm.throttle, helm.rudder, helm.top_speed] =
            numbers("throttle, rudder and top speed", &[throttle, rudder, top_speed])?;
        Ok(())
    }

    /// Ahead in the hull's frame: plus or minus X or Z.
    #[wasm_bindgen(js_name = setBow)]
    pub fn set_bow(&mut self, direction: &[f64]) -> Result<(), JsValue> {
        self.body.helm.bow = vector("bow", direction)?;
        Ok(())
    }

    /// Sets the rudder to bring the bow to a compass bearing.
    #[wasm_bindgen(js_name = steerTo)]
    pub fn steer_to(&mut self, bearing_deg: f64, now: &[f64]) -> Result<(), JsValue> {
        self.body.helm.steer_to(bearing_deg, &motion(now)?);
        Ok(())
    }

    /// Holds it softly at the place and heading of a motion; an empty list lets go.
    pub fn moor(&mut self, place: &[f64]) -> Result<(), JsValue> {
        self.body.moor((!place.is_empty()).then(|| motion(place)).transpose()?);
        Ok(())
    }

    /// For an engine's next `dt` seconds: the force at the centre of mass, the torque and the draft; 7 numbers.
    pub fn forces(&mut self, surface: &Surface, now: &[f64], dt: f64) -> Result<Vec<f64>, JsValue> {
        let now = motion(now)?;
        let forces = self.body.forces(&surface.surface, &now, dt);
        self.remember(surface, &now, &forces);
        Ok([&forces.force.to_array()[..], &forces.torque.to_array(), &[forces.draft]].concat())
    }

    /// Moves `now` on by `dt` seconds, at most 1/30, with no engine. Returns the draft.
    pub fn step(&mut self, surface: &Surface, now: &mut [f64], dt: f64) -> Result<f64, JsValue> {
        let mut next = motion(now)?;
        let forces = self.body.step(&surface.surface, &mut next, dt);
        self.remember(surface, &next, &forces);
        next.position.write_to_slice(now);
        next.rotation.write_to_slice(&mut now[3..]);
        next.velocity.write_to_slice(&mut now[7..]);
        next.angular_velocity.write_to_slice(&mut now[10..]);
        Ok(forces.draft)
    }

    fn remember(&mut self, surface: &Surface, now: &Motion, forces: &Forces) {
        let centre = now.position + now.rotation * self.body.centre_of_mass();
        self.wake = surface.surface.height([centre.x, centre.z].into()).map(|height| {
            neaptide::WakeSource::of_hull(
                self.body.hull(),
                (now.position, now.rotation),
                forces.velocity_through_water,
                forces.draft,
                height,
            )
        });
    }
}
