//! Finds the walls of a model that pass between the samples of its bed, and raises samples to stand for them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::raster::{Face, face_at, grounds};
use crate::space::lattice::Lattice;

/// Ground between two samples is a wall if it stands this many metres above them both.
const WALL_M: f32 = 0.5;
/// A face is tried this share of the way in from its highest point on a line, so that the point is surely on it.
const INSET: f64 = 0.05;

/// The highest face on the line from a sample to the next along x or z. A line's number is twice its sample's, plus
/// its axis.
#[derive(Clone, Copy)]
struct Crossing {
    height: f32,
    /// From 0 to 1 along the line.
    along: f32,
}

const CLEAR: Crossing = Crossing { height: f32::MIN, along: 0.0 };

pub(super) fn raise<'a>(
    lattice: &Lattice,
    triangles: impl Iterator<Item = &'a [DVec3; 3]> + Clone,
    heights: &mut [f32],
) {
    let steps = [1, lattice.columns];
    let top = |heights: &[f32], line: usize| heights[line / 2].max(heights[line / 2 + steps[line % 2]]);
    let mut lines = vec![CLEAR; 2 * lattice.count()];
    for triangle in triangles.clone() {
        crossings(lattice, triangle, &mut |line, crossing| {
            if crossing.height > lines[line].height.max(top(heights, line) + WALL_M) {
                lines[line] = crossing;
            }
        });
    }

    // What is highest on a line may be a bridge, so the ground is found there as it is at a sample.
    let mut faces: Vec<Face> = Vec::new();
    for triangle in triangles {
        let corners = triangle.map(|corner| (corner.xz() - lattice.origin) / lattice.cell);
        let (min, max) = (corners[0].min(corners[1]).min(corners[2]), corners[0].max(corners[1]).max(corners[2]));
        for row in min.y as usize..=(max.y as usize).min(lattice.rows - 1) {
            let first = 2 * row * lattice.columns;
            let near = first + 2 * min.x as usize..first + 2 * (max.x as usize + 1).min(lattice.columns);
            for line in near.filter(|line| lines[*line].height > CLEAR.height) {
                let sample = DVec2::new((line / 2 % lattice.columns) as f64, row as f64);
                let at = sample + DVec2::AXES[line % 2] * f64::from(lines[line].along);
                faces.extend(face_at(corners, triangle, at, line));
            }
        }
    }
    let mut walls = vec![CLEAR.height; lines.len()];
    grounds(faces, &mut |line, height| {
        walls[line] = if height > top(heights, line) + WALL_M { height } else { CLEAR.height }
    });

    // A post or a rock would grow to the size of a cell, so a wall must go on through the cells on both its sides.
    let before = heights.to_vec();
    for line in (0..walls.len()).filter(|line| walls[*line] > CLEAR.height) {
        let (sample, axis, floor) = (line / 2, line % 2, top(&before, line) + WALL_M);
        let goes_on = |beside: Option<usize>| {
            beside.is_none_or(|other| {
                let (first, across) = (sample.min(other), 1 - axis);
                let others = [2 * other + axis, 2 * first + across, 2 * (first + steps[axis]) + across];
                others.iter().any(|it| walls[*it] > CLEAR.height) || top(&before, 2 * other + axis) > floor
            })
        };
        if lattice.neighbours(sample)[2 * (1 - axis)..][..2].iter().all(|beside| goes_on(*beside)) {
            let nearest = sample + steps[axis] * usize::from(lines[line].along > 0.5);
            heights[nearest] = heights[nearest].max(walls[line]);
        }
    }
    close_diagonals(lattice, heights);
}

/// Between two high samples that touch at a corner the ground would sag, and let waves through.
fn close_diagonals(lattice: &Lattice, heights: &mut [f32]) {
    for first in (0..lattice.count() - lattice.columns).filter(|first| (first + 1) % lattice.columns != 0) {
        let [a, b, c, d] = lattice.corners(first);
        for ([one, other], [low, also_low]) in [([a, d], [b, c]), ([b, c], [a, d])] {
            let crest = heights[one].min(heights[other]);
            if crest > heights[low].max(heights[also_low]) + 2.0 * WALL_M {
                heights[also_low] = crest;
            }
        }
    }
}

/// Gives each line on which an up-facing triangle begins or ends, and its highest point there.
fn crossings(lattice: &Lattice, triangle: &[DVec3; 3], found: &mut dyn FnMut(usize, Crossing)) {
    let corners = triangle.map(|corner| ((corner.xz() - lattice.origin) / lattice.cell).extend(corner.y));
    if (corners[1] - corners[0]).xy().perp_dot((corners[2] - corners[0]).xy()) >= 0.0 {
        return;
    }
    let last = [lattice.columns - 1, lattice.rows - 1];
    for (axis, across) in [(0, 1), (1, 0)] {
        let [a, b, c] = corners.map(|corner| corner[across]);
        for row in libm::ceil(a.min(b).min(c)) as usize..=(a.max(b).max(c) as usize).min(last[across]) {
            // The place along the row and the height, where the triangle begins and ends on it.
            let (mut start, mut end) = (DVec2::MAX, DVec2::MIN);
            for (from, to) in (0..3).map(|side| (corners[side], corners[(side + 1) % 3])) {
                let share = (row as f64 - from[across]) / (to[across] - from[across]);
                if (0.0..=1.0).contains(&share) {
                    let at = from + (to - from) * share;
                    let at = DVec2::new(at[axis], at.z);
                    (start, end) = (if at.x < start.x { at } else { start }, if at.x > end.x { at } else { end });
                }
            }
            for column in
                [start.x, end.x].map(|x| x as usize).into_iter().filter(|it| start.x < end.x && *it < last[axis])
            {
                let (near, far) = (start.x.max(column as f64), end.x.min(column as f64 + 1.0));
                let x = near + (far - near) * if end.y > start.y { 1.0 - INSET } else { INSET };
                let height = start.y + (end.y - start.y) * (x - start.x) / (end.x - start.x);
                let sample = if axis == 0 { row * lattice.columns + column } else { column * lattice.columns + row };
                found(2 * sample + axis, Crossing { height: height as f32, along: (x - column as f64) as f32 });
            }
        }
    }
}
