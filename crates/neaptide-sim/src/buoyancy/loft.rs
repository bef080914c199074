//! Closed meshes from sections: boxes, ellipsoids and fitted hulls.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::Hull;

/// A line across a hull that lies along X.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub middle: DVec3,
    /// Along Z, to each side.
    pub half: f64,
}

pub(super) fn cuboid(size: DVec3) -> Hull {
    // The waves are read at the vertices, so flat faces need some too.
    const SECTIONS: u32 = 9;
    const SIDE: [(f64, f64); 5] = [(-0.5, 1.0 / 6.0), (-0.5, 0.5), (0.0, 0.5), (0.5, 0.5), (0.5, 1.0 / 6.0)];
    let along = |section: u32| f64::from(section) / f64::from(SECTIONS - 1) - 0.5;
    let section = |section| SIDE.map(|(y, half)| Rib { middle: dvec3(along(section), y, 0.0), half });
    stretched(&Vec::from_iter((0..SECTIONS).flat_map(section)), SIDE.len(), size)
}

pub(super) fn ellipsoid(size: DVec3) -> Hull {
    const SECTIONS: usize = 11;
    const LEVELS: usize = 8;
    let half_turn = |index: usize, count: usize| libm::sincos(PI * (index as f64 + 0.5) / count as f64);
    let rib = |index: usize| {
        let ((radius, x), (z, y)) = (half_turn(index / LEVELS, SECTIONS), half_turn(index % LEVELS, LEVELS));
        Rib { middle: dvec3(x, y * radius, 0.0) / 2.0, half: z * radius / 2.0 }
    };
    let ribs: Vec<_> = (0..SECTIONS * LEVELS).map(rib).collect();
    let growth = libm::cbrt(PI / 6.0 / stretched(&ribs, LEVELS, DVec3::ONE).volume());
    stretched(&ribs, LEVELS, size * growth)
}

fn stretched(ribs: &[Rib], levels: usize, size: DVec3) -> Hull {
    loft(ribs, levels, &|point| size * if size.z > size.x { point.zyx() } else { point })
}

/// Joins sections of `levels` ribs each.
pub(super) fn loft(ribs: &[Rib], levels: usize, place: &dyn Fn(DVec3) -> DVec3) -> Hull {
    let mut vertices: Vec<DVec3> = Vec::new();
    for section in ribs.chunks(levels) {
        let side = |sign: f64| section.iter().map(move |rib| rib.middle + DVec3::Z * (sign * rib.half));
        vertices.extend(side(1.0).chain(side(-1.0).rev()).map(place));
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
    Hull::measured(vertices, triangles)
}
