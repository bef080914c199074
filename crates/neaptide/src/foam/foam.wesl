// From a density of foam to its cover and its light.

import package::math::PI;
import package::surface::bindings::{lace, repeating, view};
import package::surface::light::Light;
import package::surface::point::SurfacePoint;

// The pattern is read at this size in metres, then turned and larger, and larger again as patches, so that its
// tile does not show. All three repeat within `FOAM_REPEAT_M` in `uniforms.rs`.
const LACE_TILE_M = 4.0;
const LACE_TEXELS = 256.0;
const SECOND_READ = mat2x2(0.3125, 0.1875, -0.1875, 0.3125);
const PATCH_READ = mat2x2(0.09375, -0.03125, 0.03125, 0.09375);
const FOAM_ALBEDO = 0.85;

struct Foam {
    cover: f32,
    radiance: vec3f,
}

fn foam(surface: SurfacePoint, light: Light, density: f32) -> Foam {
    let uv = (surface.rest + view.foam_origin) / LACE_TILE_M;
    let mip = log2(max(surface.footprint * LACE_TEXELS / LACE_TILE_M, 1.0));
    let patches = textureSampleLevel(lace, repeating, PATCH_READ * uv, max(mip - 3.3, 3.0)).x;
    let bent = uv + 0.25 * patches;
    let fine = textureSampleLevel(lace, repeating, bent, max(mip - 0.5, 0.0)).x;
    let coarse = textureSampleLevel(lace, repeating, SECOND_READ * bent, max(mip - 2.0, 0.0)).x;
    let local = saturate(min(density, 1.0) * (1.7 - 1.6 * patches));
    // The mips lose the pattern's contrast, so the threshold softens to keep the mean cover.
    let softness = mix(0.12, 0.4, saturate(mip / 6.0));
    let thickness = local - mix(fine, coarse, 0.6);
    let cover = saturate(0.5 + 0.5 * thickness / softness) * saturate(6.0 * local) * saturate(0.5 + 0.6 * thickness + 0.2 * local);
    // Light spreads through foam, so it is less dark on its shaded side than a solid would be.
    let facing = saturate(0.25 + 0.75 * dot(surface.mean_normal, view.sun_direction));
    return Foam(cover, FOAM_ALBEDO * (light.sky + light.sun * facing / PI));
}
