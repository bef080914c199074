//! The view from under the water, and the sunlight that gets there.

mod caustics;

pub(crate) use caustics::{CausticKernels, Caustics, focal_depth};

use glam::Vec3Swizzles;
use neaptide_sim::internal::Entry;

use crate::{Camera, Water};

/// Along each side of the grid in `lens.wesl`.
pub(crate) const LENS_CELLS: u32 = 24;
pub(crate) const LENS_VERTICES: u32 = 6 * LENS_CELLS * LENS_CELLS;

/// Which sides of a body's surface a camera may see.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub top: bool,
    pub underside: bool,
}

impl Sides {
    /// The places of those that may be seen, in a pair that has the top first.
    pub fn seen(self) -> impl Iterator<Item = usize> {
        [self.top, self.underside].into_iter().enumerate().filter(|(_, is_seen)| *is_seen).map(|(side, _)| side)
    }

    /// `level` is the body's in the world, at the camera.
    pub fn new(water: &Water, camera: &Camera, entry: &Entry, level: f64) -> Self {
        let level = level - camera.eye().y;
        let reach = f64::from(water.reach(entry)) + crate::wake::REACH_M;
        let heights = camera.lens(water.format.convention).map(|at| camera.rotation().transform_vector3(at).y);
        Self {
            top: heights.iter().any(|height| *height > level - reach),
            underside: heights.iter().any(|height| *height < level + reach),
        }
    }
}

/// The body that may wet the camera's lens. Of several, one above another, it is a river, or else the lowest.
pub(crate) fn immersion<'a>(water: &'a Water, camera: &Camera) -> Option<&'a Entry> {
    let eye = camera.eye().xz();
    let around = water.layout.search(|bounds| bounds.meets(eye, eye)).filter_map(|entry| match &entry.river {
        Some(river) => {
            let station = river.course.locate(eye)?.station;
            (!station.joined.contains(&1.0)).then_some((entry, station.level))
        }
        None => entry.body.contains(eye).then_some((entry, entry.body.settings().level)),
    });
    let wetting = around.filter(|(entry, level)| Sides::new(water, camera, entry, *level).underside);
    let first = wetting.min_by(|a, b| a.0.river.is_none().cmp(&b.0.river.is_none()).then(a.1.total_cmp(&b.1)));
    first.map(|(entry, _)| entry)
}
