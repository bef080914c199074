//! One camera's share of the work, and the buffers that it owns.

mod bodies;
mod deferred;
mod draw;
mod find;
mod spray;

pub(crate) use bodies::Ready;
pub(crate) use deferred::Patch;

use std::collections::BTreeMap;
use std::ops::Range;

use neaptide_sim::BodyId;

use crate::gpu;
use crate::mask::MaskBuffers;
use crate::reflection::{Chooser, Method};
use crate::refraction::SceneCopy;
use crate::river::{Ribbon, Stretch};
use crate::surface::{BodyBuffers, Clipmap, FaceBuffers, ShapeBuffers, Tile, ViewBuffers};
use crate::underwater::{Caustics, Sides};
use crate::wake::WakeField;
use crate::waves::IDLE_FRAMES;
use crate::{Camera, Error, Mirror, RenderSettings, Water};

/// So many of the nearest bodies have caustics.
const CAUSTIC_BODIES: usize = 3;
/// Along each side of a square workgroup in `main.wesl`.
const GROUP_THREADS: u32 = 8;

/// The state of one camera. Keep it from frame to frame; it follows resizes by itself.
#[derive(Default)]
pub struct View {
    /// Change them between frames, and not between a [`Water::plan`] and its [`Water::draw`].
    pub settings: RenderSettings,
    camera: Option<Camera>,
    visible: Vec<Visible>,
    tiles: Vec<Tile>,
    stretches: Vec<Stretch>,
    mirrors: Vec<Mirror>,
    chooser: Chooser,
    copy: SceneCopy,
    scene_depth: Option<wgpu::TextureView>,
    pub(crate) wakes: WakeField,
    caustics: [Caustics; CAUSTIC_BODIES],
    masks: MaskBuffers,
    buffers: ViewBuffers,
    faces: FaceBuffers,
    stretch_buffer: gpu::Growing,
    /// For the bodies that have no coast and no course.
    plain: ShapeBuffers,
    bodies: BTreeMap<BodyId, BodyBuffers>,
}

/// A body that the camera may see.
pub(crate) struct Visible {
    pub id: BodyId,
    pub clipmap: Clipmap,
    pub tiles: Range<u32>,
    /// A river has this in place of tiles.
    pub ribbon: Option<Ribbon>,
    /// If it is deferred, and may be seen.
    pub patch: Option<Patch>,
    pub method: Method,
    pub sides: Sides,
    /// Whether the camera may be in it.
    pub wets_lens: bool,
    /// Whether it has surf near enough for the spray to be seen.
    pub has_plumes: bool,
}

impl View {
    /// A view that holds no GPU memory until it draws.
    pub fn new(settings: RenderSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// The opaque scene's depth as the last [`Water::draw`] found it, before the water wrote its own: metres along the
    /// view axis, and 1e12 for the sky. It is `R32Float`, has the camera's size, and is a new texture after a resize.
    ///
    /// `None` if that draw had no water in view, and so left the host's depth as it was.
    pub fn scene_depth(&self) -> Option<&wgpu::TextureView> {
        self.scene_depth.as_ref()
    }

    pub(crate) fn plan(&mut self, water: &Water, camera: &Camera) -> Result<&[Mirror], Error> {
        self.camera = None;
        self.settings.check()?;
        self.visible.clear();
        self.tiles.clear();
        self.stretches.clear();
        self.mirrors.clear();
        for caustics in &mut self.caustics {
            caustics.is_current = false;
        }
        self.bodies.retain(|id, buffers| {
            buffers.idle_frames += 1;
            buffers.idle_frames < IDLE_FRAMES && water.entry(*id).is_some()
        });
        // A hidden canvas has no pixels, and often a projection of NaNs to go with that.
        if camera.size.min_element() > 0 {
            camera.check(water.format.convention)?;
            self.find_visible(water, camera);
        }
        self.camera = Some(*camera);
        Ok(&self.mirrors)
    }
}
