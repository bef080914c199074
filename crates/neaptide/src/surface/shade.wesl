// The radiance of the surface, from above and from below.

import package::coast::breakers::shelter;
import package::coast::sand::sodden;
import package::foam::contact::contact_density;
import package::foam::foam::foam;
import package::foam::whitecaps::whitecap_density;
import package::math::MAX_RADIANCE;
import package::reflection::reflection::{fresnel_schlick, reflection};
import package::refraction::refraction::{Refraction, refraction};
import package::surface::bindings::view;
import package::surface::glitter::{sun_from_below, sun_glitter};
import package::surface::lamps::lamplight;
import package::surface::layers::{LAYER_FINAL, Terms, show_layer};
import package::surface::light::incoming_light;
import package::surface::mesh::Varyings;
import package::surface::point::SurfacePoint;
import package::surface::screen::{fogged, screen_position};
import package::underwater::caustics::light_shafts;
import package::underwater::medium::through_water;
import package::underwater::underside::{mirrored_depths, rough_fresnel_from_below, snells_window};

// The reflection fades in over this much water, in metres, so that the waterline is not a hard edge.
const WATERLINE_FADE = 0.02;
// Foam lets this share of its brightness through.
const FOAM_FROM_BELOW = 0.6;
// A lee, or surf with foam of its own, takes away this share of the foam along the shore.
const SHELTERED_CONTACT = 0.7;

fn from_above(varyings: Varyings, surface: SurfacePoint) -> vec3f {
    let lamps = lamplight(surface, 1.0);
    var light = incoming_light(surface);
    light.sky += lamps.matte;
    let whitecap = whitecap_density(surface) * (1.0 - shelter);
    let churn = surface.churn + contact_density(surface) * (1.0 - SHELTERED_CONTACT * shelter);
    let froth = foam(surface, light, whitecap.x, churn);
    let reflected = reflection(surface);
    let refracted = refraction(surface, light, whitecap.y + churn);
    let fresnel = fresnel_schlick(dot(surface.normal, surface.to_eye));
    let glitter = sun_glitter(surface, light) + lamps.glitter;
    if view.layer != LAYER_FINAL {
        return show_layer(varyings, surface, Terms(reflected, refracted, glitter, fresnel, froth.cover));
    }
    let wet = saturate(refracted.thickness / WATERLINE_FADE);
    let water = mix(refracted.radiance * sodden(), reflected.radiance, fresnel * wet) + glitter * wet;
    return clamp(fogged(surface, mix(water, froth.radiance, froth.cover * wet)), vec3(0.0), vec3(MAX_RADIANCE));
}

fn from_below(varyings: Varyings, surface: SurfacePoint) -> vec3f {
    let lamps = lamplight(surface, -1.0);
    var light = incoming_light(surface);
    light.sky += lamps.matte;
    let froth = foam(surface, light, whitecap_density(surface).x * (1.0 - shelter), surface.churn);
    let reflected = mirrored_depths(surface);
    let fresnel = rough_fresnel_from_below(surface);
    var refracted = Refraction(vec3(0.0), 0.0, 0.0, 1.0);
    if fresnel < 1.0 {
        refracted.radiance = snells_window(surface, light);
    }
    let glitter = sun_from_below(surface, light) + lamps.glitter;
    if view.layer != LAYER_FINAL {
        return show_layer(varyings, surface, Terms(reflected, refracted, glitter, fresnel, froth.cover));
    }
    let water = mix(refracted.radiance, reflected.radiance, fresnel) + glitter;
    let start = screen_position(surface.pixel, view.near);
    let path = distance(start, surface.position) + 1e-6;
    let sunlit = light_shafts(surface.pixel, start, -surface.to_eye, path);
    let seen = through_water(start, -surface.to_eye, path, mix(water, FOAM_FROM_BELOW * froth.radiance, froth.cover), sunlit);
    return clamp(seen, vec3(0.0), vec3(MAX_RADIANCE));
}
