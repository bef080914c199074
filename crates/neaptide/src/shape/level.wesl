// The surface point of a lake or an ocean, and of a river where it has become one.

import package::fields::coast::shore::Shore;
import package::shape::breakers::{shelter, surf_density, wet_shallows, with_fine_ground};
import package::shape::point::{Site, SurfacePoint, surface_point};
import package::shape::slopes::{Slopes, pixel_shares, pixel_slopes, resolved_slope};
import package::shape::swell::{Swell, add_swell, bore_slope};

// What the vertices round a pixel have found.
struct Coarse {
    // Of the mesh, in metres.
    spacing: f32,
    slopes: Slopes,
    swell: Swell,
    shore: Shore,
}

// `fall` is the slope of the water without its waves.
fn level_point(site: Site, coarse: Coarse, fall: vec2f) -> SurfacePoint {
    let slopes = pixel_slopes(coarse.slopes, site.rest, coarse.spacing, site.footprint, coarse.shore);
    var tilt = resolved_slope(slopes) + fall;
    if !coarse.shore.is_felt {
        return surface_point(site, site.rest, slopes, tilt);
    }
    let shore = with_fine_ground(coarse.shore, site.rest);
    var swell = Swell();
    if any(shore.crest.xy != vec2(0.0)) || shore.bed.y != 0.0 {
        swell = add_swell(coarse.swell, pixel_shares(coarse.spacing), site.rest, site.footprint.side, shore);
        tilt += bore_slope(swell, site.footprint.side, shore.crest.xy);
    }
    var surface = surface_point(site, site.rest, slopes, tilt);
    surface.churn += surf_density(surface, swell, shore);
    surface.shelter = shelter(shore);
    surface.wet_bed = wet_shallows(shore.bed.x);
    return surface;
}
