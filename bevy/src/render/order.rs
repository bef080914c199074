//! Where the water comes among Bevy's passes.

use bevy::core_pipeline::Core3d;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::ecs::schedule::{InternedSystemSet, NodeId};
use bevy::prelude::*;

/// The passes that lie between the opaque and the transparent one, and take the opaque scene to be whole. The atmosphere's
/// is private, so they are found by their place.
pub(super) fn after_opaque(render_app: &SubApp) -> Vec<InternedSystemSet> {
    let Some(graph) = render_app.get_schedule(Core3d).map(Schedule::graph) else { return Vec::new() };
    let node = |set: InternedSystemSet| graph.system_sets.get_key(set).map(NodeId::Set);
    let ends = node(main_opaque_pass_3d.into_system_set().intern())
        .zip(node(main_transparent_pass_3d.into_system_set().intern()));
    let order = graph.dependency().graph();
    let between = graph.systems.iter().filter(|(key, ..)| {
        let pass = NodeId::System(*key);
        ends.is_some_and(|(opaque, transparent)| {
            order.contains_edge(opaque, pass) && order.contains_edge(pass, transparent)
        })
    });
    between.flat_map(|(_, system, _)| system.default_system_sets()).collect()
}
