//! Times the stages of a task.

use std::time::Instant;

use anyhow::Result;

/// What each stage took, or why it was left out. It prints them when the task ends, well or not.
#[derive(Default)]
pub struct Stages(Vec<(&'static str, String)>);

impl Stages {
    /// Announces a stage, runs it, and notes its time.
    pub fn run<T>(&mut self, name: &'static str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        eprintln!("== {name}");
        let start = Instant::now();
        let outcome = work();
        let seconds = start.elapsed().as_secs();
        let mark = if outcome.is_ok() { "" } else { " FAILED" };
        self.0.push((name, format!("{:2} min {:02} s{mark}", seconds / 60, seconds % 60)));
        outcome
    }

    /// Notes a stage that cannot run here.
    pub fn skip(&mut self, name: &'static str, reason: &str) {
        self.0.push((name, format!("skipped: {reason}")));
    }
}

impl Drop for Stages {
    fn drop(&mut self) {
        eprintln!("== Stages");
        for (name, outcome) in &self.0 {
            eprintln!("{name:<32}{outcome}");
        }
    }
}
