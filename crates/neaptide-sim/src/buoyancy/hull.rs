//! The closed shape that displaces water.

use std::ops::Range;

use glam::{DMat3, DVec3};

use super::{fit, loft};
use crate::check::{SettingsError, check_range};

/// The least and the greatest extent of a hull, in metres.
const SIZE_M: std::ops::RangeInclusive<f64> = 1e-4..=1e6;

/// A closed mesh of a few hundred triangles, in metres. A catamaran has one for each hull, and one for its deck.
#[derive(Clone, Debug)]
pub struct Hull {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// The vertices of each closed mesh.
    parts: Vec<Range<usize>>,
    bounds: (DVec3, DVec3),
    volume: f64,
    up: DVec3,
    long_axis: DVec3,
    pub(super) centroid: DVec3,
    /// The mean square distance of its volume from the centroid, along each axis.
    pub(super) variance: DVec3,
    /// It has a right way up, and needs ballast to keep it.
    pub(super) is_vessel: bool,
}

impl Hull {
    /// A box of this full size, centred on the origin.
    pub fn cuboid(size: DVec3) -> Result<Self, SettingsError> {
        check_range("size", size.to_array(), SIZE_M, "m").map(|()| loft::cuboid(size))
    }

    /// An ellipsoid of this full size, centred on the origin. The mesh has the volume of the smooth shape.
    pub fn ellipsoid(size: DVec3) -> Result<Self, SettingsError> {
        check_range("size", size.to_array(), SIZE_M, "m").map(|()| loft::ellipsoid(size))
    }

    /// Fits a hull to a model that has Y up and its length along X or Z. The model may be open, and its triangles
    /// may face either way. The hull follows the planking up to the gunwale, is closed across the top, and leaves out
    /// masts, sails, rigging and oars. Where water can pass between hulls or floats, each is fitted apart.
    pub fn fit(positions: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self, SettingsError> {
        Self::fit_with_up(positions, triangles, DVec3::Y)
    }

    /// [`Hull::fit`] for a model with any of its axes up, such as [`up_axis`](super::up_axis) finds.
    pub fn fit_with_up(positions: &[DVec3], triangles: &[[u32; 3]], up: DVec3) -> Result<Self, SettingsError> {
        let fail = |problem: &str| SettingsError::new("model", problem);
        let corners = fit::corners(positions, triangles)?;
        if corners.is_empty() {
            return Err(fail("has no triangles to fit a hull to"));
        }
        let hull =
            fit::fit(corners, check_axis("up", up)?).ok_or_else(|| fail("encloses no volume to fit a hull to"))?;
        check_range("model", hull.size().to_array(), SIZE_M, "m across")?;
        Ok(hull)
    }

    /// The same shape, meant to float with this one of its axes up.
    pub fn with_up(self, up: DVec3) -> Result<Self, SettingsError> {
        Ok(Self { long_axis: longest(self.size(), check_axis("up", up)?), up, ..self })
    }

    /// Its corners.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// Indices into the vertices, anticlockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Which of the vertices belong to each of its closed meshes.
    pub fn parts(&self) -> &[Range<usize>] {
        &self.parts
    }

    /// In cubic metres.
    pub fn volume(&self) -> f64 {
        self.volume
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        self.bounds
    }

    /// Its extent along each axis.
    pub fn size(&self) -> DVec3 {
        self.bounds.1 - self.bounds.0
    }

    /// Which of its axes is up when it floats level. It is +Y unless another was named.
    pub fn up(&self) -> DVec3 {
        self.up
    }

    /// The positive end of the level axis that it is longer along.
    pub fn long_axis(&self) -> DVec3 {
        self.long_axis
    }

    /// The third axis.
    pub(super) fn across(&self) -> DVec3 {
        1.0 - self.up.abs() - self.long_axis
    }

    pub(super) fn length_and_beam(&self) -> (f64, f64) {
        (self.size().dot(self.long_axis), self.size().dot(self.across()))
    }

    /// The heights of its keel and of its top, along `up`.
    pub(super) fn heights(&self) -> (f64, f64) {
        let [a, b] = [self.bounds.0, self.bounds.1].map(|corner| corner.dot(self.up));
        (a.min(b), a.max(b))
    }

    /// The point straight over or under `point` at this height.
    pub(super) fn at_height(&self, point: DVec3, height: f64) -> DVec3 {
        point * (1.0 - self.up.abs()) + self.up * height
    }

    /// One vessel of several parts, which have Y up.
    pub(super) fn joined<'a>(hulls: impl Iterator<Item = &'a Self>, long_axis: DVec3) -> Self {
        let (mut vertices, mut triangles, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for hull in hulls {
            let first = vertices.len();
            triangles.extend(hull.triangles.iter().map(|triangle| triangle.map(|index| first as u32 + index)));
            vertices.extend(&hull.vertices);
            parts.push(first..vertices.len());
        }
        Self { parts, long_axis, is_vessel: true, ..Self::measured(vertices, triangles) }
    }

    /// In other axes.
    pub(super) fn turned(self, frame: DMat3) -> Self {
        let vertices = self.vertices.iter().map(|vertex| frame * *vertex).collect();
        let (up, long_axis) = (frame * self.up, (frame * self.long_axis).abs());
        Self { parts: self.parts, up, long_axis, is_vessel: self.is_vessel, ..Self::measured(vertices, self.triangles) }
    }

    pub(super) fn measured(vertices: Vec<DVec3>, mut triangles: Vec<[u32; 3]>) -> Self {
        let bounds = bounds_of(&vertices);
        let apex = (bounds.0 + bounds.1) / 2.0;
        let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DVec3::ZERO);
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize] - apex);
            let (tetrahedron, sum) = (a.dot(b.cross(c)) / 6.0, a + b + c);
            volume += tetrahedron;
            first += sum * (tetrahedron / 4.0);
            second += (a * a + b * b + c * c + sum * sum) * (tetrahedron / 20.0);
        }
        if volume < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let mean = first / volume;
        let variance = second / volume - mean * mean;
        Self {
            parts: std::iter::once(0..vertices.len()).collect(),
            vertices,
            triangles,
            bounds,
            volume: volume.abs(),
            up: DVec3::Y,
            long_axis: longest(bounds.1 - bounds.0, DVec3::Y),
            centroid: apex + mean,
            variance,
            is_vessel: false,
        }
    }
}

fn longest(size: DVec3, up: DVec3) -> DVec3 {
    DVec3::AXES[(size * (1.0 - up.abs())).max_position()]
}

/// Refuses all but the six axes.
pub fn check_axis(field: &str, axis: DVec3) -> Result<DVec3, SettingsError> {
    let problem = || SettingsError::new(field, "must be plus or minus X, Y or Z");
    DVec3::AXES.contains(&axis.abs()).then_some(axis).ok_or_else(problem)
}

pub(super) fn bounds_of(points: &[DVec3]) -> (DVec3, DVec3) {
    points.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| (min.min(*point), max.max(*point)))
}
