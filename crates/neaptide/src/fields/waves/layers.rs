//! Which layer of a sea state's texture holds what. It has only those that the waves have needed: a lake has few.

use glam::UVec2;
use neaptide_sim::internal::{CASCADES, Part, WaveState};

use super::{parts::partial, solid_cascades};
use crate::gpu::shaders::Cascade;

/// In order: the displacements of the cascades and of the parts, and then the slopes of both.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layers {
    /// The first cascade that it holds, and the end of those that move the mesh.
    first: u32,
    end_of_solid: u32,
    pub parts: u32,
}

impl Layers {
    /// Those of every cascade, and no part.
    pub const WHOLE: Self = Self { first: 0, end_of_solid: CASCADES as u32, parts: 0 };

    /// It has at least one of each kind, so that its textures are arrays.
    pub fn needed(state: &WaveState, parts: &[Part]) -> Self {
        let solid = solid_cascades(state);
        let first = solid.start.min(CASCADES as u32 - 1);
        Self { first, end_of_solid: solid.end.clamp(first + 1, CASCADES as u32), parts: partial(parts).count() as u32 }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            first: self.first.min(other.first),
            end_of_solid: self.end_of_solid.max(other.end_of_solid),
            parts: self.parts.max(other.parts),
        }
    }

    pub fn displacements(self) -> u32 {
        self.end_of_solid - self.first + self.parts
    }

    pub fn count(self) -> u32 {
        self.of_part(self.parts).y
    }

    /// That of its displacements, and that of its slopes and strains. Nothing reads those of a cascade that it lacks.
    pub fn of_cascade(self, cascade: u32) -> UVec2 {
        UVec2::new(0, self.displacements()) + cascade.saturating_sub(self.first)
    }

    /// Tells each cascade its layers.
    pub fn given_to(self, mut cascades: [Cascade; CASCADES]) -> [Cascade; CASCADES] {
        (0..).zip(&mut cascades).for_each(|(index, it)| it.layers = self.of_cascade(index));
        cascades
    }

    /// Those of a part, of the parts that are less than a whole cascade.
    pub fn of_part(self, part: u32) -> UVec2 {
        UVec2::new(self.of_cascade(self.end_of_solid).x, self.of_cascade(CASCADES as u32).y) + part
    }
}
