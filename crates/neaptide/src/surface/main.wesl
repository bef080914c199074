// The entry points of everything that is drawn into the host's target. They share `bindings.wesl`.

import package::coast::breakers::{enter_coast, find_shelter, shelter, surf_density};
import package::coast::plumes::{place_plume, plume_color, plume_corner};
import package::coast::sand::{darken_sand, wet_sand};
import package::coast::shore::has_coast;
import package::foam::puffs::{Puff, puff_color};
import package::foam::spindrift::spindrift_corner;
import package::river::material::{enter_mouth, enter_stream, with_rapids};
import package::river::ribbon::{Ribbon, Stretch, ribbon_corner};
import package::river::stream::enter_stream_at_lens;
import package::surface::bindings::{body, view};
import package::surface::deferred::{block_varyings, claim_block, composited, face_point, is_underside, packed_face, store_shaded};
import package::surface::fragments::{discard_dry, unmasked_point, wet_point};
import package::surface::mesh::{Varyings, clipmap_vertex};
import package::surface::point::SurfacePoint;
import package::surface::shade::{from_above, from_below};
import package::underwater::lens::{CELL_THREADS, Lens, Meniscus, Samples, lens_corner, meniscus, submerge_cell, submerged_samples};
import package::wake::mark::Mark;
import package::wake::spray::{Droplet, droplet_color, droplet_corner};

@vertex
fn surface_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Varyings {
    return clipmap_vertex(index, tile);
}

@fragment
fn top_fragment(varyings: Varyings) -> @location(0) vec4f {
    return vec4(from_above(varyings, wet_point(varyings, 1.0)), 1.0);
}

@fragment
fn face_fragment(varyings: Varyings) -> @location(0) vec2u {
    discard_dry(varyings, select(1.0, -1.0, varyings.turned != 0u));
    return packed_face(varyings);
}

@compute @workgroup_size(8, 8)
fn top_kernel(@builtin(global_invocation_id) id: vec3u) {
    let claimed = claim_block(id.xy);
    if claimed != 0u {
        let varyings = block_varyings(id.xy, claimed);
        store_shaded(id.xy, claimed, from_above(varyings, face_point(varyings)));
    }
}

@fragment
fn composite_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return composited(pixel.xy);
}

@fragment
fn underside_fragment(varyings: Varyings) -> @location(0) vec4f {
    return vec4(from_below(varyings, wet_point(varyings, -1.0)), 1.0);
}

@compute @workgroup_size(8, 8)
fn underside_kernel(@builtin(global_invocation_id) id: vec3u) {
    is_underside = true;
    let claimed = claim_block(id.xy);
    if claimed != 0u {
        let varyings = block_varyings(id.xy, claimed);
        store_shaded(id.xy, claimed, from_below(varyings, face_point(varyings)));
    }
}

@vertex
fn lens_vertex(@builtin(vertex_index) index: u32) -> Lens {
    return lens_corner(index);
}

@compute @workgroup_size(CELL_THREADS)
fn submerged_kernel(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_index) thread: u32) {
    submerge_cell(cell.xy, thread);
}

@fragment
fn samples_fragment(lens: Lens) -> Samples {
    return submerged_samples(lens);
}

@fragment
fn blank_fragment() -> @location(0) vec4f {
    return vec4(0.0, 0.0, 0.0, 1.0);
}

@fragment
fn meniscus_fragment(lens: Lens) -> Meniscus {
    return meniscus(lens);
}

