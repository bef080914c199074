//! A lake's outline, with its edges sorted into bands so that a point is tested against few of them.

use glam::{DVec2, Vec4};

use crate::check::{SettingsError, check_range};

const MAX_CORNERS: usize = 100_000;
/// With every edge in every band, the list must still fit one GPU buffer.
const MAX_BANDS: usize = 64;
/// How far from the origin a corner may be, in metres.
const MAX_COORDINATE: f64 = 1e9;

/// A polygon in the x, z plane. Inside is where a ray crosses its edges an odd number of times.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The least x and z.
    pub min: DVec2,
    /// The greatest x and z.
    pub max: DVec2,
    /// For each of equal bands of z, the edges that touch it, as x, z, x, z measured from `min`.
    pub bands: Vec<Vec<Vec4>>,
}

impl Outline {
    pub(crate) fn new(corners: &[[f64; 2]]) -> Result<Self, SettingsError> {
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            let problem = format!("of a lake needs 3 to {MAX_CORNERS} corners as [x, z], not {}", corners.len());
            return Err(SettingsError::new("outline", problem));
        }
        check_range("outline", corners.iter().flatten().copied(), -MAX_COORDINATE..=MAX_COORDINATE, "m")?;
        let points = corners.iter().copied().map(DVec2::from);
        let (min, max) = points.clone().fold((DVec2::MAX, DVec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
        let edges = points.clone().zip(points.cycle().skip(1)).map(|(a, b)| (a - min, b - min));
        let first = DVec2::from(corners[0]) - min;
        if edges.clone().all(|(a, b)| (a - first).perp_dot(b - first) == 0.0) {
            return Err(SettingsError::new("outline", "encloses no area"));
        }
        let mut outline = Self { min, max, bands: vec![Vec::new(); (corners.len() / 4).clamp(1, MAX_BANDS)] };
        for (a, b) in edges.map(|(a, b)| (a.as_vec2(), b.as_vec2())) {
            for band in outline.band(a.y.min(b.y))..=outline.band(a.y.max(b.y)) {
                outline.bands[band].push(Vec4::new(a.x, a.y, b.x, b.y));
            }
        }
        Ok(outline)
    }

    fn band(&self, z: f32) -> usize {
        ((z * self.bands.len() as f32 / (self.max.y - self.min.y) as f32) as usize).min(self.bands.len() - 1)
    }

    /// `outline.wesl` has its twin.
    pub fn contains(&self, point: DVec2) -> bool {
        if point.cmplt(self.min).any() || point.cmpgt(self.max).any() {
            return false;
        }
        let p = (point - self.min).as_vec2();
        let crosses = |e: &&Vec4| (e.y > p.y) != (e.w > p.y) && p.x < e.x + (p.y - e.y) / (e.w - e.y) * (e.z - e.x);
        self.bands[self.band(p.y)].iter().filter(crosses).count() % 2 == 1
    }
}
