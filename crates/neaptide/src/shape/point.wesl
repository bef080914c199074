// What a shape gives the material: the surface under one pixel.

import package::fields::noise::smooth_noise;
import package::fields::ripples::sample::ripples_at;
import package::fields::wakes::mark::SLICK_FOAM;
import package::fields::wakes::sample::wake_at;
import package::gpu::body::body;
import package::gpu::view::view;
import package::scene::screen::toward_eye;
import package::shape::ripples::rain_rings;
import package::shape::slopes::{Footprint, Slopes};

const MIN_N_DOT_V = 1e-3;
// A thickness that lets no light through.
const NO_CREST_M = 1e3;
// What the lane behind a hull takes of the slopes that a pixel resolves, and of the variance of the rest.
const SLICK_LOSSES = vec2(0.4, 0.7);

struct SurfacePoint {
    position: vec3f,
    to_eye: vec3f,
    // The mean of the facets that face the eye.
    normal: vec3f,
    // The mean of all facets.
    mean_normal: vec3f,
    // The mean square slope, summed over both axes, of the waves that the pixel cannot resolve.
    slope_variance: f32,
    pixel: vec2f,
    view_depth: f32,
    // Where this water would lie without waves, and the width of the pixel on it, in metres.
    rest: vec2f,
    footprint: f32,
    // The pixel's longer axis on it.
    axis: vec2f,
    // The density of foam from wakes, surf and rapids.
    churn: f32,
    // How far the waves that can break squeeze the water here, in standard deviations.
    compression: f32,
    // The y that the surface would have without waves.
    level: f32,
    // 1 where the wind raises no whitecaps: in a lee, or in the surf.
    shelter: f32,
    // How far the bed under it is darkened as wet sand is.
    wet_bed: f32,
    // From 0 where a lake is glassy to 1 under a breath of wind.
    breath: f32,
    // How far turbulence has broken up its reflection. At 1 it shows only the sky.
    boiling: f32,
    // The share of the sun that other waves hide, and that of the sky which a tube does.
    shadow: f32,
    enclosed: f32,
    // The metres of water that light has crossed to come out here, and 1 where it does so whatever the sun's bearing.
    thickness: f32,
    translucence: f32,
    // From x, z and 1 to where the body's cascades are read.
    wave_frame: mat3x2f,
}

// Where a pixel meets the surface.
struct Site {
    // In the host's target.
    pixel: vec2f,
    position: vec3f,
    rest: vec2f,
    footprint: Footprint,
    // 1 from above and -1 from below.
    side: f32,
}

const STILL_FRAME = mat3x2f(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);

// Facets that lean toward the eye hide the others, so rough water far away reflects the sky well above the
// horizon. The lean is the mean slope of the visible facets of a Gaussian surface (Ross et al. 2005), fitted.
fn visible_normal(normal: vec3f, to_eye: vec3f, slope_variance: f32) -> vec3f {
    let cosine = dot(normal, to_eye);
    let deviation = sqrt(0.5 * slope_variance);
    let lean = deviation * deviation / (max(cosine, 0.0) + 0.8 * deviation + 1e-6);
    return normalize(normal + (to_eye - normal * cosine) * lean + to_eye * max(MIN_N_DOT_V - cosine, 0.0));
}

// `tilt` is the slope of all but wakes, ripples and rain, which lie at `place`. `normal` is turned to the eye's side, and
// `mean_normal` is left up.
fn surface_point(site: Site, place: vec2f, slopes: Slopes, tilt: vec2f) -> SurfacePoint {
    var wake = wake_at(place, site.footprint.side);
    if wake.w > 0.0 {
        // Eddies gather its foam, and fray its edges.
        let eddies = smooth_noise((place + view.noise_origin) / 8.0).x + smooth_noise((place + view.noise_origin) / 2.0).y - 1.0;
        wake.w *= 1.0 + 1.1 * eddies * saturate(1.0 - wake.w) * saturate(2.0 - 0.25 * site.footprint.side);
    }
    let kept = 1.0 - SLICK_LOSSES * saturate(wake.w / SLICK_FOAM);
    wake += ripples_at(site.position.xz, site.footprint.side);
    let rain = rain_rings(place, site.footprint.side);
    let slope = tilt * kept.x + wake.yz + rain.xy;
    var surface = SurfacePoint();
    surface.position = site.position;
    surface.to_eye = toward_eye(site.position);
    surface.mean_normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    surface.slope_variance = slopes.variance * kept.y + rain.z;
    surface.normal = visible_normal(site.side * surface.mean_normal, surface.to_eye, surface.slope_variance);
    surface.pixel = site.pixel - view.corner;
    surface.view_depth = dot(site.position, view.forward);
    surface.rest = site.rest;
    surface.footprint = site.footprint.side;
    surface.axis = site.footprint.axis;
    surface.churn = wake.w;
    surface.compression = slopes.compression;
    surface.level = body.level;
    surface.thickness = NO_CREST_M;
    surface.wave_frame = STILL_FRAME;
    return surface;
}
