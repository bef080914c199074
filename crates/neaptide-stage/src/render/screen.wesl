// One triangle that covers the screen, at the far plane.

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) ndc: vec2f,
    @location(1) uv: vec2f,
}

fn screen_corner(index: u32) -> Pixel {
    let uv = 2.0 * vec2f(vec2(index & 1u, index >> 1u));
    let ndc = vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
    return Pixel(vec4(ndc, 0.0, 1.0), ndc, uv);
}
