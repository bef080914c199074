//! A lake's outline, with its edges sorted into bands so that a point is tested against few of them.

use glam::{DVec2, Vec4, Vec4Swizzles};

use crate::check::{COORDINATE, SettingsError, check_range};
use crate::space::{named, sweep};

pub(crate) const MAX_CORNERS: usize = 100_000;
/// With every edge in every band, the list must still fit one GPU buffer.
const MAX_BANDS: usize = 64;

/// Polygons in the x, z plane. A shore winds once round its inside, and a hole once the other way, so that holes may
/// overlap each other and the shore.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The least x and z.
    pub min: DVec2,
    /// The greatest x and z.
    pub max: DVec2,
    /// For each of equal bands of z, the edges that touch it, as x, z, x, z measured from `min`.
    pub bands: Vec<Vec<Vec4>>,
}

/// The edges of the polygon that the setting `key` gives, directed so that its inside has a winding number of 1.
pub(crate) fn polygon(key: &str, corners: &[[f64; 2]]) -> Result<Vec<[DVec2; 2]>, SettingsError> {
    if !(3..=MAX_CORNERS).contains(&corners.len()) {
        let problem = format!("needs 3 to {MAX_CORNERS} corners as [x, z], not {}", corners.len());
        return Err(SettingsError::new(key, problem));
    }
    check_range(key, corners.iter().flatten().copied(), COORDINATE, "m")?;
    let corner = |index: usize| DVec2::from(corners[index % corners.len()]);
    let edges: Vec<_> = (0..corners.len()).map(|index| [corner(index), corner(index + 1)]).collect();
    match sweep::winding(&edges) {
        Err(at) => Err(SettingsError::new(key, format!("crosses itself at {}", named(at)))),
        Ok(0) => Err(SettingsError::new(key, "encloses no area")),
        Ok(1) => Ok(edges),
        Ok(_) => Ok(edges.into_iter().map(reversed).collect()),
    }
}

fn reversed([from, to]: [DVec2; 2]) -> [DVec2; 2] {
    [to, from]
}

fn bounds_of(edges: &[[DVec2; 2]]) -> [DVec2; 2] {
    edges.iter().flatten().fold([DVec2::MAX, DVec2::MIN], |[min, max], at| [min.min(*at), max.max(*at)])
}

impl Outline {
    /// The area within `shore`, less the holes. With no shore, it is the holes alone.
    pub(crate) fn new(shore: Vec<[DVec2; 2]>, holes: &[Vec<[f64; 2]>]) -> Result<Self, SettingsError> {
        if shore.len() + holes.iter().map(Vec::len).sum::<usize>() > MAX_CORNERS {
            return Err(SettingsError::new("holes", format!("would give the body more than {MAX_CORNERS} corners")));
        }
        let (whole, mut edges) = (Self::banded(&shore, bounds_of(&shore)), shore.clone());
        for (index, corners) in holes.iter().enumerate() {
            let key = format!("holes.{index}");
            let hole = polygon(&key, corners)?;
            let [min, max] = bounds_of(&hole);
            let is_near = |[a, b]: &[DVec2; 2]| a.min(*b).cmple(max).all() && a.max(*b).cmpge(min).all();
            if !(shore.is_empty() || whole.winding(corners[0].into()) > 0 || shore.iter().any(is_near)) {
                return Err(SettingsError::new(key, format!("at {} is outside the lake", named(corners[0].into()))));
            }
            edges.extend(hole.into_iter().map(reversed));
        }
        Ok(Self::banded(&edges, bounds_of(if shore.is_empty() { &edges } else { &shore })))
    }

    /// The area within a `shore` that the ground gave, less the holes wherever they are. With no shore it is empty, at `seed`.
    pub(crate) fn of_basin(
        mut shore: Vec<[DVec2; 2]>,
        seed: DVec2,
        holes: &[Vec<[f64; 2]>],
    ) -> Result<Self, SettingsError> {
        let bounds = if shore.is_empty() { [seed, seed + 1.0] } else { bounds_of(&shore) };
        for (index, corners) in holes.iter().enumerate() {
            shore.extend(polygon(&format!("holes.{index}"), corners)?.into_iter().map(reversed));
        }
        Ok(Self::banded(&shore, bounds))
    }

    /// These rectangles, as holes.
    pub(crate) fn of_areas(areas: &[[DVec2; 2]]) -> Self {
        let sides = |&[min, max]: &[DVec2; 2]| {
            let corners = [min, min.with_y(max.y), max, max.with_y(min.y)];
            [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
        };
        Self::banded(&areas.iter().flat_map(sides).collect::<Vec<_>>(), bounds_of(areas))
    }

    /// The holes of two outlines that have no shore, together.
    #[must_use]
    pub fn with_holes(&self, other: &Self) -> Self {
        let mut edges = Vec::new();
        for outline in [self, other] {
            for (band, all) in outline.bands.iter().enumerate() {
                let first_met = all.iter().filter(|edge| outline.band(edge.y.min(edge.w)) == band);
                edges.extend(first_met.map(|edge| [edge.xy(), edge.zw()].map(|end| outline.min + end.as_dvec2())));
            }
        }
        Self::banded(&edges, bounds_of(&edges))
    }

    fn banded(edges: &[[DVec2; 2]], [min, max]: [DVec2; 2]) -> Self {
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

    /// 1 within the shore, less 1 for each hole over the point. `outline.wesl` has its twin.
    pub fn winding(&self, point: DVec2) -> i32 {
        if point.cmplt(self.min).any() || point.cmpgt(self.max).any() {
            return 0;
        }
        let p = (point - self.min).as_vec2();
        let crosses = |e: &&Vec4| (e.y > p.y) != (e.w > p.y) && p.x < e.x + (p.y - e.y) / (e.w - e.y) * (e.z - e.x);
        self.bands[self.band(p.y)].iter().filter(crosses).map(|e| if e.w > e.y { 1 } else { -1 }).sum()
    }
}
