//! What lies over the picture: the split, progress, messages and the export window.

use eframe::egui::{
    Align2, Area, Color32, Context, FontId, Frame, Id, Order, Painter, Rect, ScrollArea, Stroke, TextEdit, Ui, Window,
    pos2, vec2,
};

use super::METHODS;
use super::names::{self, Named};
use crate::app::{App, Split};
use crate::platform;

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
/// Clears the page's own heading in the browser.
const TOP_MARGIN: f32 = if IN_BROWSER { 72.0 } else { 12.0 };
const MESSAGE_WIDTH: f32 = 520.0;

pub fn overlays(app: &mut App, ui: &Ui, picture: Rect) {
    let ctx = ui.ctx();
    names::note(ctx, "picture", picture);
    if app.controls.hidden {
        return;
    }
    if app.split.on {
        split(ui.painter(), picture, &app.split);
    }
    // A page has its own button, in its own style.
    if !app.controls.open && !IN_BROWSER {
        Area::new(Id::unique("open")).fixed_pos(picture.min + vec2(8.0, 8.0)).show(ctx, |ui| {
            app.controls.open = ui.button("Settings").clicked();
        });
    }
    export(app, ctx);
    status(app, ctx, picture);
}

fn split(painter: &Painter, picture: Rect, split: &Split) {
    let grip = pos2(picture.left() + picture.width() * split.at, picture.center().y);
    let shade = Color32::from_black_alpha(170);
    painter.vline(grip.x, picture.y_range(), Stroke::new(2.0, Color32::WHITE));
    painter.circle(grip, 10.0, shade, Stroke::new(2.0, Color32::WHITE));
    names::note(painter.ctx(), "split", Rect::from_center_size(grip, vec2(20.0, 20.0)));
    for (method, offset) in split.methods.into_iter().zip([-48.0, 48.0]) {
        let name = METHODS.iter().find(|known| known.0 == method).map_or("", |known| known.1);
        let centre = grip + vec2(offset, 0.0);
        painter.rect_filled(Rect::from_center_size(centre, vec2(60.0, 22.0)), 11.0, shade);
        painter.text(centre, Align2::CENTER_CENTER, name, FontId::proportional(14.0), Color32::WHITE);
    }
}

fn status(app: &mut App, ctx: &Context, picture: Rect) {
    let problem = app.problem().map(str::to_owned);
    let news = app.message.clone().and_then(Result::ok);
    let preparing = !IN_BROWSER && app.screen.frames() == 0 && problem.is_none();
    let progress = match app.loader.loading() {
        Some(name) => Some(format!("Loading {name}…")),
        None => preparing.then(|| "Drawing the first frame…".to_owned()),
    };
    let hovering = ctx.input(|input| !input.raw.hovered_files.is_empty());
    if problem.is_none() && news.is_none() && progress.is_none() && !hovering {
        return;
    }
    let top = pos2(picture.center().x, picture.top() + TOP_MARGIN);
    let area = Area::new(Id::unique("status")).order(Order::Foreground).fade_in(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos(top).show(ctx, |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width((picture.width() - 40.0).clamp(240.0, MESSAGE_WIDTH));
            if hovering {
                ui.label("Drop a scene file or a glTF model to open it.");
            }
            if let Some(progress) = progress {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label(progress);
                });
            }
            if let Some(news) = news {
                ui.label(news);
            }
            if let Some(problem) = problem {
                ui.colored_label(Color32::from_rgb(255, 150, 130), problem);
            }
            if app.message.is_some() && ui.button("Dismiss").named("dismiss").clicked() {
                app.message = None;
            }
            if let Some(document) = app.document.as_mut().filter(|document| document.refusal.is_some())
                && ui.button("Back to the last good settings").named("revert").clicked()
            {
                document.revert();
            }
        });
    });
}

fn export(app: &mut App, ctx: &Context) {
    let (Some(format), Some(document)) = (app.controls.export, &app.document) else { return };
    let text = match format.write(document) {
        Ok(text) => text,
        Err(problem) => {
            (app.controls.export, app.message) = (None, Some(Err(problem)));
            return;
        }
    };
    let window = Window::new("Export").collapsible(false).default_size([340.0, 360.0]);
    window.pivot(Align2::CENTER_CENTER).default_pos(ctx.content_rect().center()).show(ctx, |ui| {
        ui.horizontal(|ui| {
            if ui.button("Copy").named("copy").clicked() {
                app.message = Some(app.platform.copy(ctx, text.clone()).map(|()| "Copied".to_owned()));
            }
            if ui.button("Save").named("save").clicked() {
                app.message = Some(platform::save(format.extension(), text.as_bytes()));
            }
            if ui.button("Close").named("close").clicked() {
                app.controls.export = None;
            }
        });
        ScrollArea::vertical().show(ui, |ui| {
            ui.add(TextEdit::multiline(&mut text.as_str()).code_editor().desired_width(f32::INFINITY));
        });
    });
}
