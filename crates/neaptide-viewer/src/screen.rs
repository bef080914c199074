//! Draws the scene when it has changed and the GPU has room, and shows the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use eframe::egui::{Color32, Painter, Rect, TextureId, pos2};
use glam::UVec2;
use neaptide::{Governor, PassTimes, Reflection};
use neaptide_stage::{CameraSettings, Error, Renderer, Stage};

use crate::document::Document;
use crate::gpu::Gpu;
use crate::pace::Pace;

/// One frame being drawn and one waiting keep the GPU busy. More would only add delay.
const MAX_UNFINISHED: u32 = 2;
const FILTER: wgpu::FilterMode = wgpu::FilterMode::Linear;

/// All that a frame depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Request {
    pub revision: u64,
    pub camera: CameraSettings,
    pub size: UVec2,
    pub time: f64,
    /// The reflection methods to the left and right of the split.
    pub compare: Option<[Reflection; 2]>,
    pub timed: bool,
    /// The window's clock in seconds, if the frame may trade detail for time.
    pub paced_at: Option<f64>,
    /// The throttle and the rudder, once the user has taken the helm.
    pub helm: Option<(f64, f64)>,
}

/// A renderer, and its picture as egui knows it.
struct Pane {
    renderer: Renderer,
    texture: TextureId,
    size: UVec2,
    timed: bool,
}

impl Pane {
    fn new(gpu: &Gpu) -> Result<Self, Error> {
        let state = &gpu.state;
        let mut renderer = Renderer::new(&state.device, &state.queue)?;
        renderer.set_live(true);
        let texture = state.renderer.write().register_native_texture(&state.device, renderer.picture(), FILTER);
        Ok(Self { renderer, texture, size: UVec2::ONE, timed: false })
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        request: &Request,
        governor: Option<&Governor>,
    ) -> Result<Option<PassTimes>, Error> {
        let size = (request.size.as_dvec2() * governor.map_or(1.0, Governor::pixel_scale)).ceil().as_uvec2();
        self.renderer.set_governor(governor.cloned());
        if self.timed != request.timed {
            self.timed = request.timed;
            self.renderer.set_timing(request.timed);
        }
        self.renderer.steer(request.helm);
        let times = self.renderer.draw(stage, &request.camera, size, request.time)?;
        if self.size != size {
            self.size = size;
            let mut egui = gpu.state.renderer.write();
            egui.update_egui_texture_from_wgpu_texture(
                &gpu.state.device,
                self.renderer.picture(),
                FILTER,
                self.texture,
            );
        }
        Ok(times)
    }
}

/// One pane, or two while reflections are compared.
#[derive(Default)]
pub struct Screen {
    /// Each pass's name and milliseconds, for the left pane.
    pub times: Vec<(&'static str, f64)>,
    /// Why the last frame could not be drawn.
    pub error: Option<String>,
    pub pace: Pace,
    panes: Vec<Pane>,
    stages: Vec<Stage>,
    drawn: Option<Request>,
    awaited_times: Option<PassTimes>,
    frames: Arc<AtomicU32>,
}

impl Screen {
    /// How many frames the GPU has finished since [`Screen::restart_count`].
    pub fn frames(&self) -> u32 {
        self.frames.load(Ordering::Relaxed)
    }

    /// Frames that are under way still add to the old count.
    pub fn restart_count(&mut self) {
        (self.frames, self.error) = (Arc::default(), None);
    }

    pub fn awaits_times(&self) -> bool {
        self.awaited_times.is_some()
    }

    pub fn update(&mut self, gpu: &Gpu, document: &Document, request: Request) {
        if let Some(times) = self.awaited_times.as_ref().and_then(PassTimes::get) {
            self.times = times.to_vec();
            self.awaited_times = None;
        }
        if self.drawn == Some(request) || gpu.unfinished() >= MAX_UNFINISHED || gpu.failure().is_some() {
            return;
        }
        self.error = self.draw(gpu, document.stage(), &request).err().map(|error| error.to_string());
        self.drawn = Some(request);
    }

    /// Draws the last frame again with all its detail, if it may have lacked any.
    pub fn draw_in_full(&mut self, gpu: &Gpu) {
        if let Some(drawn) = self.drawn.filter(|drawn| drawn.paced_at.is_some()) {
            self.error = self.draw_panes(gpu, &Request { paced_at: None, ..drawn }).err().map(|it| it.to_string());
        }
    }

    fn draw(&mut self, gpu: &Gpu, stage: &Stage, request: &Request) -> Result<(), Error> {
        if self.drawn.is_none_or(|drawn| (drawn.revision, drawn.compare) != (request.revision, request.compare)) {
            self.stages = match request.compare {
                Some([left, right]) => vec![with_reflection(stage, left)?, with_reflection(stage, right)?],
                None => vec![stage.clone()],
            };
        }
        for pane in self.panes.drain(self.stages.len().min(self.panes.len())..) {
            gpu.state.renderer.write().free_texture(&pane.texture);
        }
        while self.panes.len() < self.stages.len() {
            self.panes.push(Pane::new(gpu)?);
        }
        self.draw_panes(gpu, request)
    }

    fn draw_panes(&mut self, gpu: &Gpu, request: &Request) -> Result<(), Error> {
        let governor = self.stages.first().and_then(|it| self.pace.frame(request.paced_at, it.scene().render));
        for (index, (pane, stage)) in self.panes.iter_mut().zip(&self.stages).enumerate() {
            let times = pane.draw(gpu, stage, &Request { timed: request.timed && index == 0, ..*request }, governor)?;
            self.awaited_times = self.awaited_times.take().or(times);
        }
        let frames = self.frames.clone();
        gpu.track(move || {
            frames.fetch_add(1, Ordering::Relaxed);
        });
        Ok(())
    }

    /// Paints the first pane, and the second over it from `split` rightwards.
    pub fn paint(&self, painter: &Painter, rect: Rect, split: f32) {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        for (pane, from) in self.panes.iter().zip([0.0, split]) {
            let clip = rect.with_min_x(rect.left() + rect.width() * from);
            painter.with_clip_rect(clip).image(pane.texture, rect, whole, Color32::WHITE);
        }
    }

    /// Each pane's picture, with the share of the width at which it begins.
    pub fn pictures(&self, split: f32) -> Vec<(&wgpu::Texture, f32)> {
        self.panes.iter().map(|pane| pane.renderer.picture().texture()).zip([0.0, split]).collect()
    }
}

fn with_reflection(stage: &Stage, reflection: Reflection) -> Result<Stage, Error> {
    let mut scene = stage.scene().clone();
    for body in &mut scene.water {
        body.reflection = reflection;
    }
    stage.with_scene(scene)
}
