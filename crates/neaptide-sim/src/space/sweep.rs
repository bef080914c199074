//! Finds where a polygon or a path crosses itself, by the sweep of Shamos and Hoey (1976) over exact predicates.
//!
//! It stops at the first crossing. A clipping library finds them all, and a scribble of n corners has n² of them.

use std::cmp::Ordering;

use glam::DVec2;
use robust::{Coord, orient2d};

use crate::sort::sort_by;

/// An edge with its ends in the sweep's order.
#[derive(Clone, Copy)]
struct Edge {
    first: DVec2,
    last: DVec2,
    /// What it adds to the winding number of the points on its left.
    turn: i32,
    /// The winding number just to its left.
    winding: i32,
}

/// Positive if `point` is to the left of the line from `a` to `b`, and exactly zero if it is on it.
fn side(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let [a, b, point] = [a, b, point].map(|it| Coord { x: it.x, y: it.y });
    orient2d(a, b, point)
}

fn order(a: &DVec2, b: &DVec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

impl Edge {
    /// Where each passes through the inside of the other.
    fn crossing(&self, other: &Self) -> Option<DVec2> {
        let sides = |line: &Self, ends: &Self| [ends.first, ends.last].map(|end| side(line.first, line.last, end));
        let parts = |[a, b]: [f64; 2]| a.min(b) < 0.0 && a.max(b) > 0.0;
        let [from, to] = sides(other, self);
        (parts([from, to]) && parts(sides(self, other))).then(|| self.first.lerp(self.last, from / (from - to)))
    }
}

/// A place where two of the edges pass through each other. Touching is not crossing.
pub fn crossing(edges: &[[DVec2; 2]]) -> Option<DVec2> {
    sweep(edges, &mut |_| true)
}

/// The winding number inside a closed polygon: 1, -1, or 0 if it has no inside. It may touch itself. The error is a
/// place where it crosses itself, at a corner too, or where it goes round twice.
pub fn winding(edges: &[[DVec2; 2]]) -> Result<i32, DVec2> {
    let mut inside = 0;
    let mut allows = |winding: i32| {
        if inside == 0 {
            inside = winding.signum();
        }
        winding == 0 || winding == inside
    };
    sweep(edges, &mut allows).map_or(Ok(inside), Err)
}

/// The first crossing, or the first corner of an area whose winding number is not allowed.
fn sweep(edges: &[[DVec2; 2]], allows: &mut dyn FnMut(i32) -> bool) -> Option<DVec2> {
    // Each edge stands at both of its ends, and enters the line at its first.
    let mut events: Vec<(DVec2, DVec2, i32)> = edges.iter().flat_map(|&[a, b]| [(a, b, 1), (b, a, -1)]).collect();
    sort_by(&mut events, |a, b| order(&a.0, &b.0));
    let (mut line, mut fan): (Vec<Edge>, Vec<Edge>) = (Vec::new(), Vec::new());
    for events in events.chunk_by(|a, b| a.0 == b.0) {
        let at = events[0].0;
        let low = line.partition_point(|edge| side(edge.first, edge.last, at) > 0.0);
        let high = low + line[low..].partition_point(|edge| side(edge.first, edge.last, at) == 0.0);
        fan.extend(line[low..high].iter().filter(|edge| edge.last != at));
        let entering = events.iter().filter(|event| order(&at, &event.1).is_lt());
        fan.extend(entering.map(|&(first, last, turn)| Edge { first, last, turn, winding: 0 }));
        sort_by(&mut fan, |a, b| side(at, b.last, a.last).partial_cmp(&0.0).unwrap_or(Ordering::Equal));

        let mut winding = low.checked_sub(1).map_or(0, |below| line[below].winding);
        // Edges that lie on each other have no area between them.
        for bundle in fan.chunk_by_mut(|a, b| side(at, a.last, b.last) == 0.0) {
            winding += bundle.iter().map(|edge| edge.turn).sum::<i32>();
            bundle.iter_mut().for_each(|edge| edge.winding = winding);
            if !allows(winding) {
                return Some(at);
            }
        }
        let above = low + fan.len();
        line.splice(low..high, fan.drain(..));
        let meeting = |upper: usize| line.get(upper)?.crossing(&line[upper.checked_sub(1)?]);
        if let Some(at) = meeting(low).or_else(|| meeting(above)) {
            return Some(at);
        }
    }
    None
}
