//! A river's stations, in pages that are made when they are first read. A few points can describe 100,000 stations.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use super::Station;
use super::mouth::Mouth;
use super::spline::{Spline, Walk};
use crate::space::boxes::{Bounds, BoxTree};
use crate::space::smoothstep;

/// The stretches of a page. It has the stations at both ends of each.
const PAGE: usize = 256;
/// White water sets in at the first slope, and is full at the second. Chosen, not measured.
const RAPIDS_SLOPES: (f64, f64) = (0.015, 0.08);

/// Evenly spaced from source to mouth. There are at least two.
#[derive(Clone, Debug)]
pub struct Stations {
    /// The first and the last.
    pub ends: [Station; 2],
    spline: Arc<Spline>,
    /// For each page, the walk from the station before it, and its box with no waves and no mouths.
    starts: Arc<[(Walk, Bounds)]>,
    mouths: [Option<Mouth>; 2],
    /// The room that the boxes leave for waves.
    reach: f64,
    pages: Vec<OnceLock<Page>>,
    page_boxes: BoxTree,
}

#[derive(Clone, Debug)]
struct Page {
    stations: Vec<Station>,
    stretches: BoxTree,
}

impl Stations {
    /// With no mouths. It also gives all of them at once.
    pub(super) fn new(spline: Spline) -> (Self, Vec<Station>) {
        let (mut walk, mut walks, mut all) = (spline.source(), vec![spline.source()], Vec::new());
        while let Some(station) = spline.next(&mut walk) {
            all.push(station);
            if (all.len() + 1).is_multiple_of(PAGE) {
                walks.push(walk);
            }
        }
        survey(&mut all, spline.spacing);
        let boxes = (0..spline.last).step_by(PAGE).map(|first| {
            let sections = all[first..].iter().take(PAGE + 1).map(|it| section(it, spline.spacing, 0.0));
            sections.fold(Bounds::EMPTY, Bounds::union)
        });
        let (starts, ends) = (walks.into_iter().zip(boxes).collect(), [all[0], all[spline.last]]);
        let (mouths, reach, pages, page_boxes) = Default::default();
        let stations = Self { ends, spline: spline.into(), starts, mouths, reach, pages, page_boxes };
        (stations.boxed(mouths, reach), all)
    }

    /// The same with its levels brought to those of these mouths, and with room for waves of this `reach`.
    pub(super) fn joined(&self, mouths: [Option<Mouth>; 2], reach: f64) -> Self {
        let joined = self.boxed(mouths, reach);
        Self { ends: [joined[0], joined[joined.last()]], ..joined }
    }

    fn boxed(&self, mouths: [Option<Mouth>; 2], reach: f64) -> Self {
        let boxes = self.starts.iter().enumerate().map(|(page, &(_, Bounds { min, max }))| {
            let (mut low, mut high) = (min.y, max.y);
            for mouth in mouths.iter().flatten() {
                let weights = [page, page + 1].map(|end| mouth.weight((end * PAGE) as f64));
                if weights != [0.0; 2] {
                    (low, high) = (low + mouth.step.min(0.0), high + mouth.step.max(0.0));
                }
                if weights.contains(&1.0) {
                    (low, high) = (low.min(mouth.level), high.max(mouth.level));
                }
            }
            (page, Bounds { min: min.with_y(low - reach), max: max.with_y(high + reach) })
        });
        let (pages, page_boxes) = (vec![OnceLock::new(); self.starts.len()], BoxTree::new(boxes.collect()));
        Self {
            ends: self.ends,
            spline: self.spline.clone(),
            starts: self.starts.clone(),
            mouths,
            reach,
            pages,
            page_boxes,
        }
    }

    /// The number of the last.
    pub fn last(&self) -> usize {
        self.spline.last
    }

    /// Each in turn. No page is kept for this.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Station> + Clone {
        (0..self.pages.len()).flat_map(|page| self.make(page).into_iter().skip(usize::from(page > 0)))
    }

    /// Makes every page now, so that no query has to.
    pub(crate) fn make_all(&self) {
        (0..self.pages.len()).for_each(|page| _ = self.page(page));
    }

    /// The box round the river.
    pub(crate) fn bounds(&self) -> Bounds {
        self.page_boxes.bounds()
    }

    /// The stretches whose boxes pass `test`, each by its upper station. A box that holds one that passes must pass too.
    pub fn search(&self, test: impl Fn(&Bounds) -> bool + Copy) -> impl Iterator<Item = (usize, &Bounds)> {
        self.page_boxes.search(test).flat_map(move |(page, _)| self.page(page).stretches.search(test))
    }

    fn page(&self, page: usize) -> &Page {
        self.pages[page].get_or_init(|| {
            let (stations, around) = (self.make(page), |it| section(it, self.spline.spacing, self.reach));
            let boxes = stations.windows(2).map(|pair| around(&pair[0]).union(around(&pair[1])));
            let stretches = BoxTree::new((page * PAGE..).zip(boxes).collect());
            Page { stations, stretches }
        })
    }

    fn make(&self, page: usize) -> Vec<Station> {
        // A station's direction and slope need its two neighbours.
        let (mut walk, lead) = (self.starts[page].0, usize::from(page > 0));
        let mut stations: Vec<_> = std::iter::from_fn(|| self.spline.next(&mut walk)).take(lead + PAGE + 2).collect();
        for (end, mouth) in self.mouths.iter().enumerate() {
            let Some(mouth) = mouth else { continue };
            for (index, station) in (page * PAGE - lead..).zip(&mut stations) {
                let weight = mouth.weight(index as f64);
                station.level = if weight == 1.0 { mouth.level } else { station.level + mouth.step * weight };
                station.joined[end] = weight;
            }
        }
        survey(&mut stations, self.spline.spacing);
        stations[lead..].iter().take(PAGE + 1).copied().collect()
    }
}

impl Index<usize> for Stations {
    type Output = Station;

    fn index(&self, index: usize) -> &Station {
        let page = (index / PAGE).min(self.pages.len() - 1);
        &self.page(page).stations[index - page * PAGE]
    }
}

/// Derives what follows from each station's neighbours.
fn survey(stations: &mut [Station], spacing: f64) {
    let last = stations.len() - 1;
    for index in 0..=last {
        let (from, to) = (index.saturating_sub(1), (index + 1).min(last));
        let (before, after, run) = (stations[from], stations[to], (to - from) as f64 * spacing);
        let station = &mut stations[index];
        station.direction = (after.centre - before.centre).normalize_or_zero();
        station.widening = (after.half_width - before.half_width) / run;
        station.slope = if station.joined.contains(&1.0) { 0.0 } else { (before.level - after.level) / run };
        station.rapids = smoothstep((station.slope - RAPIDS_SLOPES.0) / (RAPIDS_SLOPES.1 - RAPIDS_SLOPES.0));
    }
}

fn section(station: &Station, spacing: f64, reach: f64) -> Bounds {
    // Between stations, the outer bank of a bend bulges a little past the straight line.
    let ([left, right], margin) = (station.banks(), spacing / 4.0);
    Bounds::around(left.min(right) - margin, left.max(right) + margin, station.level, reach)
}
