//! The cells that rivers run over, in pages that exist only where water has come near.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use glam::{DVec2, IVec2, ivec2};

use super::sources::Sinks;
use crate::bed::ground::Ground;
use crate::bed::survey::Area;
use crate::bed::{HOLE_M, is_hole};
use crate::memo::Key;

/// A page has this many cells each way.
pub const SIDE: i32 = 32;
pub(super) const AREA: u32 = (SIDE * SIDE) as u32;
/// No cell, node or page.
pub(super) const NONE: u32 = u32::MAX;
/// The height where no ground is known, and in a hole in it that no lake or sea covers.
pub(super) const OFF: f32 = 1e6;
/// To a cell's neighbours. Its own two faces come first.
pub(super) const STEPS: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];
/// Of a square, row by row.
pub(super) const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub ground: f32,
    /// The y at which it would spill, if it is in a hollow on a river's way.
    pub pond: f32,
    /// That of its water in the draft, or of its ground.
    pub level: f32,
    /// The node whose water it has, or is beside.
    pub node: u32,
    /// The cell that a search came to it from, and the last search that met it.
    pub from: u32,
    pub search: u32,
    /// How many cells it is from the draft's water, if it has a node.
    pub ring: u8,
    /// Whether a lake, the sea or the world's edge holds its level.
    pub is_held: bool,
    /// The share of its surface that is the river's, which falls past a mouth.
    pub share: f32,
    /// What leaves by its faces toward +x and +z, and what wells up in it, in m³/s.
    pub flux: [f32; 2],
    pub feed: f32,
}

impl Cell {
    pub const OFF: Self = Self::dry(OFF, -OFF);

    pub const fn dry(ground: f32, pond: f32) -> Self {
        let (node, from, flux) = (NONE, NONE, [0.0; 2]);
        Self {
            ground,
            pond,
            level: ground,
            node,
            from,
            search: 0,
            ring: 0,
            is_held: false,
            share: 1.0,
            flux,
            feed: 0.0,
        }
    }

    pub fn is_wet(&self) -> bool {
        self.node != NONE && self.ring == 0
    }
}

#[derive(Debug)]
pub(super) struct Page {
    /// In pages from the origin.
    pub place: IVec2,
    /// Of the ground that it was read from.
    stamp: Key,
    beside: [u32; 4],
}

/// A cell's number is its page's times [`AREA`], plus its place there.
#[derive(Debug)]
pub(super) struct Grid {
    ground: Arc<Ground>,
    pub sinks: Sinks,
    /// The cells that lie in holes in the ground.
    holes: Vec<u32>,
    /// The x, z of the middle of cell 0, 0, and the metres from one cell to the next.
    pub origin: DVec2,
    pub cell: f64,
    pub pages: Vec<Page>,
    /// The pages' numbers, in order of place.
    sorted: Vec<(i64, u32)>,
    pub cells: Vec<Cell>,
}

fn order(page: IVec2) -> i64 {
    (i64::from(page.y) << 32) + i64::from(page.x)
}

fn within(place: IVec2) -> u32 {
    ((place.y & (SIDE - 1)) * SIDE + (place.x & (SIDE - 1))) as u32
}

/// The place of the page that holds a cell.
pub(super) fn page_of(place: IVec2) -> IVec2 {
    place >> SIDE.ilog2()
}

