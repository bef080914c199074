//! Keeps the surface out of hulls.
//!
//! A hull is stored as a shipwright would draw it: at each station and height, how far it reaches to each side.
//! The surface shader tests its own point against that table. Unlike a mask drawn in screen space, this holds from
//! any viewpoint, inside the hull too, and for any number of hulls behind one another.

use std::sync::Arc;

use glam::{DMat4, DVec2, DVec3, DVec4, Vec2, Vec3Swizzles};
use neaptide_sim::SettingsError;
use neaptide_sim::buoyancy::{Hull, check_axis, upright_frame};

use crate::gpu::shaders::{HULL_HEIGHTS, HULL_STATIONS};

const STATIONS: usize = HULL_STATIONS as usize;
const HEIGHTS: usize = HULL_HEIGHTS as usize;
/// Lines through the table's outermost nodes are drawn in by this share of a cell, so that they meet the mesh.
const INSET: f64 = 0.02;

/// The volume of a hull. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct HullMask {
    pub(crate) parts: Arc<[MaskPart]>,
}

/// One of a vessel's hulls.
#[derive(Debug)]
pub(crate) struct MaskPart {
    /// To stations, heights, and 0 to 1 across the beam.
    pub table_from_hull: DMat4,
    /// Of its box.
    pub centre: DVec3,
    pub half_size: DVec3,
    /// Station by station, the least and greatest place across the beam.
    pub table: Arc<[Vec2]>,
}

/// A hull where it is in this frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedMask {
    /// The hull.
    pub mask: HullMask,
    /// From the mesh's coordinates to the host's.
    pub world_from_hull: DMat4,
}

impl HullMask {
    /// The volume between the outermost sides of a mesh, up to its highest point. Y is up, and the longer of X and
    /// Z is the length. The mesh may be open, and wound either way. Water is left between a vessel's several hulls.
    pub fn new(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<Self, SettingsError> {
        Self::with_up(vertices, triangles, DVec3::Y)
    }

    /// [`HullMask::new`] for a mesh with any of its axes up.
    pub fn with_up(vertices: &[DVec3], triangles: &[[u32; 3]], up: DVec3) -> Result<Self, SettingsError> {
        let whole = MaskPart::new(vertices, triangles, check_axis("up", up)?)?;
        match Hull::fit_with_up(vertices, triangles, up) {
            Ok(hull) if hull.parts().len() > 1 => Self::of_hull(&hull),
            _ => Ok(Self { parts: [whole].into() }),
        }
    }

    /// The volume of a hull that floats.
    pub fn of_hull(hull: &Hull) -> Result<Self, SettingsError> {
        let parts = hull.parts().iter().map(|part| {
            let own = hull.triangles().iter().filter(|triangle| part.contains(&(triangle[0] as usize)));
            MaskPart::new(hull.vertices(), &Vec::from_iter(own.copied()), hull.up())
        });
        Ok(Self { parts: parts.collect::<Result<_, _>>()? })
    }

    /// This hull, placed for one frame.
    pub fn at(&self, world_from_hull: DMat4) -> PlacedMask {
        PlacedMask { mask: self.clone(), world_from_hull }
    }
}

impl MaskPart {
    fn new(vertices: &[DVec3], triangles: &[[u32; 3]], up: DVec3) -> Result<Self, SettingsError> {
        let corners =
            triangles.iter().flatten().map(|index| vertices.get(*index as usize).copied().filter(|it| it.is_finite()));
        let corners: Vec<_> = corners
            .collect::<Option<_>>()
            .ok_or_else(|| SettingsError::new("mask", "has a missing or non-finite vertex"))?;
        let (min, max) = corners.iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), it| (min.min(*it), max.max(*it)));
        let size = max - min;
        if size.min_element() <= 0.0 {
            return Err(SettingsError::new("mask", "needs a mesh that has length, beam and height"));
        }
        let upright = DMat4::from_mat3(upright_frame(up).transpose());
        let sides = upright.transform_vector3(size).abs();
        let swap =
            if sides.x >= sides.z { DMat4::IDENTITY } else { DMat4::from_cols(DVec4::Z, DVec4::Y, DVec4::X, DVec4::W) };
        let (last, centre) = (DVec2::new(STATIONS as f64 - 1.0, HEIGHTS as f64 - 1.0), (min + max) / 2.0);
        let table_from_hull = DMat4::from_scale(last.extend(1.0))
            * DMat4::from_translation(DVec3::splat(0.5))
            * swap
            * upright
            * DMat4::from_scale(size.recip())
            * DMat4::from_translation(-centre);

        let mut table = vec![Vec2::new(f32::MAX, f32::MIN); STATIONS * HEIGHTS];
        for triangle in corners.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| table_from_hull.transform_point3(corner));
            let area = (b - a).xy().perp_dot((c - a).xy());
            let (low, high) =
                (a.min(b).min(c).xy().floor().as_uvec2(), a.max(b).max(c).xy().ceil().min(last).as_uvec2());
            for (station, height) in
                (low.x..=high.x).flat_map(|station| (low.y..=high.y).map(move |height| (station, height)))
            {
                let node = DVec2::new(station.into(), height.into()).clamp(DVec2::splat(INSET), last - INSET);
                let weights =
                    DVec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p.xy() - node).perp_dot(q.xy() - node) / area));
                if weights.is_finite() && weights.min_element() >= -1e-9 {
                    let (across, span) = (
                        weights.dot(DVec3::new(a.z, b.z, c.z)) as f32,
                        &mut table[station as usize * HEIGHTS + height as usize],
                    );
                    *span = Vec2::new(span.x.min(across), span.y.max(across));
                }
            }
        }
        table.chunks_mut(HEIGHTS).for_each(fill_station);
        Ok(Self { table_from_hull, centre, half_size: size / 2.0, table: table.into() })
    }
}

/// The sides carry on up past the sheer, and one node down past the bottom, so that blending between nodes never
/// narrows the hull. Below that it closes on its middle.
fn fill_station(spans: &mut [Vec2]) {
    let Some(bottom) = spans.iter().position(|span| span.x <= span.y) else { return spans.fill(Vec2::splat(0.5)) };
    for height in bottom + 1..spans.len() {
        if spans[height].x > spans[height].y {
            spans[height] = spans[height - 1];
        }
    }
    let lowest = spans[bottom];
    spans[..bottom].fill(Vec2::splat(lowest.element_sum() / 2.0));
    spans[bottom.saturating_sub(1)] = lowest;
}
