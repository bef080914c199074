// The linear depth of a pixel where the host drew nothing but its backdrop.
const SKY_DEPTH = 1e12;

fn is_sky(depth: f32) -> bool {
    return depth >= SKY_DEPTH;
}
