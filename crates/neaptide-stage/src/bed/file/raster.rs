//! The samples of a height map, whatever its format.

use glam::{UVec2, Vec2};
use image::imageops::interpolate_bilinear;
use image::{ImageBuffer, Luma};

const MAX_SAMPLES: u64 = 16384 * 16384;
/// The channels of a grey pixel are within this share of white of each other. Dither and lossy codecs part them.
const GREY_TOLERANCE: f32 = 8.0 / 255.0;

/// What a sample means.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    /// From black at 0. A GIS may save whole metres in the same way.
    Shades {
        white: f64,
        or_metres: bool,
    },
    Metres,
}

impl Unit {
    pub fn shades(white: impl Into<f64>) -> Self {
        Self::Shades { white: white.into(), or_metres: false }
    }
}

/// Rows from the north. A sample that is not finite is missing.
pub(super) struct Raster {
    pub unit: Unit,
    samples: ImageBuffer<Luma<f32>, Vec<f32>>,
}

/// Refuses a declared size before anything is allocated for it.
pub(super) fn admit(columns: usize, rows: usize) -> Result<UVec2, String> {
    if columns.min(rows) < 2 {
        Err(format!("must have 2 samples or more each way, not {columns}x{rows}"))
    } else if (columns as u64).saturating_mul(rows as u64) > MAX_SAMPLES {
        Err(format!("has {columns}x{rows} samples, and the most is 16384x16384 in all"))
    } else {
        Ok(UVec2::new(columns as u32, rows as u32))
    }
}

/// Refuses pixels that are in colour.
pub(super) fn check_grey(mut pixels: impl Iterator<Item = [f32; 3]>, white: f32) -> Result<(), String> {
    if pixels.any(|[r, g, b]| r.max(g).max(b) - r.min(g).min(b) > GREY_TOLERANCE * white) {
        return Err("is in colour: give grey heights, or set `encoding` to \"terrain-rgb\" or \"terrarium\"".into());
    }
    Ok(())
}

impl Raster {
    pub fn new(size: UVec2, samples: Vec<f32>, unit: Unit) -> Result<Self, String> {
        let count = samples.len();
        let samples =
            ImageBuffer::from_vec(size.x, size.y, samples).filter(|_| count == size.element_product() as usize);
        let wrong_count = || format!("declares {}x{} samples, but holds {count}", size.x, size.y);
        Ok(Self { unit, samples: samples.ok_or_else(wrong_count)? })
    }

    pub fn size(&self) -> UVec2 {
        self.samples.dimensions().into()
    }

    /// The least and the greatest sample.
    pub fn range(&self) -> [f64; 2] {
        self.samples
            .iter()
            .fold([f32::MAX, f32::MIN], |[least, most], it| [least.min(*it), most.max(*it)])
            .map(f64::from)
    }

    /// Between the samples, at a column and a row.
    pub fn at(&self, place: Vec2) -> f32 {
        interpolate_bilinear(&self.samples, place.x, place.y).map_or(0.0, |pixel| pixel.0[0])
    }

    /// Grows the known ground into the gaps, a ring of samples at a time.
    pub fn filled(mut self) -> Result<Self, String> {
        let (columns, count) = (self.samples.width() as usize, self.samples.len());
        let samples: &mut [f32] = &mut self.samples;
        let beside = |at: usize| {
            let (left, right) =
                ((!at.is_multiple_of(columns)).then(|| at - 1), (at % columns + 1 < columns).then_some(at + 1));
            [left, right, at.checked_sub(columns), (at + columns < count).then_some(at + columns)].into_iter().flatten()
        };
        let is_rim = |at: &usize| !samples[*at].is_finite() && beside(*at).any(|it| samples[it].is_finite());
        let mut ring: Vec<usize> = (0..count).filter(is_rim).collect();
        while !ring.is_empty() {
            let mean = |at: &usize| {
                let known = beside(*at).map(|it| f64::from(samples[it])).filter(|it| it.is_finite());
                let (sum, count) = known.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
                (sum / count) as f32
            };
            let means: Vec<f32> = ring.iter().map(mean).collect();
            ring.iter().zip(means).for_each(|(at, mean)| samples[*at] = mean);
            ring = ring.into_iter().flat_map(beside).filter(|at| !samples[*at].is_finite()).collect();
            ring.sort_unstable();
            ring.dedup();
        }
        if samples[0].is_finite() { Ok(self) } else { Err("has no heights: every sample is marked as missing".into()) }
    }
}
