//! Reads the displaced surface back, to hold the picture against the CPU's answers.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec2};
use neaptide_sim::internal::{CASCADES, Entry, Place, RAPIDS_WAVE_GAIN, River};
use wgpu::{BindingResource, BindingResource::TextureView as Tex, BufferUsages};

use super::Cascade;
use crate::coast::CoastUniform;
use crate::gpu::{self, Kernel, wgsl};
use crate::{Error, Water};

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

/// One point's place in one body's waves. `probe.wesl` describes the values.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Probe {
    pub cascades: [Cascade; CASCADES],
    pub corner: Vec2,
    pub along: Vec2,
    pub across: Vec2,
    pub weight: f32,
    pub is_part: u32,
}

/// The waves of one body, at every point.
type Reading<'a> = (&'a Entry, Vec<Probe>);

impl Water {
    pub(crate) fn record_probe(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        entry: &Entry,
        points: &[DVec2],
    ) -> Result<wgpu::Buffer, Error> {
        if !(1..=MAX_POINTS).contains(&points.len()) {
            return Err(Error::Usage(format!("a probe takes 1 to {MAX_POINTS} points, not {}", points.len())));
        }
        let (still, readings) = match &entry.river {
            Some(river) => self.river_readings(entry, river, points),
            None => {
                let probes = points.iter().map(|point| self.probe_at(entry, *point)).collect();
                (vec![ProbedPoint::zeroed(); points.len()], vec![(entry, probes)])
            }
        };
        self.evolve(encoder, "probe waves", readings.iter().map(|(entry, _)| *entry));

        let Self { device, queue, .. } = self;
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
        let kernel = Kernel::new(device, &gpu::shader(device, "probe", wgsl!("waves_probe")), "probe");
        for (entry, probes) in readings {
            let (field, coast) = (self.field(entry), self.coasts.get(entry.body.id()));
            let inputs = filled("probe points", bytemuck::cast_slice(&probes), BufferUsages::STORAGE);
            let uniform = coast.map_or_else(CoastUniform::zeroed, |coast| coast.uniform(&field.state, DVec2::ZERO));
            let uniform = filled("probe coast", bytemuck::bytes_of(&uniform), BufferUsages::UNIFORM);
            let [before, after] = coast.map_or([self.surface.black(); 2], |coast| coast.views.each_ref());
            let resources = [
                inputs.as_entire_binding(),
                results.as_entire_binding(),
                Tex(&field.view),
                BindingResource::Sampler(self.surface.repeating()),
                uniform.as_entire_binding(),
                Tex(before),
                Tex(after),
            ];
            let group = kernel.bind(device, "probe", (0..).zip(resources));
            let mut pass = gpu::compute_pass(encoder, "probe", &crate::PassTimer::default());
            kernel.dispatch(&mut pass, &group, [points.len().div_ceil(64) as u32, 1, 1]);
        }
        Ok(results)
    }

    fn probe_at(&self, entry: &Entry, point: DVec2) -> Probe {
        Probe {
            cascades: self.field(entry).cascades(point),
            corner: self.coasts.get(entry.body.id()).map_or(Vec2::ZERO, |coast| coast.corner(point)),
            along: Vec2::X,
            across: Vec2::Y,
            weight: 1.0,
            is_part: 0,
        }
    }

    /// The river without waves, then its own waves and those of the bodies that it joins. Off the river, all is flat.
    fn river_readings<'a>(
        &'a self,
        entry: &'a Entry,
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
            let origin = DVec2::new(course.reference_speed * (station.travel_time - self.time), place.across);
            Probe {
                along: (downstream(place) * (course.reference_speed / station.speed)).as_vec2(),
                across: station.direction.perp().as_vec2(),
                weight: (own(place) * (1.0 + RAPIDS_WAVE_GAIN * station.rapids)) as f32,
                is_part: 1,
                ..self.probe_at(entry, origin)
            }
        };
        let own_waves: Vec<Probe> = places.iter().map(|place| place.as_ref().map_or(nothing, carried)).collect();
        let mut readings = vec![(entry, own_waves)];
        for (end, mouth) in river.mouths.iter().enumerate() {
            let Some(mouth) = mouth else { continue };
            let joined = &self.layout.entries[mouth.entry];
            let probes = points.iter().zip(&places).map(|(point, place)| {
                let weight = place.map_or(0.0, |place| place.station.joined[end] as f32);
                Probe { weight, is_part: 1, ..self.probe_at(joined, *point) }
            });
            readings.push((joined, probes.collect()));
        }
        (places.iter().map(|place| place.as_ref().map_or(flat, still)).collect(), readings)
    }
}
