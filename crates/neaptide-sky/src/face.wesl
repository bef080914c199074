// The direction through the middle of a cube map's texel; `id.z` is the face.
fn face_direction(id: vec3u, size: vec2u) -> vec3f {
    let p = (vec2f(id.xy) + 0.5) / vec2f(size) * 2.0 - 1.0;
    var directions = array(
        vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x), vec3(p.x, 1.0, p.y),
        vec3(p.x, -1.0, -p.y), vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0),
    );
    return normalize(directions[id.z]);
}
