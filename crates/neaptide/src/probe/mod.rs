//! Reads the displaced surface back, to hold the picture against the CPU's answers.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2};
use neaptide_core::Error;
use neaptide_sim::internal::{Place, RAPIDS_WAVE_GAIN, River};
use wgpu::{BufferUsages, CommandEncoder};

use crate::fields::{Fields, cascades_at, coast};
use crate::gpu::shaders::{CoastUniform, PROBE_PROBE, Probe, ProbeGroup, Probed, ShapeGroup, ShapeUniform};
use crate::gpu::{Context, Group, Kernel};
use crate::plan::{Body, Snapshot};

/// Keeps a call's buffers within WebGPU's default limits.
const MAX_POINTS: usize = 1 << 18;

/// What [`Water::probe`](crate::Water::probe) finds at one x, z. Lengths are in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct ProbedPoint {
    /// How far the water that rests at the point has moved. A river's mesh moves only up and down.
    pub displacement: [f32; 3],
    /// Of the surface at the point, above the body's level. A river's level is 0.
    pub height: f32,
    /// Of the surface at the point.
    pub normal: [f32; 3],
    padding: f32,
    /// From the point to where the water that is now there rests, along x and z.
    pub rest: [f32; 2],
    /// A river's own current along x and z, in m/s. It is taken from the course, and not measured.
    pub current: [f32; 2],
}

const _: () = assert!(
    size_of::<ProbedPoint>() == size_of::<Probed>()
        && offset_of!(ProbedPoint, normal) == offset_of!(Probed, normal)
        && offset_of!(ProbedPoint, rest) == offset_of!(Probed, rest)
);

static PROBE: Kernel = Kernel { shader: &PROBE_PROBE, entry_point: "probe" };

/// The waves of one body, at every point.
type Reading<'a> = (Body<'a>, Vec<Probe>);

pub(crate) fn record(
    (context, encoder): (&Context, &mut CommandEncoder),
    world: &Snapshot,
    fields: &mut Fields,
    body: Body,
    points: &[DVec2],
) -> Result<wgpu::Buffer, Error> {
    if !(1..=MAX_POINTS).contains(&points.len()) {
        return Err(Error::Usage(format!("a probe takes 1 to {MAX_POINTS} points, not {}", points.len())));
    }
    let (still, readings) = match &body.entry.river {
        Some(river) => river_readings(world, body, river, points),
        None => {
            let probes = points.iter().map(|point| probe_at(&body, *point)).collect();
            (vec![ProbedPoint::zeroed(); points.len()], vec![(body, probes)])
        }
    };
    let Context { device, queue, stand_ins, .. } = context;
    // These outlive the call, until the host submits, so they are plain buffers.
    let filled = |label: &str, bytes: &[u8], usage: BufferUsages| {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.len() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        queue.write_buffer(&buffer, 0, bytes);
        buffer
    };
    let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
    let results = filled("probe results", bytemuck::cast_slice(&still), usage);
    for (body, probes) in readings {
        let group = ProbeGroup {
            probes: filled("probe points", bytemuck::cast_slice(&probes), BufferUsages::STORAGE),
            results: results.clone(),
            waves: fields.waves.get(context, encoder, &body, world.time).view,
            repeating: stand_ins.repeating.clone(),
        };
        let coast = body.coast.map_or_else(CoastUniform::zeroed, |it| coast::uniform(it, &body.waves, DVec2::ZERO));
        let uniform = ShapeUniform { coast, ..ShapeUniform::zeroed() };
        let shape = ShapeGroup {
            shape: filled("probe coast", bytemuck::bytes_of(&uniform), BufferUsages::UNIFORM),
            coast_tables: body.coast.and_then(|it| fields.coasts.get(it)).unwrap_or_else(|| stand_ins.black.clone()),
            ..ShapeGroup::absent(context)
        };
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(2, &context.bind(ShapeGroup::LAYOUT, &shape), &[]);
        let count = [points.len().div_ceil(64) as u32, 1, 1];
        context.dispatch(&mut pass, &PROBE, &context.bind(ProbeGroup::LAYOUT, &group), count);
    }
    Ok(results)
}

fn probe_at(body: &Body, point: DVec2) -> Probe {
    Probe {
        cascades: cascades_at(body, point),
        corner: body.coast.map_or(Vec2::ZERO, |it| (it.state.tables[0].lattice.origin - point).as_vec2()),
        along: Vec2::X,
        across: Vec2::Y,
        weight: 1.0,
        is_part: 0,
    }
}

/// The river without waves, then its own waves and those of the bodies that it joins. Off the river, all is flat.
fn river_readings<'a>(
    world: &'a Snapshot,
    body: Body<'a>,
    river: &River,
    points: &[DVec2],
) -> (Vec<ProbedPoint>, Vec<Reading<'a>>) {
    let course = &river.course;
    let places: Vec<Option<Place>> = points.iter().map(|point| course.locate(*point)).collect();
    let downstream = |place: &Place| place.station.direction * (course.spacing / place.pitch);
    let own = |place: &Place| (1.0 - place.station.joined[0] - place.station.joined[1]).max(0.0);
    let (flat, nothing) =
        (ProbedPoint { normal: [0.0, 1.0, 0.0], ..ProbedPoint::zeroed() }, Probe { is_part: 1, ..Probe::zeroed() });

    let still = |place: &Place| {
        let lean = downstream(place) * place.station.slope;
        ProbedPoint {
            height: place.station.level as f32,
            normal: DVec3::new(lean.x, 1.0, lean.y).normalize().as_vec3().to_array(),
            current: (place.current() * own(place)).as_vec2().to_array(),
            ..flat
        }
    };
    let carried = |place: &Place| {
        let station = &place.station;
        let origin = DVec2::new(course.reference_speed * (station.travel_time - world.time), place.across);
        Probe {
            along: (downstream(place) * (course.reference_speed / station.speed)).as_vec2(),
            across: station.direction.perp().as_vec2(),
            weight: (own(place) * (1.0 + RAPIDS_WAVE_GAIN * station.rapids)) as f32,
            is_part: 1,
            ..probe_at(&body, origin)
        }
    };
    let own_waves: Vec<Probe> = places.iter().map(|place| place.as_ref().map_or(nothing, carried)).collect();
    let mut readings = vec![(body, own_waves)];
    for (end, mouth) in river.mouths.iter().enumerate() {
        let Some(mouth) = mouth else { continue };
        let joined = world.body(&world.layout.entries[mouth.entry]);
        let probes = points.iter().zip(&places).map(|(point, place)| {
            let weight = place.map_or(0.0, |place| place.station.joined[end] as f32);
            Probe { weight, is_part: 1, ..probe_at(&joined, *point) }
        });
        let probes = probes.collect();
        readings.push((joined, probes));
    }
    (places.iter().map(|place| place.as_ref().map_or(flat, still)).collect(), readings)
}
