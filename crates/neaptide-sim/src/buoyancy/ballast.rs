//! Where a body's weight lies.

use glam::DVec3;

use super::Hull;
use super::rest::Rest;

/// The centre of mass is placed for sea water, in kg/m³.
pub(super) const DESIGN_DENSITY: f64 = 1025.0;
/// A vessel's least metacentric height, over its beam. Ships have 0.04 to 0.12.
const METACENTRIC_HEIGHT: f64 = 0.1;
/// With more of it under water than this, a vessel may lose its waterplane, and must be stable without one.
const AWASH: f64 = 0.9;

/// Shapes, crates, barrels and logs are uniform. A vessel's weight lies over or under its centre of buoyancy.
pub(super) fn centre_of_mass(hull: &Hull, rest: &Rest) -> DVec3 {
    if !hull.is_vessel {
        return hull.centroid;
    }
    let radius = if rest.volume < AWASH * hull.volume() { rest.metacentric_radius(hull) } else { 0.0 };
    let stable = rest.centre_of_buoyancy.dot(hull.up()) + radius - METACENTRIC_HEIGHT * hull.length_and_beam().1;
    hull.at_height(rest.centre_of_buoyancy, hull.centroid.dot(hull.up()).min(stable))
}

/// How far a vessel shifts its weight to stay level in other water. An engine has been given its centre of mass, so the
/// shift acts as a torque.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trim {
    density: f64,
    shift: DVec3,
}

impl Trim {
    pub const DESIGN: Self = Self { density: DESIGN_DENSITY, shift: DVec3::ZERO };

    pub fn shift(&mut self, hull: &Hull, mass: f64, centre_of_mass: DVec3, density: f64) -> DVec3 {
        if hull.is_vessel && density != self.density {
            let centre = Rest::displacing(hull, mass / density).centre_of_buoyancy;
            *self = Self { density, shift: hull.at_height(centre - centre_of_mass, 0.0) };
        }
        self.shift
    }
}
