//! Hulls and buoyancy.

use std::sync::Arc;

use neaptide_sim::SettingsError;
use neaptide_sim::buoyancy::{self, Forces, Method, Motion, WakeSource, Weight, check_axis};
use neaptide_sim::glam::DVec3;
use wasm_bindgen::prelude::*;

use crate::error::settings_error;
use crate::numbers::{motion, numbers, of_motion, points, pose, vector};
use crate::surface::Surface;

/// Which of a mesh's axes is up, when it starts in this pose.
#[wasm_bindgen(js_name = upAxis)]
pub fn up_axis(positions: &[f64], indices: &[u32], start: &[f64]) -> Result<Vec<f64>, JsValue> {
    Ok(buoyancy::up_axis(&points(positions), indices.as_chunks().0, pose(start)?.1).to_array().into())
}

/// `buoyancy::Hull`.
#[wasm_bindgen]
pub struct Hull(pub(crate) Arc<buoyancy::Hull>);

#[wasm_bindgen]
impl Hull {
    /// Fitted to a model's triangles, in metres.
    pub fn fit(positions: &[f64], indices: &[u32], up: &[f64]) -> Result<Self, JsValue> {
        buoyancy::Hull::fit_with_up(&points(positions), indices.as_chunks().0, vector("up", up)?)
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

/// `buoyancy::FloatingBody`. It remembers its last step, for its wake.
#[wasm_bindgen]
pub struct FloatingBody {
    pub(crate) body: buoyancy::FloatingBody,
    /// Of each of its hulls.
    pub(crate) wakes: Vec<Option<WakeSource>>,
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
            wakes: Vec::new(),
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

    /// The share of an open boat that water has filled, or NaN for a closed one. A `share` that is not NaN sets it.
    pub fn flooded(&mut self, share: f64) -> f64 {
        self.body.flooded = Some(share).filter(|it| !it.is_nan()).or(self.body.flooded);
        self.body.flooded.unwrap_or(f64::NAN)
    }

    /// Ahead in the hull's frame: one of its level axes.
    #[wasm_bindgen(js_name = setBow)]
    pub fn set_bow(&mut self, direction: &[f64]) -> Result<(), JsValue> {
        let bow = check_axis("bow", vector("bow", direction)?).map_err(settings_error)?;
        if bow.dot(self.body.hull().up()) != 0.0 {
            return Err(settings_error(SettingsError::new(
                "bow",
                "is along the axis that is up: change it, or give `up`",
            )));
        }
        self.body.helm.bow = bow;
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
        now.copy_from_slice(&of_motion(&next));
        Ok(forces.draft)
    }

    pub(crate) fn remember(&mut self, surface: &Surface, now: &Motion, forces: &Forces) {
        self.wakes.clear();
        // A server draws no wakes.
        if cfg!(feature = "gpu") {
            self.wakes.extend(WakeSource::of_parts(self.body.hull(), now.pose(), forces, &surface.surface));
        }
    }
}
