// The terms of the picture, one at a time. The numbers are those of `Layer` in `host/settings.rs`.

import package::gpu::body::body;
import package::gpu::features::{MIRROR, has};
import package::gpu::view::view;
import package::material::mirror::{mirror_at, mirror_clip};
import package::material::radiance::Terms;
import package::shape::hulls::is_masked;
import package::shape::point::SurfacePoint;

const LAYER_MASK = 10u;

fn mesh_color(rest: vec2f, level: u32) -> vec3f {
    let cell = body.cell * f32(1u << level);
    let cells = (rest - body.anchor) / cell;
    let checker = fract(0.5 * (floor(cells.x) + floor(cells.y)));
    return (0.5 + 0.4 * cos(round(log2(cell)) * 2.4 + vec3(0.0, 2.1, 4.2))) * (0.6 + 0.8 * checker);
}

// `piece` is the range of the hulls over the piece of the mesh, and its level.
fn show_layer(surface: SurfacePoint, terms: Terms, piece: vec3u) -> vec3f {
    let hit = terms.reflected.hit;
    switch view.layer {
        case 1u: { return terms.reflected.radiance; }
        case 2u: { return terms.refracted.radiance; }
        case 3u: { return mirror_at(mirror_clip(surface.position)) * f32(has(MIRROR)); }
        case 4u: { return vec3(hit.pixel / view.size * f32(hit.weight > 0.0), hit.weight); }
        case 5u: { return vec3(terms.fresnel); }
        case 6u: { return vec3(terms.refracted.depth); }
        case 7u: { return 0.5 + 0.5 * surface.mean_normal; }
        case 8u: { return mesh_color(surface.rest, piece.z); }
        case 9u: { return vec3(terms.foam.cover); }
        case LAYER_MASK: { return vec3(select(0.1, 1.0, is_masked(piece.xy, surface.pixel, surface.position))); }
        case 11u: { return terms.glitter; }
        default: { return vec3(terms.refracted.caustics); }
    }
}
