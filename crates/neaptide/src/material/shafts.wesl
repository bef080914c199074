// Reads the shafts of sunlight that `overlays/submerged/shafts.wesl` has drawn.

import package::gpu::immersion::shafts;
import package::gpu::view::{mirroring, view};

// The mean strength of the sun along a pixel's line of sight. The four taps undo the dither of two by two texels.
fn light_shafts(pixel: vec2f) -> f32 {
    if view.shaft_steps == 0.0 {
        return 1.0;
    }
    let corners = (pixel / view.size).xyxy + vec4(-0.5, -0.5, 0.5, 0.5) / vec2f(textureDimensions(shafts)).xyxy;
    return 0.25 * (textureSampleLevel(shafts, mirroring, corners.xy, 0.0).x + textureSampleLevel(shafts, mirroring, corners.zy, 0.0).x
        + textureSampleLevel(shafts, mirroring, corners.xw, 0.0).x + textureSampleLevel(shafts, mirroring, corners.zw, 0.0).x);
}
