//! Widgets for any part of the scene, chosen by its schema. Each function says whether it changed its value.

use eframe::egui::{CollapsingHeader, ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use serde_json::{Value, json};

use super::names::Named;
use crate::settings::schema::{Field, Kind};
use crate::settings::{edit, hints};

const LABEL_WIDTH: f32 = 124.0;
/// The room that a slider leaves for its number and unit.
const NUMBER_WIDTH: f32 = 88.0;
/// A range whose ends differ by this factor or more gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;

/// One value's place in the scene.
#[derive(Clone, Copy)]
struct Place<'a> {
    path: &'a str,
    about: &'a str,
    kind: &'a Kind,
    /// The value there once presets and defaults are filled in.
    resolved: &'a Value,
}

/// The keys of the table at `path`, which is empty for the scene itself.
pub fn table(ui: &mut Ui, path: &str, fields: &[Field], table: &mut Value, resolved: &Value) -> bool {
    let mut changed = false;
    for field in fields {
        let key = field.key.as_str();
        let own_path = if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        let place = Place { path: &own_path, about: &field.about, kind: &field.kind, resolved: &resolved[key] };
        let mut value = table[key].clone();
        if ui.push_id(key, |ui| entry(ui, key, field.optional, place, &mut value)).inner {
            changed = true;
            if value.is_null() {
                edit::unset(table, &[key]);
            } else {
                edit::set(path, table, key, value);
            }
        }
    }
    changed
}

fn entry(ui: &mut Ui, label: &str, optional: bool, place: Place, value: &mut Value) -> bool {
    let is_group = matches!(place.kind, Kind::Table(_) | Kind::List(_));
    let mut changed = false;
    if optional || !is_group {
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.set_min_width(LABEL_WIDTH);
                if optional {
                    changed |= switch(ui, label, place, value);
                } else {
                    ui.label(label).on_hover_text(place.about);
                }
            });
            if optional && value.is_null() {
                ui.weak(summary(place)).on_hover_text(place.about);
            } else if !is_group {
                changed |= widget(ui, place, value);
            }
        });
    }
    if is_group && !optional {
        let header = CollapsingHeader::new(label).show(ui, |ui| changed |= widget(ui, place, value));
        header.header_response.named(place.path).on_hover_text(place.about);
    } else if is_group && !value.is_null() {
        ui.indent("contents", |ui| changed |= widget(ui, place, value));
    }
    changed
}

/// Switching a key on starts from the value in force, so that the picture does not jump.
fn switch(ui: &mut Ui, label: &str, place: Place, value: &mut Value) -> bool {
    let mut on = !value.is_null();
    let changed = ui.checkbox(&mut on, label).named(&format!("{}?", place.path)).on_hover_text(place.about).changed();
    if changed {
        *value = match (on, place.resolved) {
            (false, _) => Value::Null,
            (true, Value::Null) => edit::start(place.path, place.kind),
            (true, resolved) => resolved.clone(),
        };
    }
    changed
}

fn summary(place: Place) -> String {
    let unit = hints::find(place.path).unwrap_or_default().unit;
    let short = |value: &Value| ((value.as_f64().unwrap_or_default() * 1e4).round() / 1e4).to_string();
    match (place.kind, place.resolved) {
        (_, Value::Null) => "not set".into(),
        (Kind::Number, number) => format!("{} {unit}", short(number)),
        (Kind::Vector(_), Value::Array(numbers)) => {
            format!("{} {unit}", numbers.iter().map(short).collect::<Vec<_>>().join(", "))
        }
        (_, Value::Array(_) | Value::Object(_)) => "inherited".into(),
        (_, Value::String(text)) => text.clone(),
        (_, other) => other.to_string(),
    }
}

