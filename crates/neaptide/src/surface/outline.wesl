// The twin of `Outline::contains` in neaptide-sim.

import package::surface::bindings::{body, outline};

fn is_inside_outline(position: vec2f) -> bool {
    if body.bands == 0u {
        return true;
    }
    let p = position - body.outline_min;
    let band = outline[min(u32(max(p.y * body.bands_per_m, 0.0)), body.bands - 1u)];
    var inside = false;
    for (var at = u32(band.x); at < u32(band.y); at++) {
        let edge = outline[at];
        if (edge.y > p.y) != (edge.w > p.y) && p.x < mix(edge.x, edge.z, (p.y - edge.y) / (edge.w - edge.y)) {
            inside = !inside;
        }
    }
    return inside;
}
