//! Tells a model that its rotation stands upright from a boat that starts knocked down.

use glam::{DQuat, DVec3};

use super::{Model, Triangles, corners};
use crate::buoyancy::hull::bounds_of;

/// The cosine of 25 degrees. An axis that leans further has not been stood up.
const STOOD_UP: f64 = 0.906;
/// A boat is most lopsided from keel to masthead. Y stays up if it is this many times as lopsided as the other axis.
const MARGIN: f64 = 1.5;
/// A crate or a barrel is less lopsided than this.
const SYMMETRICAL: f64 = 0.02;

/// Which of a model's own axes is up, given the rotation that it starts with.
///
/// It is the axis that the rotation stands upright, as for a file with Z up. But a model that is plainly a boat with Y
/// up keeps Y, and so starts on its side, on its end or capsized. With no triangles, only the rotation counts.
pub fn up_axis(positions: &[DVec3], triangles: &[[u32; 3]], rotation: DQuat) -> DVec3 {
    let up = rotation.conjugate() * DVec3::Y;
    let axis = up.abs().max_position();
    if up.y > 0.0 && axis == 1 || up[axis].abs() < STOOD_UP {
        return DVec3::Y;
    }
    let stood = DVec3::AXES[axis] * up[axis].signum() + 0.0;
    let Ok(triangles) = corners(positions, triangles) else { return stood };
    let bounds = bounds_of(triangles.as_flattened());
    let lopsided = lopsidedness(&triangles, bounds);
    let lies_flat = |model: Model| model.lone_hull().is_some_and(|hull| hull.size().y < hull.length_and_beam().0);
    let keeps_y = lopsided.y > SYMMETRICAL
        && (axis == 1 || lopsided.y > MARGIN * lopsided[axis] && lies_flat(Model { triangles, bounds }));
    if keeps_y { DVec3::Y } else { stood }
}

/// How far the middle of the surface lies from that of its box, as a share of the box. The faces that look along an
/// axis are weighed apart too, which shows an open top.
fn lopsidedness(triangles: &Triangles, (min, max): (DVec3, DVec3)) -> DVec3 {
    let (mut areas, mut moments) = ([DVec3::ZERO; 2], [DVec3::ZERO; 2]);
    for [a, b, c] in triangles {
        let (area, place) = ((b - a).cross(c - a), ((a + b + c) / 3.0 - min) / (max - min) - 0.5);
        for (way, area) in [DVec3::splat(area.length()), area.abs()].into_iter().enumerate() {
            areas[way] += area;
            moments[way] += area * place;
        }
    }
    let offsets = (moments[0] / areas[0]).abs() + (moments[1] / areas[1]).abs();
    DVec3::select(offsets.is_nan_mask(), DVec3::ZERO, offsets)
}