@vertex
fn puff_vertex(@builtin(vertex_index) index: u32) -> Puff {
    return spindrift_corner(index);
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

// An ocean over a bed.

fn with_surf(plain: SurfacePoint) -> SurfacePoint {
    var surface = plain;
    surface.churn += surf_density(surface);
    return surface;
}

@vertex
fn surf_vertex(@builtin(vertex_index) index: u32, @location(0) tile: vec3i) -> Varyings {
    has_coast = true;
    return clipmap_vertex(index, tile);
}

@fragment
fn surf_top_fragment(varyings: Varyings) -> @location(0) vec4f {
    enter_coast(varyings.rest);
    return vec4(from_above(varyings, with_surf(wet_point(varyings, 1.0))), 1.0);
}

@compute @workgroup_size(8, 8)
fn surf_top_kernel(@builtin(global_invocation_id) id: vec3u) {
    let claimed = claim_block(id.xy);
    if claimed != 0u {
        let varyings = block_varyings(id.xy, claimed);
        enter_coast(varyings.rest);
        store_shaded(id.xy, claimed, from_above(varyings, with_surf(face_point(varyings))));
    }
}

@fragment
fn surf_underside_fragment(varyings: Varyings) -> @location(0) vec4f {
    enter_coast(varyings.rest);
    return vec4(from_below(varyings, with_surf(wet_point(varyings, -1.0))), 1.0);
}

@compute @workgroup_size(8, 8)
fn surf_underside_kernel(@builtin(global_invocation_id) id: vec3u) {
    is_underside = true;
    let claimed = claim_block(id.xy);
    if claimed != 0u {
        let varyings = block_varyings(id.xy, claimed);
        enter_coast(varyings.rest);
        store_shaded(id.xy, claimed, from_below(varyings, with_surf(face_point(varyings))));
    }
}

@vertex
fn surf_lens_vertex(@builtin(vertex_index) index: u32) -> Lens {
    has_coast = true;
    return lens_corner(index);
}

@compute @workgroup_size(CELL_THREADS)
fn surf_submerged_kernel(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_index) thread: u32) {
    has_coast = true;
    submerge_cell(cell.xy, thread);
}

@fragment
fn surf_samples_fragment(lens: Lens) -> Samples {
    has_coast = true;
    return submerged_samples(lens);
}

@vertex
fn surf_puff_vertex(@builtin(vertex_index) index: u32) -> Puff {
    has_coast = true;
    var puff = spindrift_corner(index);
    find_shelter();
    puff.color.a *= 1.0 - shelter;
    return puff;
}

@compute @workgroup_size(8, 8)
fn plume_kernel(@builtin(global_invocation_id) id: vec3u) {
    place_plume(id.xy);
}

@vertex
fn plume_vertex(@builtin(vertex_index) index: u32) -> Puff {
    return plume_corner(index);
}

@fragment
fn plume_fragment(puff: Puff) -> @location(0) vec4f {
    return plume_color(puff);
}

// One triangle that fills the viewport.
@vertex
fn fill_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index % 2u, index / 2u)) * 4.0 - 1.0, 0.5, 1.0);
}

@fragment
fn sand_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4(wet_sand(vec2u(pixel.xy - view.corner)), 1.0);
}

@compute @workgroup_size(8, 8)
fn sand_kernel(@builtin(global_invocation_id) id: vec3u) {
    darken_sand(body.first_pixel + id.xy);
}

// A river, in the material of a body that it joins and then in its own.

@vertex
fn ribbon_vertex(@builtin(vertex_index) index: u32, reach: Stretch) -> Ribbon {
    return ribbon_corner(index, reach);
}

@fragment
fn mouth_top_fragment(ribbon: Ribbon) -> @location(0) vec4f {
    let varyings = enter_mouth(ribbon);
    return vec4(from_above(varyings, with_surf(unmasked_point(varyings, 1.0))), 1.0);
}

@fragment
fn mouth_underside_fragment(ribbon: Ribbon) -> @location(0) vec4f {
    let varyings = enter_mouth(ribbon);
    return vec4(from_below(varyings, with_surf(unmasked_point(varyings, -1.0))), 1.0);
}

@fragment
fn stream_top_fragment(ribbon: Ribbon) -> @location(0) vec4f {
    let varyings = enter_stream(ribbon);
    return vec4(from_above(varyings, with_rapids(ribbon, unmasked_point(varyings, 1.0))), saturate(1.0 - ribbon.state.z));
}

@fragment
fn stream_underside_fragment(ribbon: Ribbon) -> @location(0) vec4f {
    let varyings = enter_stream(ribbon);
    return vec4(from_below(varyings, with_rapids(ribbon, unmasked_point(varyings, -1.0))), saturate(1.0 - ribbon.state.z));
}

@vertex
fn stream_lens_vertex(@builtin(vertex_index) index: u32) -> Lens {
    enter_stream_at_lens();
    return lens_corner(index);
}

@compute @workgroup_size(CELL_THREADS)
fn stream_submerged_kernel(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_index) thread: u32) {
    enter_stream_at_lens();
    submerge_cell(cell.xy, thread);
}

@fragment
fn stream_samples_fragment(lens: Lens) -> Samples {
    enter_stream_at_lens();
    return submerged_samples(lens);
}
