//! Turns the mouse, the keys and touches over the picture into motion.

use eframe::egui::{Context, CursorIcon, Event, InputState, Key, Order, PointerButton, Pos2, Rect, Vec2};
use glam::{DVec2, DVec3};

use crate::camera::Motion;

/// How near the split a press takes hold of it, in points.
const GRIP: f32 = 14.0;
const ZOOM_PER_POINT: f64 = 0.002;
const HURRY: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Drag {
    Turn,
    Pan,
    Split,
}

/// Follows the events one by one, because on a slow GPU a whole drag can arrive within one frame.
#[derive(Default)]
pub struct Gestures {
    drag: Option<(Drag, Pos2)>,
}

impl Gestures {
    /// Reads this frame's input. `split` is the split's place across the picture, from 0 to 1.
    pub fn read(&mut self, ctx: &Context, picture: Rect, mut split: Option<&mut f32>) -> Motion {
        let input = ctx.input(InputState::clone);
        let is_free = |pos: Pos2| {
            picture.contains(pos) && ctx.layer_id_at(pos).is_none_or(|layer| layer.order == Order::Background)
        };
        let split_x = split.as_deref().map(|at| picture.left() + picture.width() * at);
        let grips = |pos: Pos2| split_x.is_some_and(|x| (pos.x - x).abs() < GRIP);
        let in_heights = |delta: Vec2| DVec2::new(delta.x.into(), delta.y.into()) / f64::from(picture.height());
        let mut motion = Motion::default();

        if let Some(touch) = input.multi_touch() {
            self.drag = None;
            if is_free(touch.start_pos) {
                motion.pan = in_heights(touch.translation_delta);
                motion.zoom = f64::from(touch.zoom_delta).clamp(0.1, 10.0).ln();
            }
            return motion;
        }

        for event in &input.events {
            match *event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_free(pos) => {
                    let pans = button != PointerButton::Primary || input.modifiers.shift;
                    let drag = match (grips(pos), pans) {
                        (true, _) => Drag::Split,
                        (false, true) => Drag::Pan,
                        (false, false) => Drag::Turn,
                    };
                    self.drag = Some((drag, pos));
                }
                Event::PointerButton { .. } => self.drag = None,
                Event::PointerMoved(pos) => {
                    let Some((drag, last)) = self.drag else { continue };
                    self.drag = Some((drag, pos));
                    match (drag, split.as_deref_mut()) {
                        (Drag::Turn, _) => motion.turn += in_heights(pos - last),
                        (Drag::Pan, _) => motion.pan += in_heights(pos - last),
                        (Drag::Split, Some(at)) => *at = ((pos.x - picture.left()) / picture.width()).clamp(0.02, 0.98),
                        (Drag::Split, None) => {}
                    }
                }
                _ => {}
            }
        }
        if !input.pointer.any_down() {
            self.drag = None;
        }

        if let Some(pos) = input.pointer.hover_pos().filter(|pos| is_free(*pos)) {
            let wheel = f64::from(input.smooth_scroll_delta().y) * ZOOM_PER_POINT;
            motion.zoom = wheel + f64::from(input.zoom_delta()).clamp(0.1, 10.0).ln();
            if self.drag.map_or(grips(pos), |(drag, _)| drag == Drag::Split) {
                ctx.set_cursor_icon(CursorIcon::ResizeHorizontal);
            }
        }
        if !ctx.text_edit_focused() && !input.modifiers.command {
            motion.travel = travel(&input);
        }
        if motion.travel != DVec3::ZERO {
            ctx.request_repaint();
        }
        motion
    }
}

fn travel(input: &InputState) -> DVec3 {
    let held = |key: Key| if input.key_down(key) || input.key_pressed(key) { 1.0 } else { 0.0 };
    let direction = DVec3::new(held(Key::D) - held(Key::A), held(Key::E) - held(Key::Q), held(Key::W) - held(Key::S));
    direction * f64::from(input.stable_dt.clamp(0.001, 0.1)) * if input.modifiers.shift { HURRY } else { 1.0 }
}

/// The throttle and the rudder. The up and down arrows move the throttle by a notch, and it stays there; left and
/// right hold the rudder over. Until one of them is pressed, the ship keeps its own course.
pub fn helm(ctx: &Context, before: Option<(f64, f64)>) -> Option<(f64, f64)> {
    const NOTCH: f64 = 0.25;
    const FIRST_THROTTLE: f64 = 0.5;
    if ctx.egui_wants_keyboard_input() {
        return before.map(|(throttle, _)| (throttle, 0.0));
    }
    let (notches, rudder) = ctx.input(|input| {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown].map(|key| input.num_presses(key) as f64);
        (up - down, f64::from(input.key_down(Key::ArrowRight)) - f64::from(input.key_down(Key::ArrowLeft)))
    });
    let (throttle, _) = before.or((notches != 0.0 || rudder != 0.0).then_some((FIRST_THROTTLE, 0.0)))?;
    Some(((throttle + NOTCH * notches).clamp(-1.0, 1.0), rudder))
}
