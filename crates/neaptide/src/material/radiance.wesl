// From a surface point to its radiance, from above and from below.

import package::gpu::body::body;
import package::gpu::features::{BEYOND, GRADED, has};
import package::gpu::view::view;
import package::material::finish::finished;
import package::material::fog::{CLEAR_AIR, fogged, haze_at};
import package::material::foam::contact::contact_density;
import package::material::foam::lace::{Foam, foam};
import package::material::foam::whitecaps::whitecaps_at;
import package::material::fresnel::{AIR_OVER_WATER, fresnel_schlick};
import package::material::glitter::{sun_from_below, sun_glitter};
import package::material::hook::WaterMaterial;
import package::material::immersion::{is_wet_at, seen_from_water};
import package::material::lamps::lamplight;
import package::material::light::{Light, sun_along, sun_visibility, unclouded};
import package::material::medium::{BOTTOMLESS, own_medium};
import package::material::reflection::{Reflection, escaping, reflection};
import package::material::refraction::{Refraction, look_behind, path_to, refraction};
import package::material::scattering::{daylight, lit_line};
import package::material::skyline::is_sun_hidden;
import package::material::underside::{mirrored_depths, onward, rough_fresnel_from_below, snells_window};
import package::math::square;
import package::shape::point::SurfacePoint;

// The reflection fades in over this much water, in metres, so that the waterline is not a hard edge.
const WATERLINE_FADE = 0.02;
// Foam lets this share of its brightness through.
const FOAM_FROM_BELOW = 0.6;
// A lee, or surf with foam of its own, takes away this share of the foam along the shore.
const SHELTERED_CONTACT = 0.7;
// Soaked sand over dry. Water deepens the colour as it darkens it.
const WET_SAND = vec3(0.56, 0.53, 0.5);
// The same for the soil round a lake, and the depth in metres over which the water's own colour takes over from it.
const WET_BANK = vec3(0.46, 0.42, 0.38);
const WET_BANK_DEPTH_M = 3.0;
// A breath of wind dulls a lake that is seen at a low angle by this share of its reflection, and from above it shows this
// share of the sky. Chosen by eye, and stronger than its slopes alone would make it.
const BREATH_DULLING = 0.35;
const BREATH_SHEEN = 0.2;
// Between these distances, in metres, a look's gloss gives way to the real one, so that the sea still meets the sky.
const GLOSS_RANGE_M = vec2(100.0, 3000.0);
// Waves' shadows are estimates, and take only this share of the glitter, which keeps its path under a low sun.
const GLINT_SHADOW = 0.75;

// What the radiance is made of.
struct Terms {
    light: Light,
    reflected: Reflection,
    refracted: Refraction,
    fresnel: f32,
    glitter: vec3f,
    foam: Foam,
}

fn terms_above(surface: SurfacePoint) -> Terms {
    let behind = look_behind(surface.pixel);
    let whitecaps = whitecaps_at(surface);
    let churn = surface.churn + contact_density(surface, behind.position) * (1.0 - SHELTERED_CONTACT * surface.shelter);
    let thickness = path_to(surface, behind);
    let refracted = refract(-surface.to_eye, surface.normal, AIR_OVER_WATER);
    let line = lit_line(surface, refracted, thickness);
    let clouds = unclouded(surface.position);
    let open = clouds * (1.0 - surface.shadow);
    let lit = sun_along(line, 0.0);
    let lamps = lamplight(surface, 1.0);
    let light = Light(view.sun_irradiance * (lit * open), view.summary.sky + lamps.matte, haze_at(surface.position));

    // Foam passes sunlight on through itself, so no wave hides all of that.
    let froth = foam(surface, Light(view.sun_irradiance * (lit * clouds * (1.0 - 0.4 * surface.shadow)), light.ambient, light.haze), whitecaps.foam, churn);
    let bubbles = whitecaps.bubbles + churn;
    let under = refraction(surface, light, daylight(surface, light, line, lit, open), refracted, behind, thickness, bubbles);
    let fresnel = fresnel_schlick(dot(surface.normal, surface.to_eye));
    // The host's shadow maps may end short of what hides the sun.
    let glinting = lit * clouds * (1.0 - GLINT_SHADOW * surface.shadow) * f32(!is_sun_hidden(surface));
    let glitter = sun_glitter(surface) * glinting + lamps.glitter;
    return Terms(light, reflection(surface, light, under.depth), under, fresnel, glitter, froth);
}

