// With one sample, lakes and oceans are drawn into a buffer and shaded afterwards, once for each pixel.
//
// A face in that buffer is two words. The first is the view depth, with a tag in its lowest bits: the number of one
// side of one body, or zero for no water. The second is how far the water is from where it rests, as two shares of
// the body's sway.

import package::surface::bindings::{body, color_corner, view};
import package::surface::mesh::Varyings;
import package::surface::point::{SurfacePoint, surface_point};
import package::surface::screen::{scene_position, toward_eye};

// For the layer that shows the mesh, the tag has the clipmap's level too.
const LEVELS_LAYER = 8u;
const TAGGED_LEVELS = 32u;
// A line of sight is taken to be at least this steep.
const LEAST_DIP = 1e-4;

// It has the size of the host's target. The other two are one texture of the view's size.
@group(3) @binding(0) var deferred_faces: texture_2d<u32>;
@group(3) @binding(1) var shaded_target: texture_storage_2d<rgba16float, write>;
@group(1) @binding(7) var shaded_water: texture_2d<f32>;

// An entry point sets this once, so the compiler folds it.
var<private> is_underside: bool;

fn own_number() -> u32 {
    return body.number + u32(is_underside);
}

// How many pixels each way one thread shades. An underside's shafts are dithered, which blocks would make coarse.
fn block_width() -> u32 {
    return select(view.shading_block, 1u, is_underside);
}

// Nothing has drawn over the host's colour yet, so a kernel reads it where it is.
fn read_in_place() {
    color_corner = vec2u(view.corner);
}

fn tag_mask() -> u32 {
    return (view.body_mask + 1u) * select(1u, TAGGED_LEVELS, view.layer == LEVELS_LAYER) - 1u;
}

fn packed_face(varyings: Varyings) -> vec2u {
    let bits = tag_mask();
    let depth = bitcast<u32>(dot(varyings.position, view.forward)) + bits / 2u;
    let tag = body.number + varyings.turned + varyings.level * (view.body_mask + 1u);
    return vec2((depth & ~bits) | (tag & bits), pack2x16snorm((varyings.rest - varyings.position.xz) / body.sway));
}

fn is_in_view(pixel: vec2u) -> bool {
    return all(pixel < vec2u(view.size));
}

fn face_at(pixel: vec2u) -> vec2u {
    return select(vec2(0u), textureLoad(deferred_faces, pixel + vec2u(view.corner), 0).xy, is_in_view(pixel));
}

fn face_number(face: vec2u) -> u32 {
    return face.x & view.body_mask;
}

fn face_depth(face: vec2u) -> f32 {
    return bitcast<f32>(face.x & ~tag_mask());
}

fn face_varyings(pixel: vec2u, face: vec2u) -> Varyings {
    let position = scene_position(pixel, face_depth(face));
    let rest = position.xz + unpack2x16snorm(face.y) * body.sway;
    let level = (face.x & tag_mask()) >> countOneBits(view.body_mask);
    return Varyings(vec4(vec2f(pixel) + view.corner + 0.5, 0.0, 1.0), position, rest, level, 1.0, u32(is_underside));
}

// How `rest` changes over one pixel. Of two neighbours, the one at the more similar depth is on this side of a crest.
fn rest_change(pixel: vec2u, own: Varyings, stride: vec2u) -> vec2f {
    let depth = dot(own.position, view.forward);
    let before = face_at(pixel - stride);
    let after = face_at(pixel + stride);
    let has_before = face_number(before) == own_number();
    let is_closer = abs(face_depth(after) - depth) <= abs(face_depth(before) - depth);
    let takes_after = face_number(after) == own_number() && (is_closer || !has_before);
    if takes_after || has_before {
        let other = face_varyings(select(pixel - stride, pixel + stride, takes_after), select(before, after, takes_after));
        return (other.rest - own.rest) * select(-1.0, 1.0, takes_after);
    }
    // With no neighbour, the surface is taken to be level.
    let across = scene_position(pixel + stride, depth) - own.position;
    let to_eye = toward_eye(own.position);
    return across.xz - to_eye.xz * across.y / max(abs(to_eye.y), LEAST_DIP);
}

fn face_point(own: Varyings) -> SurfacePoint {
    let pixel = vec2u(own.clip.xy - view.corner);
    let width = f32(block_width());
    let side = select(1.0, -1.0, is_underside);
    return surface_point(own, side, width * rest_change(pixel, own, vec2(1u, 0u)), width * rest_change(pixel, own, vec2(0u, 1u)));
}

fn block_pixel(id: vec2u, index: u32) -> vec2u {
    return body.first_pixel + id * block_width() + vec2(index % 2u, index / 2u);
}

// A bit for each of the block's pixels that shows this side. One that shows none is marked to keep the host's colour.
fn claim_block(id: vec2u) -> u32 {
    read_in_place();
    var claimed = 0u;
    for (var index = 0u; index < block_width() * block_width(); index++) {
        let pixel = block_pixel(id, index);
        let number = face_number(face_at(pixel));
        if number == 0u && is_in_view(pixel) {
            textureStore(shaded_target, pixel, vec4(0.0));
        }
        claimed |= u32(number == own_number()) << index;
    }
    return claimed;
}

// The last of them stands for the rest. It is the nearest, and so the least likely to lie on a shore.
fn block_varyings(id: vec2u, claimed: u32) -> Varyings {
    let pixel = block_pixel(id, firstLeadingBit(claimed));
    return face_varyings(pixel, face_at(pixel));
}

// Whether a pixel shows the host's scene, with no deferred surface before it.
fn is_bare(pixel: vec2u) -> bool {
    return is_in_view(pixel) && face_number(face_at(pixel)) == 0u;
}

fn store_pixel(pixel: vec2u, radiance: vec3f) {
    textureStore(shaded_target, pixel, vec4(radiance, 1.0));
}

fn store_shaded(id: vec2u, claimed: u32, radiance: vec3f) {
    for (var left = claimed; left != 0u; left &= left - 1u) {
        store_pixel(block_pixel(id, firstTrailingBit(left)), radiance);
    }
}

// `place` is in the host's target.
fn composited(place: vec2f) -> vec4f {
    let color = textureLoad(shaded_water, vec2u(place - view.corner), 0);
    if color.a == 0.0 {
        discard;
    }
    return color;
}
