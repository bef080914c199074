//! Fogs what Bevy draws after the water, for a camera that is under it.
//!
//! Each `StandardMaterial` that can be seen through has a twin that also reads the water's map, and the renderer draws
//! with the twin. All twins share one map, which is empty but for the transparent passes of a camera in the water.

use bevy::asset::{AssetEventSystems, uuid_handle};
use bevy::pbr::{
    ExtendedMaterial, MaterialExtension, MaterialExtractionSystems, RenderMaterialInstances,
    check_entities_needing_specialization, late_sweep_material_instances,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::erased_render_asset::ErasedRenderAssetPlugin;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::sync_world::MainEntity;
use bevy::render::{Extract, RenderApp};
use bevy::shader::ShaderRef;

use crate::WaterMapImage;

const SHADER: Handle<Shader> = uuid_handle!("b7a1f0c4-52d3-4e8a-9c61-3f0e7d2a84b5");

type Twin = ExtendedMaterial<StandardMaterial, InWater>;

#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct InWater {
    #[texture(100, sample_type = "float", filterable = false)]
    map: Handle<Image>,
}

impl MaterialExtension for InWater {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

#[derive(Resource)]
pub(crate) struct Twins {
    map: WaterMapImage,
    of: HashMap<AssetId<StandardMaterial>, Handle<Twin>>,
}

impl Twins {
    /// The map that they read, if there are any.
    pub fn map(&self) -> Option<AssetId<Image>> {
        (!self.of.is_empty()).then(|| self.map.image().id())
    }
}

pub(crate) fn is_see_through(material: &StandardMaterial) -> bool {
    let is_solid = matches!(material.alpha_mode, AlphaMode::Opaque | AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage);
    !is_solid || material.specular_transmission > 0.0
}

pub(crate) fn install(app: &mut App) {
    let world = app.world_mut();
    let shader = Shader::from_wesl(include_str!("glass.wesl"), "embedded://bevy_neaptide/glass.wesl");
    world.resource_mut::<Assets<Shader>>().insert(&SHADER, shader).expect("a UUID is never stale");
    let map = WaterMapImage::new(&mut world.resource_mut::<Assets<Image>>());
    app.insert_resource(Twins { map, of: HashMap::new() });
    // Only now is it sure that the app has a renderer, and Bevy no longer finishes the plugins that are added.
    MaterialPlugin::<Twin>::default().build(app);
    ErasedRenderAssetPlugin::<MeshMaterial3d<Twin>>::default().finish(app);
    let pair = pair.after(AssetEventSystems).before(check_entities_needing_specialization::<Twin>);
    app.add_systems(PostUpdate, pair);
    let prefer = prefer_twins.after(MaterialExtractionSystems).before(late_sweep_material_instances);
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, prefer);
}

fn pair(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<StandardMaterial>>,
    materials: Res<Assets<StandardMaterial>>,
    mut assets: ResMut<Assets<Twin>>,
    twins: ResMut<Twins>,
    mut meshes: Query<(Entity, &mut MeshMaterial3d<StandardMaterial>, Option<&MeshMaterial3d<Twin>>)>,
    orphans: Query<Entity, (With<MeshMaterial3d<Twin>>, Without<MeshMaterial3d<StandardMaterial>>)>,
) {
    let (Twins { map, of }, mut has_changed) = (twins.into_inner(), false);
    for event in events.read() {
        let (AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id }) = *event else {
            continue;
        };
        let Some(base) = materials.get(id).filter(|it| is_see_through(it)) else {
            has_changed |= of.remove(&id).is_some();
            continue;
        };
        let twin = Twin { base: base.clone(), extension: InWater { map: map.image().clone() } };
        has_changed |= !of.contains_key(&id);
        let handle = of.entry(id).or_insert_with(|| assets.reserve_handle());
        assets.insert(handle.id(), twin).expect("the handle is held");
    }
    for (entity, mut material, twin) in meshes.iter_mut().filter(|it| has_changed || it.1.is_changed()) {
        match of.get(&material.id()) {
            wanted if wanted == twin.map(|it| &it.0) => continue,
            Some(wanted) => commands.entity(entity).try_insert(MeshMaterial3d(wanted.clone())),
            None => commands.entity(entity).try_remove::<MeshMaterial3d<Twin>>(),
        };
        material.set_changed();
    }
    for entity in &orphans {
        commands.entity(entity).try_remove::<MeshMaterial3d<Twin>>();
    }
}

/// Bevy takes whichever of an entity's two materials it happens to extract last.
fn prefer_twins(
    mut instances: ResMut<RenderMaterialInstances>,
    meshes: Extract<Query<(Entity, &MeshMaterial3d<Twin>)>>,
) {
    for (entity, twin) in &meshes {
        if let Some(instance) = instances.instances.get_mut(&MainEntity::from(entity)) {
            instance.asset_id = twin.id().untyped();
        }
    }
}
