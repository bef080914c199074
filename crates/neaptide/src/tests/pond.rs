//! Calm water whose wakes and ripples can be read as the surface shader reads them.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec2, Vec4, Vec4Swizzles, dvec3};

use super::{GPU, camera, context, encoder, finish_and_read};
use crate::fields::Viewer;
use crate::fields::wakes::{WakeField, WakeFields};
use crate::gpu::Context;
use crate::plan::Focus;
use crate::{BodySettings, Quality, Wakes, Waves, World};

pub(super) struct Pond {
    pub world: World,
    pub wakes: Wakes,
    context: Context,
    fields: WakeFields,
    owner: Arc<()>,
    /// What the camera looks at and from what height, and the host's origin.
    pub target: DVec3,
    pub height: f64,
    pub origin: DVec3,
}

pub(super) struct Picture(pub WakeField, pub Vec<Vec4>);

impl Pond {
    pub fn of(body: BodySettings) -> Self {
        let mut world = World::new(1);
        world.add(&body.with_waves(Waves::wind(0.0))).unwrap();
        let (wakes, fields, owner, target, origin) = Default::default();
        Self { world, wakes, context: context(), fields, owner, target, height: 8.0, origin }
    }

    pub fn new(depth: f64) -> Self {
        let mut lake = BodySettings::lake(0.0, [[-900.0, -900.0], [900.0, -900.0], [900.0, 900.0], [-900.0, 900.0]]);
        lake.bottom = Some(-depth);
        Self::of(lake)
    }

    pub fn frame(&mut self, time: f64) -> Option<WakeField> {
        let target = self.target - self.origin;
        let mut camera = camera(target + dvec3(0.0, 1.0, 0.375) * self.height, target, 1.0, UVec2::splat(1000));
        camera.origin = self.origin;
        let viewer = Viewer { owner: &self.owner, camera: &camera, quality: Quality::Medium, is_running: false };
        let (mut encoder, focus) = (encoder(), Focus { offset: DVec2::ZERO, height: self.height });
        self.fields.age();
        let field =
            self.fields.get((&self.context, &mut encoder), viewer, focus, &self.wakes, &self.world.still_at(time));
        GPU.1.submit([encoder.finish()]);
        field
    }

    pub fn picture(&mut self, time: f64) -> Picture {
        let field = self.frame(time).expect("something has touched the water");
        let texels = finish_and_read(encoder(), field.view.texture());
        Picture(field, texels)
    }

    /// Draws each of these seconds, and gives the picture at their end.
    pub fn wait(&mut self, seconds: std::ops::Range<u32>) -> Picture {
        seconds.clone().for_each(|time| drop(self.frame(time.into())));
        self.picture(seconds.end.into())
    }
}

impl Picture {
    fn texel(&self, place: Vec2) -> Vec4 {
        let (first, t) = (place.y as usize * 1024 + place.x as usize, place.fract());
        let [near, far] = [first, first + 1024].map(|at| self.1[at].lerp(self.1[at + 1], t.x));
        near.lerp(far, t.y)
    }

    fn level(&self, index: usize, point: DVec2) -> Option<Vec4> {
        let level = self.0.ripples.around(point)[index];
        let cells = -level.xy() * level.z;
        (cells.min_element() >= 2.0 && cells.max_element() < 254.0)
            .then(|| self.texel(cells + Vec2::new(256.0 * index as f32, 1024.0)))
    }

    /// As `ripples_at`.
    pub fn at(&self, point: DVec2) -> Vec4 {
        (0..3).find_map(|index| self.level(index, point)).unwrap_or_default()
    }

    /// The heights of a wake: that of the closed form, in its level with a texel to the metre, and that which is stepped.
    pub fn wake(&self, point: DVec2) -> [f32; 2] {
        let level = self.0.nest.around(point)[2];
        [self.texel(-level.xy() / level.w + Vec2::new(255.5, 767.5)).x, self.level(3, point).unwrap_or_default().x]
    }
}
