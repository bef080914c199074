//! Transparent objects in the main view. They are drawn after the water, and each is fogged by its own path in it.

use neaptide::{Lighting, View, Water, WaterMap};
use wgpu::BindingResource::TextureView as Tex;
use wgpu::{BindGroup, CommandEncoder, TextureView};

use super::Context;
use super::objects::{Objects, Phase};
use super::targets::SceneTarget;
use crate::Error;

pub(super) struct Glass {
    map: WaterMap,
    map_view: TextureView,
    /// With the opaque depth that it binds.
    group: Option<(TextureView, BindGroup)>,
}

impl Glass {
    pub fn new(water: &Water) -> Self {
        let map = WaterMap::new(water);
        Self { map_view: map.texture().create_view(&Default::default()), map, group: None }
    }

    pub fn record_map(
        &mut self,
        water: &Water,
        encoder: &mut CommandEncoder,
        view: &mut View,
        lighting: &Lighting,
    ) -> Result<(), Error> {
        Ok(water.record_map(encoder, view, &mut self.map, lighting)?)
    }

    pub fn draw(
        &mut self,
        context: &Context,
        encoder: &mut CommandEncoder,
        target: &SceneTarget,
        objects: &Objects,
        view: &View,
    ) {
        // With no water drawn, nothing is beyond it, and any texture can fill the slot that goes unread.
        let (depth, phases) = match view.scene_depth() {
            Some(depth) => (depth, &[Phase::BeyondWater, Phase::BeforeWater][..]),
            None => (&self.map_view, &[Phase::BeforeWater][..]),
        };
        self.group.take_if(|(bound, _)| bound != depth);
        let (_, group) = self.group.get_or_insert_with(|| {
            (depth.clone(), context.bind("glass", &context.pipelines.glass_layout, [Tex(&self.map_view), Tex(depth)]))
        });
        target.draw(context, encoder, "transparent", objects, phases, Some(&*group));
    }
}
