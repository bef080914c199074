// Clears a viewport to black, behind a debug layer.

import package::math::covering_corner;

@vertex
fn blank_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn blank_fragment() -> @location(0) vec4f {
    return vec4(0.0, 0.0, 0.0, 1.0);
}
