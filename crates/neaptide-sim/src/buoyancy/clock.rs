//! Fixed steps under frames of any length.

use std::ops::Range;

/// A time within this share of a step of a whole step is that step.
const ROUNDING: f64 = 1e-6;

/// Counts the fixed steps that bring bodies to the time of each frame. However often it is asked, each is given once.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    rate_hz: f64,
    most_steps: u32,
    /// The step at whose start the bodies stand: the first that is not before the last frame's time.
    next: Option<i64>,
}

/// What to do for one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steps {
    /// Where the frame was too long or the time ran back: the times between which to [carry](super::Track::carry) the
    /// bodies, before any step.
    pub jump: Option<[f64; 2]>,
    /// The steps to take. Step n starts at n over the rate.
    pub numbers: Range<i64>,
    /// How far through the last step the frame lies, from 0 to 1.
    pub share: f64,
}

impl Default for Clock {
    /// 60 steps a second, and a quarter of a second of them in one frame.
    fn default() -> Self {
        Self::new(60.0, 15)
    }
}

impl Clock {
    /// A frame takes at most `most_steps`, or each slow frame would make the next one slower.
    pub fn new(rate_hz: f64, most_steps: u32) -> Self {
        Self { rate_hz, most_steps, next: None }
    }

    /// In steps a second.
    pub fn rate_hz(&self) -> f64 {
        self.rate_hz
    }

    /// The first call takes no step, and sets where the bodies stand.
    pub fn advance(&mut self, time: f64) -> Steps {
        let now = time * self.rate_hz;
        let last = libm::ceil(now - ROUNDING) as i64;
        let next = self.next.replace(last).unwrap_or(last);
        let first = next.clamp(last.saturating_sub(self.most_steps.into()), last);
        let jump = (first != next).then(|| [next, first].map(|step| step as f64 / self.rate_hz));
        Steps { jump, numbers: first..last, share: (1.0 - (last as f64 - now)).clamp(0.0, 1.0) }
    }
}
