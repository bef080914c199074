// The terms of the picture, one at a time. The numbers are those of `Layer` in `settings.rs`.

import package::mask::mask::is_masked;
import package::math::MAX_RADIANCE;
import package::reflection::mirror::mirror_at;
import package::reflection::reflection::{METHOD_MIRROR, Reflection};
import package::refraction::refraction::Refraction;
import package::surface::bindings::{body, view};
import package::surface::mesh::Varyings;
import package::surface::point::SurfacePoint;

const LAYER_FINAL = 0u;
const LAYER_MASK = 10u;

struct Terms {
    reflected: Reflection,
    refracted: Refraction,
    glitter: vec3f,
    fresnel: f32,
    foam: f32,
}

fn clipmap_color(varyings: Varyings) -> vec3f {
    let cells = (varyings.rest - body.anchor) / (body.cell * f32(1u << varyings.level));
    let checker = fract(0.5 * (floor(cells.x) + floor(cells.y)));
    return (0.5 + 0.4 * cos(f32(varyings.level) * 2.4 + vec3(0.0, 2.1, 4.2))) * (0.6 + 0.8 * checker);
}

fn show_layer(varyings: Varyings, surface: SurfacePoint, terms: Terms) -> vec3f {
    let hit = terms.reflected.hit;
    switch view.layer {
        case 1u: { return terms.reflected.radiance; }
        case 2u: { return terms.refracted.radiance; }
        case 3u: { return mirror_at(surface.position) * f32(body.method == METHOD_MIRROR); }
        case 4u: { return vec3(hit.pixel / view.size * f32(hit.weight > 0.0), hit.weight); }
        case 5u: { return vec3(terms.fresnel); }
        case 6u: { return vec3(terms.refracted.depth); }
        case 7u: { return 0.5 + 0.5 * surface.mean_normal; }
        case 8u: { return clipmap_color(varyings); }
        case 9u: { return vec3(terms.foam); }
        case LAYER_MASK: { return vec3(select(0.1, 1.0, is_masked(surface))); }
        case 11u: { return min(terms.glitter, vec3(MAX_RADIANCE)); }
        default: { return vec3(terms.refracted.caustics); }
    }
}
