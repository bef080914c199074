// Draws a river: near a mouth in the material of the body that it joins, and then in its own.

import package::gpu::body::body;
import package::gpu::features::{CLIPPED, is_built_with};
import package::gpu::view::view;
import package::shape::point::Site;
import package::shape::rapids::{mouth_point, stream_point};
import package::shape::ribbon::{Ribbon, Segment, ribbon_corner};
import package::shape::slopes::footprint_of;
import package::surface::outputs::{Extras, Outputs, is_kept_out, shade_top, shade_underside};

// A mouth is drawn twice, so both draws must get the same depth.
struct SegmentVaryings {
    @builtin(position) @invariant clip: vec4f,
    // As in `Ribbon`.
    @location(0) position: vec3f,
    @location(1) rests: vec4f,
    @location(2) flow: vec4f,
    @location(3) state: vec4f,
    // As in `Extras`.
    @location(4) @interpolate(flat, either) piece: vec3u,
}

fn ribbon_of(varyings: SegmentVaryings) -> Ribbon {
    return Ribbon(varyings.position, varyings.rests, varyings.flow, varyings.state);
}

fn site_of(varyings: SegmentVaryings, rest: vec2f, side: f32) -> Site {
    let site = Site(varyings.clip.xy, varyings.position, rest, footprint_of(rest), side);
    if is_built_with(CLIPPED) && is_kept_out(varyings.piece, site.pixel, site.position) {
        discard;
    }
    return site;
}

fn mouth_extras(varyings: SegmentVaryings) -> Extras {
    return Extras(varyings.position, varyings.piece, 1.0);
}

// The current carries all of a river's ripples and foam, and dies away in a body that it joins.
fn stream_extras(varyings: SegmentVaryings) -> Extras {
    let own = saturate(1.0 - varyings.state.z);
    let downstream = vec3(varyings.flow.x, -varyings.state.x, varyings.flow.y);
    let before = varyings.position - downstream * (view.elapsed * body.reference_speed / varyings.flow.z * own);
    return Extras(before, varyings.piece, own);
}

@vertex
fn segment_vertex(@builtin(vertex_index) index: u32, segment: Segment) -> SegmentVaryings {
    let at = ribbon_corner(index, segment);
    let clip = view.clip_from_world * vec4(at.position, 1.0);
    return SegmentVaryings(clip, at.position, at.rests, at.flow, at.state, vec3(segment.hulls, 0u));
}

@fragment
fn mouth_top_fragment(varyings: SegmentVaryings) -> Outputs {
    return shade_top(mouth_point(site_of(varyings, varyings.rests.xy, 1.0), ribbon_of(varyings)), mouth_extras(varyings));
}

@fragment
fn mouth_underside_fragment(varyings: SegmentVaryings) -> Outputs {
    return shade_underside(mouth_point(site_of(varyings, varyings.rests.xy, -1.0), ribbon_of(varyings)), mouth_extras(varyings));
}

@fragment
fn stream_top_fragment(varyings: SegmentVaryings) -> Outputs {
    return shade_top(stream_point(site_of(varyings, varyings.rests.zw, 1.0), ribbon_of(varyings)), stream_extras(varyings));
}

@fragment
fn stream_underside_fragment(varyings: SegmentVaryings) -> Outputs {
    return shade_underside(stream_point(site_of(varyings, varyings.rests.zw, -1.0), ribbon_of(varyings)), stream_extras(varyings));
}
