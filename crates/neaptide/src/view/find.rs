//! Finds the bodies that a camera sees, at a cost that does not grow with those that it does not.

use glam::Vec3Swizzles;
use neaptide_sim::internal::{Bounds, Entry};

use super::{Patch, View, Visible};
use crate::foam::{PUFF_REACH_M, puff_area};
use crate::reflection::{Candidate, Cover, Method};
use crate::river::Ribbon;
use crate::surface::{Clipmap, is_within};
use crate::underwater::{self, Sides};
use crate::{Camera, Water, wake};

/// A body in view, and its level in the world. A river's is that of its nearest cross-section.
struct Found<'a> {
    entry: &'a Entry,
    level: f64,
    visible: Visible,
}

impl View {
    pub(super) fn find_visible(&mut self, water: &Water, camera: &Camera) {
        let (sides, eye) = (camera.sides(), camera.eye());
        let sees = |it: &Bounds| is_within(&sides, [it.min - eye - wake::REACH_M, it.max - eye + wake::REACH_M]);
        let immersion = underwater::immersion(water, camera);
        let is_around = |entry: &Entry| immersion.is_some_and(|around| around.body.id() == entry.body.id());

        let mut found: Vec<Found> = Vec::new();
        for entry in water.layout.search(sees).filter(|entry| !is_around(entry)).chain(immersion) {
            let body = self.lay_out(water, camera, entry, sees, is_around(entry));
            found.extend(body.filter(|it| it.visible.wets_lens || it.visible.has_mesh()));
        }
        // A mouth is drawn in the material of the body that it joins, even where none of that body is seen.
        let ribbons = found.iter().filter_map(|it| it.visible.ribbon.as_ref());
        let mouths: Vec<_> = ribbons.flat_map(|ribbon| ribbon.mouths).flatten().collect();
        for entry in mouths.iter().filter_map(|(id, _)| water.entry(*id)) {
            if found.iter().all(|it| it.visible.id != entry.body.id()) {
                found.extend(self.lay_out(water, camera, entry, sees, false));
            }
        }
        found.sort_by(|a, b| {
            a.visible.clipmap.distance.total_cmp(&b.visible.clipmap.distance).then(a.visible.id.cmp(&b.visible.id))
        });

        if water.surface.pipelines.deferred().is_some() {
            // A coast's wet sand may be in view where none of its water is.
            let mut number = 1;
            for it in found.iter_mut().filter(|it| !it.visible.tiles.is_empty() || it.entry.body.coast().is_some()) {
                it.visible.patch = Patch::new(water, camera, it.entry, number);
                number += 1 + u32::from(it.visible.sides.underside);
            }
        }

        let candidates = found.iter().map(|&Found { entry, level, .. }| {
            let (state, mut cover) = (&water.field(entry).state, Cover::ALL);
            if entry.body.outline().is_some() {
                let joined = mouths.iter().filter(|(id, _)| *id == entry.body.id());
                let joined = joined.map(|(_, bounds)| Cover { area: 0.0, ..Cover::new(camera, bounds) });
                cover = joined.fold(Cover::new(camera, &entry.bounds), Cover::with);
            }
            Candidate {
                body: &entry.body,
                level: level - camera.origin.y,
                reach: state.reach().into(),
                slope_variance: state.cascades.iter().map(|cascade| cascade.slope_variance).sum(),
                cover,
            }
        });
        let candidates: Vec<_> = candidates.collect();
        let methods = self.chooser.choose(water, camera, &self.settings, &candidates, &mut self.mirrors);
        self.visible.extend(found.into_iter().zip(methods).map(|(it, method)| Visible { method, ..it.visible }));
    }

    /// Appends the body's tiles or stretches.
    fn lay_out<'a>(
        &mut self,
        water: &Water,
        camera: &Camera,
        entry: &'a Entry,
        sees: impl FnMut(&Bounds) -> bool,
        wets_lens: bool,
    ) -> Option<Found<'a>> {
        let (quality, first) = (self.settings.quality, self.tiles.len() as u32);
        let (level, clipmap, sides, ribbon) = if entry.river.is_some() {
            let (ribbon, clipmap) = Ribbon::new(camera, entry, quality, sees, &mut self.stretches)?;
            (ribbon.nearest.level, clipmap, Sides { top: true, underside: wets_lens }, Some(ribbon))
        } else {
            let level = entry.body.settings().level;
            let clipmap = Clipmap::new(camera, level, &entry.bounds, quality);
            clipmap.visible_tiles(camera, water.reach(entry), water.field(entry).state.choppiness, &mut self.tiles);
            (level, clipmap, Sides::new(water, camera, entry, level), None)
        };
        let (id, tiles) = (entry.body.id(), first..self.tiles.len() as u32);
        let has_plumes = water.coasts.get(id).is_some_and(|coast| {
            let to_bed = coast.state.tables[0].lattice.distance(camera.eye().xz());
            sides.top
                && to_bed.max(clipmap.distance) < PUFF_REACH_M
                && water.coasts.breaks_within(coast, puff_area(camera, clipmap.focus))
        });
        let visible =
            Visible { id, clipmap, tiles, ribbon, patch: None, method: Method::Sky, sides, wets_lens, has_plumes };
        Some(Found { entry, level, visible })
    }
}

impl Visible {
    fn has_mesh(&self) -> bool {
        !self.tiles.is_empty() || self.ribbon.as_ref().is_some_and(|ribbon| !ribbon.runs.is_empty())
    }
}
