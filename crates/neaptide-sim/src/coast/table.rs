//! The pages of a solved coast, which the CPU and the GPU both read.

use glam::{DVec2, I64Vec2, Vec2, Vec4, Vec4Swizzles};

use crate::bed::survey::Area;
use crate::memo::Key;
use crate::space::lattice::Lattice;

/// Cells along each side of a page.
pub const PAGE_CELLS: usize = 32;
/// The cell of the finest pages, in metres. Each tier's is four times that of the one below.
const FINEST_CELL_M: f64 = 4.0;

/// What the ground does to one wave system at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texel(pub(super) [Vec4; 2]);

/// The texel that changes nothing. No sea's deviation reaches 8 m.
pub const OPEN_SEA: Texel = Texel([Vec4::new(0.0, 1.0, 8.0, 1.0), Vec4::new(1.0, 8.0, 1.0, 0.0)]);

impl Texel {
    /// How much further along its heading the system is read, in metres.
    pub fn shift(&self) -> f32 {
        self.0[0].x
    }

    /// The energy flux of a low wave, over that in the open sea.
    pub(super) fn flux(&self) -> f32 {
        self.0[0].y
    }

    /// The most that the water may sway, as a standard deviation in metres.
    pub fn room(&self) -> f32 {
        self.0[0].z
    }

    /// 1 where the ground is under water.
    pub(super) fn wetness(&self) -> f32 {
        self.0[0].w
    }

    /// The factor on the height of a low wave.
    pub fn gain(&self) -> f32 {
        self.0[1].x
    }

    /// The standard deviation of the highest sea that can get here unbroken, in metres.
    pub fn ceiling(&self) -> f32 {
        self.0[1].y
    }

    /// The wave vector over that in the open sea, as a complex number.
    pub fn turn(&self) -> Vec2 {
        self.0[1].zw()
    }

    #[inline]
    pub(crate) fn mix(self, other: Self, t: f32) -> Self {
        Self([0, 1].map(|row| self.0[row] + (other.0[row] - self.0[row]) * t))
    }

    pub(super) fn with_shift(self, shift: f32) -> Self {
        Self([self.0[0].with_x(shift), self.0[1]])
    }

    /// Bilinear, at the lattice's nearest point.
    #[inline]
    pub(super) fn read(lattice: &Lattice, texels: &[Self], point: DVec2) -> Self {
        let (first, within) = lattice.cell_at(point);
        let [a, b, c, d] = lattice.corners(first).map(|corner| texels[corner]);
        a.mix(b, within.x as f32).mix(c.mix(d, within.x as f32), within.y as f32)
    }
}

/// A square of the world. Pages lie on one grid in every world, so an edit moves none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Page {
    /// From 0, the finest.
    pub tier: u32,
    /// In pages from the origin.
    pub place: I64Vec2,
}

impl Page {
    /// The page of a tier that holds an x, z.
    #[inline]
    pub fn at(tier: u32, point: DVec2) -> Self {
        Self { tier, place: (point / Self::side(tier)).floor().as_i64vec2() }
    }

    /// In metres.
    pub fn cell(tier: u32) -> f64 {
        FINEST_CELL_M * (1u64 << (2 * tier)) as f64
    }

    /// In metres.
    pub fn side(tier: u32) -> f64 {
        Self::cell(tier) * PAGE_CELLS as f64
    }

    /// Its corners.
    pub fn area(self) -> Area {
        [0.0, 1.0].map(|far| (self.place.as_dvec2() + far) * Self::side(self.tier))
    }

    pub(super) fn lattice(self) -> Lattice {
        Lattice { origin: self.area()[0], cell: Self::cell(self.tier), columns: PAGE_CELLS + 1, rows: PAGE_CELLS + 1 }
    }

    /// The page of the next tier that holds it.
    #[must_use]
    pub fn parent(self) -> Self {
        Self { tier: self.tier + 1, place: self.place >> 2 }
    }

    /// The page so many further along x and z.
    #[must_use]
    pub fn beside(self, x: i64, z: i64) -> Self {
        Self { place: self.place + I64Vec2::new(x, z), ..self }
    }

    /// `key` with its place in it.
    pub fn named(self, key: Key) -> Key {
        key.with(self.tier.into()).with(self.place.x as u64).with(self.place.y as u64)
    }
}

/// One page of what the ground does to one wave system at one level.
#[derive(Debug, Default)]
pub struct Table {
    /// The same for the same texels on the same page.
    pub key: Key,
    /// Where it lies.
    pub page: Page,
    /// Row by row along +z, with both edges. There are none for the open sea.
    pub texels: Vec<Texel>,
}

impl Table {
    /// At its nearest point to an x, z.
    #[inline]
    pub fn at(&self, point: DVec2) -> Texel {
        if self.texels.is_empty() { OPEN_SEA } else { Texel::read(&self.page.lattice(), &self.texels, point) }
    }
}
