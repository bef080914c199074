//! Compiles a pipeline on a thread of its own.

use std::thread::{self, JoinHandle};

use super::recipe::{Pipeline, Recipe};

/// Each takes a core, and its compiler's memory.
pub(super) const MOST_JOBS: usize = 4;
/// As a main thread has: drivers' compilers recurse deeply.
const STACK_BYTES: usize = 8 << 20;

/// OpenGL has one context, for which the frame would wait.
pub(super) fn is_possible(device: &wgpu::Device) -> bool {
    device.adapter_info().backend != wgpu::Backend::Gl
}

pub(super) struct Job(Option<JoinHandle<Pipeline>>);

impl Job {
    pub fn start(recipe: &Recipe) -> Option<Self> {
        let (recipe, thread) = (recipe.clone(), thread::Builder::new().name("water pipeline".into()));
        thread.stack_size(STACK_BYTES).spawn(move || recipe.make()).ok().map(|thread| Self(Some(thread)))
    }

    pub fn is_done(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits if it must. One that failed is made again here, where the host sees the error.
    pub fn finish(mut self, recipe: &Recipe) -> Pipeline {
        self.0.take().and_then(|thread| thread.join().ok()).unwrap_or_else(|| recipe.make())
    }
}

/// A driver may crash if the program ends while it compiles.
impl Drop for Job {
    fn drop(&mut self) {
        drop(self.0.take().map(JoinHandle::join));
    }
}
