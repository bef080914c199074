//! Trades detail for time, to hold a budget for the frame.

use neaptide_sim::{SettingsError, check::check_range};

use super::{Quality, RenderSettings};

/// Each step's limits on the quality and on the mirrors' scale, and its scale for the picture.
const STEPS: [(Quality, f64, f64); 8] = [
    (Quality::Ultra, 1.0, 1.0),
    (Quality::High, 1.0, 1.0),
    (Quality::Medium, 1.0, 1.0),
    (Quality::Medium, 0.7, 1.0),
    (Quality::Low, 0.7, 1.0),
    (Quality::Low, 0.5, 0.85),
    (Quality::Low, 0.35, 0.7),
    (Quality::Low, 0.35, 0.5),
];
/// A longer frame is a pause. A hidden tab's timers fire once a second at most.
const PAUSE_MS: f64 = 750.0;
/// Frames are judged in windows that have at least this length and this many.
const WINDOW_MS: f64 = 500.0;
const WINDOW_FRAMES: u32 = 10;
/// So many slow windows in a row cost a step. A burst that is shorter than a window touches only two.
const SLOW_WINDOWS: u32 = 3;
/// A display's frames are not slow for a budget that rounds its period down.
const TOLERANCE: f64 = 1.05;
/// Under vsync spare time cannot be seen, so the only test of a step up is to take it. The wait for that starts at
/// this, and is multiplied for each time that the step was lost.
const WAIT_MS: f64 = 5000.0;
const BACK_OFF: f64 = 4.0;
const MAX_LOSSES: i32 = 4;
/// A step that has held for this long has its losses forgotten.
const PROVEN_MS: f64 = 120_000.0;
/// Frames within this share of the budget show spare time, and count this many times over.
const AMPLE_SHARE: f64 = 0.6;
const AMPLE_WEIGHT: f64 = 8.0;

/// Lowers the quality and the mirrors' scale while frames are over a budget, and restores them when it can.
///
/// It reads no clock and touches no GPU.
///
/// ```
/// # use neaptide::{Governor, RenderSettings, View};
/// # let (mut view, wanted, frame_ms) = (View::default(), RenderSettings::default(), 20.0);
/// let mut governor = Governor::new(1000.0 / 60.0)?;
/// // Each frame:
/// view.settings = governor.update(frame_ms, wanted);
/// # Ok::<(), neaptide::sim::SettingsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Governor {
    budget_ms: f64,
    step: usize,
    /// For each step, how often the governor has fallen to it.
    losses: [i32; STEPS.len()],
    window: Window,
    slow_windows: u32,
    /// Since the last slow window or change of step.
    calm_ms: f64,
    /// Whether the last change was a step up. If that holds, the load has eased, and the next comes sooner.
    is_climbing: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    frames: u32,
    total_ms: f64,
    /// The longest frame, and the next.
    longest_ms: [f64; 2],
}

impl Window {
    fn add(&mut self, frame_ms: f64) {
        let [first, second] = self.longest_ms;
        self.longest_ms = [first.max(frame_ms), second.max(first.min(frame_ms))];
        self.frames += 1;
        self.total_ms += frame_ms;
    }

    /// Of a full window, without its two longest frames. A median would miss a vsync that is missed every third frame.
    fn mean_ms(&self) -> Option<f64> {
        let is_full = self.frames >= WINDOW_FRAMES && self.total_ms >= WINDOW_MS;
        is_full.then(|| (self.total_ms - self.longest_ms[0] - self.longest_ms[1]) / f64::from(self.frames - 2))
    }
}

fn limited(mut settings: RenderSettings, step: usize) -> RenderSettings {
    let (quality, mirror_scale, _) = STEPS[step];
    settings.quality = settings.quality.min(quality);
    settings.mirror_scale = settings.mirror_scale.min(mirror_scale);
    settings
}

impl Governor {
    /// A governor that has lowered nothing yet. The budget is for the whole frame, from 1 to 200 ms.
    pub fn new(frame_budget_ms: f64) -> Result<Self, SettingsError> {
        check_range("frame_budget_ms", [frame_budget_ms], 1.0..=200.0, "ms")?;
        let (step, losses, window, slow_windows, calm_ms, is_climbing) = Default::default();
        Ok(Self { budget_ms: frame_budget_ms, step, losses, window, slow_windows, calm_ms, is_climbing })
    }