// A look's gloss dims the reflection and the glare, and its relief lifts foam out of the light's colour.
fn graded(surface: SurfacePoint, real: WaterMaterial) -> WaterMaterial {
    var material = real;
    if has(GRADED) {
        let lit = real.foam_radiance / max(body.foam_color, vec3(1e-3));
        material.foam_radiance = mix(real.foam_radiance, body.foam_color * 1.25 * max(lit.r, max(lit.g, lit.b)), 0.5 * body.relief);
        material.fresnel *= mix(body.masses.near_gloss, 1.0, smoothstep(GLOSS_RANGE_M.x, GLOSS_RANGE_M.y, surface.view_depth));
        material.glitter *= square(square(body.gloss));
    }
    return material;
}

fn from_above(surface: SurfacePoint, terms: Terms) -> vec3f {
    let wet = saturate(terms.refracted.thickness / WATERLINE_FADE);
    let bank = f32(body.damp_width > 0.0) * saturate(1.0 - terms.refracted.depth / WET_BANK_DEPTH_M);
    let refracted = terms.refracted.radiance * mix(vec3(1.0), WET_SAND, surface.wet_bed) * mix(vec3(1.0), WET_BANK, bank);
    let gloss = terms.fresnel + surface.breath * mix(-BREATH_DULLING * terms.fresnel, BREATH_SHEEN, smoothstep(0.3, 0.55, surface.to_eye.y));
    let fresnel = gloss * wet * escaping(surface) * (1.0 - 0.85 * surface.enclosed);
    let material = WaterMaterial(terms.reflected.radiance, refracted, fresnel, terms.glitter * wet, terms.foam.cover * terms.foam.opacity * wet, terms.foam.radiance, body.emission * wet);
    let leaving = fogged(finished(surface, 1.0, terms.light, terms.refracted.depth, terms.foam.density, graded(surface, material)), terms.light.haze);
    if has(BEYOND) && is_wet_at(surface.pixel) {
        return seen_from_water(view.around, view.around.level, surface, leaving);
    }
    return leaving;
}

fn terms_below(surface: SurfacePoint) -> Terms {
    let lamps = lamplight(surface, -1.0);
    let light = Light(view.sun_irradiance * sun_visibility(surface.position), view.summary.sky + lamps.matte, CLEAR_AIR);
    let fresnel = rough_fresnel_from_below(surface);
    let rays = onward(surface, fresnel);
    var window = Refraction(vec3(0.0), 0.0, 0.0, 1.0);
    if fresnel < 1.0 {
        window.radiance = snells_window(surface, light, rays);
    }
    let glitter = sun_from_below(surface, light) + lamps.glitter;
    let froth = foam(surface, light, whitecaps_at(surface).foam, surface.churn);
    return Terms(light, mirrored_depths(surface, rays), window, fresnel, glitter, froth);
}

fn from_below(surface: SurfacePoint, terms: Terms) -> vec3f {
    let material = WaterMaterial(terms.reflected.radiance, terms.refracted.radiance, terms.fresnel, terms.glitter, terms.foam.cover, FOAM_FROM_BELOW * terms.foam.radiance, vec3(0.0));
    let leaving = finished(surface, -1.0, terms.light, BOTTOMLESS, terms.foam.density, material);
    return seen_from_water(own_medium(), surface.level, surface, leaving);
}
