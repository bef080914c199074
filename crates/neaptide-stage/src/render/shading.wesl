// Sun, shadows and sky on a painted surface.

import package::camera::{PI, camera, comparing, shadow_maps, sky};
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

fn shade(surface: Paint, position: vec3f, geometric_normal: vec3f, to_eye: vec3f) -> vec3f {
    let sun = camera.sun_direction;
    let n_dot_l = dot(surface.normal, sun);
    let n_dot_v = clamp(dot(surface.normal, to_eye), 1e-3, 1.0);
    let halfway = normalize(sun + to_eye + vec3(0.0, 1e-6, 0.0));
    let alpha = surface.roughness * surface.roughness;
    let diffuse = surface.color.rgb * (1.0 - surface.metallic);
    // Nothing real is darker than its own gloss, so a very dark colour is taken to be baked occlusion.
    let gloss = saturate(dot(surface.color.rgb, vec3(3.0)));
    let f0 = mix(vec3(F0_DIELECTRIC * gloss), surface.color.rgb, surface.metallic);

    let front = saturate(n_dot_l);
    let through = TRANSLUCENCY * saturate(-n_dot_l) * f32(material.double_sided);
    let highlight = schlick(f0, gloss, saturate(dot(halfway, to_eye))) * specular_lobe(alpha, saturate(dot(surface.normal, halfway)), front, n_dot_v);
    let lit = sun_visibility(position, geometric_normal * select(-1.0, 1.0, dot(geometric_normal, sun) > 0.0));
    let direct = camera.sun_irradiance * lit * (diffuse / PI * (front + through) + highlight * front);

    let reflected = sky(reflect(-to_eye, surface.normal), 1.5 * alpha) * schlick(f0, gloss * (1.0 - surface.roughness), n_dot_v);
    return direct + (diffuse * sky(surface.normal, 1.0) + reflected) * surface.occlusion + surface.emissive;
}
