// The entry points of everything that is drawn into the host's target. They share `bindings.wesl`.

import package::foam::spindrift::{Puff, puff_color, puff_corner};
import package::mask::mask::is_masked;
import package::surface::bindings::view;
import package::surface::layers::LAYER_MASK;
import package::surface::mesh::{Varyings, clipmap_vertex};
import package::surface::outline::is_inside_outline;
import package::surface::point::{SurfacePoint, surface_point};
import package::surface::shade::{from_above, from_below};
import package::underwater::lens::{Lens, Meniscus, lens_corner, meniscus, submerged_scene};
import package::wake::mark::Mark;
import package::wake::spray::{Droplet, droplet_color, droplet_corner};

fn wet_point(varyings: Varyings, side: f32) -> SurfacePoint {
    let surface = surface_point(varyings, side);
    // Rounding can turn a sliver at the horizon over, and its wrong side would draw a line there.
    let is_turned_over = varyings.relief == 0.0 && side * surface.to_eye.y < 0.0;
    if is_turned_over || !is_inside_outline(surface.position.xz) || (view.layer != LAYER_MASK && is_masked(surface)) {
        discard;
    }
    return surface;
}

@vertex
fn surface_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Varyings {
    return clipmap_vertex(index, tile);
}

@fragment
fn top_fragment(varyings: Varyings) -> @location(0) vec4f {
    return vec4(from_above(varyings, wet_point(varyings, 1.0)), 1.0);
}

@fragment
fn underside_fragment(varyings: Varyings) -> @location(0) vec4f {
    return vec4(from_below(varyings, wet_point(varyings, -1.0)), 1.0);
}

@vertex
fn lens_vertex(@builtin(vertex_index) index: u32) -> Lens {
    return lens_corner(index);
}

@fragment
fn submerged_fragment(lens: Lens) -> @location(0) vec4f {
    return vec4(submerged_scene(lens), 1.0);
}

@fragment
fn meniscus_fragment(lens: Lens) -> Meniscus {
    return meniscus(lens);
}

@vertex
fn puff_vertex(@builtin(vertex_index) index: u32) -> Puff {
    return puff_corner(index);
}

@fragment
fn puff_fragment(puff: Puff) -> @location(0) vec4f {
    return puff_color(puff);
}

@vertex
fn droplet_vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Droplet {
    return droplet_corner(index, mark);
}

@fragment
fn droplet_fragment(droplet: Droplet) -> @location(0) vec4f {
    return droplet_color(droplet);
}
