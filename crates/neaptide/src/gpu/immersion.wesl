// What a camera that may be under water needs.

// Cells along each side of the grid that covers the near plane.
const NEAR_CELLS = 24u;

struct NearPlane {
    // 1 if any of it may be under water.
    is_wet: u32,
    // How far each corner of the grid is above the surface, row by row and four to a vector.
    heights: array<vec4f, (NEAR_CELLS + 1u) * (NEAR_CELLS + 1u) / 4u + 1u>,
}

// The mean strength of the sun along the lines of sight, at a reduced size.
@group(3) @binding(0) var shafts: texture_2d<f32>;
