//! Lets a draft stop between any two of its steps, and go on in a later frame.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::memo::Effort;

/// The work between two pauses, in units of [`Effort`].
const STEP: usize = 100;

/// Counts the work done since the last pause.
#[derive(Debug, Default)]
pub(super) struct Pace(usize);

impl Pace {
    /// Adds about so many nanoseconds of work, and says whether it is time to [`pause`].
    #[inline]
    pub fn is_due(&mut self, nanoseconds: usize) -> bool {
        self.0 += nanoseconds;
        let is_due = self.0 >= 1000 * STEP;
        self.0 -= 1000 * STEP * usize::from(is_due);
        is_due
    }
}

pub(super) fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    poll_fn(move |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
}

/// Work that waits for nothing but [`pause`].
pub(super) struct Job<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Job<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Goes on as far as `effort` allows. Once it has given its result, it must not be called again.
    pub fn advance(&mut self, effort: &mut Effort) -> Option<T> {
        loop {
            effort.spend(STEP)?;
            if let Poll::Ready(result) = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return Some(result);
            }
        }
    }
}
