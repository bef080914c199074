//! Holds 60 frames a second while the clock plays.

use neaptide::{Governor, RenderSettings};

const BUDGET_MS: f64 = 1000.0 / 60.0;

pub struct Pace {
    governor: Governor,
    /// When the last frame was drawn, if it was paced.
    last: Option<f64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { governor: Governor::new(BUDGET_MS).expect("the budget is in range"), last: None }
    }
}

impl Pace {
    /// Counts a frame that is drawn `now`, in seconds, and gives what limits it. With no time, nothing does.
    pub fn frame(&mut self, now: Option<f64>, wanted: RenderSettings) -> Option<&Governor> {
        if let Some((last, now)) = std::mem::replace(&mut self.last, now).zip(now) {
            self.governor.update(1000.0 * (now - last), wanted);
        }
        self.governor()
    }

    /// What limited the last frame.
    pub fn governor(&self) -> Option<&Governor> {
        self.last.map(|_| &self.governor)
    }
}
