//! Lends a view's map to the see-through materials, for the passes that follow its water.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::texture::GpuImage;
use neaptide::wgpu;

use super::extract::Inputs;
use super::plan::Renderer;

/// Copies the view's map into the shared one, or zeros over that one's first row, which makes it read as no water.
pub(crate) fn share_map<const IS_LENT: bool>(
    view: ViewQuery<()>,
    inputs: Res<Inputs>,
    renderer: Res<Renderer>,
    images: Res<RenderAssets<GpuImage>>,
    mut zeros: Local<Option<wgpu::Texture>>,
    mut context: RenderContext,
) {
    let own = renderer.views.get(&view.entity()).and_then(|state| state.glass_map.as_ref());
    let Some((own, shared)) = own.zip(inputs.glass_map.and_then(|map| images.get(map))) else { return };
    let blank = || {
        context.render_device().wgpu_device().create_texture(&wgpu::TextureDescriptor {
            label: Some("no water"),
            size: wgpu::Extent3d { height: 1, ..own.size() },
            usage: wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            ..shared.texture_descriptor
        })
    };
    let source = if IS_LENT { own } else { zeros.get_or_insert_with(blank) };
    context.command_encoder().copy_texture_to_texture(
        source.as_image_copy(),
        shared.texture.as_image_copy(),
        source.size(),
    );
}
