//! Rivers that rise at springs: their way over the ground, and their steady flow.
//!
//! A [`draft`] of them all is made first. The flow is then solved in [`window`]s as it is needed, and blended into
//! [`sheet`]s. Each of those is kept under a hash of what it was made from, so an edit redoes only what it reaches.

mod draft;
pub mod falls;
mod flood;
mod foam;
pub mod grid;
mod kept;
mod lakes;
mod pace;
mod profile;
mod shallow;
pub mod sheet;
pub(crate) mod sources;
mod spread;
mod trace;
mod window;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{DVec2, IVec2, ivec2};

use crate::bed::{ground::Ground, survey::Area};
use crate::check::SettingsError;
use crate::layout::Layout;
use crate::memo::{Effort, Key, Memo};
use crate::space::boxes::{Bounds, BoxTree};
use crate::space::{greatest, least};
use draft::Draft;
use grid::{AREA, CORNERS, NONE, OFF, SIDE, page_of};
pub(crate) use kept::Flows;
use pace::pause;
use sheet::{Sheet, Spot};
use sources::{Brimming, Sinks, Spring};
use window::{Solve, Water, Window};

/// Without the feature, nothing calls this module, and so a program is left without its code.
pub(crate) const HAS_SPRINGS: bool = cfg!(feature = "springs");
const G: f32 = crate::spectrum::GRAVITY as f32;
/// Manning's n, in s/m^⅓, for a bed of gravel and stones.
pub const ROUGHNESS: f32 = 0.035;
/// No steeper slope speeds water up any more across the ground.
const STEEPEST: f32 = 0.3;
/// Enough for several views that each wait for another window.
const BEGUN_WINDOWS: usize = 8;
/// The solve may raise the water this many cells over the draft's, or lower it.
const SLACK_CELLS: f64 = 3.0;

/// For a setting that needs them, in a build that has no rivers with springs.
pub(crate) fn no_springs(field: &str) -> SettingsError {
    const PROBLEM: &str = "needs the feature `springs`, which \"neaptide/sim\" leaves out for its size: import \
                           `createWorld` from \"neaptide\", which needs no GPU";
    SettingsError::new(field, PROBLEM)
}

struct Work {
    memo: Memo,
    /// The windows that the last slices of effort ran out in.
    begun: Mutex<Vec<(Key, Box<Solve>)>>,
}

impl Default for Work {
    fn default() -> Self {
        Self { memo: Memo::new(96 << 20), begun: Mutex::default() }
    }
}

impl std::fmt::Debug for Work {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Work").finish_non_exhaustive()
    }
}

/// All the rivers with springs, over one ground.
#[derive(Debug)]
pub struct Flow {
    springs: Vec<Spring>,
    lakes: Vec<Brimming>,
    lattice: (DVec2, f64),
    draft: Draft,
    /// One for each of the draft's pages.
    pages: Vec<Paged>,
    /// Of the pages that may have water.
    pub boxes: BoxTree,
    work: Arc<Work>,
}

#[derive(Debug, Default)]
struct Paged {
    /// Of all that a solve reads in it.
    key: Key,
    has_water: bool,
    drafted: OnceLock<Arc<Sheet>>,
    solved: OnceLock<Arc<Sheet>>,
}

