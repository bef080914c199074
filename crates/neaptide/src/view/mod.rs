//! One camera's share of the work, and the buffers that it owns.

mod draw;

use std::collections::BTreeMap;
use std::ops::Range;

use neaptide_sim::{BodyId, Reflection};

use crate::mask::MaskBuffers;
use crate::reflection::{self, Method};
use crate::refraction::SceneCopy;
use crate::surface::{BodyBuffers, Clipmap, Tile, ViewBuffers};
use crate::underwater::{self, Caustics, Sides};
use crate::wake::WakeField;
use crate::{Camera, Error, Mirror, RenderSettings, Water};

/// So many of the nearest bodies have caustics.
const CAUSTIC_BODIES: usize = 3;

/// The state of one camera. Keep it from frame to frame; it follows resizes by itself.
#[derive(Default)]
pub struct View {
    /// Read by each [`Water::plan`].
    pub settings: RenderSettings,
    camera: Option<Camera>,
    visible: Vec<Visible>,
    tiles: Vec<Tile>,
    mirrors: Vec<Mirror>,
    copy: SceneCopy,
    pub(crate) wakes: WakeField,
    caustics: [Caustics; CAUSTIC_BODIES],
    masks: MaskBuffers,
    buffers: ViewBuffers,
    bodies: BTreeMap<BodyId, BodyBuffers>,
}

/// A body that the camera may see.
pub(crate) struct Visible {
    pub id: BodyId,
    pub clipmap: Clipmap,
    pub tiles: Range<u32>,
    pub method: Method,
    pub sides: Sides,
    /// Whether the camera may be in it.
    pub wets_lens: bool,
}

impl View {
    /// A view that holds no GPU memory until it draws.
    pub fn new(settings: RenderSettings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub(crate) fn plan(&mut self, water: &Water, camera: &Camera) -> Result<&[Mirror], Error> {
        self.camera = None;
        self.settings.check()?;
        self.visible.clear();
        self.tiles.clear();
        self.mirrors.clear();
        self.bodies.retain(|id, _| water.world.body(*id).is_some());
        // A hidden canvas has no pixels, and often a projection of NaNs to go with that.
        if camera.size.min_element() > 0 {
            camera.check(water.format.convention)?;
            self.find_visible(water, camera);
        }
        self.camera = Some(*camera);
        Ok(&self.mirrors)
    }

    fn find_visible(&mut self, water: &Water, camera: &Camera) {
        let mut bodies: Vec<_> =
            water.world.bodies().map(|body| (Clipmap::new(camera, body, self.settings.quality), body)).collect();
        bodies.sort_by(|(a, _), (b, _)| a.distance.total_cmp(&b.distance));
        let immersion = underwater::immersion(water, camera);
        for (clipmap, body) in bodies {
            let state = &water.textures(body).state;
            let first = self.tiles.len() as u32;
            clipmap.visible_tiles(camera, state, &mut self.tiles);
            let tiles = first..self.tiles.len() as u32;
            let wets_lens = immersion == Some(body.id());
            if tiles.is_empty() && !wets_lens {
                continue;
            }
            let settings = body.settings();
            let method = match settings.reflection {
                Reflection::Sky => Method::Sky,
                Reflection::Planar => self.mirror(water, camera, body, usize::MAX).unwrap_or(Method::Ssr),
                Reflection::Auto if body.outline().is_some() && reflection::is_calm(state) => {
                    self.mirror(water, camera, body, self.settings.auto_mirrors as usize).unwrap_or(Method::Ssr)
                }
                _ => Method::Ssr,
            };
            let sides = Sides::new(water, camera, body);
            self.visible.push(Visible { id: body.id(), clipmap, tiles, method, sides, wets_lens });
        }
    }

    /// Bodies at one level share a mirror.
    fn mirror(&mut self, water: &Water, camera: &Camera, body: &neaptide_sim::Body, budget: usize) -> Option<Method> {
        let level = body.settings().level - camera.origin.y;
        if let Some(shared) = self.mirrors.iter().position(|mirror| mirror.level == level) {
            return Some(Method::Mirror(shared));
        }
        if self.mirrors.len() >= budget {
            return None;
        }
        let reach = water.textures(body).state.reach().into();
        self.mirrors.push(Mirror::new(camera, level, reach, self.settings.mirror_scale, water.format.convention)?);
        Some(Method::Mirror(self.mirrors.len() - 1))
    }
}
