//! Colour and clarity, and the coefficients that the renderer takes from them.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Jerlov;
use crate::check::{SettingsError, check_range};

/// What water does to light: measured coefficients, or a colour and a visibility, which take precedence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Optics {
    /// A measured kind of sea water. It supplies the `absorption` and `scattering` that are not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jerlov: Option<Jerlov>,
    /// Light absorbed per metre, for red, green and blue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absorption: Option<[f64; 3]>,
    /// Light scattered per metre, for red, green and blue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scattering: Option<[f64; 3]>,
    /// The linear colour that deep water fades to, under a white sky of radiance 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<[f64; 3]>,
    /// The path through water, in metres, that leaves 2% of an object's contrast in the clearest channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<f64>,
    /// Whether daylight dims on its way down. Turn it off if the host lights submerged objects itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub downwelling: Option<bool>,
}

/// Optics as the shaders use them, each for red, green and blue.
#[derive(Clone, Copy, Debug)]
pub struct Medium {
    /// Per metre along a line of sight.
    pub extinction: DVec3,
    /// Per metre along daylight's way down.
    pub downwelling: DVec3,
    /// Whether daylight dims on its way down to the host's objects too: 1 or 0.
    pub dims_objects: f64,
    /// The diffuse reflectance of water with no bottom.
    pub deep_color: DVec3,
    /// In mm/h.
    pub rain: f64,
}

impl Medium {
    /// Coefficients blend by their logarithms, or murky water would take over in the first moments.
    pub(crate) fn mix(&self, other: &Self, t: f64) -> Self {
        let by_ratio = |a: DVec3, b: DVec3| (a + 1e-6) * ((b + 1e-6) / (a + 1e-6)).map(|ratio| libm::pow(ratio, t));
        Self {
            extinction: by_ratio(self.extinction, other.extinction),
            downwelling: by_ratio(self.downwelling, other.downwelling),
            dims_objects: self.dims_objects + (other.dims_objects - self.dims_objects) * t,
            deep_color: self.deep_color.lerp(other.deep_color, t),
            rain: self.rain + (other.rain - self.rain) * t,
        }
    }
}

/// At 650, 550 and 450 nm (Pope and Fry 1997).
const PURE_ABSORPTION: DVec3 = DVec3::new(0.34, 0.0565, 0.00922);
/// Pure seawater (Morel 1974). Molecules scatter half of this backwards.
const PURE_SCATTERING: DVec3 = DVec3::new(0.000932, 0.00191, 0.00453);
/// The share of their scattering that particles send backwards (Petzold 1972).
const PARTICLE_BACKSCATTER: f64 = 0.02;
/// Deep water reflects this times b_b / (a + b_b) (Morel and Prieur 1977).
const REFLECTANCE_FACTOR: f64 = 0.33;
/// -ln(0.02), the optical depth at which an object is lost from sight.
const VISIBILITY_OPTICAL_DEPTH: f64 = 3.912;
/// The share of a visibility's extinction taken to be forward scattering, which does not stop daylight.
const FORWARD_SHARE: f64 = 0.6;

impl Optics {
    /// Those of a lake with no preset. Chosen by eye: it hides its bed within a few metres, so that the ground's own colour
    /// does not become the lake's.
    pub(crate) fn lake() -> Self {
        let (absorption, scattering) = (Some([0.42, 0.13, 0.11]), Some([0.2, 0.23, 0.26]));
        Self { absorption, scattering, color: Some([0.003, 0.028, 0.05]), ..Self::default() }
    }

    /// These settings, with what they leave out taken from `base`.
    pub(crate) fn over(&self, base: &Self) -> Self {
        let [absorption, scattering] = self.jerlov.map_or([None; 2], |kind| kind.coefficients().map(Some));
        let keeps_look = self.absorption.or(self.scattering).or(absorption).is_none();
        Self {
            jerlov: self.jerlov,
            absorption: self.absorption.or(absorption).or(base.absorption),
            scattering: self.scattering.or(scattering).or(base.scattering),
            color: self.color.or(base.color.filter(|_| keeps_look)),
            visibility: self.visibility.or(base.visibility.filter(|_| keeps_look)),
            downwelling: self.downwelling.or(base.downwelling).or(Some(true)),
        }
    }

    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        check_range("absorption", self.absorption.into_iter().flatten(), 0.0..=1000.0, "per metre")?;
        check_range("scattering", self.scattering.into_iter().flatten(), 0.0..=1000.0, "per metre")?;
        check_range("color", self.color.into_iter().flatten(), 0.0..=1.0, "")?;
        check_range("visibility", self.visibility, 0.01..=1000.0, "m")
    }

    pub(crate) fn medium(&self, rain: Option<f64>) -> Medium {
        let absorption = self.absorption.map_or(PURE_ABSORPTION, DVec3::from);
        let scattering = self.scattering.map_or(PURE_SCATTERING, DVec3::from);
        let molecular = scattering.min(PURE_SCATTERING);
        let backscatter = 0.5 * molecular + PARTICLE_BACKSCATTER * (scattering - molecular);
        let mut extinction = absorption + scattering;
        let mut downwelling = absorption + backscatter;
        let physical_color = REFLECTANCE_FACTOR * backscatter / downwelling.max(DVec3::splat(1e-12));
        let deep_color = self.color.map_or(physical_color, DVec3::from);
        if let Some(visibility) = self.visibility {
            // Water passes best the light that it also sends back, so the colour tints what is seen through it.
            let floored = deep_color + 0.1 * deep_color.max_element() + 1e-9;
            let tinted = (floored.max_element() / floored).map(f64::sqrt) + PURE_ABSORPTION * visibility * 0.15;
            let clearest = VISIBILITY_OPTICAL_DEPTH / visibility;
            extinction = tinted / tinted.min_element() * clearest;
            downwelling = extinction - FORWARD_SHARE * clearest;
        }
        let dims_objects = (self.downwelling != Some(false)).into();
        Medium { extinction, downwelling, dims_objects, deep_color, rain: rain.unwrap_or(0.0) }
    }
}
