//! The textures of a world's sea states, each made when it is first asked for and freed when it no longer is.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use neaptide_sim::internal::{Entry, Layout};

use super::FieldTextures;
use crate::{Water, gpu};

/// What is not used for so many frames is freed. Until then, a camera that turns back makes nothing anew.
pub(crate) const IDLE_FRAMES: u32 = 240;
/// An update records an ocean's FFT until so many have passed with nothing drawing it.
const UNSEEN_UPDATES: u32 = 3;

/// One slot for each of a layout's fields.
#[derive(Default)]
pub(crate) struct Fields(Vec<Slot>);

#[derive(Default)]
struct Slot {
    textures: OnceLock<Box<FieldTextures>>,
    /// Whether its FFT has been recorded for the water's time.
    is_current: AtomicBool,
    /// Whether it was for the update before.
    was_current: bool,
    idle_frames: AtomicU32,
    /// Updates since a draw, a map or a probe last read it.
    unseen: AtomicU32,
}

impl Fields {
    /// Keeps the textures of the fields that `layout` has too.
    pub fn arrange(&mut self, layout: &Layout) {
        let mut kept: Vec<_> = self.0.drain(..).filter(|slot| slot.textures.get().is_some()).collect();
        for field in &layout.fields {
            let holds = |slot: &Slot| slot.textures.get().is_some_and(|it| Arc::ptr_eq(&it.field, field));
            let place = kept.iter().position(holds);
            self.0.push(place.map(|place| kept.swap_remove(place)).unwrap_or_default());
        }
    }

    /// Moves the fields that are in use to `time`, but records nothing.
    pub fn advance(&mut self, queue: &wgpu::Queue, time: f64) {
        for slot in &mut self.0 {
            let unseen = slot.unseen.get_mut().saturating_add(1);
            *slot.unseen.get_mut() = unseen;
            let Some(textures) = slot.textures.get_mut() else { continue };
            slot.was_current = std::mem::take(slot.is_current.get_mut());
            if slot.idle_frames.fetch_add(1, Relaxed) < IDLE_FRAMES {
                textures.write(queue, time);
            } else {
                *slot = Slot { unseen: unseen.into(), ..Slot::default() };
            }
        }
    }

    #[cfg(test)]
    pub fn resident(&self) -> usize {
        self.0.iter().filter(|slot| slot.textures.get().is_some()).count()
    }
}

impl Water {
    /// The waves of an entry of the water's layout. Its textures hold them once [`Water::evolve`] has been given it.
    pub(crate) fn field(&self, entry: &Entry) -> &FieldTextures {
        let slot = &self.fields.0[entry.field];
        slot.idle_frames.store(0, Relaxed);
        slot.textures.get_or_init(|| {
            let mut textures =
                FieldTextures::new(&self.device, &self.queue, &self.waves, entry.body.waves(), self.time);
            textures.write(&self.queue, self.time);
            textures.past = self.motion.as_ref().map(|motion| motion.past_waves(&self.device, &textures));
            Box::new(textures)
        })
    }

    /// Records the FFTs of the oceans that were seen lately. Any other waits for the first draw that sees it.
    pub(crate) fn evolve_oceans(&self, encoder: &mut wgpu::CommandEncoder) {
        let is_seen = |entry: &&Entry| self.fields.0[entry.field].unseen.load(Relaxed) <= UNSEEN_UPDATES;
        self.record_stale(encoder, "water waves", self.layout.search(|_| false).filter(is_seen));
    }

    /// Makes the entries' fields ready to be read.
    pub(crate) fn evolve<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &'static str,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) {
        let seen = entries.into_iter().inspect(|entry| self.fields.0[entry.field].unseen.store(0, Relaxed));
        self.record_stale(encoder, label, seen);
    }

    /// Records the FFTs of those of the entries' fields that have had none since the last update.
    fn record_stale<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        label: &'static str,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) {
        let stale = entries.into_iter().filter(|entry| !self.fields.0[entry.field].is_current.swap(true, Relaxed));
        let stale: Vec<_> = stale.map(|entry| (self.field(entry), self.fields.0[entry.field].was_current)).collect();
        if stale.is_empty() {
            return;
        }
        for (textures, _) in stale.iter().filter(|(_, was_current)| *was_current) {
            textures.remember(encoder);
        }
        let mut pass = gpu::compute_pass(encoder, label, &self.timer);
        for (textures, _) in &stale {
            self.waves.record(&mut pass, textures);
        }
        drop(pass);
        // Waves that no one saw an update ago are taken to have stood still.
        for (textures, _) in stale.iter().filter(|(_, was_current)| !was_current) {
            textures.remember(encoder);
        }
    }
}