impl Grid {
    pub fn new(ground: Arc<Ground>, sinks: Sinks, origin: DVec2, cell: f64) -> Self {
        Self {
            ground,
            sinks,
            holes: Vec::new(),
            origin,
            cell,
            pages: Vec::new(),
            sorted: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// The x, z of a cell's middle.
    pub fn position(&self, place: IVec2) -> DVec2 {
        self.origin + place.as_dvec2() * self.cell
    }

    pub fn place(&self, cell: u32) -> IVec2 {
        let inside = (cell % AREA) as i32;
        self.pages[(cell / AREA) as usize].place * SIDE + ivec2(inside % SIDE, inside / SIDE)
    }

    pub fn page(&self, place: IVec2) -> Option<usize> {
        self.sorted.binary_search_by_key(&order(place), |it| it.0).ok().map(|found| self.sorted[found].1 as usize)
    }

    /// The cell at a place, if its page exists.
    #[inline(never)]
    pub fn get(&self, place: IVec2) -> &Cell {
        self.page(page_of(place)).map_or(&Cell::OFF, |page| &self[page as u32 * AREA + within(place)])
    }

    /// The place of the cell that holds an x, z.
    pub fn nearest(&self, point: DVec2) -> IVec2 {
        ((point - self.origin) / self.cell + 0.5).floor().as_ivec2()
    }

    /// That cell, if its page exists.
    pub fn at(&self, point: DVec2) -> &Cell {
        self.get(self.nearest(point))
    }

    /// The number of the cell at a place, whose page is made if need be.
    #[inline(never)]
    pub fn reach(&mut self, place: IVec2) -> u32 {
        let (page, new) = (page_of(place), self.pages.len());
        let number = self.page(page).unwrap_or(new) as u32;
        if number as usize == new {
            self.sorted.insert(self.sorted.partition_point(|it| it.0 < order(page)), (order(page), number));
            self.pages.push(Page { place: page, stamp: self.ground.stamp(self.area(page), true), beside: [NONE; 4] });
            for cell in number * AREA..(number + 1) * AREA {
                let mut heights = self.ground.heights(self.position(self.place(cell)));
                if heights.is_some_and(|[_, lowest]| is_hole(lowest)) {
                    self.holes.push(cell);
                    heights = heights.filter(|_| self.is_covered(cell, &self.sinks));
                }
                self.cells.push(Cell::dry(heights.map_or(OFF, |[height, _]| height as f32), -OFF));
            }
        }
        number * AREA + within(place)
    }

    /// The neighbours of a cell, in the order of [`STEPS`].
    #[inline(never)]
    pub fn around(&mut self, cell: u32) -> [u32; 4] {
        let (place, page, mut around) = (self.place(cell), (cell / AREA) as usize, [0; 4]);
        for (side, step) in STEPS.into_iter().enumerate() {
            let is_beyond = page_of(place + step) != page_of(place);
            if is_beyond && self.pages[page].beside[side] == NONE {
                self.pages[page].beside[side] = self.reach(place + step) / AREA;
            }
            around[side] =
                if is_beyond { self.pages[page].beside[side] } else { page as u32 } * AREA + within(place + step);
        }
        around
    }

    pub fn is_on_edge(&mut self, cell: u32) -> bool {
        self.around(cell).iter().any(|next| self[*next].ground == OFF)
    }

    pub fn area(&self, page: IVec2) -> Area {
        [self.position(page * SIDE), self.position((page + 1) * SIDE)]
    }

    /// Whether a river that fell into the hole at a cell would land in water.
    fn is_covered(&self, cell: u32, sinks: &Sinks) -> bool {
        sinks.level(self.position(self.place(cell)), HOLE_M).is_some()
    }

    /// Whether it would have read the same heights from `ground`, with `sinks`.
    pub fn lies_on(&self, ground: &Ground, sinks: &Sinks) -> bool {
        let is_same = |page: &Page| ground.stamp(self.area(page.place), true) == page.stamp;
        (ground.key == self.ground.key || self.pages.iter().all(is_same))
            && self.holes.iter().all(|cell| self.is_covered(*cell, sinks) == (self[*cell].ground < OFF))
    }
}

impl Index<u32> for Grid {
    type Output = Cell;

    fn index(&self, cell: u32) -> &Cell {
        &self.cells[cell as usize]
    }
}

impl IndexMut<u32> for Grid {
    fn index_mut(&mut self, cell: u32) -> &mut Cell {
        &mut self.cells[cell as usize]
    }
}
