//! Finds the hulls in a model.

mod grid;
mod plan;
mod side;
mod upright;

use glam::{DMat3, DVec3, Vec3Swizzles};

use super::hull::{Hull, bounds_of};
use super::loft::loft;
use crate::check::SettingsError;
use plan::{Plan, Plot};
use side::{LEVELS, View};
pub use upright::up_axis;

/// Of a lone hull, and of each of several.
const SECTIONS: usize = 19;
const PART_SECTIONS: usize = 13;
const MAX_PARTS: usize = 24;
/// A crate, a barrel or a log is the same upside down to within this share of its size, and a boat is not.
const SYMMETRY: f64 = 0.1;
/// A tunnel is at least this share of the height from keel to deck.
const TUNNEL_HEIGHT: f64 = 0.15;
/// A part with less of the volume than this is an oar or a fender.
const PART_VOLUME: f64 = 0.015;
/// One hull serves in place of several if its volume and its extent are within this share of theirs.
const ALIKE: f64 = 0.08;

type Triangles = Vec<[DVec3; 3]>;

/// The corners of each triangle.
pub(super) fn corners(positions: &[DVec3], triangles: &[[u32; 3]]) -> Result<Triangles, SettingsError> {
    let corners = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| positions.get(index as usize).copied().filter(|it| it.is_finite()));
        Some([a?, b?, c?])
    };
    let corners = triangles.iter().map(corners).collect::<Option<_>>();
    corners.ok_or_else(|| SettingsError::new("model", "has a vertex that is missing or not finite"))
}

/// From axes whose Y is `up` to the model's.
pub fn upright_frame(up: DVec3) -> DMat3 {
    let x = if up.x == 0.0 { DVec3::X } else { DVec3::Y };
    DMat3::from_cols(x, up, x.cross(up))
}

/// A model with Y up.
struct Model {
    triangles: Triangles,
    bounds: (DVec3, DVec3),
}

pub(super) fn fit(mut triangles: Triangles, up: DVec3) -> Option<Hull> {
    let frame = upright_frame(up);
    triangles.as_flattened_mut().iter_mut().for_each(|point| *point = frame.transpose() * *point);
    let model = Model { bounds: bounds_of(triangles.as_flattened()), triangles };
    let lone = model.lone_hull()?;
    Some(model.hulls(&lone).unwrap_or(lone).turned(frame))
}

impl Model {
    fn lone_hull(&self) -> Option<Hull> {
        let along_x = self.hull(false, None);
        if along_x.as_ref().is_some_and(|hull| hull.long_axis() == DVec3::X) {
            return along_x;
        }
        self.hull(true, None).or(along_x)
    }

    /// `None` unless there are several, and `lone` does not stand for them.
    fn hulls(&self, lone: &Hull) -> Option<Hull> {
        let (plan, (min, max)) = (Plan::new(&self.triangles, self.bounds)?, self.bounds);
        let split = |plot: Plot, axis: usize| match plot.is_bridge {
            true => vec![plot],
            false => plan.split(plot, axis, TUNNEL_HEIGHT * lone.size().y, lone.bounds().1.y),
        };
        let across = usize::from(lone.long_axis() == DVec3::X);
        let rows = split(Plot { min: min.xz(), max: max.xz(), is_bridge: false }, across);
        let plots: Vec<Plot> = rows.into_iter().flat_map(|row| split(row, 1 - across)).collect();
        if !(2..=MAX_PARTS).contains(&plots.len()) {
            return None;
        }
        let part = |plot: &Plot| {
            let size = plot.max - plot.min;
            Some((self.hull(size.y > size.x, Some((&plan, *plot)))?, plot.is_bridge))
        };
        let mut parts: Vec<(Hull, bool)> = plots.iter().filter_map(part).collect();
        let volume: f64 = parts.iter().map(|(hull, _)| hull.volume()).sum();
        parts.retain(|(hull, _)| hull.volume() >= PART_VOLUME * volume);
        let longest = parts.iter().filter(|(_, is_bridge)| !is_bridge).map(|(hull, _)| hull);
        let longest = longest
            .clone()
            .nth(1)
            .and(longest.max_by(|a, b| a.length_and_beam().0.total_cmp(&b.length_and_beam().0)))?;
        let hull = Hull::joined(parts.iter().map(|(hull, _)| hull), longest.long_axis());
        let ratios = (hull.size().xz() / lone.size().xz()).extend(hull.volume() / lone.volume());
        ((ratios - 1.0).abs().max_element() > ALIKE).then_some(hull)
    }

    fn hull(&self, is_turned: bool, part: Option<(&Plan, Plot)>) -> Option<Hull> {
        let view = View { triangles: &self.triangles, bounds: self.bounds, is_turned, part };
        let ribs = view.sections(if part.is_some() { PART_SECTIONS } else { SECTIONS })?;
        let mut hull = loft(&ribs, LEVELS.len(), &|point| view.turn(point));
        let (low, high) = (hull.bounds().0.y, hull.bounds().1.y);
        let height = high - low;
        let is_lopsided = ribs.chunks(LEVELS.len()).any(|section| {
            let (keel, gunwale) = (section[0].middle, section[LEVELS.len() - 1].middle);
            (keel.y + gunwale.y - low - high).abs() > SYMMETRY * height
        });
        let is_flared = (hull.centroid.y - low) / height > 0.5 + SYMMETRY / 4.0;
        hull.is_vessel = is_lopsided || is_flared || self.bounds.1.y - high > SYMMETRY * height;
        (hull.volume() > 0.0).then_some(hull)
    }
}
