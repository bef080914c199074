//! GPU time pass by pass, for the water's passes and the host's own.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Passes beyond this many in a frame are not timed.
const MAX_PASSES: usize = 64;

/// Hands out timestamp writes. Clones share one list of passes. The default timer is off.
#[derive(Clone, Debug, Default)]
pub struct PassTimer(Option<(wgpu::QuerySet, Arc<Mutex<Vec<&'static str>>>)>);

/// One frame's timings, on their way back from the GPU.
#[derive(Debug)]
pub struct PassTimes(Arc<OnceLock<Vec<(&'static str, f64)>>>);

impl PassTimes {
    /// Each pass's name and milliseconds, once the frame has been submitted and has finished.
    pub fn get(&self) -> Option<&[(&'static str, f64)]> {
        self.0.get().map(Vec::as_slice)
    }
}

impl PassTimer {
    /// A timer that is on if the device has `TIMESTAMP_QUERY`.
    pub fn new(device: &wgpu::Device) -> Self {
        let queries = wgpu::QuerySetDescriptor {
            label: Some("pass times"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * MAX_PASSES as u32,
        };
        let supported = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Self(supported.then(|| (device.create_query_set(&queries), Arc::default())))
    }

    /// The `timestamp_writes` of a render pass.
    pub fn render_pass(&self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = self.next(name)?;
        Some(wgpu::RenderPassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index })
    }

    /// The `timestamp_writes` of a compute pass.
    pub fn compute_pass(&self, name: &'static str) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let (query_set, beginning_of_pass_write_index, end_of_pass_write_index) = self.next(name)?;
        Some(wgpu::ComputePassTimestampWrites { query_set, beginning_of_pass_write_index, end_of_pass_write_index })
    }

    fn next(&self, name: &'static str) -> Option<(&wgpu::QuerySet, Option<u32>, Option<u32>)> {
        let (queries, names) = self.0.as_ref()?;
        let mut names = names.lock().unwrap_or_else(PoisonError::into_inner);
        let first = 2 * names.len() as u32;
        (names.len() < MAX_PASSES).then(|| {
            names.push(name);
            (queries, Some(first), Some(first + 1))
        })
    }

    /// Ends the frame: records the reading of its passes. `None` if the timer is off or timed nothing.
    pub fn finish(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<PassTimes> {
        let (queries, names) = self.0.as_ref()?;
        let names = std::mem::take(&mut *names.lock().unwrap_or_else(PoisonError::into_inner));
        if names.is_empty() {
            return None;
        }
        let size = (names.len() * size_of::<[u64; 2]>()) as u64;
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("pass times"),
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let readable = buffer(wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        encoder.resolve_query_set(queries, 0..2 * names.len() as u32, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
        let times = Arc::new(OnceLock::new());
        let (result, mapped, ms_per_tick) =
            (times.clone(), readable.clone(), f64::from(queue.get_timestamp_period()) / 1e6);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., move |status| {
            if let Some(bytes) = status.ok().and_then(|()| mapped.get_mapped_range(..).ok()) {
                let ticks = bytes.chunks(size_of::<[u64; 2]>()).map(bytemuck::pod_read_unaligned::<[u64; 2]>);
                let spans = ticks.map(|[start, end]| end.saturating_sub(start) as f64 * ms_per_tick);
                result.get_or_init(|| names.into_iter().zip(spans).collect());
            }
            resolved.destroy();
            mapped.destroy();
        });
        Some(PassTimes(times))
    }
}
