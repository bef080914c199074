//! Where a body's surface is left out, packed for `outline.wesl`.

use glam::{DVec2, UVec2, Vec2, Vec4};
use neaptide_sim::{BodyId, internal};

use crate::gpu::{self, Context, Pool};
use crate::plan::{Body, Snapshot};

/// By the body and its revision.
#[derive(Default)]
pub(super) struct Outlines(Pool<(BodyId, [u32; 2]), (Outline, gpu::Buffer)>);

#[derive(Clone)]
pub(crate) struct Outline {
    pub buffer: wgpu::Buffer,
    /// What its x, z are measured from.
    pub origin: DVec2,
    pub bands: u32,
    pub bands_per_m: f32,
    /// The first and last places of the cuts in the buffer.
    pub cuts: UVec2,
}

impl Outlines {
    pub fn age(&mut self, world: &Snapshot) {
        self.0.age(|(id, revision), _, _| *revision == world.revision(*id));
    }

    pub fn get(&mut self, context: &Context, body: &Body, revision: [u32; 2]) -> Outline {
        self.0.get((body.id(), revision), || upload(context, body)).0.clone()
    }
}

fn upload(context: &Context, &Body { outline, cuts, .. }: &Body) -> (Outline, gpu::Buffer) {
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
    let buffer = gpu::filled(&context.device, &context.queue, "water outline", &packed, wgpu::BufferUsages::STORAGE);
    let outline = Outline {
        buffer: wgpu::Buffer::clone(&buffer),
        origin,
        bands: outline.map_or(0, |it| it.bands.len() as u32),
        bands_per_m: outline.map_or(0.0, |it| it.bands.len() as f32 / (it.max.y - it.min.y) as f32),
        cuts: UVec2::new(first_cut, packed.len() as u32),
    };
    (outline, buffer)
}

/// For each band its first and last place in the array, then the edges.
fn pack(outline: &internal::Outline) -> Vec<Vec4> {
    let places = outline.bands.iter().scan(outline.bands.len(), |next, band| {
        let first = std::mem::replace(next, *next + band.len());
        Some(Vec4::new(first as f32, *next as f32, 0.0, 0.0))
    });
    places.chain(outline.bands.iter().flatten().copied()).collect()
}
