// Sun, shadows, lamps and sky on a painted surface.

import package::camera::{Lamp, PI, camera, comparing, shadow_maps, sky};
import package::material::{Paint, material};

const F0_DIELECTRIC = 0.04;
// The share of sunlight that passes through a two-sided surface, such as a leaf or a sail.
const TRANSLUCENCY = 0.35;
// A look-up moves this many texels off the surface, toward the light.
const SHADOW_OFFSET = 1.8;

fn sun_visibility(position: vec3f, toward_light: vec3f) -> f32 {
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    for (var cascade = 0u; cascade < camera.cascades; cascade++) {
        let matrix = camera.shadow_clip_from_world[cascade];
        let texel_m = 2.0 * texel / length(vec3(matrix[0].x, matrix[1].x, matrix[2].x));
        let clip = (matrix * vec4(position + toward_light * texel_m * SHADOW_OFFSET, 1.0)).xyz;
        if all(abs(clip.xy) < vec2(0.98)) {
            var lit = 0.0;
            for (var tap = 0u; tap < 4u; tap++) {
                let uv = clip.xy * vec2(0.5, -0.5) + 0.5 + (vec2f(vec2(tap & 1u, tap >> 1u)) - 0.5) * texel;
                lit += 0.25 * textureSampleCompareLevel(shadow_maps, comparing, uv, cascade, saturate(clip.z));
            }
            return lit;
        }
    }
    return 1.0;
}

fn schlick(f0: vec3f, f90: f32, cosine: f32) -> vec3f {
    return mix(f0, max(vec3(f90), f0), pow(max(1.0 - cosine, 1e-4), 5.0));
}

// GGX (Walter et al. 2007) times Smith's visibility in Hammon's 2017 approximation.
fn specular_lobe(alpha: f32, n_dot_h: f32, n_dot_l: f32, n_dot_v: f32) -> f32 {
    let spread = alpha / (1.0 + n_dot_h * n_dot_h * (alpha * alpha - 1.0));
    return spread * spread / PI * 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
}

// Nothing real is darker than its own gloss, so a very dark colour is taken to be baked occlusion.
fn gloss(surface: Paint) -> f32 {
    return saturate(dot(surface.color.rgb, vec3(3.0)));
}

fn head_on_reflectance(surface: Paint) -> vec3f {
    return mix(vec3(F0_DIELECTRIC * gloss(surface)), surface.color.rgb, surface.metallic);
}

// The radiance toward the eye, for a light whose irradiance is 1 on a surface that faces it.
fn response(surface: Paint, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let n_dot_l = dot(surface.normal, to_light);
    let n_dot_v = clamp(dot(surface.normal, to_eye), 1e-3, 1.0);
    let halfway = normalize(to_light + to_eye + vec3(0.0, 1e-6, 0.0));
    let front = saturate(n_dot_l);
    let through = TRANSLUCENCY * saturate(-n_dot_l) * f32(material.double_sided);
    let lobe = specular_lobe(surface.roughness * surface.roughness, saturate(dot(surface.normal, halfway)), front, n_dot_v);
    let highlight = schlick(head_on_reflectance(surface), gloss(surface), saturate(dot(halfway, to_eye))) * lobe;
    return surface.color.rgb * (1.0 - surface.metallic) / PI * (front + through) + highlight * front;
}

// The inverse square, with the range and the cone of glTF's punctual lights.
fn lamp_irradiance(lamp: Lamp, to_lamp: vec3f, span: f32) -> vec3f {
    let reach = min(span * lamp.inverse_range, 1.0);
    let window = 1.0 - reach * reach * reach * reach;
    let cone = saturate(lamp.cone_offset - dot(lamp.cone, to_lamp));
    return lamp.intensity * window * cone * cone / max(span * span, lamp.radius * lamp.radius);
}

fn shade(surface: Paint, position: vec3f, geometric_normal: vec3f, to_eye: vec3f) -> vec3f {
    let sun = camera.sun_direction;
    let lit = sun_visibility(position, geometric_normal * select(-1.0, 1.0, dot(geometric_normal, sun) > 0.0));
    var direct = camera.sun_irradiance * lit * response(surface, sun, to_eye);
    for (var index = 0u; index < camera.lamp_count; index++) {
        let lamp = camera.lamps[index];
        let span = max(distance(lamp.position, position), 1e-6);
        let to_lamp = (lamp.position - position) / span;
        direct += lamp_irradiance(lamp, to_lamp, span) * response(surface, to_lamp, to_eye);
    }

    let n_dot_v = clamp(dot(surface.normal, to_eye), 1e-3, 1.0);
    let fresnel = schlick(head_on_reflectance(surface), gloss(surface) * (1.0 - surface.roughness), n_dot_v);
    let reflected = sky(reflect(-to_eye, surface.normal), 1.5 * surface.roughness * surface.roughness) * fresnel;
    let diffuse = surface.color.rgb * (1.0 - surface.metallic) * sky(surface.normal, 1.0);
    return direct + (diffuse + reflected) * surface.occlusion + surface.emissive;
}
