// Copies what a kernel wrote into a plain buffer, by transform feedback. Reading it as pixels may wait for the GPU.

@group(0) @binding(0) var<storage, read_write> words: array<vec4u>;

struct Feedback {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) words: vec4u,
}

@vertex
fn feedback_vertex(@builtin(vertex_index) index: u32) -> Feedback {
    return Feedback(vec4(0.0), words[index]);
}

@fragment
fn feedback_fragment() -> @location(0) vec4f {
    return vec4(0.0);
}
