//! Follows the balls of an object from one call to the next, and finds what they do to the water.

use glam::{DVec3, Vec3Swizzles};
use neaptide_sim::buoyancy::{Ball, Contact, Dip};

use super::bumps::{Bump, Form, REWIND_TICKS, RIPPLE_TICK_S, tick_at};
use super::wakes::{MAX_GAP_S, MIN_SPLASH_SPEED, Splash};

/// A ball that goes faster than this, in m/s, and a metre more, has been teleported.
const MAX_SPEED: f64 = 60.0;
/// Balls that fall in within about so many seconds make one splash, which grows.
const BLOW_S: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct Touch {
    pub time: f64,
    pub contact: Contact,
    /// The sum of the squares of the radii of the balls that have just fallen in.
    struck: f64,
    /// Each ball at that time, and its heap at the last tick.
    balls: Vec<(Dip, Bump)>,
}

impl Touch {
    /// Adds the bumps since the last call, and returns any splash.
    pub fn advance(&mut self, time: f64, dips: &[Dip], bumps: &mut Vec<Bump>) -> Option<Splash> {
        let (then, elapsed) = (self.time, time - self.time);
        self.contact = self.contact.next_of(time, dips);
        // A host may call twice at one time, or go back a little and step again. That is taken up with the next new time.
        if dips.len() == self.balls.len() && (-REWIND_TICKS as f64 * RIPPLE_TICK_S..=0.0).contains(&elapsed) {
            return None;
        }
        self.time = time;
        if dips.len() != self.balls.len() || !(0.0..=MAX_GAP_S).contains(&elapsed) {
            self.balls = dips.iter().map(|dip| (*dip, Bump::of_dip(0, dip))).collect();
            return None;
        }
        let mut splash = None;
        self.struck *= (-elapsed / BLOW_S).exp();
        for ((old, heap), new) in self.balls.iter_mut().zip(dips) {
            let (old, radius) = (std::mem::replace(old, *new), new.ball.radius);
            let is_followed = old.ball.centre.distance(new.ball.centre) < MAX_SPEED * elapsed + 1.0;
            if !(is_followed && (old.height - new.height).abs() < 1.0 + 5.0 * elapsed) {
                *heap = Bump::of_dip(0, new);
                continue;
            }
            let between = |share: f64| Dip {
                ball: Ball::new(old.ball.centre.lerp(new.ball.centre, share), radius),
                height: old.height + (new.height - old.height) * share,
                flow: old.flow.lerp(new.flow, share),
            };
            for tick in tick_at(then) + 1..=tick_at(time) {
                let dip = between((tick as f64 * RIPPLE_TICK_S - then) / elapsed);
                let (next, carried) = (Bump::of_dip(tick, &dip), dip.flow.with_y(0.0) * RIPPLE_TICK_S);
                next.after(Bump { place: heap.place + carried, ..*heap }, next.form == Form::Edged, bumps);
                *heap = next;
            }
            let sunk = new.depth() - old.depth();
            if old.depth() <= 0.0 && new.depth() > 0.0 && sunk > MIN_SPLASH_SPEED * elapsed {
                let share = -old.depth() / sunk;
                let dip = between(share);
                let position = DVec3::from((dip.ball.centre.xz(), dip.height)).xzy();
                self.struck += radius * radius;
                splash = Some(Splash {
                    time: then + share * elapsed,
                    position,
                    radius: self.struck.sqrt(),
                    speed: sunk / elapsed,
                });
            }
        }
        splash
    }
}
