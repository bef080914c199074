//! Reads the displaced surface back, to hold the picture against the CPU's answers.

use std::collections::BTreeMap;
use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, I64Vec2, Vec2};
use neaptide_core::Error;
use neaptide_sim::internal::{Page, Place, RAPIDS_WAVE_GAIN, River};
use wgpu::{BufferUsages, CommandEncoder};

use crate::fields::{Fields, cascades_at, coast};
use crate::gpu::shaders::{PROBE_PROBE, Probe, ProbeGroup, Probed, ShapeGroup, ShapeUniform};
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

/// The points of a square so many of the finest pages wide share their pages.
const GROUP_PAGES: f64 = 3.0;
/// No wave moves water further than this, in metres.
const SWAY_M: f64 = 64.0;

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
    if body.entry.body.settings().spring.is_some() {
        return Err(Error::Usage("a river with a `spring` has no waves to probe: its mesh is the queries' own".into()));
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
        let waves = fields.waves.get(context, encoder, &body, world);
        for (middle, numbers) in groups(&body, world.time, points) {
            let (mut shape, mut uniform) = (ShapeGroup::absent(context), ShapeUniform::zeroed());
            if let Some(middle) = middle {
                let is_near = |page: Page| {
                    let [min, max] = page.area();
                    numbers.iter().any(|it| points[*it].distance(points[*it].clamp(min, max)) < SWAY_M)
                };
                let shown = fields.coasts.for_probe((context, encoder), (&body, world.time), middle, &is_near);
                uniform.coast = coast::uniform((&body, world.time), &waves, shown.as_ref(), middle);
                shape.coast_pages = shown.map_or(shape.coast_pages, |shown| shown.view);
            }
            shape.shape = filled("probe coast", bytemuck::bytes_of(&uniform), BufferUsages::UNIFORM);
            let placed = |number: &usize| {
                let place = (points[*number] - middle.unwrap_or(points[*number])).as_vec2();
                Probe {
                    place,
                    result: *number as u32,
                    cascades: waves.layers.given_to(probes[*number].cascades),
                    ..probes[*number]
                }
            };
            let probes: Vec<Probe> = numbers.iter().map(placed).collect();
            let group = ProbeGroup {
                probes: filled("probe points", bytemuck::cast_slice(&probes), BufferUsages::STORAGE),
                results: results.clone(),
                waves: waves.view.clone(),
                repeating: stand_ins.repeating.clone(),
            };
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_bind_group(2, &context.bind(ShapeGroup::LAYOUT, &shape), &[]);
            let count = [probes.len().div_ceil(64) as u32, 1, 1];
            context.dispatch(&mut pass, &PROBE, &context.bind(ProbeGroup::LAYOUT, &group), count);
        }
    }
    Ok(results)
}

/// The numbers of the points in each square where the ground or a zone may shape the body, with its middle, and of the rest.
fn groups(body: &Body, time: f64, points: &[DVec2]) -> impl Iterator<Item = (Option<DVec2>, Vec<usize>)> {
    let (mut groups, side) = (BTreeMap::<_, Vec<usize>>::new(), GROUP_PAGES * Page::side(0));
    for (number, point) in points.iter().enumerate() {
        let mut circles = body.entry.body.settings().zone.iter().map(|zone| zone.at(time));
        let is_shaped = body.ground().is_some_and(|ground| ground.reaches([*point; 2]))
            || circles.any(|it| it.centre.distance(*point) < it.radius + it.falloff + SWAY_M);
        groups.entry(is_shaped.then(|| (*point / side).floor().as_i64vec2().to_array())).or_default().push(number);
    }
    groups
        .into_iter()
        .map(move |(square, numbers)| (square.map(|it| (I64Vec2::from(it).as_dvec2() + 0.5) * side), numbers))
}

fn probe_at(body: &Body, point: DVec2) -> Probe {
    Probe { cascades: cascades_at(body, point), along: Vec2::X, across: Vec2::Y, weight: 1.0, ..Probe::zeroed() }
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
            height: world.still.river_level(river, &place.station) as f32,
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
        let joined = world.body(&world.still.layout.entries[mouth.entry]);
        let probes = points.iter().zip(&places).map(|(point, place)| {
            let weight = place.map_or(0.0, |place| place.station.joined[end] as f32);
            Probe { weight, is_part: 1, ..probe_at(&joined, *point) }
        });
        let probes = probes.collect();
        readings.push((joined, probes));
    }
    (places.iter().map(|place| place.as_ref().map_or(flat, still)).collect(), readings)
}
