//! A tree of bounding boxes, which finds the few that matter among many.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: DVec3,
    /// The greatest x, y and z.
    pub max: DVec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: DVec3::MAX, max: DVec3::MIN };

    /// The box round two points of the x, z plane, from `reach` under `level` to as far over it.
    pub(crate) fn around(a: DVec2, b: DVec2, level: f64, reach: f64) -> Self {
        let (min, max) = (a.min(b), a.max(b));
        Self { min: dvec3(min.x, level - reach, min.y), max: dvec3(max.x, level + reach, max.y) }
    }

    /// The box round both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it meets the rectangle from `min` to `max`, seen from above.
    pub fn meets(&self, min: DVec2, max: DVec2) -> bool {
        self.min.xz().cmple(max).all() && self.max.xz().cmpge(min).all()
    }

    /// The distances at which a ray enters and leaves it, within `limit`.
    pub(crate) fn span(&self, origin: DVec3, direction: DVec3, limit: f64) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0f64, limit);
        for axis in 0..3 {
            let [a, b] = [self.min[axis], self.max[axis]].map(|side| (side - origin[axis]) / direction[axis]);
            // A ray that lies in one of the box's faces gives 0 / 0, and is inside along that axis.
            if !a.is_nan() && !b.is_nan() {
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
        }
        (enter <= leave && leave.is_finite()).then_some((enter, leave))
    }
}

/// Numbered boxes. Nodes are stored parent first, so a search needs no stack.
#[derive(Clone, Debug, Default)]
pub struct BoxTree(Vec<Node>);

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// How many nodes it and those under it take: 1 for a leaf.
    size: usize,
    /// A leaf's number.
    item: usize,
}

impl BoxTree {
    pub fn new(mut items: Vec<(usize, Bounds)>) -> Self {
        let mut tree = Self(Vec::with_capacity(2 * items.len()));
        if !items.is_empty() {
            tree.grow(&mut items);
        }
        tree
    }

    fn grow(&mut self, items: &mut [(usize, Bounds)]) {
        let bounds = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.1));
        self.0.push(Node { bounds, size: 2 * items.len() - 1, item: items[0].0 });
        if items.len() > 1 {
            let middle = |item: &(usize, Bounds)| item.1.min.xz() + item.1.max.xz();
            let middles = items.iter().map(middle);
            let (min, max) = middles.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
            let axis = usize::from(max.y - min.y > max.x - min.x);
            let (cut, count, mut below) = ((min[axis] + max[axis]) / 2.0, items.len(), 0);
            for index in 0..count {
                if middle(&items[index])[axis] < cut {
                    items.swap(below, index);
                    below += 1;
                }
            }
            // Boxes with one middle are halved as they lie.
            let (near, far) = items.split_at_mut(if below == 0 { count / 2 } else { below });
            self.grow(near);
            self.grow(far);
        }
    }

    /// The box round them all.
    pub fn bounds(&self) -> Bounds {
        self.0.first().map_or(Bounds::EMPTY, |root| root.bounds)
    }

    /// The boxes that pass `test`, which must also pass any box that holds one that passes.
    pub fn search(&self, mut test: impl FnMut(&Bounds) -> bool) -> impl Iterator<Item = (usize, &Bounds)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.0.get(next)?;
                let passes = test(&node.bounds);
                next += if passes { 1 } else { node.size };
                if passes && node.size == 1 {
                    return Some((node.item, &node.bounds));
                }
            }
        })
    }
}
