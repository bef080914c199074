//! Compiling the water's pipelines while a game loads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::prelude::*;

/// Lets a loading screen have all of the water compiled, while it goes on drawing. Without it, a first frame compiles
/// what it shows, and the rest is compiled in the background, a pipeline at a time.
#[derive(Resource, Clone, Debug, Default)]
pub struct WaterPipelines(Arc<Requests>);

#[derive(Debug, Default)]
struct Requests {
    made: AtomicU32,
    met: AtomicU32,
}

impl WaterPipelines {
    /// Compiles all that the present bodies and cameras could come to need, after the next frame that has both.
    pub fn compile(&self) {
        self.0.made.fetch_add(1, Ordering::SeqCst);
    }

    /// Whether [`compile`](Self::compile) has been called, and its work is not yet done.
    pub fn is_compiling(&self) -> bool {
        self.request().is_some()
    }

    pub(crate) fn request(&self) -> Option<u32> {
        Some(self.0.made.load(Ordering::SeqCst)).filter(|made| *made != self.0.met.load(Ordering::SeqCst))
    }

    pub(crate) fn meet(&self, request: u32) {
        self.0.met.store(request, Ordering::SeqCst);
    }
}

/// Where no water is drawn, a loading screen has nothing to wait for.
pub(crate) fn compile_none(pipelines: Res<WaterPipelines>) {
    pipelines.request().into_iter().for_each(|request| pipelines.meet(request));
}
