//! A lake's outline, with its edges sorted into bands so that a point is tested against few of them.

use glam::{DVec2, Vec4};

use crate::check::{COORDINATE, SettingsError, check_range};
use crate::space::{boxes::crossing, named};

const MAX_CORNERS: usize = 100_000;
/// With every edge in every band, the list must still fit one GPU buffer.
const MAX_BANDS: usize = 64;

/// Polygons in the x, z plane. Inside is where a ray crosses their edges an odd number of times.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The least x and z.
    pub min: DVec2,
    /// The greatest x and z.
    pub max: DVec2,
    /// For each of equal bands of z, the edges that touch it, as x, z, x, z measured from `min`.
    pub bands: Vec<Vec<Vec4>>,
}

/// The edges of the polygon that the setting `key` gives.
pub(crate) fn polygon(key: &str, corners: &[[f64; 2]]) -> Result<Vec<[DVec2; 2]>, SettingsError> {
    if !(3..=MAX_CORNERS).contains(&corners.len()) {
        let problem = format!("needs 3 to {MAX_CORNERS} corners as [x, z], not {}", corners.len());
        return Err(SettingsError::new(key, problem));
    }
    check_range(key, corners.iter().flatten().copied(), COORDINATE, "m")?;
    let corner = |index: usize| DVec2::from(corners[index % corners.len()]);
    let edges: Vec<_> = (0..corners.len()).map(|index| [corner(index), corner(index + 1)]).collect();
    if edges.iter().all(|&[a, b]| (a - corner(0)).perp_dot(b - corner(0)) == 0.0) {
        return Err(SettingsError::new(key, "encloses no area"));
    }
    match crossing(&edges) {
        Some((_, at)) => Err(SettingsError::new(key, format!("crosses itself at {}", named(at)))),
        None => Ok(edges),
    }
}

impl Outline {
    /// The area within `shore`, less the holes. With no shore, it is the area of the holes.
    pub(crate) fn new(shore: Vec<[DVec2; 2]>, holes: &[Vec<[f64; 2]>]) -> Result<Self, SettingsError> {
        if shore.len() + holes.iter().map(Vec::len).sum::<usize>() > MAX_CORNERS {
            let key = if holes.is_empty() { "fill" } else { "holes" };
            return Err(SettingsError::new(key, format!("would give the body more than {MAX_CORNERS} corners")));
        }
        let whole = Self::banded(&shore);
        if holes.is_empty() {
            return Ok(whole);
        }
        let key = |hole: usize| format!("holes.{hole}");
        let (is_lake, mut edges, mut starts) = (!shore.is_empty(), shore, Vec::new());
        for (index, hole) in holes.iter().enumerate() {
            starts.push(edges.len());
            edges.extend(polygon(&key(index), hole)?);
        }
        if let Some((edge, at)) = crossing(&edges) {
            let hole = starts.partition_point(|start| *start <= edge).saturating_sub(1);
            return Err(SettingsError::new(key(hole), format!("crosses the shore or another hole at {}", named(at))));
        }
        let is_astray = |hole: &Vec<[f64; 2]>| is_lake && !hole.iter().any(|at| whole.contains(DVec2::from(*at)));
        if let Some(hole) = holes.iter().position(is_astray) {
            let problem = format!("at {} is outside the lake", named(holes[hole][0].into()));
            return Err(SettingsError::new(key(hole), problem));
        }
        Ok(Self::banded(&edges))
    }

    fn banded(edges: &[[DVec2; 2]]) -> Self {
        let points = edges.iter().flatten();
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), p| (min.min(*p), max.max(*p)));
        let mut outline = Self { min, max, bands: vec![Vec::new(); (edges.len() / 4).clamp(1, MAX_BANDS)] };
        for [a, b] in edges.iter().map(|edge| edge.map(|end| (end - min).as_vec2())) {
            for band in outline.band(a.y.min(b.y))..=outline.band(a.y.max(b.y)) {
                outline.bands[band].push(Vec4::new(a.x, a.y, b.x, b.y));
            }
        }
        outline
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
