//! Finds the flow for a world's bodies and ground, among those that it has made or by making it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::pace::Job;
use super::{Flow, HAS_SPRINGS, Work};
use crate::bed::ground::Ground;
use crate::layout::Layout;
use crate::memo::{Effort, Key};

/// Now and next, for a picture and for a simulation that lags it.
const KEPT_FLOWS: usize = 3;

/// What a world has worked out about its rivers. Its clones share it.
#[derive(Default)]
pub(crate) struct Flows {
    kept: Mutex<Kept>,
    work: Arc<Work>,
    is_drawn: AtomicBool,
}

#[derive(Default)]
struct Kept {
    /// The one used last comes first.
    found: Vec<Rivers>,
    /// The last one that was made, and what it makes of a world that has been edited since.
    newest: Option<Arc<Flow>>,
    stale: Option<Rivers>,
    drafting: Option<(Key, Job<Flow>)>,
}

/// A flow, and the bodies as it leaves them.
#[derive(Clone)]
pub(crate) struct Rivers {
    pub flow: Arc<Flow>,
    /// With the lakes that it runs through raised.
    pub layout: Arc<Layout>,
    /// Of the layout and the ground that it is for, and of the layout alone.
    key: Key,
    revision: u32,
}

impl std::fmt::Debug for Flows {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Flows").finish_non_exhaustive()
    }
}

impl Flows {
    /// Whether a picture has been asked for, which then pays for drafts and solves a slice at a time.
    pub fn is_drawn(&self) -> bool {
        self.is_drawn.load(Ordering::Relaxed)
    }

    pub fn set_drawn(&self) {
        self.is_drawn.store(true, Ordering::Relaxed);
    }

    /// The rivers of a layout's springs, if it has any and there is ground. If `effort` runs out before they are drafted,
    /// they are the last that were, if any.
    pub fn of(&self, layout: &Arc<Layout>, ground: &Arc<Ground>, effort: &mut Effort) -> Option<Rivers> {
        (HAS_SPRINGS && !layout.springs.is_empty() && !ground.is_empty()).then_some(())?;
        let key = ground.key.with(layout.revision.into());
        let Kept { found, newest, stale, drafting } = &mut *self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(place) = found.iter().position(|it| it.key == key) {
            found.swap(0, place);
            return Some(found[0].clone());
        }
        let was_tried = stale.as_ref().is_some_and(|it| it.key == key);
        let mut holds = !was_tried && newest.as_ref().is_some_and(|flow| flow.holds(layout, ground));
        if !holds {
            // A brush would start it afresh in every frame, so only a caller that waits for it does.
            let is_waiting = effort.0 == Effort::ANY.0;
            drafting.take_if(|it| is_waiting && it.0 != key);
            let start = || (key, Job::new(Flow::new(layout.clone(), ground.clone(), self.work.clone())));
            if effort.0 > 0
                && let Some(flow) = drafting.get_or_insert_with(start).1.advance(effort)
            {
                holds = drafting.take().is_some_and(|it| it.0 == key) || flow.holds(layout, ground);
                (*newest, *stale) = (Some(Arc::new(flow)), None);
            }
        }

        let flow = newest.clone()?;
        let is_same = |it: &&Rivers| Arc::ptr_eq(&it.flow, &flow) && it.revision == layout.revision;
        let raised = if holds { found.first() } else { stale.as_ref() }.filter(is_same).map(|it| it.layout.clone());
        let raised = raised.unwrap_or_else(|| flow.raise_lakes(layout, ground));
        let rivers = Rivers { flow, layout: raised, key, revision: layout.revision };
        if holds {
            found.truncate(KEPT_FLOWS - 1);
            found.insert(0, rivers.clone());
        } else {
            *stale = Some(rivers.clone());
        }
        Some(rivers)
    }
}
