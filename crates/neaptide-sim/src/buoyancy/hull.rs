//! The closed shape that displaces water.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::fit;
use crate::check::{SettingsError, check_range};

/// The least and the greatest extent of a hull, in metres.
const SIZE_M: std::ops::RangeInclusive<f64> = 1e-4..=1e6;

/// A closed mesh of a few hundred triangles, in metres, with Y up.
#[derive(Clone, Debug)]
pub struct Hull {
    vertices: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    bounds: (DVec3, DVec3),
    volume: f64,
    pub(super) centroid: DVec3,
    /// The mean square distance of its volume from the centroid, along each axis.
    pub(super) variance: DVec3,
    /// It has a right way up, and needs ballast to keep it.
    pub(super) is_vessel: bool,
}

impl Hull {
    /// A box of this full size, centred on the origin.
    pub fn cuboid(size: DVec3) -> Result<Self, SettingsError> {
        // The waves are read at the vertices, so flat faces need some too.
        const SECTIONS: u32 = 9;
        const SIDE: [(f64, f64); 5] = [(-0.5, 1.0 / 6.0), (-0.5, 0.5), (0.0, 0.5), (0.5, 0.5), (0.5, 1.0 / 6.0)];
        check_range("size", size.to_array(), SIZE_M, "m")?;
        let along = |section: u32| f64::from(section) / f64::from(SECTIONS - 1) - 0.5;
        let side: Vec<_> = (0..SECTIONS).flat_map(|section| SIDE.map(|(y, z)| dvec3(along(section), y, z))).collect();
        Ok(Self::stretched(&side, SIDE.len(), size))
    }

    /// An ellipsoid of this full size, centred on the origin. The mesh has the volume of the smooth shape.
    pub fn ellipsoid(size: DVec3) -> Result<Self, SettingsError> {
        const SECTIONS: usize = 11;
        const LEVELS: usize = 8;
        check_range("size", size.to_array(), SIZE_M, "m")?;
        let half_turn = |index: usize, count: usize| libm::sincos(PI * (index as f64 + 0.5) / count as f64);
        let point = |index: usize| {
            let ((radius, x), (z, y)) = (half_turn(index / LEVELS, SECTIONS), half_turn(index % LEVELS, LEVELS));
            dvec3(x, y * radius, z * radius) / 2.0
        };
        let side: Vec<_> = (0..SECTIONS * LEVELS).map(point).collect();
        let growth = libm::cbrt(PI / 6.0 / Self::stretched(&side, LEVELS, DVec3::ONE).volume);
        Ok(Self::stretched(&side, LEVELS, size * growth))
    }

    /// Fits a hull to a model that has Y up and its length along X or Z. The model may be open, and its triangles
    /// may face either way. The hull follows the planking up to the gunwale, is closed across the top, and leaves out
    /// masts, sails, rigging and oars. It is the same on both sides of its centre line.
    pub fn fit(positions: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self, SettingsError> {
        let fail = |problem: &str| SettingsError::new("model", problem);
        let mut corners = Vec::with_capacity(triangles.len());
        for triangle in triangles {
            match triangle.map(|index| positions.get(index as usize).copied().filter(|it| it.is_finite())) {
                [Some(a), Some(b), Some(c)] => corners.push([a, b, c]),
                _ => return Err(fail("has a vertex that is missing or not finite")),
            }
        }
        if corners.is_empty() {
            return Err(fail("has no triangles to fit a hull to"));
        }
        let hull = fit::fit(&mut corners).ok_or_else(|| fail("encloses no volume to fit a hull to"))?;
        check_range("model", hull.size().to_array(), SIZE_M, "m across")?;
        Ok(hull)
    }

    /// Its corners.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// Indices into the vertices, anticlockwise from outside.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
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

    /// +X or +Z, whichever it is longer along.
    pub fn long_axis(&self) -> DVec3 {
        if self.size().z > self.size().x { DVec3::Z } else { DVec3::X }
    }

    pub(super) fn length_and_beam(&self) -> (f64, f64) {
        let plan = self.size().xz();
        (plan.max_element(), plan.min_element())
    }

    fn stretched(side: &[DVec3], levels: usize, size: DVec3) -> Self {
        Self::loft(side, levels, &|point| size * if size.z > size.x { point.zyx() } else { point })
    }

    /// Joins sections along X. `side` has `levels` points of each, on the +Z side, and the other side mirrors them.
    pub(super) fn loft(side: &[DVec3], levels: usize, place: &dyn Fn(DVec3) -> DVec3) -> Self {
        let mut vertices: Vec<DVec3> = Vec::new();
        for section in side.chunks(levels) {
            let mirrored = section.iter().rev().map(|point| point.with_z(-point.z));
            vertices.extend(section.iter().copied().chain(mirrored).map(place));
        }
        let (ring, count) = (2 * levels as u32, vertices.len() as u32);
        let last = count - ring;
        for start in [0, last as usize] {
            let middle = vertices[start..][..2 * levels].iter().sum::<DVec3>() / f64::from(ring);
            vertices.push(middle);
        }
        let mut triangles: Vec<[u32; 3]> = Vec::new();
        for from in 0..ring {
            let to = (from + 1) % ring;
            triangles.extend([[count, to, from], [count + 1, last + from, last + to]]);
            for start in (0..last).step_by(2 * levels) {
                let [a, b, c, d] = [from, to, to + ring, from + ring].map(|index| start + index);
                // Mirrored diagonals keep the two sides equal, so that the hull floats without a list.
                triangles.extend(if from < ring / 2 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
            }
        }
        Self::measured(vertices, triangles)
    }

    fn measured(vertices: Vec<DVec3>, mut triangles: Vec<[u32; 3]>) -> Self {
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
        Self { vertices, triangles, bounds, volume: volume.abs(), centroid: apex + mean, variance, is_vessel: false }
    }
}

pub(super) fn bounds_of(points: &[DVec3]) -> (DVec3, DVec3) {
    points.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| (min.min(*point), max.max(*point)))
}
