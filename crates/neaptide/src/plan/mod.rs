//! Finds the bodies that a camera sees, at a cost that does not grow with those that it does not.

mod choice;
mod cover;
mod focus;
mod hulls;
pub(crate) mod lamps;
mod mesh;
mod mirror;
mod ranges;
mod ribbon;
mod sheets;
mod shore;
mod sides;
mod snapshot;

pub(crate) use cover::is_within;
pub(crate) use focus::{Acuity, Focus};
pub(crate) use hulls::Hulls;
pub(crate) use mesh::{Mesh, tile_indices};
pub(crate) use mirror::Method;
pub use mirror::Mirror;
pub(crate) use ranges::shoaling_rate;
pub(crate) use ribbon::{OWN_PART, Ribbon};
pub(crate) use sheets::{Quads, SeenSheet, quads};
pub(crate) use sides::{Sides, near_box};
pub(crate) use snapshot::{Body, LEAD_S, Snapshot, WAKE_BOUND_M};

use glam::Vec3Swizzles;
use neaptide_core::Error;
use neaptide_sim::internal::{Bounds, sort_by};
use neaptide_sim::{BodyId, BodyKind};

use crate::gpu::shaders::Segment;
use crate::host::{Camera, DepthConvention, RenderSettings};
use choice::{Candidate, Chooser};
use cover::Cover;

/// An ocean's box is cut off this many metres away, or rounding would show in its cover.
const FARTHEST_M: f64 = 1e10;
/// A waterfall within so many metres of a lake shows in it.
const FALL_REACH_M: f64 = 10.0;

#[derive(Default)]
pub(crate) struct Plan {
    /// From a plan until its draw.
    pub camera: Option<Camera>,
    /// The nearest first.
    pub visible: Vec<Visible>,
    pub segments: Vec<Segment>,
    pub mirrors: Vec<Mirror>,
    chooser: Chooser,
}

/// A body that the camera may see.
pub(crate) struct Visible {
    pub id: BodyId,
    /// From the camera. A river's is that of its nearest cross-section.
    pub level: f64,
    /// To the nearest point of its bounds.
    pub distance: f64,
    pub focus: Focus,
    pub ribbon: Option<Ribbon>,
    pub method: Method,
    pub sides: Sides,
    /// Whether the camera may be in it.
    pub is_immersed: bool,
    /// The y from the camera under which there is none of it, or minus infinity. Over uneven ground, it is known only
    /// if the camera is under it.
    pub bottom: f64,
    /// Whether the camera may see where the land lies over it.
    pub is_underground: bool,
}

impl Visible {
    /// Those of a river with a spring.
    pub fn sheets(&self) -> &[SeenSheet] {
        self.ribbon.as_ref().map_or(&[], |ribbon| &ribbon.sheets)
    }
}

impl Plan {
    pub fn make(
        &mut self,
        world: &Snapshot,
        camera: &Camera,
        depth: DepthConvention,
        settings: &RenderSettings,
    ) -> Result<(), Error> {
        self.camera = None;
        settings.check()?;
        self.visible.clear();
        self.segments.clear();
        self.mirrors.clear();
        // A hidden canvas has no pixels, and often a projection of NaNs to go with that.
        if camera.size.min_element() > 0 {
            camera.check(depth)?;
            let found = self.find(world, camera, depth, Acuity::new(camera, settings.quality));
            let candidates: Vec<_> = found.iter().map(|it| candidate(camera, it, &found)).collect();
            let methods = self.chooser.choose(world.time, (camera, depth), settings, &candidates, &mut self.mirrors);
            self.visible.extend(found.into_iter().zip(methods).map(|((_, it), method)| Visible { method, ..it }));
        }
        self.camera = Some(*camera);
        Ok(())
    }

    /// A camera in a hull may look out above the water and under it. `keel` is the hull's least y from the camera.
    pub fn enter_hull(&mut self, world: &Snapshot, camera: &Camera, keel: f64) {
        let immersed = self.visible.iter().find(|it| it.is_immersed).map(|it| it.id);
        let around = immersed.or_else(|| sides::immersion(world, camera, keel));
        for visible in self.visible.iter_mut().filter(|it| Some(it.id) == around) {
            (visible.sides, visible.is_immersed) = (Sides { top: true, underside: true }, true);
        }
    }

