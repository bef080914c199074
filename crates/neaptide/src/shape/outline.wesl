// The twin of `Outline::winding` in neaptide-sim. `fields/outline.rs` packs the array.

import package::gpu::body::{body, outline};

// How many times these edges wind round `p`.
fn winding(p: vec2f, first: u32, end: u32) -> i32 {
    var turns = 0;
    for (var at = first; at < end; at++) {
        let edge = outline[at];
        if (edge.y > p.y) != (edge.w > p.y) && p.x < mix(edge.x, edge.z, (p.y - edge.y) / (edge.w - edge.y)) {
            turns += select(-1, 1, edge.w > edge.y);
        }
    }
    return turns;
}

fn is_inside_outline(position: vec2f) -> bool {
    let p = position - body.outline_min;
    // A cut is its box, the place where it ends, and its edges.
    var cut = body.cuts.x;
    while cut < body.cuts.y {
        let bounds = outline[cut];
        let end = u32(outline[cut + 1u].x);
        if all(clamp(p, bounds.xy, bounds.zw) == p) && winding(p, cut + 2u, end) != 0 {
            return false;
        }
        cut = max(end, cut + 2u);
    }
    if body.bands == 0u {
        return true;
    }
    let band = outline[min(u32(max(p.y * body.bands_per_m, 0.0)), body.bands - 1u)];
    return winding(p, u32(band.x), u32(band.y)) + i32(body.is_endless != 0u) > 0;
}
