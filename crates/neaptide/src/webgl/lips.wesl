// `surface/crests.wesl` without atomics. The cells that have a lip are marked and counted, and then each place in the list
// finds its cell.

import package::shape::breakers::SURF_REACH_M;
import package::surface::crests::{CREST_CELL_M, is_thrown, lip_in};

const CREST_CELLS = u32(2.0 * SURF_REACH_M / CREST_CELL_M);

// Four vectors to a `Lip`.
@group(3) @binding(1) var<storage, read_write> listed: array<vec4f>;
@group(4) @binding(0) var<storage, read_write> marks: array<vec4u>;
@group(4) @binding(1) var<storage, read_write> row_counts: array<vec4u>;

@compute @workgroup_size(1)
fn mark_lips(@builtin(global_invocation_id) id: vec3u) {
    marks[id.y * CREST_CELLS + id.x] = vec4(u32(is_thrown(lip_in(id.xy))));
}

@compute @workgroup_size(1)
fn count_lips(@builtin(global_invocation_id) id: vec3u) {
    var count = vec4(0u);
    for (var column = 0u; column < CREST_CELLS; column++) {
        count += marks[id.x * CREST_CELLS + column];
    }
    row_counts[id.x] = count;
}

// x is a vector of the lip, and y its place. Those past the last have no size.
@compute @workgroup_size(1)
fn list_lips(@builtin(global_invocation_id) id: vec3u) {
    var before = id.y;
    var cell = vec2(0u);
    for (; cell.y < CREST_CELLS && before >= row_counts[cell.y].x; cell.y++) {
        before -= row_counts[cell.y].x;
    }
    var lip = mat4x4f();
    if cell.y < CREST_CELLS {
        for (; cell.x < CREST_CELLS && before >= marks[cell.y * CREST_CELLS + cell.x].x; cell.x++) {
            before -= marks[cell.y * CREST_CELLS + cell.x].x;
        }
        let found = lip_in(cell);
        lip = mat4x4(found.first_crest, found.first_foot, found.second_crest, found.second_foot);
    }
    listed[4u * id.y + id.x] = lip[id.x];
}
