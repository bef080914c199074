// Whitecaps beyond the reach of their history. They are a few pixels across at most, so only their number and size
// matter, and they are scattered by chance.

import package::fields::noise::smooth_noise;
import package::gpu::body::body;
import package::gpu::view::view;
import package::math::{PI, hash, square, times_i};
import package::shape::point::SurfacePoint;

// Each cell of a lattice may hold one. A cell is about this share of the peak wavelength.
const CAP_CELL = 0.22;
// The radius in cells runs from the first to the second; the third is its mean square.
const CAP_RADII = vec3(0.06, 0.22, 0.0217);
// A cell draws again after this many seconds, which divides the repeat of `view.time`.
const CAP_PERIOD_S = 8.0;
// The mean over that time of the brightness below.
const CAP_MEAN = 0.281;

fn distant_whitecaps(surface: SurfacePoint) -> f32 {
    let cell_m = exp2(round(log2(CAP_CELL * body.peak_wavelength)));
    let place = (surface.rest + view.gust_origins.xy) / cell_m;
    let cell = bitcast<vec2u>(vec2i(floor(place))) % 2048u;
    let beat = view.time / CAP_PERIOD_S + unpack4x8unorm(hash(cell, 11u)).x;
    let cap = unpack4x8unorm(hash(cell, 12u + u32(beat) % 128u));
    let brightness = square(1.0 - fract(beat)) * saturate(9.0 * fract(beat));

    let most = CAP_MEAN * PI * CAP_RADII.z;
    let share = min(body.whitecap_cover / most, 1.0);
    let radius_squared = square(mix(CAP_RADII.x, CAP_RADII.y, cap.z));
    let blur = 0.5 * length(surface.axis) / cell_m;
    let spread = radius_squared + blur * blur;
    let wind = normalize(body.wind + vec2(1e-6, 0.0));
    // Each is a bow of foam along its crest, which leaves a longer and fainter trail as it ages.
    var offset = (fract(place) - mix(vec2(0.3), vec2(0.7), cap.xy)) * mat2x2(wind, times_i(wind));
    offset.x += 1.2 * offset.y * (offset.y + 0.4 * (cap.x - 0.5));
    let lengths = vec2(0.25, 0.25 + 1.3 * fract(beat));
    offset *= vec2(1.0 / select(lengths.y, lengths.x, offset.x > 0.0), 0.5 * (lengths.x + lengths.y) / 0.8);
    // They gather on the crests of what waves can still be seen, and in gusts.
    let crest = (1.0 + clamp(3.0 * surface.compression, -1.0, 1.0)) / 0.8;
    let gusts = 2.0 * smoothstep(0.2, 0.8, smooth_noise(vec2f(cell) / 8.0).w);
    let spot = f32(cap.w < share * gusts) * crest * brightness * radius_squared / spread * exp(-dot(offset, offset) / spread);
    return body.whitecap_cover + (spot - share * most) * (1.0 - smoothstep(0.15, 0.5, blur));
}
