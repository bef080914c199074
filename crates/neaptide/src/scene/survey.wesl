// What the kernels that copy the host's scene and sum it up are told.

struct Survey {
    // Rows of the inverse projection. The first two, over the third, are the depth and the height from the camera.
    depth_row: vec4f,
    height_row: vec4f,
    divisor_row: vec4f,
    // Of the viewport.
    corner: vec2u,
    size: vec2u,
    tile_size: vec2u,
    // As the view's.
    pixel_width: vec2f,
    environment_scale: vec3f,
    // Heights from the camera: the lowest still water and the highest crests, and the ranges of the waterlines and of
    // the swash.
    water_heights: vec2f,
    waterline_heights: vec2f,
    swash_heights: vec2f,
    // Nothing can be seen below this height.
    deepest: f32,
    // The widest contact foam, in metres.
    contact_width: f32,
    far: f32,
    // Whether the sky's colour is wanted too.
    has_sky: u32,
}

// A tile has three ranges of view depth: of what a rising ray could hit, of what a falling one could, and of what is at a
// waterline. It keeps the complements of the bits of their least values, so that all only grow from zero, and 1 if it
// has anything at all, or 2 if the swash may reach that; then the bits of their greatest values, and of the greatest of all.
const TILE_WORDS = 8u;
