//! The textures that the surface reads. Each is made once in an update, for all the views that can use it.

mod cascades;
pub(crate) mod caustics;
pub(crate) mod coast;
mod nest;
mod outline;
mod pattern;
mod relief;
pub(crate) mod ripples;
pub(crate) mod wakes;
pub(crate) mod waves;
mod whitecaps;

pub(crate) use cascades::{Shading, cascades_at};
pub use coast::BedTileId;
pub(crate) use nest::Nest;
pub(crate) use relief::{LEAST_RELIEF_M, relief};

use std::sync::{Arc, Weak};

use glam::Vec3Swizzles;
use wgpu::{CommandEncoder, TextureView};

use crate::gpu::{self, Context, Program};
use crate::host::{Camera, Quality};
use crate::plan::{Body, Snapshot, Visible};
use caustics::Caustics;
use coast::{BedTiles, Coasts};
use outline::{Outline, Outlines};
use wakes::WakeFields;
use waves::{WaveTextures, Waves};
use whitecaps::{Foam, Whitecaps};

pub(crate) static PROGRAMS: [Program; 8] = [
    Program::Kernel(&waves::EVOLVE),
    Program::Kernel(&waves::ROWS),
    Program::Kernel(&waves::COLUMNS),
    Program::Kernel(&waves::MIP),
    Program::Kernel(&whitecaps::STEP),
    Program::Kernel(&caustics::SPLAT),
    Program::Kernel(&caustics::GATHER),
    Program::Raster(&wakes::FIELD, 0),
];

pub(crate) struct Fields {
    pub waves: Waves,
    pub coasts: Coasts,
    pub bed_tiles: BedTiles,
    pub caustics: Caustics,
    pub wakes: WakeFields,
    pub pattern: TextureView,
    whitecaps: Whitecaps,
    outlines: Outlines,
    _pattern: gpu::Texture,
}

/// Names the view that a field round a camera was made for. The field is freed after the view is.
#[derive(Clone)]
pub(crate) struct Owner(pub Weak<()>);

/// A view, as the fields need it.
#[derive(Clone, Copy)]
pub(crate) struct Viewer<'a> {
    pub owner: &'a Arc<()>,
    pub camera: &'a Camera,
    pub quality: Quality,
    /// Whether its clock runs as a game's does, so that no frame may take long.
    pub is_running: bool,
}

/// What one view reads for one body.
pub(crate) struct BodyFields {
    pub waves: WaveTextures,
    pub shading: Shading,
    pub coast: Option<coast::Shown>,
    pub outline: Outline,
    pub whitecaps: Option<Foam>,
    /// They hold nothing until [`Caustics::record`] has been given them.
    pub caustics: Option<TextureView>,
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Owner {
    fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl Viewer<'_> {
    fn owner(&self) -> Owner {
        Owner(Arc::downgrade(self.owner))
    }
}

impl Fields {
    pub fn new(context: &Context, keeps_past: bool) -> Self {
        let pattern = pattern::texture(context);
        Self {
            waves: Waves::new(keeps_past),
            coasts: Coasts::default(),
            bed_tiles: BedTiles::default(),
            caustics: Caustics::default(),
            wakes: WakeFields::default(),
            pattern: gpu::view(&pattern, wgpu::TextureViewDimension::D2Array, None),
            whitecaps: Whitecaps::default(),
            outlines: Outlines::default(),
            _pattern: pattern,
        }
    }

    /// Frees what is no longer used, and records the waves that the last frame drew.
    pub fn update(&mut self, context: &Context, encoder: &mut CommandEncoder, world: &Snapshot) {
        self.coasts.age(world);
        self.caustics.age();
        self.wakes.age();
        self.whitecaps.age(world);
        self.outlines.age(world);
        self.waves.update(context, encoder, world);
    }

    /// Records what a body has had no view ask for yet.
    pub fn for_body(
        &mut self,
        (context, encoder): (&Context, &mut CommandEncoder),
        world: &Snapshot,
        viewer: Viewer,
        (body, visible): (&Body, &Visible),
        has_caustics: bool,
    ) -> BodyFields {
        let waves = self.waves.get(context, encoder, body, world);
        let eye = viewer.camera.eye().xz();
        let shading = Shading::new(
            body,
            waves.layers,
            visible.ribbon.as_ref().map_or(eye, |ribbon| ribbon.carried_origin(world.time)),
        );
        let inputs = whitecaps::Inputs {
            viewer,
            body,
            focus: visible.focus,
            shading: &shading,
            waves: &waves,
            time: world.time,
        };
        let side = viewer.quality.caustic_side(viewer.camera.size.y);
        BodyFields {
            whitecaps: self.whitecaps.get(context, encoder, &inputs),
            caustics: has_caustics.then(|| self.caustics.prepare(context, &waves.view, &shading, side)).flatten(),
            coast: self.coasts.get((context, encoder), world, (viewer.owner(), eye + visible.focus.offset), body),
            outline: self.outlines.get(context, body, world.revision(body.id())),
            waves,
            shading,
        }
    }
}