impl Flow {
    async fn new(layout: Arc<Layout>, ground: Arc<Ground>, work: Arc<Work>) -> Self {
        let (springs, lakes) = (layout.springs.clone(), Brimming::all(&layout));
        let lattice = draft::lattice(&ground, &springs);
        let mut draft = Draft::new(&ground, &springs, &Sinks::new(&layout, &ground), &lakes).await;
        let (mut pages, mut boxes, size) = (Vec::<Paged>::new(), Vec::new(), draft.grid.cell);
        for (number, cells) in draft.grid.cells.chunks_mut(AREA as usize).enumerate() {
            let mut key = Key::of(&[size.to_bits(), lattice.0.x.to_bits(), lattice.0.y.to_bits()]);
            key = cells.iter().fold(key, |key, cell| key.with(cell.ground.to_bits().into()));
            for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| cell.node != NONE) {
                // Rounding keeps the last ripples of an edit from changing pages far from it.
                if cell.is_wet() && !cell.is_held {
                    cell.level = greatest((cell.level * 256.0 + 0.5).floor() / 256.0, cell.ground);
                }
                let round = |flux: f32| f32::from_bits((flux.to_bits() + 0x2000) & !0x3fff);
                cell.flux = cell.flux.map(|flux| if flux.abs() < 1e-5 { 0.0 } else { round(flux) });
                let node = &draft.nodes[cell.node as usize];
                let holder = u64::from(cell.is_held) + u64::from(cell.is_held && node.sink.is_some());
                let flags = index as u64 | u64::from(cell.ring) << 16 | holder << 24;
                let pond = greatest(cell.pond, cell.ground);
                key = key.with(flags | u64::from(node.river) << 32);
                key = key.with_floats(&[pond, cell.level, cell.share, cell.flux[0], cell.flux[1], cell.feed]);
            }
            let place = draft.grid.pages[number].place;
            pages.push(Paged { key: key.with(place.x as u64).with(place.y as u64), ..Paged::default() });
            if draft.pace.is_due(25_000) {
                pause().await;
            }
        }
        // A page's sheet reaches the first cells of the next.
        let mut levels = vec![[OFF, -OFF]; pages.len()];
        for &cell in &draft.wet {
            let (place, level) = (draft.grid.place(cell), draft.grid[cell].level);
            for back in CORNERS.into_iter().filter(|back| (place & (SIDE - 1)) * back == IVec2::ZERO) {
                let Some(page) = draft.grid.page(page_of(place - back)) else { continue };
                (levels[page], pages[page].has_water) =
                    ([least(levels[page][0], level), greatest(levels[page][1], level)], true);
            }
            if draft.pace.is_due(30) {
                pause().await;
            }
        }
        for (number, [low, high]) in levels.into_iter().enumerate().filter(|(_, [low, high])| low <= high) {
            let [min, max] = draft.grid.area(draft.grid.pages[number].place);
            let reach = f64::from(high - low) / 2.0 + SLACK_CELLS * size;
            boxes.push((number, Bounds::around(min, max, f64::from(low + high) / 2.0, reach)));
        }
        Self { springs, lakes, lattice, draft, pages, boxes: BoxTree::new(boxes), work }
    }

    /// Whether these bodies and this ground would give the same flow.
    fn holds(&self, layout: &Arc<Layout>, ground: &Ground) -> bool {
        // A flow whose cells have been made larger has forgotten the ground that made it so.
        self.springs == layout.springs
            && self.lakes == Brimming::all(layout)
            && self.lattice == draft::lattice(ground, &self.springs)
            && self.cell() == self.lattice.1
            && self.draft.holds(ground, &Sinks::new(layout, ground))
    }

    /// From one spot to the next, in metres.
    pub fn cell(&self) -> f64 {
        self.draft.grid.cell
    }

    /// The x, z of the first spot of all.
    pub fn origin(&self) -> DVec2 {
        self.draft.grid.origin
    }

    /// The surface at an x, z, with its standing waves. If it `is_hasty`, that may be the draft's.
    pub(crate) fn spot(&self, point: DVec2, is_hasty: bool) -> Option<Spot> {
        let cells = (point - self.draft.grid.origin) / self.cell();
        let place = Some(cells).filter(|cells| cells.is_finite()).map(|cells| page_of(cells.floor().as_ivec2()))?;
        let page = self.draft.grid.page(place).filter(|page| self.pages[*page].has_water)?;
        self.sheet(page, is_hasty).at((cells - (place * SIDE).as_dvec2()).as_vec2())
    }

    /// That of a page in [`Flow::boxes`]. If it `is_hasty` and the page has not been solved, it is the draft's.
    pub fn sheet(&self, page: usize, is_hasty: bool) -> &Arc<Sheet> {
        let (paged, place) = (&self.pages[page], self.draft.grid.pages[page].place);
        // The first time, an edit elsewhere may have left it solved.
        let mut effort = if is_hasty { Effort(0) } else { Effort::ANY };
        if !is_hasty || paged.drafted.get().is_none() {
            self.solve(page, &mut effort);
        }
        paged.solved.get().unwrap_or_else(|| {
            paged.drafted.get_or_init(|| {
                let key = self.key(place - 1, 3).with(0);
                self.work
                    .memo
                    .get(key)
                    .unwrap_or_else(|| self.keep(place, key, &|at| self.draft.water(place * SIDE + at)))
            })
        })
    }

    /// Goes on with a page's solve as far as `effort` allows, and says whether it is done.
    pub fn solve(&self, page: usize, effort: &mut Effort) -> bool {
        let (paged, place) = (&self.pages[page], self.draft.grid.pages[page].place);
        if paged.solved.get().is_none() {
            let key = self.key(place - 1, 3).with(1);
            let Some(sheet) = self.work.memo.get(key).or_else(|| self.blend(place, key, effort)) else { return false };
            paged.solved.get_or_init(|| sheet);
        }
        true
    }

    /// Solves every page, however long that takes.
    pub fn solve_all(&self) {
        self.prepare([DVec2::MIN, DVec2::MAX], &mut { Effort::ANY });
    }

    /// [`Flow::solve`] for the pages that meet an area.
    pub(crate) fn prepare(&self, [min, max]: Area, effort: &mut Effort) -> bool {
        self.boxes.search(|bounds| bounds.meets(min, max)).all(|(page, _)| self.solve(page, effort))
    }

    fn blend(&self, page: IVec2, key: Key, effort: &mut Effort) -> Option<Arc<Sheet>> {
        let mut windows = Vec::new();
        for corner in CORNERS {
            windows.push((corner * SIDE, self.window(page + corner, effort)?));
        }
        effort.spend(300)?;
        let water =
            |place| windows.iter().fold(Water::default(), |sum, (corner, window)| window.blend(sum, place - corner));
        Some(self.keep(page, key, &water))
    }

    fn keep(&self, page: IVec2, key: Key, water: &dyn Fn(IVec2) -> Water) -> Arc<Sheet> {
        self.work.memo.put(key, Sheet::new(&self.draft, page, key, water), Sheet::BYTES)
    }

    fn window(&self, corner: IVec2, effort: &mut Effort) -> Option<Arc<Window>> {
        let key = self.key(corner - 1, 2);
        if let Some(window) = self.work.memo.get(key) {
            return Some(window);
        }
        effort.spend(1)?;
        let begun = || self.work.begun.lock().unwrap_or_else(PoisonError::into_inner);
        let resumed = begun().extract_if(.., |it| it.0 == key).next().map(|it| it.1);
        let mut solve = resumed.or_else(|| effort.spend(200).map(|()| Solve::new(&self.draft, corner)))?;
        let Some(window) = solve.advance(effort) else {
            let mut begun = begun();
            begun.truncate(BEGUN_WINDOWS - 1);
            begun.insert(0, (key, solve));
            return None;
        };
        Some(self.work.memo.put(key, window, Window::BYTES))
    }

    /// Of a square of pages.
    fn key(&self, first: IVec2, side: i32) -> Key {
        (0..side * side).fold(Key::of(&[side as u64]), |key, index| {
            let page = self.draft.grid.page(first + ivec2(index % side, index / side)).map(|page| &self.pages[page]);
            key.and(page.map_or(Key::default(), |page| page.key))
        })
    }
}
