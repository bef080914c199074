//! Takes a bed from a model's triangles.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{HOLE_M, HeightField, MAX_SIDE, MIN_CELL_M, walls};
use crate::check::{COORDINATE, LEVEL};
use crate::space::lattice::Lattice;

/// An object this near the ground stands on it.
const MAX_GAP_M: f32 = 0.1;
/// Faces this near each other are one face, met on an edge that two triangles share.
const SAME_FACE_M: f32 = 1e-3;
/// Keeps rounding from losing a sample that lies on an edge, in cells or in shares of a triangle.
const SLACK: f64 = 1e-6;
/// A wall ends a model if it is within this share of its extent from a side, and the y of its normal is under this.
const OUTER_SHARE: f64 = 0.02;
const UPRIGHT: f64 = 0.25;

/// Where a triangle passes over or under a sample.
pub(super) struct Face {
    sample: u32,
    height: f32,
    up: bool,
}

impl HeightField {
    /// The ground of a model, whose triangles are in world space and wind counter-clockwise seen from outside.
    ///
    /// Each sample takes the highest up-facing surface that has no gap under it, so rocks and piers count, and bridges
    /// and tree crowns do not. A wall that passes between samples raises the nearest, however thin it is. Samples with
    /// nothing there are very deep. The longer side has `most_samples_per_side` samples, held to 2 to 4097. A model that
    /// ends in a wall is [enclosed](Self::enclose) at the wall's foot, within that count. It is `None` if no sample finds ground.
    pub fn from_triangles(triangles: &[[DVec3; 3]], most_samples_per_side: u32) -> Option<Self> {
        let Some(foot) = foot_of_outer_walls(triangles) else {
            return Self::tile_from_triangles(triangles, most_samples_per_side);
        };
        let mut bed = Self::tile_from_triangles(triangles, most_samples_per_side.clamp(2, MAX_SIDE) - 2)?;
        bed.enclose(foot as f32);
        Some(bed)
    }

    /// The most samples along a side that leave room to [enclose](Self::enclose) a bed.
    pub const MOST_ENCLOSED_SIDE: u32 = MAX_SIDE - 2;

    /// Adds a ring of samples no higher than `foot`, unless the edge is that low already. Past a bed's edge waves feel a
    /// slope, which before a quay would be metres of dry land. The ring makes it a wall.
    pub fn enclose(&mut self, foot: f32) {
        let Lattice { columns, rows, .. } = self.lattice();
        if columns == 0 || rows == 0 {
            return;
        }
        let (mut heights, mut is_lowered) = (Vec::with_capacity((columns + 2) * (rows + 2)), false);
        for row in 0..rows + 2 {
            for column in 0..columns + 2 {
                let within = [column.clamp(1, columns), row.clamp(1, rows)];
                let height = self.heights[(within[1] - 1) * columns + within[0] - 1];
                let is_lower = within != [column, row] && foot < height;
                heights.push(if is_lower { foot } else { height });
                is_lowered |= is_lower;
            }
        }
        if is_lowered {
            *self = Self::new(self.origin.map(|it| it - self.cell), self.cell, self.columns + 2, heights);
        }
    }

    /// As [`from_triangles`](Self::from_triangles), for a [`Tile`](crate::Tile): the ground goes on past its edge, so a
    /// skirt there is no wall.
    pub fn tile_from_triangles(triangles: &[[DVec3; 3]], most_samples_per_side: u32) -> Option<Self> {
        let (usable, [min, max]) = (usable(triangles), extent(triangles));
        if min.cmpge(max).any() {
            return None;
        }
        let cell =
            ((max - min).max_element() / f64::from(most_samples_per_side.clamp(2, MAX_SIDE) - 1)).max(MIN_CELL_M);
        let [columns, rows] = (max - min).to_array().map(|side| ((side / cell + SLACK) as usize + 1).max(2));
        let lattice = Lattice { origin: min, cell, columns, rows };

        let mut faces = Vec::new();
        for triangle in usable.clone() {
            rasterise(&lattice, triangle, &mut faces);
        }
        let (mut heights, mut is_found) = (vec![HOLE_M; lattice.count()], false);
        grounds(faces, &mut |sample, height| (heights[sample], is_found) = (height, true));
        walls::raise(&lattice, usable, &mut heights);
        is_found.then(|| Self::new(min.into(), cell, columns as u32, heights))
    }
}

