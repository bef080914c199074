//! Lists the hulls over each piece of the mesh, so that a pixel tests only those.

use std::sync::Arc;

use glam::{DMat4, DVec3, Mat4, UVec2, Vec2, Vec4};
use neaptide_sim::internal::sort_by;

use super::cover::is_within;
use crate::host::{Camera, PlacedMask};

#[derive(Default)]
pub(crate) struct Hulls {
    /// Of each hull in view: its box, from the camera, and its rows.
    seen: Vec<([DVec3; 2], Mat4)>,
    /// As `hulls` in `view.wesl`.
    pub rows: Vec<Mat4>,
    /// Each distinct table, in view or not.
    pub tables: Vec<Arc<[Vec2]>>,
}

impl Hulls {
    pub fn new(camera: &Camera, masks: &[PlacedMask]) -> Self {
        let parts =
            || masks.iter().flat_map(|placed| placed.mask.parts.iter().map(|part| (part, &placed.world_from_hull)));
        let mut tables: Vec<_> = parts().map(|(part, _)| part.table.clone()).collect();
        sort_by(&mut tables, |a, b| a.as_ptr().cmp(&b.as_ptr()));
        tables.dedup_by_key(|table| table.as_ptr());
        let sides = camera.sides();
        let seen = parts().filter_map(|(mask, world_from_hull)| {
            let from_hull = DMat4::from_translation(-camera.position()) * *world_from_hull;
            let centre = from_hull.transform_point3(mask.centre);
            let half_size: DVec3 = (0..3).map(|axis| from_hull.col(axis).truncate().abs() * mask.half_size[axis]).sum();
            let room = [centre - half_size, centre + half_size];
            let start = tables.partition_point(|table| table.as_ptr() < mask.table.as_ptr()) * mask.table.len();
            let rows = (mask.table_from_hull * from_hull.inverse()).transpose().as_mat4();
            let rows = Mat4 { w_axis: Vec4::splat(start as f32), ..rows };
            (is_within(&sides, room) && rows.is_finite()).then_some((room, rows))
        });
        Self { seen: seen.collect(), rows: Vec::new(), tables }
    }

    /// The least y of those that meet a box.
    pub fn lowest_over(&self, room: [DVec3; 2]) -> Option<f64> {
        self.meeting(room).map(|([min, _], _)| min.y).reduce(f64::min)
    }

    fn meeting(&self, [min, max]: [DVec3; 2]) -> impl Iterator<Item = &([DVec3; 2], Mat4)> {
        self.seen.iter().filter(move |(room, _)| room[0].cmple(max).all() && min.cmple(room[1]).all())
    }

    /// Appends the rows of those that meet a box, and returns where they start and end.
    pub fn over(&mut self, room: [DVec3; 2]) -> UVec2 {
        if self.seen.is_empty() {
            return UVec2::ZERO;
        }
        let (first, rows) = (self.rows.len() as u32, Vec::from_iter(self.meeting(room).map(|(_, rows)| *rows)));
        self.rows.extend(rows);
        UVec2::new(first, self.rows.len() as u32)
    }
}
