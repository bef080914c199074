// The sun and lamps in facets with Gaussian slopes (Cox and Munk 1954), from above and from below.

import package::gpu::body::body;
import package::gpu::features::{GRADED, has};
import package::gpu::view::view;
import package::material::fresnel::{WATER_OVER_AIR, fresnel_schlick};
import package::material::light::Light;
import package::math::{PI, square};
import package::shape::point::SurfacePoint;

// The sun's disc and the pixel's own width, as a mean square slope. Flat water would otherwise show a point.
const SUN_SLOPE_VARIANCE = 6e-5;
// Facets whose squared slope is this many times the variance are too rare to show even the sun.
const DARKEST_FACETS = 14.0;
// A look's relief takes this share of the roughness out of the sun's glints, and less of it between these distances.
const TIGHTENING = 0.82;
const TIGHT_RANGE_M = vec2(20.0, 200.0);

// Smith's shadowing for Gaussian slopes, in the rational form of Walter et al. 2007.
fn smith_lambda(cosine: f32, slope_variance: f32) -> f32 {
    let a = min(cosine * inverseSqrt(slope_variance * max(1.0 - cosine * cosine, 1e-6)), 1.6);
    return max((1.0 + a * (0.396 * a - 1.259)) / (a * (3.535 + 2.181 * a)), 0.0);
}

// The density of the facets with this normal that both the source and the eye see, over the eye's cosine. `cosines`
// are those of the eye and the source, and `disc_variance` is the width of a source that is larger than the sun.
fn lit_facets(surface: SurfacePoint, facet: vec3f, cosines: vec2f, disc_variance: f32) -> f32 {
    let variance = surface.slope_variance + SUN_SLOPE_VARIANCE + disc_variance;
    let cosine_squared = square(max(dot(surface.mean_normal, facet), 0.1));
    let tangent_squared = dot(cross(surface.mean_normal, facet), cross(surface.mean_normal, facet)) / cosine_squared;
    if tangent_squared > DARKEST_FACETS * variance {
        return 0.0;
    }
    let density = exp(-tangent_squared / variance) / (PI * variance * square(cosine_squared));
    let to_eye = max(cosines.x, 1e-3);
    return density / (to_eye * (1.0 + smith_lambda(to_eye, variance) + smith_lambda(max(cosines.y, 1e-5), variance)));
}

// Radiance for each unit of irradiance from the direction `toward`.
fn reflected_glint(surface: SurfacePoint, toward: vec3f, disc_variance: f32) -> f32 {
    let facet = normalize(toward + surface.to_eye + vec3(0.0, 1e-6, 0.0));
    let cosines = vec2(dot(surface.mean_normal, surface.to_eye), dot(surface.mean_normal, toward));
    return fresnel_schlick(dot(facet, surface.to_eye)) * lit_facets(surface, facet, cosines, disc_variance) / 4.0;
}

// The refracting twin of the above (Walter et al. 2007).
fn refracted_glint(surface: SurfacePoint, toward: vec3f, disc_variance: f32) -> f32 {
    let sum = -toward - WATER_OVER_AIR * surface.to_eye;
    let facet = normalize(sum);
    let on_facet = saturate(vec2(dot(facet, toward), -dot(facet, surface.to_eye)));
    let spread = on_facet.x * on_facet.y * square(WATER_OVER_AIR) / dot(sum, sum);
    let cosines = vec2(-dot(surface.mean_normal, surface.to_eye), dot(surface.mean_normal, toward));
    return (1.0 - fresnel_schlick(on_facet.x)) * spread * lit_facets(surface, facet, cosines, disc_variance);
}

// With no shadow.
fn sun_glitter(surface: SurfacePoint) -> vec3f {
    var narrowing = 0.0;
    if has(GRADED) {
        narrowing = surface.slope_variance * TIGHTENING * saturate(body.relief) * (1.0 - smoothstep(TIGHT_RANGE_M.x, TIGHT_RANGE_M.y, surface.view_depth));
    }
    return view.sun_irradiance * reflected_glint(surface, view.sun_direction, -narrowing);
}

fn sun_from_below(surface: SurfacePoint, light: Light) -> vec3f {
    return light.sun * refracted_glint(surface, view.sun_direction, 0.0);
}
