//! The foam that a body's crests have left, in nested textures round a camera.
//!
//! The waves are a function of time, so foam that was never seen being made is made on the spot, by running the
//! last few seconds again. A first frame, a jump in time and a slow frame all show the sea as it would have been.

mod breaking;
mod history;

pub(crate) use breaking::Breaking;
pub(super) use history::STEP;

use neaptide_sim::BodyId;
use wgpu::{CommandEncoder, TextureView};

use super::waves::WaveTextures;
use super::{Nest, Owner, Shading, Viewer};
use crate::gpu::{Context, Pool};
use crate::plan::{Body, Focus, Snapshot};
use history::{History, PastWaves};

/// Each level is so many times as wide as the one before.
const GROWTH: f64 = 3.0;
/// The finest is at least these shares of the peak wavelength and of the camera's height across, and this many metres.
const WIDTH_OVER_WAVELENGTH: f64 = 0.4;
const WIDTH_OVER_HEIGHT: f64 = 1.2;
const LEAST_WIDTH_M: f64 = 8.0;
/// A texel wider than this share of the peak wavelength would show a whitecap as a blot.
const WIDEST_TEXEL: f64 = 0.04;

#[derive(Default)]
pub(super) struct Whitecaps {
    /// By the view, the body, and the texels along a level.
    histories: Pool<(Owner, BodyId, u32), History>,
    past_waves: PastWaves,
}

/// One step of the foam.
#[derive(Clone)]
pub(crate) struct Foam {
    pub view: TextureView,
    pub nest: Nest<4>,
    /// Of the levels that are fine enough to be kept.
    pub count: u32,
    pub time: f64,
}

pub(super) struct Inputs<'a> {
    pub viewer: Viewer<'a>,
    pub body: &'a Body<'a>,
    pub focus: Focus,
    pub shading: &'a Shading,
    pub waves: &'a WaveTextures,
    pub time: f64,
}

impl Whitecaps {
    pub fn age(&mut self, world: &Snapshot) {
        self.past_waves.age();
        let drawn: Vec<_> = self.histories.used(0).map(|(key, _)| key.clone()).collect();
        self.histories.age(|(owner, body, side), _, history| {
            history.age();
            let is_resized = drawn.iter().any(|it| it.0 == *owner && it.1 == *body)
                && !drawn.contains(&(owner.clone(), *body, *side));
            owner.is_alive() && world.place(*body).is_some() && !is_resized
        });
    }

    /// Brings the foam up to the water's time, unless a view nearby has. `None` if it needs no history.
    pub fn get(&mut self, context: &Context, encoder: &mut CommandEncoder, inputs: &Inputs) -> Option<Foam> {
        let &Inputs { viewer, body, focus, shading: Shading { breaking, .. }, .. } = inputs;
        let (side, wavelength) =
            (viewer.quality.whitecap_side(viewer.camera.size.y), f64::from(breaking.peak_wavelength));
        let width = (WIDTH_OVER_WAVELENGTH * wavelength).max(WIDTH_OVER_HEIGHT * focus.height).max(LEAST_WIDTH_M);
        let nest = Nest::new(viewer.camera, focus, width.log2().ceil().exp2(), GROWTH, side);
        let count = nest.0.iter().filter(|level| level.w < WIDEST_TEXEL * wavelength).count() as u32;
        if breaking.cover == 0.0 || count == 0 {
            return None;
        }
        let owner = viewer.owner();
        let others = self.histories.used(0).filter(|((other, id, _), _)| *other != owner && *id == body.id());
        let shared = others.filter_map(|(_, history)| history.last.clone()).find(|foam| foam.nest.serves(&nest));
        shared.or_else(|| {
            let history = self.histories.get((owner, body.id(), side), || History::new(context, side));
            history.advance(context, encoder, inputs, nest, count, &mut self.past_waves);
            history.last.clone()
        })
    }
}
