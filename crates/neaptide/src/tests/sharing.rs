//! Which views share the fields round their cameras.

use std::sync::Arc;

use glam::{DVec3, UVec2};

use super::{camera, context, encoder, snapshot};
use crate::fields::{Fields, Viewer};
use crate::plan::Plan;
use crate::{BodySettings, DepthConvention, Quality, Wakes, Waves, World};

#[test]
fn two_eyes_share_whitecaps_and_wakes_and_a_far_view_or_other_wakes_do_not() {
    let mut world = World::new(1);
    let id = world.add(&BodySettings::ocean().with_waves(Waves::wind(12.0))).unwrap();
    let (world, context, mut encoder) = (snapshot(&world, 1.0), context(), encoder());
    let (mut fields, mut wakes, mut owners) = (Fields::new(&context, false), Wakes::default(), Vec::new());
    let mut look = |east: f64, wakes: &Wakes| {
        let camera = camera(DVec3::new(east, 3.0, 0.0), DVec3::new(east, 0.0, -30.0), 1.0, UVec2::splat(64));
        let (mut plan, owner) = (Plan::default(), Arc::new(()));
        plan.make(&world, &camera, DepthConvention::Reversed, &Default::default()).unwrap();
        let viewer = Viewer { owner: &owner, camera: &camera, quality: Quality::Medium, is_running: false };
        let (body, visible) = (world.find(id).unwrap(), &plan.visible[0]);
        let own = fields.for_body((&context, &mut encoder), &world, viewer, (&body, visible), false);
        let wake = fields.wakes.get((&context, &mut encoder), viewer, visible.focus, wakes, &world.still).unwrap();
        owners.push(owner);
        [own.waves.view, own.whitecaps.unwrap().view, wake.view]
    };
    let shared = |a: &[wgpu::TextureView; 3], b: [wgpu::TextureView; 3]| [0, 1, 2].map(|field| a[field] == b[field]);

    wakes.splash(0.0, DVec3::NEG_Z * 9.0, 1.0, 5.0).unwrap();
    let left = look(0.0, &wakes);
    assert_eq!(shared(&left, look(0.064, &wakes.clone())), [true, true, true]);
    assert_eq!(shared(&left, look(200.0, &wakes)), [true, false, false]);
    wakes.splash(0.5, DVec3::NEG_Z * 5.0, 1.0, 5.0).unwrap();
    assert_eq!(shared(&left, look(0.064, &wakes)), [true, true, false]);
}
