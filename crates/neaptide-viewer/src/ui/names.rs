//! Remembers where controls were drawn, since a canvas gives a page nothing to find them by.

use eframe::egui::{Context, Id, Rect, Response};

pub fn note(ctx: &Context, name: &str, rect: Rect) {
    ctx.data_mut(|data| {
        data.insert_temp(Id::unique(("control", name)), rect);
    });
}

#[cfg(target_arch = "wasm32")]
pub fn find(ctx: &Context, name: &str) -> Option<Rect> {
    ctx.data(|data| data.get_temp(Id::unique(("control", name))))
}

/// Gives a widget a name to be found by.
pub trait Named {
    fn named(self, name: &str) -> Self;
}

impl Named for Response {
    fn named(self, name: &str) -> Self {
        note(&self.ctx, name, self.rect);
        self
    }
}