fn usable(triangles: &[[DVec3; 3]]) -> impl Iterator<Item = &[DVec3; 3]> + Clone {
    let in_range = |at: &DVec3| COORDINATE.contains(&at.x) && LEVEL.contains(&at.y) && COORDINATE.contains(&at.z);
    triangles.iter().filter(move |corners| corners.iter().all(in_range))
}

/// The least and the greatest x, z.
fn extent(triangles: &[[DVec3; 3]]) -> [DVec2; 2] {
    let corners = usable(triangles).flatten().map(|corner| corner.xz());
    corners.fold([DVec2::MAX, DVec2::MIN], |[min, max], at| [min.min(at), max.max(at)])
}

/// The least y of the faces that stand along a side of the model's extent.
fn foot_of_outer_walls(triangles: &[[DVec3; 3]]) -> Option<f64> {
    let [min, max] = extent(triangles);
    let near = OUTER_SHARE * (max - min);
    let is_outer = |&&[a, b, c]: &&[DVec3; 3]| {
        let (least, most) = (a.min(b).min(c).xz(), a.max(b).max(c).xz());
        let is_at_side = (most.cmplt(min + near) | least.cmpgt(max - near)).any();
        let across = (b - a).cross(c - a);
        is_at_side && across.y.abs() < UPRIGHT * across.length()
    };
    usable(triangles).filter(is_outer).flatten().map(|corner| corner.y).reduce(f64::min)
}

fn rasterise(lattice: &Lattice, triangle: &[DVec3; 3], faces: &mut Vec<Face>) {
    let corners @ [a, b, c] = triangle.map(|corner| (corner.xz() - lattice.origin) / lattice.cell);
    let (min, max) = ((a.min(b).min(c) - SLACK).ceil(), a.max(b).max(c) + SLACK);
    for row in min.y as usize..=(max.y as usize).min(lattice.rows - 1) {
        for column in min.x as usize..=(max.x as usize).min(lattice.columns - 1) {
            let at = DVec2::new(column as f64, row as f64);
            faces.extend(face_at(corners, triangle, at, row * lattice.columns + column));
        }
    }
}

/// A triangle's face over the point of this number, if it has one. The point and the corners are in cells.
#[inline]
pub(super) fn face_at([a, b, c]: [DVec2; 3], triangle: &[DVec3; 3], at: DVec2, number: usize) -> Option<Face> {
    let (area, [ya, yb, yc]) = ((b - a).perp_dot(c - a), triangle.map(|corner| corner.y));
    let (u, v) = ((at - a).perp_dot(c - a) / area, (b - a).perp_dot(at - a) / area);
    let height = (ya + (yb - ya) * u + (yc - ya) * v) as f32;
    // With x across and z down the page, counter-clockwise from above has a negative area.
    (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK).then_some(Face {
        sample: number as u32,
        height,
        up: area < 0.0,
    })
}

/// Gives the number and the height of each point that has ground.
pub(super) fn grounds(mut faces: Vec<Face>, found: &mut dyn FnMut(usize, f32)) {
    faces.sort_unstable_by(|a, b| a.sample.cmp(&b.sample).then(a.height.total_cmp(&b.height)).then(a.up.cmp(&b.up)));
    faces.dedup_by(|a, b| a.sample == b.sample && a.up == b.up && a.height - b.height < SAME_FACE_M);
    for stack in faces.chunk_by(|a, b| a.sample == b.sample) {
        ground(stack).into_iter().for_each(|height| found(stack[0].sample as usize, height));
    }
}

/// Climbs one sample's faces until an underside has air beneath it.
fn ground(stack: &[Face]) -> Option<f32> {
    let (mut top, mut solids_entered) = (None, 0u32);
    for face in stack {
        if face.up {
            // A terrain has no underside, so only a face above the first can close a solid that is sunk into it.
            let is_terrain = top.is_none() && stack.iter().filter(|it| it.up).count() * 2 > stack.len();
            solids_entered = solids_entered.saturating_sub(u32::from(!is_terrain));
            top = Some(face.height);
        } else if solids_entered == 0 && top.is_some_and(|top: f32| face.height > top + MAX_GAP_M) {
            break;
        } else {
            solids_entered += 1;
        }
    }
    top
}
