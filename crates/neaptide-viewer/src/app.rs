//! The viewer's state, and the order of a frame.

use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::{self, CentralPanel, Context, Key, Rect, Ui};
use glam::UVec2;
use neaptide::Reflection;
use neaptide_stage::{MAX_PICTURE_SIDE, Stage};

use crate::camera::Mode;
use crate::document::Document;
use crate::gestures::Gestures;
use crate::gpu::Gpu;
use crate::loader::Loader;
use crate::platform::{self, Platform};
use crate::screen::{Request, Screen};
use crate::snapshot;
use crate::ui::{self, Controls};

/// How often a scene file is checked for changes, in seconds.
const WATCH_INTERVAL: f32 = 0.25;
/// How often the GPU is asked for results where it does not call back, in seconds.
const POLL_INTERVAL: f32 = 0.005;

/// A longer pause, as in a hidden tab, does not count on the clock, so floating things have nothing to catch up.
const MAX_FRAME_S: f64 = 1.0;

/// News of something done, or of why it was not.
pub type Message = Result<String, String>;

/// The clock that the waves follow.
pub struct Clock {
    pub time: f64,
    pub playing: bool,
    /// egui's time at the last frame that played.
    last: Option<f64>,
}

/// Two reflection methods side by side.
pub struct Split {
    pub on: bool,
    pub methods: [Reflection; 2],
    /// Its place across the picture, from 0 to 1.
    pub at: f32,
}

pub struct App {
    pub ctx: Context,
    pub gpu: Gpu,
    pub screen: Screen,
    pub loader: Loader,
    pub document: Option<Document>,
    pub platform: Platform,
    pub controls: Controls,
    pub clock: Clock,
    pub split: Split,
    pub mode: Mode,
    pub message: Option<Message>,
    gestures: Gestures,
    helm: Option<(f64, f64)>,
    picture_sender: Sender<Result<Vec<u8>, String>>,
    pictures: Receiver<Result<Vec<u8>, String>>,
}

impl App {
    pub fn new(creation: &eframe::CreationContext<'_>) -> Result<Self, String> {
        let state = creation.wgpu_render_state.clone().ok_or("the window has no GPU device")?;
        let ctx = creation.egui_ctx.clone();
        ctx.set_theme(egui::Theme::Dark);
        let (picture_sender, pictures) = channel();
        Ok(Self {
            gpu: Gpu::new(state, &ctx),
            ctx,
            screen: Screen::default(),
            loader: Loader::default(),
            document: None,
            platform: Platform::default(),
            controls: Controls::default(),
            clock: Clock { time: 0.0, playing: true, last: None },
            split: Split { on: false, methods: [Reflection::Ssr, Reflection::Planar], at: 0.5 },
            mode: Mode::default(),
            message: None,
            gestures: Gestures::default(),
            helm: None,
            picture_sender,
            pictures,
        })
    }

    /// Shows a scene that has been loaded.
    pub fn show(&mut self, name: String, stage: Stage) {
        match &mut self.document {
            Some(document) => document.replace(name, stage),
            None => self.document = Some(Document::new(name, stage)),
        }
        self.message = None;
        self.helm = None;
        self.screen.restart_count();
        self.ctx.request_repaint();
    }

    /// What has gone wrong, the gravest first.
    pub fn problem(&self) -> Option<&str> {
        let refusal = self.document.as_ref().and_then(|document| document.refusal.as_deref());
        let failed = self.message.as_ref().and_then(|message| message.as_ref().err()).map(String::as_str);
        self.gpu.failure().or(failed).or(refusal).or(self.screen.error.as_deref())
    }

    pub fn save_picture(&mut self) {
        self.screen.draw_in_full(&self.gpu);
        let (sender, ctx) = (self.picture_sender.clone(), self.ctx.clone());
        snapshot::take(&self.gpu, &self.screen.pictures(self.split.at), move |file| {
            // Nobody listens once the viewer has closed.
            let _ = sender.send(file);
            ctx.request_repaint();
        });
    }

    fn receive(&mut self) {
        self.gpu.poll();
        if let Err(problem) = self.platform.open_dropped(&self.ctx, &mut self.loader) {
            self.message = Some(Err(problem));
        }
        match self.loader.poll() {
            Some(Ok((name, stage))) => self.show(name, stage),
            Some(Err(problem)) => self.message = Some(Err(problem)),
            None => {}
        }
        if let Ok(file) = self.pictures.try_recv() {
            self.message = Some(file.and_then(|bytes| platform::save("png", &bytes)));
        }
    }

    fn tick(&mut self) {
        if !self.ctx.egui_wants_keyboard_input() && self.ctx.input(|input| input.key_pressed(Key::Space)) {
            self.clock.playing = !self.clock.playing;
        }
        self.helm = crate::gestures::helm(&self.ctx, self.helm);
        let now = self.clock.playing.then(|| self.ctx.input(|input| input.time));
        if let (Some(now), Some(last)) = (now, self.clock.last) {
            self.clock.time += (now - last).min(MAX_FRAME_S);
        }
        self.clock.last = now;
    }

    fn picture(&mut self, ui: &Ui) -> Rect {
        // Whole pixels, so that each texel lands on one.
        let (area, scale) = (ui.max_rect(), ui.pixels_per_point());
        let pixels = Rect::from_min_max((area.min * scale).round(), (area.max * scale).round());
        let rect = pixels / scale;
        let Some(document) = self.document.as_mut().filter(|_| pixels.size().min_elem() >= 1.0) else { return rect };

        let motion = self.gestures.read(&self.ctx, rect, self.split.on.then_some(&mut self.split.at));
        document.move_camera(motion.apply(document.camera(), self.mode, document.stage().world()));
        let request = Request {
            revision: document.revision(),
            camera: document.camera(),
            size: UVec2::new(pixels.width() as u32, pixels.height() as u32).min(UVec2::splat(MAX_PICTURE_SIDE)),
            time: self.clock.time,
            compare: self.split.on.then_some(self.split.methods),
            timed: self.controls.timed,
            paced_at: self.clock.last.filter(|_| self.controls.paced),
            helm: self.helm,
        };
        self.screen.update(&self.gpu, document, request);
        self.screen.paint(ui.painter(), rect, self.split.at);
        rect
    }

    /// A finished frame asks for the next by itself, which is what paces a playing clock.
    fn schedule(&self) {
        if cfg!(not(target_arch = "wasm32")) && self.gpu.unfinished() > 0 {
            self.ctx.request_repaint_after_secs(POLL_INTERVAL);
        }
        if self.clock.playing && self.gpu.unfinished() == 1 {
            self.ctx.request_repaint();
        }
        if self.loader.is_watching() || self.loader.loading().is_some() || self.screen.awaits_times() {
            self.ctx.request_repaint_after_secs(WATCH_INTERVAL);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.receive();
        self.tick();
        ui::panel(self, ui);
        let picture = CentralPanel::no_frame().show(ui, |ui| self.picture(ui)).inner;
        ui::overlays(self, ui, picture);
        self.schedule();
    }

    /// Opaque black, so that blending leaves the picture as it is whatever its alpha.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0, 0.0, 0.0, 1.0]
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