    /// Takes the time from the start of the last frame to the start of this one, and returns the settings to draw
    /// with. They are `wanted`, or lower. A time that is not between 0 and 750 ms is taken for a pause.
    pub fn update(&mut self, frame_ms: f64, wanted: RenderSettings) -> RenderSettings {
        if frame_ms > 0.0 && frame_ms < PAUSE_MS {
            self.window.add(frame_ms);
        } else {
            (self.window, self.slow_windows) = (Window::default(), 0);
        }
        if let Some(mean_ms) = self.window.mean_ms() {
            let window = std::mem::take(&mut self.window);
            self.judge(mean_ms / self.budget_ms, window.total_ms, wanted);
        }
        self.limit(wanted)
    }

    /// `wanted`, within the present limits.
    pub fn limit(&self, wanted: RenderSettings) -> RenderSettings {
        limited(wanted, self.step)
    }

    /// From 0.5 to 1: what to scale the picture's width and height by, once the lowest tier is not enough. Only the host
    /// can apply it, and it need not.
    pub fn pixel_scale(&self) -> f64 {
        STEPS[self.step].2
    }

    /// `load` is a window's mean frame over the budget.
    fn judge(&mut self, load: f64, span_ms: f64, wanted: RenderSettings) {
        let now = self.limit(wanted);
        let differs = |step: &usize| limited(wanted, *step) != now || STEPS[*step].2 != self.pixel_scale();
        let (higher, lower) = ((0..self.step).rfind(differs), (self.step..STEPS.len()).find(differs));
        if load > TOLERANCE {
            (self.slow_windows, self.calm_ms) = (self.slow_windows.saturating_add(1), 0.0);
            if let Some(lower) = lower.filter(|_| self.slow_windows >= SLOW_WINDOWS) {
                self.losses[lower] = (self.losses[lower] + 1).min(MAX_LOSSES);
                (self.step, self.slow_windows, self.is_climbing) = (lower, 0, false);
            }
            return;
        }
        self.slow_windows = 0;
        self.calm_ms += span_ms * if load < AMPLE_SHARE { AMPLE_WEIGHT } else { 1.0 };
        if let Some(lower) = lower.filter(|_| self.calm_ms >= PROVEN_MS) {
            self.losses[lower] = 0;
        }
        let wait_ms = |losses: i32| WAIT_MS * BACK_OFF.powi((losses - i32::from(self.is_climbing)).max(0));
        match higher {
            Some(higher) if self.calm_ms >= wait_ms(self.losses[higher + 1]) => {
                (self.step, self.calm_ms, self.is_climbing) = (higher, 0.0, true);
            }
            Some(_) => {}
            // Nothing is held back, so a later wish for more takes effect at once.
            None => self.step = 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD_MS: f64 = 1000.0 / 60.0;

    /// A machine whose frame costs `load` times 10, 14, 20 or 30 ms by tier, and 4 ms more for a full-size mirror.
    struct Machine {
        governor: Governor,
        wanted: RenderSettings,
        has_vsync: bool,
    }

    impl Machine {
        fn new(quality: Quality, has_vsync: bool) -> Self {
            let wanted = RenderSettings { quality, ..RenderSettings::default() };
            Self { governor: Governor::new(16.6).unwrap(), wanted, has_vsync }
        }

        fn state(&self) -> (Quality, f64) {
            let settings = self.governor.limit(self.wanted);
            (settings.quality, settings.mirror_scale)
        }

        /// Returns the number of changes, and the share of the time that went in frames over the budget.
        fn run(&mut self, seconds: f64, load: f64) -> (u32, f64) {
            let (mut clock, mut changes, mut late) = (0.0, 0, 0.0);
            while clock < 1000.0 * seconds {
                let before = self.state();
                let cost = load * ([10.0, 14.0, 20.0, 30.0][before.0 as usize] + 4.0 * before.1 * before.1);
                let frame_ms = if self.has_vsync { (cost / PERIOD_MS).ceil() * PERIOD_MS } else { cost };
                let given = self.governor.update(frame_ms, self.wanted);
                assert!(given.quality <= self.wanted.quality && given.mirror_scale <= self.wanted.mirror_scale);
                clock += frame_ms;
                late += if frame_ms > 17.0 { frame_ms } else { 0.0 };
                changes += u32::from(self.state() != before);
            }
            (changes, late / clock)
        }
    }

    #[test]
    fn it_settles_on_the_best_step_that_fits_with_or_without_vsync() {
        for has_vsync in [false, true] {
            let mut machine = Machine::new(Quality::Ultra, has_vsync);
            machine.run(10.0, 1.0);
            assert_eq!(machine.state(), (Quality::Medium, 0.7));
            let (first_hour, late) = machine.run(3600.0, 1.0);
            let (second_hour, _) = machine.run(3600.0, 1.0);
            println!("vsync {has_vsync}: {first_hour} changes, then {second_hour}; {late:.4} of the time late");
            assert!(first_hour <= 10 && second_hour <= 6 && late < 0.005);
        }
    }

    #[test]
    fn it_climbs_back_to_the_wanted_settings_and_no_further() {
        for has_vsync in [false, true] {
            let mut machine = Machine::new(Quality::High, has_vsync);
            machine.wanted.mirror_scale = 0.6;
            machine.run(30.0, 3.0);
            assert_eq!(machine.state(), (Quality::Low, 0.35));
            machine.run(if has_vsync { 90.0 } else { 15.0 }, 0.3);
            assert_eq!(machine.state(), (Quality::High, 0.6));
            assert_eq!(machine.run(600.0, 0.3).0, 0);
            machine.wanted.quality = Quality::Ultra;
            assert_eq!(machine.state(), (Quality::Ultra, 0.6));
        }
    }

    #[test]
    fn a_host_that_is_too_slow_on_the_lowest_tier_is_given_the_most_pixels_that_fit() {
        let wanted = RenderSettings { quality: Quality::Low, mirror_scale: 0.2, ..RenderSettings::default() };
        for (full_ms, expected) in [(16.0, 1.0), (20.0, 0.85), (30.0, 0.7), (60.0, 0.5)] {
            let mut governor = Governor::new(16.6).unwrap();
            for _ in 0..600 {
                governor.update((full_ms * governor.pixel_scale().powi(2) / PERIOD_MS).ceil() * PERIOD_MS, wanted);
            }
            assert_eq!(governor.pixel_scale(), expected, "at {full_ms} ms");
        }
    }

    #[test]
    fn hitches_bursts_hidden_tabs_and_nonsense_change_nothing() {
        let (mut governor, wanted) = (Governor::new(16.6).unwrap(), RenderSettings::default());
        let hitches = (0..600).map(|frame| if frame % 20 == 0 { 300.0 } else { PERIOD_MS });
        let bursts = (0..3000).map(|frame| if frame % 107 < 9 { 50.0 } else { PERIOD_MS });
        let odd = [1000.0, 60_000.0, 0.0, -5.0, f64::NAN, f64::INFINITY].into_iter().flat_map(|ms| [ms; 100]);
        for frame_ms in hitches.chain(bursts).chain(odd) {
            assert_eq!(governor.update(frame_ms, wanted), wanted, "after {frame_ms} ms");
        }
    }

    #[test]
    fn a_vsync_that_is_missed_every_third_frame_costs_a_step() {
        let (mut governor, wanted) = (Governor::new(16.6).unwrap(), RenderSettings::default());
        for periods in [1.0, 1.0, 2.0].repeat(30) {
            governor.update(periods * PERIOD_MS, wanted);
        }
        assert_eq!(governor.limit(wanted).mirror_scale, 0.7);
    }

    #[test]
    fn a_budget_out_of_range_is_named() {
        for budget_ms in [0.0, 1.0 / 60.0, 201.0, f64::NAN] {
            assert_eq!(Governor::new(budget_ms).unwrap_err().field, "frame_budget_ms");
        }
    }
}
