// From the material to its radiance, through the body's look and its hook.

import package::gpu::body::body;
import package::gpu::features::{STYLED, has};
import package::gpu::view::view;
import package::material::covering::{crusted, weeded};
import package::material::hook::{WaterFragment, WaterMaterial, water_color, water_material, water_mix};
import package::material::light::Light;
import package::material::toon::toon;
import package::shape::point::SurfacePoint;

fn blended_material(a: WaterMaterial, b: WaterMaterial, t: f32) -> WaterMaterial {
    let foam = mix(a.foam, b.foam, t);
    let foam_radiance = mix(a.foam_radiance * a.foam, b.foam_radiance * b.foam, t) / (foam + 1e-6);
    return WaterMaterial(a.reflected, mix(a.refracted, b.refracted, t), mix(a.fresnel, b.fresnel, t), mix(a.glitter, b.glitter, t), foam, foam_radiance, a.emission);
}

// `side` is 1 from above and -1 from below.
fn finished(surface: SurfacePoint, side: f32, light: Light, depth: f32, foam_density: f32, plain: WaterMaterial) -> vec3f {
    let at = WaterFragment(
        surface.position,
        side * surface.mean_normal,
        surface.to_eye,
        surface.rest + view.pattern_origin,
        surface.footprint,
        depth,
        surface.position.y - surface.level,
        foam_density,
        view.time,
        view.sun_direction,
        light.sun,
        light.ambient,
        body.deep_color,
    );
    var material = plain;
    if has(STYLED) {
        if body.toon > 0.0 {
            var drawn = toon(at, material);
            drawn.foam_radiance *= select(vec3(1.0), body.foam_color, side > 0.0);
            material = blended_material(material, drawn, body.toon);
        }
        if body.crust > 0.0 {
            material = crusted(surface, at, material);
        }
        if body.weed > 0.0 {
            material = weeded(surface, at, material);
        }
    }
    return water_color(at, water_material(at, material));
}
