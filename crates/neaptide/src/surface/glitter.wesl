// The sun in facets with Gaussian slopes (Cox and Munk 1954), from above and from below.

import package::math::{PI, square};
import package::reflection::reflection::fresnel_schlick;
import package::surface::bindings::view;
import package::surface::light::Light;
import package::surface::point::SurfacePoint;
import package::underwater::medium::WATER_OVER_AIR;

// The sun's disc and the pixel's own width, as a mean square slope. Flat water would otherwise show a point.
const SUN_SLOPE_VARIANCE = 6e-5;

// Smith's shadowing for Gaussian slopes, in the rational form of Walter et al. 2007.
fn smith_lambda(cosine: f32, slope_variance: f32) -> f32 {
    let a = min(cosine / sqrt(slope_variance * max(1.0 - cosine * cosine, 1e-6)), 1.6);
    return max((1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), 0.0);
}

// The density of the facets with this normal that both the sun and the eye see, over the eye's cosine.
fn lit_facets(surface: SurfacePoint, facet: vec3f, to_eye: f32) -> f32 {
    let variance = surface.slope_variance + SUN_SLOPE_VARIANCE;
    let cosine_squared = square(max(dot(surface.mean_normal, facet), 0.1));
    let tangent_squared = dot(cross(surface.mean_normal, facet), cross(surface.mean_normal, facet)) / cosine_squared;
    let density = exp(-tangent_squared / variance) / (PI * variance * square(cosine_squared));
    let to_sun = max(dot(surface.mean_normal, view.sun_direction), 1e-5);
    return density / (to_eye * (1.0 + smith_lambda(to_eye, variance) + smith_lambda(to_sun, variance)));
}

fn sun_glitter(surface: SurfacePoint, light: Light) -> vec3f {
    let facet = normalize(view.sun_direction + surface.to_eye + vec3(0.0, 1e-6, 0.0));
    let to_eye = max(dot(surface.mean_normal, surface.to_eye), 1e-3);
    return light.sun * fresnel_schlick(dot(facet, surface.to_eye)) * lit_facets(surface, facet, to_eye) / 4.0;
}

// The refracting twin of the above (Walter et al. 2007).
fn sun_from_below(surface: SurfacePoint, light: Light) -> vec3f {
    let sum = -view.sun_direction - WATER_OVER_AIR * surface.to_eye;
    let facet = normalize(sum);
    let cosines = saturate(vec2(dot(facet, view.sun_direction), -dot(facet, surface.to_eye)));
    let spread = cosines.x * cosines.y * square(WATER_OVER_AIR) / dot(sum, sum);
    let to_eye = max(-dot(surface.mean_normal, surface.to_eye), 1e-3);
    return light.sun * (1.0 - fresnel_schlick(cosines.x)) * spread * lit_facets(surface, facet, to_eye);
}
