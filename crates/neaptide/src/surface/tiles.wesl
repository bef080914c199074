// Draws a lake or an ocean. With `coast`, its vertices carry what the bed does to the waves too.

import package::fields::coast::depth::{WHITENS_FROM, most_deviation};
import package::fields::coast::pages::ground_depth;
import package::fields::coast::shore::{OPEN_SEA, Shoaling, Shore, is_under_land};
import package::gpu::body::{past_waves, waves};
import package::gpu::features::{CLIPPED, COARSE, COAST, MOTION, is_built_with};
import package::gpu::shape::COAST_CASCADES;
import package::shape::breakers::iribarren_at;
import package::shape::coastal::{LongWaves, long_waves, shortening_at};
import package::shape::hidden::is_tile_hidden;
import package::shape::level::{Coarse, level_point};
import package::shape::mesh::{FILTER_SHARE, Tile, mesh_point, within_far_plane};
import package::shape::outline::is_inside_outline;
import package::shape::point::{Site, SurfacePoint};
import package::shape::relief::with_relief;
import package::shape::sheet::{add_rest, position_of, shore_under};
import package::shape::slopes::{Slopes, footprint_of, vertex_slopes};
import package::shape::swell::Swell;
import package::surface::outputs::{Extras, Outputs, is_kept_out, is_underside_hidden, shade_top, shade_underside};

// A mesh that is coarser than this, in metres, would make the edge of the surf a row of corners.
const SURF_SPACING_M = 1.0;

struct TileVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Where this water would lie without waves, the mesh's spacing, and the compression of `Slopes`.
    @location(1) rest: vec4f,
    @location(2) derivatives: vec4f,
    // As in `Extras`.
    @location(3) @interpolate(flat, either) piece: vec3u,
    @location(4) before: vec3f,
    // As in `Particle`.
    @location(5) rises: vec3f,
    // Parts of a `Shore`: the depth, the breaking share, the variance and the surplus; the crest, with the Iribarren number; and its third
    // `Shoaling`, with its scales.
    @if(coast) @location(6) bed: vec4f,
    @if(coast) @location(7) crest: vec4f,
    @if(coast) @location(8) warp: vec4f,
    @if(coast) @location(9) gains: vec4f,
    @if(coast) @location(10) swell: vec2f,
    @if(coast) @location(11) swell_rates: vec4f,
    @if(coast) @location(12) shortening: vec3f,
}

@if(coast)
fn with_shore(plain: TileVaryings, shore: Shore, swell: Swell) -> TileVaryings {
    var varyings = plain;
    varyings.bed = vec4(shore.bed.xy, shore.variance, shore.surplus);
    varyings.crest = vec4(shore.crest, iribarren_at(shore.place, shore));
    varyings.warp = shore.third.warp;
    varyings.gains = vec4(shore.third.gains.x, length(shore.third.gains.yz), shore.scales);
    varyings.shortening = shortening_at(shore.bed.x);
    varyings.swell = swell.value;
    varyings.swell_rates = vec4(swell.along_x, swell.along_z);
    return varyings;
}

@if(coast)
fn coarse_of(varyings: TileVaryings, slopes: Slopes) -> Coarse {
    var bed = vec4(varyings.bed.xy, 0.0, 0.0);
    let deviation = sqrt(varyings.bed.z);
    if varyings.rest.z > SURF_SPACING_M && deviation > 0.25 * most_deviation(bed.x - varyings.rest.z) {
        bed.x = ground_depth(varyings.rest.xy);
        bed.y = smoothstep(WHITENS_FROM, 1.0, deviation / (most_deviation(bed.x) + 1e-6));
    }
    let third = Shoaling(varyings.warp, vec4(varyings.gains.xy, 0.0, 1.0));
    let shore = Shore(true, select(0u, COAST_CASCADES, is_built_with(COARSE)), bed, varyings.crest.xyz, varyings.bed.z, varyings.bed.w, varyings.gains.zw, vec3(0.0), third, varyings.rest.xy);
    return Coarse(varyings.rest.z * vec4(varyings.shortening, 1.0), slopes, Swell(varyings.swell, varyings.swell_rates.xy, varyings.swell_rates.zw), shore, varyings.crest.w);
}

@if(!coast)
fn coarse_of(varyings: TileVaryings, slopes: Slopes) -> Coarse {
    return Coarse(vec4(varyings.rest.z), slopes, Swell(), OPEN_SEA, 0.0);
}

fn tile_vertex(index: u32, tile: Tile) -> TileVaryings {
    @if(coast)
    if is_tile_hidden(tile) {
        return TileVaryings();
    }
    let at = mesh_point(index, tile);
    let shore = shore_under(at.rest);
    var long = LongWaves();
    var first = 0u;
    @if(coast) {
        long = long_waves(at.rest, at.spacing, shore);
        first = COAST_CASCADES;
    }
    let slopes = vertex_slopes(long.slopes, first, at.rest, at.spacing, shore);
    var varyings = TileVaryings();
    let blur = FILTER_SHARE * at.spacing;
    let particle = add_rest(long.particle, first, waves, at.rest, blur, shore);
    varyings.position = position_of(particle, at.rest, blur, shore);
    varyings.rises = particle.rises;
    varyings.clip = within_far_plane(varyings.position);
    varyings.rest = vec4(at.rest, at.spacing, slopes.compression);
    varyings.derivatives = slopes.derivatives;
    varyings.piece = vec3(tile.hulls, tile.level);
    if is_built_with(MOTION) {
        varyings.before = position_of(add_rest(long.before, first, past_waves, at.rest, blur, shore), at.rest, blur, shore);
    }
    @if(coast)
    varyings = with_shore(varyings, shore, long.swell);
    return varyings;
}

fn tile_point(varyings: TileVaryings, side: f32) -> SurfacePoint {
    let site = Site(varyings.clip.xy, varyings.position, varyings.rest.xy, footprint_of(varyings.rest.xy), side);
    if is_built_with(CLIPPED) && (!is_inside_outline(site.position.xz) || (is_built_with(COAST) && is_under_land(site.position.xz)) || is_kept_out(varyings.piece, site.pixel, site.position)) {
        discard;
    }
    return with_relief(level_point(site, coarse_of(varyings, Slopes(varyings.derivatives, varyings.rest.w, 0.0)), vec2(0.0)), varyings.rises);
}

@vertex
fn top_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> TileVaryings {
    return tile_vertex(index, tile);
}

@fragment
fn top_fragment(varyings: TileVaryings) -> Outputs {
    return shade_top(tile_point(varyings, 1.0), Extras(varyings.before, varyings.piece, 1.0));
}

@vertex
fn underside_vertex(@builtin(vertex_index) index: u32, tile: Tile) -> TileVaryings {
    if is_underside_hidden() {
        return TileVaryings();
    }
    return tile_vertex(index, tile);
}

@fragment
fn underside_fragment(varyings: TileVaryings) -> Outputs {
    return shade_underside(tile_point(varyings, -1.0), Extras(varyings.before, varyings.piece, 1.0));
}
