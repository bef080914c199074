//! Where a body's surface is left out, packed for `outline.wesl`.

use glam::{DVec2, Vec2, Vec4};
use neaptide_sim::internal::{Entry, Layout, Outline, River, Station};
use neaptide_sim::{BodyId, BodyKind};

use crate::{Water, gpu};

/// An ocean lies under the land too, and its crests would show through a river that joins it. It is cut away under
/// the river until that is so many metres above it, for so many stations at most.
const CUT_HEIGHT_M: f64 = 4.0;
const CUT_STATIONS: usize = 48;

pub(crate) struct Shoreline {
    pub buffer: gpu::Buffer,
    /// What its x, z are measured from.
    pub origin: DVec2,
    pub bands: u32,
    pub bands_per_m: f32,
    /// The first and last places of the cuts in the buffer.
    pub cuts: [u32; 2],
}

impl Shoreline {
    pub fn new(water: &Water, entry: &Entry) -> Self {
        let body = &entry.body;
        let outline = body.outline().or(body.holes());
        let is_ocean = body.settings().kind == BodyKind::Ocean;
        let cuts = if is_ocean { cuts(&water.layout, body.id(), body.settings().level) } else { Vec::new() };
        let origin = outline.map(|it| it.min).or(cuts.first().map(|cut| cut[0])).unwrap_or_default();

        let mut packed = outline.map_or(vec![Vec4::ZERO], pack);
        let first_cut = packed.len() as u32;
        for cut in cuts {
            let corners: Vec<Vec2> = cut.iter().map(|corner| (*corner - origin).as_vec2()).collect();
            let (min, max) = corners.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
            let end = packed.len() + 2 + corners.len();
            packed.extend([Vec4::new(min.x, min.y, max.x, max.y), Vec4::splat(end as f32)]);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            packed.extend(edges.map(|(a, b)| Vec4::new(a.x, a.y, b.x, b.y)));
        }
        Self {
            buffer: gpu::filled(&water.device, &water.queue, "water outline", &packed, wgpu::BufferUsages::STORAGE),
            origin,
            bands: outline.map_or(0, |it| it.bands.len() as u32),
            bands_per_m: outline.map_or(0.0, |it| it.bands.len() as f32 / (it.max.y - it.min.y) as f32),
            cuts: [first_cut, packed.len() as u32],
        }
    }
}

/// For each band its first and last place in the array, then the edges.
fn pack(outline: &Outline) -> Vec<Vec4> {
    let places = outline.bands.iter().scan(outline.bands.len(), |next, band| {
        let first = std::mem::replace(next, *next + band.len());
        Some(Vec4::new(first as f32, *next as f32, 0.0, 0.0))
    });
    places.chain(outline.bands.iter().flatten().copied()).collect()
}

/// The corners of a polygon for each river's end that joins the ocean.
fn cuts(layout: &Layout, ocean: BodyId, level: f64) -> Vec<Vec<DVec2>> {
    let ends =
        layout.entries.iter().filter_map(|entry| entry.river.as_ref()).flat_map(|river| [(river, 0), (river, 1)]);
    let joining = ends.filter(|(river, end)| river.mouths[*end].is_some_and(|mouth| mouth.body == ocean));
    joining.map(|(river, end)| cut(river, end, level)).filter(|corners| corners.len() >= 4).collect()
}

/// It starts a station past the gate, so that the two surfaces overlap where they meet.
fn cut(river: &River, end: usize, level: f64) -> Vec<DVec2> {
    let stations = &river.course.stations;
    let inward = (0..stations.len()).map(|count| &stations[if end == 0 { count } else { stations.len() - 1 - count }]);
    let low = inward.skip_while(|it| it.joined[end] == 1.0).take_while(|it| it.level < level + CUT_HEIGHT_M);
    let low: Vec<&Station> = low.take(CUT_STATIONS).collect();
    let bank = |station: &Station, side: f64| station.centre + station.direction.perp() * (side * station.half_width);
    low.iter().map(|it| bank(it, -1.0)).chain(low.iter().rev().map(|it| bank(it, 1.0))).collect()
}
