//! The side panel: the common controls first, then every setting.

use eframe::egui::{Align, CollapsingHeader, DragValue, Layout, Panel, ScrollArea, Slider, SliderClamping, Ui};
use neaptide_stage::SCENE_NAMES;
use serde_json::{Value, json};

use super::names::Named;
use super::{Controls, METHODS, form, timings};
use crate::app::{App, Split};
use crate::camera::Mode;
use crate::document::Document;
use crate::export::Format;
use crate::loader::Source;
use crate::settings::edit;
use crate::sun;

const WIDTH: f32 = 370.0;
const LABEL_WIDTH: f32 = 72.0;

pub fn panel(app: &mut App, ui: &mut Ui) {
    if app.controls.hidden || !app.controls.open {
        app.controls.timed = false;
        return;
    }
    Panel::left("panel").resizable(false).exact_size(WIDTH.min(ui.available_width())).show(ui, |ui| {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.heading("neaptide");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                app.controls.open = !ui.button("Hide").named("hide").clicked();
            });
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(app, ui));
    });
}

fn pace(app: &mut App, ui: &mut Ui) {
    row(ui, "Speed", |ui| {
        let hint = "While it plays, lowers the quality and then the resolution as far as that takes.";
        ui.checkbox(&mut app.controls.paced, "Hold 60 fps").named("paced").on_hover_text(hint);
        if let Some((governor, document)) = app.screen.pace.governor().zip(app.document.as_ref()) {
            let quality = governor.limit(document.stage().scene().render).quality;
            ui.weak(format!("{quality:?}, {:.0}%", 100.0 * governor.pixel_scale()));
        }
    });
}

fn contents(app: &mut App, ui: &mut Ui) {
    scenes(app, ui);
    motion(app, ui);
    pace(app, ui);
    row(ui, "Export", |ui| {
        for (format, label) in [(Format::Toml, "TOML"), (Format::TypeScript, "TypeScript")] {
            if ui.button(label).named(&format!("export={}", format.extension())).clicked() {
                app.controls.export = Some(format);
            }
        }
        if ui.button("Picture").named("export=png").on_hover_text("Saves the picture as a PNG file.").clicked() {
            app.save_picture();
        }
    });
    compare(ui, &mut app.split);

    let (Some(document), controls) = (&mut app.document, &mut app.controls) else { return };
    let mut changed = time_of_day(ui, &mut document.draft["sky"]);
    changed |= presets(ui, controls, document);
    let layers = controls.schema.choices_at(&["render", "layer"]);
    if let Some(layer) = pick(ui, "Layer", layers, &document.draft["render"]["layer"]) {
        (document.draft["render"]["layer"], changed) = (json!(layer), true);
    }

    ui.separator();
    let plot = CollapsingHeader::new("Spectrum")
        .show(ui, |ui| controls.spectrum.show(ui, document, controls.body, app.clock.time));
    plot.header_response.named("spectrum");
    let times = CollapsingHeader::new("Pass timings").show(ui, |ui| timings::show(ui, &app.gpu, &app.screen.times));
    controls.timed = times.body_returned.is_some();
    times.header_response.named("timings");

    ui.separator();
    changed |= form::table(ui, "", controls.schema.fields(), &mut document.draft, &document.resolved);
    if changed {
        document.apply();
        app.message = None;
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.horizontal(|ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.label(label);
        });
        ui.vertical(|ui| {
            ui.horizontal_wrapped(contents);
        });
    });
}

/// A row of choices, and the one that was clicked.
fn pick<'a>(ui: &mut Ui, label: &str, choices: &'a [(String, String)], current: &Value) -> Option<&'a str> {
    let mut picked = None;
    row(ui, label, |ui| {
        for (name, about) in choices {
            let response = ui.selectable_label(current.as_str() == Some(name.as_str()), name.as_str());
            if response.named(&format!("{}={name}", label.to_lowercase())).on_hover_text(about.as_str()).clicked() {
                picked = Some(name.as_str());
            }
        }
    });
    picked
}

