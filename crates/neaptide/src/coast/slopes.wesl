// What the bed does to the slopes under one pixel. Without a coast, each function changes nothing.

import package::coast::shore::{COAST_CASCADES, coast, has_coast, shore};
import package::coast::surf::crest_shape;
import package::math::square;
import package::surface::bindings::{body, repeating, waves};
import package::waves::tiling::{LAST_MIP, mesh_mip, read_taps, taps};

// Breaking waves leave no room for chop, but broken water is not glassy: its slopes keep this share.
const LEAST_CHOP = 0.5;
// The shortest step of the differences across a crest, in metres.
const CREST_STEP_M = 0.05;

// The long waves' height and its quadrature, and their rates along x and z.
struct Swell {
    value: vec2f,
    along_x: vec2f,
    along_z: vec2f,
}

// Under this pixel, once `bore_slope` has run. It is zero where crests have their plain shape.
var<private> pixel_swell: Swell;

fn cascade_heading(index: u32) -> vec2f {
    return mix(coast.directions[index].xy, coast.directions[index].zw, coast.bands[index].z);
}

// From a gradient where a long cascade is read to the gradient here: shorter waves, turned toward the shore.
fn shoaled_gradient(index: u32, gradient: vec2f) -> vec2f {
    return gradient + shore.delays[index] * dot(cascade_heading(index), gradient);
}

// How many times shorter a long cascade's waves have become.
fn shortening(index: u32) -> f32 {
    let heading = cascade_heading(index);
    return select(length(heading + shore.delays[index]), 1.0, dot(heading, heading) < 0.25);
}

fn chop_gain(index: u32) -> f32 {
    return mix(1.0, max(shore.crest.z, LEAST_CHOP), body.cascades[index].solid);
}

// The factor on a cascade's slope variance.
fn bed_power(index: u32) -> f32 {
    if !has_coast {
        return 1.0;
    }
    if index < COAST_CASCADES {
        return square(shore.cascades[index].y * shortening(index));
    }
    return square(chop_gain(index));
}

// A cascade's slopes and strains, from those that were read for it.
fn bed_derivatives(index: u32, open: vec4f) -> vec4f {
    if !has_coast {
        return open;
    }
    if index < COAST_CASCADES {
        let row = shore.cascades[index];
        return vec4(shoaled_gradient(index, open.xy) * row.y, open.zw * length(row.zw) * shortening(index));
    }
    return open * chop_gain(index);
}

fn swell_at(rest: vec2f, footprint: f32) -> Swell {
    var sum = Swell();
    for (var index = body.first_cascade; index < COAST_CASCADES; index++) {
        let cascade = body.cascades[index];
        let mip = mesh_mip(cascade, footprint);
        let gain = shore.cascades[index].y * cascade.solid * saturate(LAST_MIP - mip);
        let at = taps(cascade, rest + shore.warps[index]);
        let moved = read_taps(waves, repeating, 2u * index, at, mip);
        let derivatives = read_taps(waves, repeating, 2u * index + 1u, at, mip);
        let quadrature = coast.bands[index].xy;
        let rise = shoaled_gradient(index, derivatives.xy);
        // The sway changes mostly along the way that it points, so its divergence stands for its gradient.
        let lag = shoaled_gradient(index, quadrature * (derivatives.z + derivatives.w));
        sum.value += vec2(moved.y, dot(moved.xz, quadrature)) * gain;
        sum.along_x += vec2(rise.x, lag.x) * gain;
        sum.along_z += vec2(rise.y, lag.y) * gain;
    }
    return sum;
}

// The rate at which the crest's shape departs from a plain wave's, over `span` metres each way.
fn crest_rate(rate: vec2f, span: f32) -> f32 {
    let ahead = crest_shape(pixel_swell.value + rate * span, shore.crest.xy);
    let behind = crest_shape(pixel_swell.value - rate * span, shore.crest.xy);
    return (ahead - behind) / (2.0 * span) - rate.x;
}

// The slope that peaked and pitched crests add to that of the cascades.
fn bore_slope(rest: vec2f, footprint: f32) -> vec2f {
    if !has_coast || (all(shore.crest.xy == vec2(0.0)) && shore.bed.y == 0.0) {
        return vec2(0.0);
    }
    pixel_swell = swell_at(rest, footprint);
    let span = max(footprint, CREST_STEP_M);
    return vec2(crest_rate(pixel_swell.along_x, span), crest_rate(pixel_swell.along_z, span));
}
