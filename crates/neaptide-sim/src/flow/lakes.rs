//! Lakes that are full to their rims, which a river raises until they spill what it brings.
//!
//! The flow is solved through such a lake as through any hollow. Its surface there gives way to the lake's.

use std::sync::Arc;

use super::Flow;
use super::draft::Draft;
use super::flood::DROWNED_SHARE;
use super::foam::ramp;
use super::pace::pause;
use super::sources::Brimming;
use crate::bed::ground::Ground;
use crate::layout::Layout;

/// The lake reaches as far as the river is within so many metres of its level.
const LEVEL_M: f32 = 0.02;
/// The river fades into it over so many cells.
const FADE_CELLS: f32 = 10.0;

impl Draft {
    /// Notes the level of each lake that the rivers run through, and takes their share from its cells. The lakes'
    /// outlines may reach `margin` metres past those.
    pub async fn drown(&mut self, lakes: &[Brimming], margin: f64) {
        for lake in lakes {
            let deepest = *self.grid.at(lake.deepest);
            if !deepest.is_wet() || deepest.is_held || deepest.share < 1.0 {
                continue;
            }
            self.searches += 2;
            let (inside, measured) = (self.searches - 1, self.searches);
            let start = self.grid.reach(self.grid.nearest(lake.deepest));
            let (mut cells, mut front, mut done) = (vec![start], Vec::new(), 0);
            self.grid[start].search = inside;
            while let Some(&from) = cells.get(done) {
                done += 1;
                for cell in self.grid.around(from) {
                    let there = &mut self.grid[cell];
                    if !there.is_wet() || std::mem::replace(&mut there.search, inside) == inside {
                        continue;
                    }
                    if (there.level - deepest.level).abs() < LEVEL_M {
                        cells.push(cell);
                        there.share = 1.0 - DROWNED_SHARE;
                    } else {
                        front.push((cell, 0.0));
                    }
                }
                if self.pace.is_due(60) {
                    pause().await;
                }
            }
            self.grid[start].share = 1.0 - DROWNED_SHARE;
            let (kept, mut done) = ((margin / self.grid.cell) as f32 + 1.0, 0);
            while let Some(&(from, out)) = front.get(done).filter(|it| it.1 < kept + FADE_CELLS) {
                done += 1;
                for cell in self.grid.around(from) {
                    let there = &mut self.grid[cell];
                    if there.search == inside && there.share < 1.0 {
                        there.search = measured;
                        there.share = 1.0 - DROWNED_SHARE * ramp(out, [kept, kept + FADE_CELLS]);
                        front.push((cell, out + 1.0));
                    }
                }
            }
            self.raised.push((*lake, deepest.level));
        }
    }
}

impl Flow {
    /// The layout with each lake that these rivers run through at their level.
    pub(super) fn raise_lakes(&self, layout: &Arc<Layout>, ground: &Ground) -> Arc<Layout> {
        let Some(bed) = ground.bed.as_ref().filter(|_| !self.draft.raised.is_empty()) else { return layout.clone() };
        let mut bodies: Vec<_> = layout.entries.iter().map(|it| it.body.clone()).collect();
        for (lake, level) in &self.draft.raised {
            let Some(place) = layout.place(lake.id) else { continue };
            let is_lake =
                |point| Some(self.draft.grid.at(point)).is_some_and(|it| it.share < 1.0 && it.level > level - LEVEL_M);
            if let Some(raised) = bodies[place].raised(&bed.field, f64::from(*level), &is_lake) {
                bodies[place] = Arc::new(raised);
            }
        }
        Arc::new(Layout::new(&bodies))
    }
}
