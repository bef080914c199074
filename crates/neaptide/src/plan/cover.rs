//! How much of the picture a body of water takes, and where.

use glam::{BVec3, DVec2, DVec3, DVec4, Vec4Swizzles};
use neaptide_sim::internal::Bounds;

use crate::host::Camera;

/// In shares of the picture, from its top left corner. What lies in front of the water is not known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cover {
    pub min: DVec2,
    pub max: DVec2,
    pub area: f64,
}

impl Cover {
    pub const NONE: Self = Self { min: DVec2::ONE, max: DVec2::ZERO, area: 0.0 };
    pub const ALL: Self = Self { min: DVec2::ZERO, max: DVec2::ONE, area: 1.0 };

    /// Of a flat box.
    pub fn new(camera: &Camera, bounds: &Bounds) -> Self {
        let [bottom, top] = [bounds.min.y, bounds.max.y].map(|level| Self::of_plane(camera, bounds, level));
        Self { area: bottom.area, ..bottom.with(top) }
    }

    /// Of any box, from any side or from within. It holds every point of the box that is in view, and has no area.
    pub fn of_box(camera: &Camera, bounds: &Bounds) -> Self {
        const FACES: [[u8; 4]; 6] =
            [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let (eye, to_clip) = (camera.eye(), camera.clip_from_around(camera.position()));
        let corner = |index: u8| {
            let is_greatest = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            to_clip * (DVec3::select(is_greatest, bounds.max, bounds.min) - eye).extend(1.0)
        };
        let faces = FACES.iter().map(|face| Self::of_polygon(face.map(corner).to_vec()));
        Self { area: 0.0, ..faces.fold(Self::NONE, Self::with) }
    }

    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max), area: self.area + other.area }
    }

    pub fn widened(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin, ..self }
    }

    fn of_plane(camera: &Camera, bounds: &Bounds, level: f64) -> Self {
        let (eye, to_clip) = (camera.eye(), camera.clip_from_around(camera.position()));
        let [min, max] = [bounds.min, bounds.max].map(|at| at - eye);
        let corners = [[min.x, min.z], [max.x, min.z], [max.x, max.z], [min.x, max.z]];
        Self::of_polygon(corners.map(|[x, z]| to_clip * DVec4::new(x, level - eye.y, z, 1.0)).to_vec())
    }

    /// Its corners are in clip space.
    fn of_polygon(mut polygon: Vec<DVec4>) -> Self {
        for side in [DVec4::X, DVec4::NEG_X, DVec4::Y, DVec4::NEG_Y] {
            polygon = clipped(&polygon, DVec4::W + side);
        }
        let place = |clip: &DVec4| clip.xy() / clip.w.max(1e-12) * DVec2::new(0.5, -0.5) + 0.5;
        let places: Vec<DVec2> = polygon.iter().map(place).collect();
        let twice_area: f64 = places.iter().zip(places.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum();
        let empty = Self { area: twice_area.abs() / 2.0, ..Self::NONE };
        places.iter().fold(empty, |cover, at| cover.with(Self { min: *at, max: *at, area: 0.0 }))
    }
}

/// The part of a convex polygon that is on the inner side of a plane (Sutherland and Hodgman 1974).
fn clipped(polygon: &[DVec4], plane: DVec4) -> Vec<DVec4> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from, to) = (plane.dot(*a), plane.dot(*b));
        if from >= 0.0 {
            kept.push(*a);
        }
        if (from >= 0.0) != (to >= 0.0) {
            kept.push(a.lerp(*b, from / (from - to)));
        }
    }
    kept
}

/// Whether a box, given by its least and greatest corners, may be within a camera's sides.
pub(crate) fn is_within(sides: &[DVec4; 4], [min, max]: [DVec3; 2]) -> bool {
    sides.iter().all(|side| side.dot(DVec3::select(side.truncate().cmpgt(DVec3::ZERO), max, min).extend(1.0)) >= 0.0)
}

/// Whether all of such a box is.
pub(super) fn is_wholly_within(sides: &[DVec4; 4], [min, max]: [DVec3; 2]) -> bool {
    is_within(sides, [max, min])
}
