// From the tiles' ranges of depth to `SceneSummary`.

import package::gpu::view::{SCENE_TILES, SPAN_ROW_BITS, SceneSummary};
import package::math::UP;
import package::scene::packing::SKY_DEPTH;
import package::scene::survey::Survey;

const NOTHING = vec2(SKY_DEPTH, -SKY_DEPTH);
// Contact foam lies within this many of its widths from what makes it.
const CONTACT_WIDTHS = 1.4;

@group(0) @binding(0) var<uniform> survey: Survey;
@group(0) @binding(1) var<storage> tile_ranges: array<vec4u, 2u * SCENE_TILES * SCENE_TILES>;
@group(0) @binding(2) var<storage, read_write> summed: SceneSummary;
@group(0) @binding(3) var sky: texture_cube<f32>;
@group(0) @binding(4) var bilinear: sampler;

// A column for each range.
fn ranges_of(tile: u32) -> mat3x2f {
    let least = bitcast<vec3f>(~tile_ranges[2u * tile].xyz);
    let is_empty = tile_ranges[2u * tile + 1u].xyz == vec3(0u);
    // An orthographic camera may see behind itself, and that was taken to be at the least depth.
    let nearest = select(select(least, NOTHING.yyy, least <= vec3(1e-6)), NOTHING.xxx, is_empty);
    return transpose(mat2x3(nearest, select(bitcast<vec3f>(tile_ranges[2u * tile + 1u].xyz), NOTHING.yyy, is_empty)));
}

fn widened(range: vec2f, other: vec2f) -> vec2f {
    return vec2(min(range.x, other.x), max(range.y, other.y));
}

fn widened_span(span: vec4f, rows: vec2f, depths: vec2f) -> vec4f {
    return select(vec4(widened(span.xy, rows), widened(span.zw, depths)), span, depths.x > depths.y);
}

fn packed_span(span: vec4f) -> vec2u {
    return (bitcast<vec2u>(span.zw) & ~vec2(SPAN_ROW_BITS)) | vec2u(clamp(span.xy, vec2(0.0), vec2(f32(SCENE_TILES))));
}

// As a tile, a thread finds its waterline. As two columns, it finds the spans between them.
@compute @workgroup_size(8, 4)
fn sum_up_scene(@builtin(global_invocation_id) id: vec3u) {
    var rising = NOTHING.xyxy;
    var falling = NOTHING.xyxy;
    var contact = NOTHING;
    var has_objects = 0u;
    let size = vec2f(survey.tile_size);
    let around = CONTACT_WIDTHS * survey.contact_width;
    let count = (survey.size + survey.tile_size - 1u) / survey.tile_size;
    for (var row = 0u; row < count.y; row++) {
        for (var column = 0u; column < count.x; column++) {
            let ranges = ranges_of(row * SCENE_TILES + column);
            if column >= id.x && column <= id.y {
                let rows = f32(row) + vec2(0.0, 1.0);
                rising = widened_span(rising, rows, ranges[0]);
                falling = widened_span(falling, rows, ranges[1]);
            }
            has_objects |= min(tile_ranges[2u * (row * SCENE_TILES + column)].w, 1u);
            let gap = max(abs(vec2f(vec2(column, row)) - vec2f(id.xy)) - 1.0, vec2(0.0)) * size;
            if max(gap.x, gap.y) * (survey.pixel_width.x + survey.pixel_width.y * (ranges[2].x - around)) <= around {
                contact = widened(contact, ranges[2] + vec2(-around, around));
            }
        }
    }
    let own = id.y * SCENE_TILES + id.x;
    summed.spans[own] = vec4(packed_span(rising), packed_span(falling));
    summed.waterlines[own] = vec4(contact, f32(tile_ranges[2u * own].w / 2u), bitcast<f32>(tile_ranges[2u * own + 1u].w));
    if id.x == 0u && id.y == SCENE_TILES - 1u {
        summed.sky = textureSampleLevel(sky, bilinear, UP, f32(textureNumLevels(sky) - 1u)).rgb * survey.environment_scale;
        summed.has_objects = has_objects;
        summed.has_bed = u32(falling.z <= falling.w);
    }
}
