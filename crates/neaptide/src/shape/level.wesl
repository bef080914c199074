// The surface point of a lake or an ocean, and of a river where it has become one.

import package::fields::coast::shore::Shore;
import package::gpu::body::body;
import package::gpu::features::{RELIEF, has};
import package::shape::breakers::{shelter, standing_share, surf_density, wet_shallows, with_fine_ground};
import package::shape::point::{Site, SurfacePoint, surface_point};
import package::shape::relief::deviations_at;
import package::shape::ripples::gust_at;
import package::shape::slopes::{Slopes, pixel_slopes, resolved_slope};
import package::shape::swell::{Swell, add_swell, bore_slope, swell_shares};
import package::shape::whirlpools::whirlpool_density;

// A second harmonic of less than this share of a wave cannot be seen in its shading.
const LEAST_PEAKING = 0.06;
// What each standard deviation of height adds to the ripples' slope variance. Chosen by eye.
const EXPOSURE = 0.28;

// What the vertices round a pixel have found.
struct Coarse {
    // As in `pixel_shares`.
    spacings: vec4f,
    slopes: Slopes,
    swell: Swell,
    shore: Shore,
    iribarren: f32,
}

// What the bed makes of a pixel. All but the slope are as in `SurfacePoint`.
struct Surf {
    slope: vec2f,
    churn: f32,
    shelter: f32,
    wet_bed: f32,
    translucence: f32,
    enclosed: f32,
}

fn surf_at(site: Site, coarse: Coarse) -> Surf {
    if !coarse.shore.is_felt {
        return Surf();
    }
    let shore = with_fine_ground(coarse.shore, site.rest);
    var surf = Surf(vec2(0.0), whirlpool_density(site.rest, site.footprint.side), shelter(shore), wet_shallows(shore.bed.x), 0.0, 0.0);
    let peaking = saturate(length(shore.crest.xy) / LEAST_PEAKING - 1.0);
    if peaking > 0.0 || shore.bed.y > 0.0 {
        let swell = add_swell(coarse.swell, swell_shares(coarse.spacings), site.rest, site.footprint.side, shore);
        surf.slope = bore_slope(swell, site.footprint.side, shore.crest.xy * peaking);
        let breaker = surf_density(site, swell, shore, coarse.iribarren);
        surf.churn += breaker.x;
        surf.enclosed = breaker.y;
        surf.translucence = peaking * standing_share(swell.value, shore);
    }
    return surf;
}

// The wind ruffles the crests of high waves more than their troughs. Its mean is 1.
fn exposure(y: f32) -> f32 {
    return 1.0 + clamp(EXPOSURE * deviations_at(y - body.level), -0.5, 0.5) * f32(has(RELIEF));
}

// `fall` is the slope of the water without its waves.
fn level_point(site: Site, coarse: Coarse, fall: vec2f) -> SurfacePoint {
    let surf = surf_at(site, coarse);
    let gust = gust_at(site.rest, site.footprint.major);
    let slopes = pixel_slopes(coarse.slopes, site.rest, coarse.spacings, site.footprint, coarse.shore, gust.x * exposure(site.position.y));
    var surface = surface_point(site, site.rest, slopes, resolved_slope(slopes) + surf.slope + fall);
    surface.churn += surf.churn;
    surface.breath = gust.y;
    surface.shelter = surf.shelter;
    surface.wet_bed = surf.wet_bed;
    surface.enclosed = surf.enclosed;
    if surf.translucence > 0.0 {
        surface.translucence = surf.translucence;
        surface.thickness = sqrt(coarse.shore.variance) * (4.0 / surf.translucence) * clamp(1.0 + 2.0 * (slopes.derivatives.z + slopes.derivatives.w - coarse.slopes.derivatives.z - coarse.slopes.derivatives.w), 0.6, 1.5);
    }
    return surface;
}
