//! The depth and the current under a square of ripples, which are asked of the world a few samples at a time.

use glam::{DVec2, I64Vec2, Vec4};
use neaptide_sim::BodyId;
use neaptide_sim::internal::Still;

use crate::gpu::shaders::{BASIN_CELLS, RIPPLE_SIDE};

const SIDE: i64 = (RIPPLE_SIDE / BASIN_CELLS) as i64;
/// The last layer ends above this.
const DEEPEST_CELLS: f32 = 16.0;
/// So many rows are asked for again in each frame, for the tide and for edits.
const RENEWED_ROWS: i64 = 4;
/// Water whose bottom is more than this many metres over the ripples is another body, above them.
const HEADROOM_M: f64 = 1.0;

/// Samples are fixed to the world, and wrap round as the square moves.
#[derive(Default)]
pub(super) struct Basin {
    /// As `solve.wesl` takes them.
    pub samples: Vec<Vec4>,
    /// The place of each, and its body.
    places: Vec<(I64Vec2, Option<BodyId>)>,
    /// Those that it holds.
    pub bodies: Vec<BodyId>,
    frames: i64,
}

impl Basin {
    /// `first` is the square's corner in samples. Its cells are `cell` metres wide, a step lasts `step` seconds, and its
    /// water is at about `level`.
    pub fn update(&mut self, still: &Still, first: I64Vec2, [cell, step, level]: [f64; 3]) {
        self.samples.resize((SIDE * SIDE) as usize, Vec4::ZERO);
        self.places.resize(self.samples.len(), (I64Vec2::MAX, None));
        self.bodies.clear();
        self.frames += 1;
        for (index, (sample, (known, body))) in (0..).zip(self.samples.iter_mut().zip(&mut self.places)) {
            let place = first + ((I64Vec2::new(index % SIDE, index / SIDE) - first) & (SIDE - 1));
            if place != *known || (index / SIDE - self.frames) % (SIDE / RENEWED_ROWS) == 0 {
                let point = place.as_dvec2() * (cell * f64::from(BASIN_CELLS));
                let column = still.find(point, level + HEADROOM_M);
                let column = column.filter(|it| it.bottom > it.level || !has_thin_wall(still, point, cell, it.level));
                (*known, *body) = (place, column.map(|it| it.entry.body.id()));
                *sample = column.map_or(Vec4::NEG_X * DEEPEST_CELLS, |column| {
                    let depth = ((column.level - column.bottom) / cell) as f32;
                    let current: DVec2 = still.current(&column, point) * (step / cell);
                    Vec4::new(
                        depth.clamp(-DEEPEST_CELLS, DEEPEST_CELLS),
                        current.x as f32,
                        current.y as f32,
                        column.level as f32,
                    )
                });
            }
            if let Some(body) = body.filter(|body| !self.bodies.contains(body)) {
                self.bodies.push(body);
            }
        }
    }

    /// Whether it is all too deep for any of its waves to feel.
    pub fn is_open(&self) -> bool {
        self.samples.iter().all(|it| it.x == DEEPEST_CELLS)
    }

    /// A bound on its current along x or z, in cells for each step.
    pub fn fastest(&self) -> f64 {
        self.samples.iter().fold(0.0, |most: f32, it| most.max(it.y.abs()).max(it.z.abs())).into()
    }

    /// The current at a sample, in cells for each step.
    pub fn current(&self, place: I64Vec2) -> DVec2 {
        let place = place & (SIDE - 1);
        let sample = self.samples[(place.y * SIDE + place.x) as usize];
        DVec2::new(sample.y.into(), sample.z.into())
    }
}

/// Whether land that no sample is on lies between this one and the next, and nearer to this.
fn has_thin_wall(still: &Still, point: DVec2, cell: f64, level: f64) -> bool {
    let is_dry = |way: DVec2, cells: u32| {
        still.find(point + way * (cell * f64::from(cells)), level + HEADROOM_M).is_none_or(|it| it.bottom > it.level)
    };
    let is_crossed = |way: DVec2| !is_dry(way, BASIN_CELLS) && (1..=BASIN_CELLS / 2).any(|cells| is_dry(way, cells));
    let reach = cell * f64::from(BASIN_CELLS / 2);
    still.ground.range([point - reach, point + reach], true)[1] > level
        && [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().any(is_crossed)
}
