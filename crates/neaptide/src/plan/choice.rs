//! Shares out a view's mirrors, and fades each body from one way of reflecting to another.

use std::sync::{Arc, Weak};

use neaptide_sim::internal::sort_by;
use neaptide_sim::{Body, BodyKind, Reflection};

use super::cover::Cover;
use super::{Method, Mirror};
use crate::host::{Camera, DepthConvention, Quality, RenderSettings};

/// Past this mean square slope, about that of a 3 m/s breeze, most reflected rays leave a mirror's picture.
const CALM_SLOPE_VARIANCE: f32 = 0.02;
const FADE_S: f64 = 0.5;
/// A body keeps its mirror until another covers this many times as much, so that two of a size do not take turns.
const HYSTERESIS: f64 = 1.25;
/// A mirror's scissor leaves this share of the picture round the water, and room for a ray that is turned by this
/// many times the root-mean-square slope.
const SCISSOR_MARGIN: f64 = 0.05;
const SCISSOR_SLOPES: f64 = 5.0;

/// A body in view.
pub(crate) struct Candidate<'a> {
    pub body: &'a Arc<Body>,
    /// In the host's coordinates.
    pub level: f64,
    pub bound: f64,
    pub slope_variance: f32,
    pub cover: Cover,
    /// Whether a waterfall in sight stands over it, which the host cannot draw in a mirror.
    pub has_fall: bool,
}

#[derive(Default)]
pub(crate) struct Chooser {
    time: f64,
    /// How much of each body's reflection was a mirror's in the last plan. An edit makes a body a new one.
    shares: Vec<(Weak<Body>, f32)>,
}

impl Candidate<'_> {
    fn is_planar(&self) -> bool {
        self.body.settings().reflection == Reflection::Planar
    }

    fn suits_a_mirror(&self) -> bool {
        let settings = self.body.settings();
        let is_calm_lake = settings.kind == BodyKind::Lake && self.slope_variance < CALM_SLOPE_VARIANCE;
        self.is_planar() || (settings.reflection == Reflection::Auto && is_calm_lake && !self.has_fall)
    }

    /// A rough sea shows only a blur of what stands in it, which on `low` is not worth a third of its time.
    fn unmirrored(&self, quality: Quality) -> Method {
        let settings = self.body.settings();
        let is_rough_sea = settings.kind == BodyKind::Ocean && self.slope_variance >= CALM_SLOPE_VARIANCE;
        match settings.reflection {
            Reflection::Auto if quality == Quality::Low && is_rough_sea => Method::Sky,
            Reflection::Sky => Method::Sky,
            _ => Method::Ssr,
        }
    }

    /// The part of the picture whose mirror image its reflected rays may read.
    fn window(&self, camera: &Camera) -> Cover {
        if camera.is_orthographic() {
            return Cover::ALL;
        }
        let zoom = camera.clip_from_view.x_axis.x.abs().max(camera.clip_from_view.y_axis.y.abs());
        self.cover.widened(SCISSOR_MARGIN + SCISSOR_SLOPES * f64::from(self.slope_variance.sqrt()) * zoom / 2.0)
    }
}

impl Chooser {
    /// Fills `mirrors`, and returns a method for each candidate.
    pub fn choose(
        &mut self,
        time: f64,
        (camera, depth): (&Camera, DepthConvention),
        settings: &RenderSettings,
        candidates: &[Candidate],
        mirrors: &mut Vec<Mirror>,
    ) -> Vec<Method> {
        let (step, budget) = (((time - self.time) / FADE_S) as f32, settings.auto_mirrors as usize);
        // A fade would never end on a clock that stands still.
        if step <= 0.0 || step >= 1.0 {
            self.shares.clear();
        }
        let before = |it: &Candidate| {
            self.shares
                .iter()
                .find(|(body, _)| std::ptr::eq(body.as_ptr(), Arc::as_ptr(it.body)))
                .map(|(_, share)| *share)
        };
        let before: Vec<Option<f32>> = candidates.iter().map(before).collect();
        let holds = |index: usize| candidates[index].is_planar() || before[index].is_some_and(|share| share > 0.0);

        let rank = |index: usize| {
            let it = &candidates[index];
            let cover = it.cover.area * if holds(index) { HYSTERESIS } else { 1.0 };
            (it.is_planar(), it.body.settings().mirror_priority.unwrap_or(0.0) + 0.0, cover)
        };
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        sort_by(&mut order, |a, b| {
            let (a, b) = (rank(*a), rank(*b));
            b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)).then(b.2.total_cmp(&a.2))
        });
        let (mut levels, mut shares) = (Vec::new(), vec![0f32; candidates.len()]);
        for &index in &order {
            let it = &candidates[index];
            let suits = it.suits_a_mirror() && camera.position().y > it.level;
            if suits && !levels.contains(&it.level) && (it.is_planar() || levels.len() < budget) {
                levels.push(it.level);
            }
            let is_wanted = suits && levels.contains(&it.level);
            let faded = |share: f32| (share + if is_wanted { step } else { -step }).clamp(0.0, 1.0);
            shares[index] = before[index].map_or(f32::from(u8::from(is_wanted)), faded);
        }

        // A mirror that is fading out counts against the budget, so its successor waits for it.
        sort_by(&mut order, |a, b| holds(*b).cmp(&holds(*a)));
        let mut methods: Vec<Method> = candidates.iter().map(|it| it.unmirrored(settings.quality)).collect();
        let mut windows: Vec<Cover> = Vec::new();
        for index in order.into_iter().filter(|index| shares[*index] > 0.0) {
            let it = &candidates[index];
            let place = mirrors.iter().position(|mirror| mirror.level == it.level).unwrap_or(mirrors.len());
            if place == mirrors.len() && (holds(index) || place < budget) {
                mirrors.extend(Mirror::new(camera, it.level, it.bound, settings.mirror_size(camera.size), depth));
                windows.resize(mirrors.len(), Cover::NONE);
            }
            if let Some(window) = windows.get_mut(place) {
                *window = window.with(it.window(camera));
                methods[index] = Method::Mirror { index: place, share: shares[index] };
            }
        }
        for (mirror, window) in mirrors.iter_mut().zip(windows) {
            mirror.narrow(window);
        }

        let chosen = candidates.iter().zip(&methods);
        self.shares = chosen.map(|(it, method)| (Arc::downgrade(it.body), method.mirror_share())).collect();
        self.time = time;
        methods
    }
}