    fn find<'a>(
        &mut self,
        world: &'a Snapshot,
        camera: &Camera,
        depth: DepthConvention,
        acuity: Acuity,
    ) -> Vec<(Body<'a>, Visible)> {
        let (planes, eye) = (camera.sides(), camera.eye());
        let sees = |it: &Bounds| is_within(&planes, [it.min - eye - WAKE_BOUND_M, it.max - eye + WAKE_BOUND_M]);
        let immersion = sides::immersion(world, camera, near_box(camera, depth)[0].y);
        let mut flowing = sheets::find(world, camera, sees);
        let springs: Vec<_> = flowing.iter().filter_map(|(id, _)| world.still.layout.entry(*id)).collect();
        let mut look_at = |body: Body<'a>| {
            let is_immersed = immersion == Some(body.id());
            let (level, sides, ribbon) = if body.entry.body.settings().kind == BodyKind::River {
                let ribbon = match flowing.iter().position(|it| it.0 == body.id().index()) {
                    Some(place) => flowing.swap_remove(place).1,
                    None => Ribbon::new(camera, &world.still, body.entry, acuity, sees, &mut self.segments)?,
                };
                (ribbon.nearest.level, Sides { top: true, underside: is_immersed }, Some(ribbon))
            } else {
                (body.level(), Sides::new(camera, depth, &body, is_immersed), None)
            };
            let nearest = ribbon.as_ref().and_then(|ribbon| ribbon.sheets.first());
            let (id, bounds) = (body.id(), nearest.map_or(body.entry.bounds, |sheet| sheet.bounds));
            let distance = eye.clamp(bounds.min, bounds.max).with_y(level).distance(eye);
            let (level, method) = (level - eye.y, Method::Sky);
            let focus = Focus::new(camera, level);
            let (bottom, is_underground) = (sides::bottom(world, &body, eye), sides::is_underground(world, &body, eye));
            Some((
                body,
                Visible { id, level, distance, focus, ribbon, method, sides, is_immersed, bottom, is_underground },
            ))
        };

        let others = world.still.layout.search(sees).chain(springs).filter(|entry| immersion != Some(entry.body.id()));
        let bodies = others.map(|entry| world.body(entry)).chain(immersion.and_then(|id| world.find(id)));
        let mut found: Vec<_> = bodies.filter_map(&mut look_at).filter(|it| is_seen(camera, it)).collect();
        // A mouth is drawn in the material of the body that it joins, even where none of that body is seen.
        for (id, _) in mouths(&found).collect::<Vec<_>>() {
            if found.iter().all(|(_, it)| it.id != id) {
                found.extend(world.find(id).and_then(&mut look_at));
            }
        }
        sort_by(&mut found, |(_, a), (_, b)| a.distance.total_cmp(&b.distance).then(a.id.cmp(&b.id)));
        found
    }
}

fn is_seen(camera: &Camera, (body, visible): &(Body, Visible)) -> bool {
    let Bounds { min, max } = body.room(body.bound() + WAKE_BOUND_M);
    let room = Bounds { min: min.max(camera.eye() - FARTHEST_M), max: max.min(camera.eye() + FARTHEST_M) };
    let has_segments = visible.ribbon.as_ref().map(|ribbon| !ribbon.runs.is_empty() || !ribbon.sheets.is_empty());
    visible.is_immersed || has_segments.unwrap_or_else(|| !Cover::of_box(camera, &room).is_empty())
}

/// The body that each mouth in view joins, and a box round that mouth.
fn mouths(found: &[(Body, Visible)]) -> impl Iterator<Item = (BodyId, Bounds)> {
    found.iter().filter_map(|(_, it)| it.ribbon.as_ref()).flat_map(|ribbon| ribbon.mouths).flatten()
}

fn candidate<'a>(camera: &Camera, (body, visible): &(Body<'a>, Visible), found: &[(Body, Visible)]) -> Candidate<'a> {
    let mut cover = Cover::ALL;
    if body.entry.body.outline().is_some() {
        let joined = mouths(found).filter(|(id, _)| *id == visible.id);
        let joined = joined.map(|(_, bounds)| Cover { area: 0.0, ..Cover::new(camera, &bounds) });
        cover = joined.fold(Cover::new(camera, &body.entry.bounds), Cover::with);
    }
    let level = visible.ribbon.as_ref().map_or(body.level(), |ribbon| ribbon.nearest.level);
    let mut sheets = found.iter().flat_map(|(_, it)| it.sheets()).filter(|it| !it.sheet.lips.is_empty());
    let Bounds { min, max } = body.entry.bounds;
    let has_fall = sheets.any(|it| {
        it.bounds.meets(min.xz() - FALL_REACH_M, max.xz() + FALL_REACH_M)
            && it.sheet.lips.iter().any(|lip| f64::from(lip.jets[0].start.y) > level + 1.0)
    });
    Candidate {
        has_fall,
        body: &body.entry.body,
        level: level - camera.origin.y,
        bound: body.waves.reach().into(),
        slope_variance: body.slope_variance(),
        cover,
    }
}
