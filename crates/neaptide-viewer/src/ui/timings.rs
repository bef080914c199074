//! The table of GPU times.

use eframe::egui::{Grid, Ui};

use crate::gpu::Gpu;

pub fn show(ui: &mut Ui, gpu: &Gpu, times: &[(&'static str, f64)]) {
    ui.weak(gpu.state.adapter.get_info().name);
    if !gpu.state.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
        ui.label("This adapter has no timestamp queries.");
        return;
    }
    let mut rows: Vec<(&str, f64)> = Vec::new();
    for &(name, ms) in times {
        match rows.iter_mut().find(|row| row.0 == name) {
            Some(row) => row.1 += ms,
            None => rows.push((name, ms)),
        }
    }
    rows.push(("all passes", times.iter().map(|pass| pass.1).sum()));
    Grid::new("timings").striped(true).show(ui, |ui| {
        for (name, ms) in rows {
            ui.label(name);
            ui.monospace(format!("{ms:8.3} ms"));
            ui.end_row();
        }
    });
}
