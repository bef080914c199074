//! A plot of a body's variance density against frequency.

use eframe::egui::{Align2, FontId, Sense, Stroke, Ui, pos2, vec2};

use super::names::Named;
use crate::document::Document;

const HEIGHT: f32 = 130.0;
/// The room under the curve for the frequencies.
const AXIS_HEIGHT: f32 = 16.0;
/// The plot covers the frequencies whose density reaches this share of the peak's.
const VISIBLE_SHARE: f64 = 0.002;
const TICKS_HZ: [f64; 10] = [0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0];

#[derive(Default)]
pub struct Plot {
    /// The revision, the body and the second that the points are for.
    key: Option<(u64, usize, i64)>,
    /// In Hz and m²/Hz.
    points: Vec<[f64; 2]>,
}

impl Plot {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, index: usize, time: f64) {
        let Some(body) = document.stage().world().bodies().nth(index) else {
            ui.label("The scene has no water.");
            return;
        };
        // Only weather changes a spectrum over time, and slowly.
        let second = if body.settings().weather.is_empty() { 0 } else { time as i64 };
        let key = Some((document.revision(), index, second));
        if self.key != key {
            (self.key, self.points) = (key, body.spectrum(time));
            self.points.retain(|point| point[0] > 0.0);
        }
        match self.points.iter().max_by(|a, b| a[1].total_cmp(&b[1])).filter(|peak| peak[1] > 0.0) {
            Some(&peak) => self.paint(ui, peak),
            None => {
                ui.label("The water is flat.");
            }
        }
    }

    fn paint(&self, ui: &mut Ui, [peak_hz, peak]: [f64; 2]) {
        let strips = self.points.iter().zip(self.points.iter().skip(1));
        let variance: f64 = strips.map(|(a, b)| (b[0] - a[0]) * f64::midpoint(a[1], b[1])).sum();
        ui.label(format!("Significant height {:.3} m, peak period {:.2} s", 4.0 * variance.sqrt(), 1.0 / peak_hz));

        let visible = self.points.iter().filter(|point| point[1] >= peak * VISIBLE_SHARE);
        let (low, high) =
            visible.fold((peak_hz, peak_hz), |(low, high), point| (low.min(point[0]), high.max(point[0])));
        let (low, high) = (low / 1.5, high * 1.2);

        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
        let area = response.rect.with_max_y(response.rect.bottom() - AXIS_HEIGHT);
        let x = |hz: f64| area.left() + area.width() * ((hz / low).ln() / (high / low).ln()) as f32;
        let y = |density: f64| area.bottom() - area.height() * (0.85 * density / peak) as f32;
        let (visuals, font) = (ui.visuals(), FontId::proportional(11.0));
        painter.rect_filled(area, 2.0, visuals.extreme_bg_color);
        for hz in TICKS_HZ.into_iter().filter(|hz| (low..high).contains(hz)) {
            painter.vline(x(hz), area.y_range(), visuals.widgets.noninteractive.bg_stroke);
            let at = pos2(x(hz), area.bottom() + 2.0);
            painter.text(at, Align2::CENTER_TOP, format!("{hz} Hz"), font.clone(), visuals.text_color());
        }
        let curve = self.points.iter().map(|point| pos2(x(point[0]), y(point[1]))).collect();
        painter.line(curve, Stroke::new(1.5, visuals.hyperlink_color));
        let top = pos2(x(peak_hz), y(peak) - 2.0);
        painter.text(top, Align2::CENTER_BOTTOM, format!("{peak:.2e} m²/Hz"), font, visuals.text_color());
        response.named("spectrum-plot");
    }
}