fn scenes(app: &mut App, ui: &mut Ui) {
    row(ui, "Scene", |ui| {
        for &name in SCENE_NAMES {
            let shown = app.document.as_ref().is_some_and(|document| document.name == name);
            if ui.selectable_label(shown, name).named(&format!("scene={name}")).clicked() {
                app.loader.open(Source::new(app.platform.files(), name));
            }
        }
        ui.weak("or drop a file").on_hover_text("A scene file, or a glTF model with its .bin file and textures.");
    });
}

fn motion(app: &mut App, ui: &mut Ui) {
    row(ui, "Clock", |ui| {
        let label = if app.clock.playing { "Pause" } else { "Play" };
        app.clock.playing ^= ui.button(label).named("play").on_hover_text("Space").clicked();
        let time = DragValue::new(&mut app.clock.time).speed(0.05).range(-1e9..=1e9_f64).fixed_decimals(2).suffix(" s");
        ui.add(time).named("time");
    });
    row(ui, "Camera", |ui| {
        let keys = "Right-drag pans. W, A, S and D move, Q and E sink and rise, and Shift hurries.";
        for (mode, name, drag) in
            [(Mode::Orbit, "orbit", "Drag to circle what you look at."), (Mode::Fly, "fly", "Drag to look around.")]
        {
            let response = ui.selectable_value(&mut app.mode, mode, name).named(&format!("camera={name}"));
            response.on_hover_text(format!("{drag} {keys}"));
        }
        if ui.button("Reset").named("camera=reset").clicked()
            && let Some(document) = &mut app.document
        {
            document.reset_camera();
        }
    });
}

fn compare(ui: &mut Ui, split: &mut Split) {
    row(ui, "Compare", |ui| {
        let about = "Two methods either side of a line that you can drag. They differ most while the camera moves.";
        ui.checkbox(&mut split.on, "reflections").named("compare").on_hover_text(about);
    });
    if split.on {
        for (side, chosen) in ["left", "right"].into_iter().zip(&mut split.methods) {
            row(ui, side, |ui| {
                for (method, name) in METHODS {
                    ui.selectable_value(&mut *chosen, method, name).named(&format!("{side}={name}"));
                }
            });
        }
    }
}

fn time_of_day(ui: &mut Ui, sky: &mut Value) -> bool {
    let mut hour = sun::hour(sky["sun_bearing_deg"].as_f64().unwrap_or_default());
    let mut changed = false;
    row(ui, "Time of day", |ui| {
        ui.spacing_mut().slider_width = 180.0;
        let slider = Slider::new(&mut hour, 4.5..=19.5).clamping(SliderClamping::Edits).suffix(" h");
        let about = "Puts the sun where it stands at this hour of the equinox, at 30° north.";
        changed = ui.add(slider).named("time-of-day").on_hover_text(about).changed();
    });
    if changed {
        let (elevation, bearing) = sun::position(hour);
        sky["sun_elevation_deg"] = json!((elevation * 100.0).round() / 100.0);
        sky["sun_bearing_deg"] = json!((bearing * 100.0).round() / 100.0);
    }
    changed
}

fn presets(ui: &mut Ui, controls: &mut Controls, document: &mut Document) -> bool {
    let count = document.draft["water"].as_array().map_or(0, Vec::len);
    controls.body = controls.body.min(count.saturating_sub(1));
    if count > 1 {
        row(ui, "Water", |ui| {
            for index in 0..count {
                let response = ui.selectable_value(&mut controls.body, index, index.to_string());
                response.on_hover_text("The body that the preset and the spectrum are about.");
            }
        });
    }
    let Some(body) = document.draft["water"].get_mut(controls.body) else { return false };
    let Some(preset) = pick(ui, "Preset", controls.schema.choices_at(&["water", "preset"]), &body["preset"]) else {
        return false;
    };
    edit::use_preset(body, preset);
    true
}