fn widget(ui: &mut Ui, place: Place, value: &mut Value) -> bool {
    let hint = hints::find(place.path).unwrap_or_default();
    let (response, edited) = match place.kind {
        Kind::Table(fields) => return table(ui, place.path, fields, value, place.resolved),
        Kind::List(item) => return list(ui, place, item, value),
        Kind::Choice(choices) => return choice(ui, place, choices, value),
        Kind::Vector(count) => return vector(ui, place, *count, value),
        Kind::Unknown => (ui.weak("set this in a scene file"), Value::Null),
        Kind::Flag => {
            let mut flag = value.as_bool().unwrap_or_default();
            (ui.checkbox(&mut flag, ""), json!(flag))
        }
        Kind::Count => {
            let mut count = value.as_u64().unwrap_or_default();
            (ui.add(DragValue::new(&mut count).speed(0.1)), json!(count))
        }
        Kind::Text => {
            let mut text = value.as_str().unwrap_or_default().to_owned();
            let width = ui.available_width() - 8.0;
            (ui.add(TextEdit::singleline(&mut text).desired_width(width)), json!(text))
        }
        Kind::Number => {
            let mut number = value.as_f64().unwrap_or_default();
            let unit = format!(" {}", hint.unit);
            ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH).max(32.0);
            let response = match hint.range {
                Some((low, high)) => ui.add(
                    Slider::new(&mut number, low..=high)
                        .clamping(SliderClamping::Never)
                        .logarithmic(low > 0.0 && high >= low * WIDE_RANGE)
                        .suffix(unit),
                ),
                None => ui.add(DragValue::new(&mut number).speed(0.1).suffix(unit)),
            };
            (response, json!(number))
        }
    };
    // JSON has no infinity, so a typed one arrives as null.
    let changed = response.named(place.path).on_hover_text(place.about).changed() && !edited.is_null();
    if changed {
        *value = edited;
    }
    changed
}

fn vector(ui: &mut Ui, place: Place, count: usize, value: &mut Value) -> bool {
    let hint = hints::find(place.path).unwrap_or_default();
    let speed = hint.range.map_or(0.1, |(low, high)| (high - low) / 500.0);
    let mut numbers: Vec<f64> = (0..count).map(|index| value[index].as_f64().unwrap_or_default()).collect();
    let mut changed = false;
    ui.spacing_mut().item_spacing.x = 3.0;
    for (index, number) in numbers.iter_mut().enumerate() {
        let response = ui.add(DragValue::new(&mut *number).speed(speed)).named(&format!("{}.{index}", place.path));
        changed |= response.on_hover_text(place.about).changed() && number.is_finite();
    }
    ui.label(hint.unit);
    if changed {
        *value = json!(numbers);
    }
    changed
}

fn choice(ui: &mut Ui, place: Place, choices: &[(String, String)], value: &mut Value) -> bool {
    let current = value.as_str().unwrap_or_default().to_owned();
    let mut changed = false;
    let menu = ComboBox::from_id_salt(place.path).selected_text(current.as_str()).show_ui(ui, |ui| {
        for (name, about) in choices {
            let response = ui.selectable_label(*name == current, name.as_str());
            if response.named(&format!("{}={name}", place.path)).on_hover_text(about.as_str()).clicked() {
                (*value, changed) = (json!(name), true);
            }
        }
    });
    menu.response.named(place.path).on_hover_text(place.about);
    changed
}

fn list(ui: &mut Ui, place: Place, item: &Kind, value: &mut Value) -> bool {
    let mut items = value.as_array().cloned().unwrap_or_default();
    let (mut changed, mut removed) = (false, None);
    for (index, value) in items.iter_mut().enumerate() {
        let path = format!("{}.{index}", place.path);
        let place = Place { path: &path, kind: item, resolved: &place.resolved[index], ..place };
        let mut remove = |ui: &mut Ui| {
            if ui.small_button("Remove").named(&format!("{path}-")).clicked() {
                removed = Some(index);
            }
        };
        ui.push_id(index, |ui| {
            if matches!(item, Kind::Table(_)) {
                let header = CollapsingHeader::new(index.to_string()).default_open(index == 0).show(ui, |ui| {
                    changed |= widget(ui, place, value);
                    remove(ui);
                });
                header.header_response.named(&path);
            } else {
                ui.horizontal(|ui| {
                    remove(ui);
                    changed |= widget(ui, place, value);
                });
            }
        });
    }
    if let Some(index) = removed {
        items.remove(index);
        changed = true;
    }
    if ui.small_button("Add").named(&format!("{}+", place.path)).clicked() {
        edit::grow(place.path, item, &mut items);
        changed = true;
    }
    if changed {
        *value = Value::Array(items);
    }
    changed
}
