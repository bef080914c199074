// Places the vertices of the tiles that `plan/mesh.rs` lays out.

import package::gpu::body::body;
import package::gpu::view::view;
import package::shape::sheet::focus_distance;

const TILE_CELLS = 8u;
// The mesh's waves are filtered to this share of its cells.
const FILTER_SHARE: f32 = 0.7;
// Keeps water beyond the far plane just inside it, and apart from the sky's depth.
const FAR_MARGIN = 2e-7;
// A tile of the skirt overlaps its neighbours by this share of a cell, as it does not share their vertices.
const SKIRT_OVERLAP: f32 = 0.5;

struct Tile {
    // In finest cells from the anchor.
    @location(0) corner: vec2i,
    // The distance at which its vertices begin to slide onto the next level's, and the share for each metre more.
    @location(1) morph: vec2f,
    // The first and last places in `hulls` of those over it.
    @location(2) hulls: vec2u,
    // Its cells are two to this power of the finest.
    @location(3) level: u32,
}

struct MeshPoint {
    rest: vec2f,
    // Of the mesh here, in metres.
    spacing: f32,
}

fn morph_at(tile: Tile, cells: vec2f) -> f32 {
    return saturate((focus_distance(body.anchor + cells * body.cell) - tile.morph.x) * tile.morph.y);
}

// Toward the end of a level's range, every other vertex slides onto its neighbour, until the mesh is the next level's
// (Strugar 2009). Both levels then compute shared vertices from the same integers, so no crack can open. The three that
// slide onto one vertex go together, or they would leave slivers that a rasteriser may cull.
fn mesh_point(index: u32, tile: Tile) -> MeshPoint {
    let stride = 1i << tile.level;
    let local = vec2i(vec2(index % (TILE_CELLS + 1u), index / (TILE_CELLS + 1u)));
    // The four vertices after the grid's are the corners of a tile of the skirt.
    if local.y > i32(TILE_CELLS) {
        let side = vec2f(vec2(local.x % 2, local.x / 2));
        let corner = vec2f(tile.corner) + (side * (f32(TILE_CELLS) + 2.0 * SKIRT_OVERLAP) - SKIRT_OVERLAP) * f32(stride);
        return MeshPoint(body.anchor + corner * body.cell, 2.0 * body.cell * f32(stride));
    }
    let fine = tile.corner + local * stride;
    let coarse = fine - (local & vec2(1)) * stride;
    let cells = vec2f(coarse) + vec2f(fine - coarse) * (1.0 - morph_at(tile, vec2f(coarse)));
    return MeshPoint(body.anchor + cells * body.cell, body.cell * f32(stride) * (1.0 + morph_at(tile, cells)));
}

fn within_far_plane(position: vec3f) -> vec4f {
    var clip = view.clip_from_world * vec4(position, 1.0);
    if clip.w > 0.0 {
        clip.z = select(min(clip.z, clip.w * (1.0 - FAR_MARGIN)), max(clip.z, clip.w * 1e-3 * FAR_MARGIN), view.far == 0.0);
    }
    return clip;
}
