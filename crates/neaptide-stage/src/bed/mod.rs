//! The bed under a scene's water, from its objects or from a file.

mod blocks;
mod file;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DMat4, DVec3, Vec3};
use neaptide::sim::{BodyKind, HeightField, SettingsError};

use crate::model::{Alpha, Mesh};
use crate::stage::Placeable;
use crate::{BedSettings, Error, Files, Stage};

const DEFAULT_RESOLUTION: u32 = 256;
/// Instances can multiply a small file into more triangles than memory holds. These take 720 MB.
const MAX_TRIANGLES: u64 = 10_000_000;

/// All that a bed is made from, so that equal sources give equal beds.
#[derive(Clone, PartialEq)]
pub(crate) struct BedSource {
    settings: BedSettings,
    parts: Vec<Part>,
    floor_y: Option<f64>,
}

#[derive(Clone)]
struct Part {
    placeable: Arc<Placeable>,
    transform: DMat4,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.placeable, &other.placeable) && self.transform == other.transform
    }
}

impl BedSource {
    /// `None` if no water and nothing that floats needs a bed, or there is nothing to make one from.
    pub fn of(stage: &Stage) -> Option<Self> {
        let scene = stage.scene();
        let settings = scene.bed.clone().unwrap_or_default();
        let is_needed =
            scene.water.iter().any(|body| body.kind == BodyKind::Ocean || body.fill.or(body.spring).is_some())
                || scene.bed.is_some() && !scene.water.is_empty()
                || settings.file.is_some() && scene.object.iter().any(|object| object.float.is_some());
        let parts = if is_needed && settings.file.is_none() { ground(stage) } else { Vec::new() };
        let is_given = settings.file.is_some() || !parts.is_empty();
        (is_needed && is_given).then(|| Self { settings, parts, floor_y: scene.floor_y() })
    }

    /// `None` if the objects cover no ground above the floor.
    pub fn build(&self, files: &Files) -> Result<Option<HeightField>, Error> {
        let mut bed = match &self.settings.file {
            Some(name) => Some(file::read(name, &files.require(name)?, &self.settings)?),
            None => {
                let (triangles, side) = (self.triangles()?, self.settings.resolution.unwrap_or(DEFAULT_RESOLUTION));
                match self.floor_y {
                    // The floor goes on past its edge, and encloses it below.
                    Some(_) => HeightField::tile_from_triangles(&triangles, side.min(HeightField::MOST_ENCLOSED_SIDE)),
                    None => HeightField::from_triangles(&triangles, side),
                }
            }
        };
        if let (Some(bed), Some(floor_y)) = (&mut bed, self.floor_y) {
            for height in &mut bed.heights {
                *height = height.max(floor_y as f32);
            }
            if self.settings.file.is_none() {
                bed.enclose(floor_y as f32);
            }
        }
        Ok(bed)
    }

    /// Those that the floor hides are left out, so that a wide skirt does not coarsen the samples.
    fn triangles(&self) -> Result<Vec<[DVec3; 3]>, SettingsError> {
        let meshes = self.parts.iter().flat_map(Part::meshes);
        let count: u64 = meshes.map(|mesh| (mesh.indices.len() / 3) as u64 * mesh.instances.len() as u64).sum();
        if count > MAX_TRIANGLES {
            let fix = "set `bed = false` on the finest objects, or give a `file`";
            let problem = format!("would come from {count} triangles, and the most is {MAX_TRIANGLES}: {fix}");
            return Err(SettingsError::new("bed", problem));
        }
        let floor_y = self.floor_y.unwrap_or(f64::MIN);
        let mut triangles = Vec::with_capacity(count as usize);
        for part in &self.parts {
            for mesh in part.meshes() {
                let corner = |index: u32| Vec3::from(mesh.vertices[index as usize].position).as_dvec3();
                for instance in &mesh.instances {
                    let matrix = part.transform * instance.as_dmat4();
                    // A mirroring transform would turn the faces inside out.
                    let order: [usize; 3] = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
                    let place = |indices: &[u32; 3]| order.map(|at| matrix.transform_point3(corner(indices[at])));
                    let placed = mesh.indices.as_chunks::<3>().0.iter().map(place);
                    triangles.extend(placed.filter(|corners| corners.iter().any(|point| point.y > floor_y)));
                }
            }
        }
        Ok(triangles)
    }
}

impl Part {
    /// The least and greatest corners of a box round it, in the world.
    fn bounds(&self) -> [DVec3; 2] {
        let (min, max) = self.placeable.bounds;
        let (middle, half) =
            (self.transform.transform_point3(min.midpoint(max).as_dvec3()), self.placeable.half_size(self.transform));
        [middle - half, middle + half]
    }

    /// The opaque meshes, which leaves out foliage. A model with none is here by `bed = true`, and gives all it has.
    fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        let takes_all = !has_opaque(&self.placeable);
        self.placeable.model.meshes.iter().filter(move |mesh| takes_all || is_opaque(&self.placeable, mesh))
    }
}

/// The objects with `bed = true`, and of those that do not say, the fixed and opaque ones that are wide.
fn ground(stage: &Stage) -> Vec<Part> {
    let may_be = stage
        .objects()
        .filter(|(object, placeable)| object.bed.unwrap_or_else(|| object.is_fixed() && has_opaque(placeable)));
    let (parts, are_chosen): (Vec<Part>, Vec<bool>) = may_be
        .map(|(object, placeable)| {
            (Part { placeable: Arc::clone(placeable), transform: object.transform() }, object.bed.is_some())
        })
        .unzip();
    let are_wide = blocks::are_wide(&parts.iter().map(Part::bounds).collect::<Vec<_>>());
    let is_ground = are_chosen.into_iter().zip(are_wide).map(|(is_chosen, is_wide)| is_chosen || is_wide);
    parts.into_iter().zip(is_ground).filter_map(|(part, is_ground)| is_ground.then_some(part)).collect()
}

fn has_opaque(placeable: &Placeable) -> bool {
    placeable.model.meshes.iter().any(|mesh| is_opaque(placeable, mesh))
}

fn is_opaque(placeable: &Placeable, mesh: &Mesh) -> bool {
    placeable.model.materials[mesh.material].alpha == Alpha::Opaque
}
