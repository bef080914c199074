// What the depth at one place does to waves: the twin of `depth.rs` in neaptide-sim, which explains the numbers.

const BREAKER_INDEX: f32 = 0.55;
const SWASH_DEPTH_M = 0.4;
const SWASH_TOP_M = 1.0;
const PEAKS_FROM = 0.25;
const PITCHES_FROM = 0.5;
const WHITENS_FROM: f32 = 0.7;
const MAX_HARMONIC = 0.7;
const SWASH_HARMONIC = 0.2;
const SWASH_PEAKS_M = 0.6;
const BORE = vec2(0.342, -0.94);

struct Breaking {
    long: f32,
    chop: f32,
    white: f32,
    crest: vec2f,
}

fn felt_depth(depth: f32) -> f32 {
    return length(vec2(max(depth, 0.0), SWASH_DEPTH_M));
}

fn most_deviation(depth: f32) -> f32 {
    return BREAKER_INDEX / 4.0 * felt_depth(depth) * saturate(1.0 + depth / SWASH_TOP_M);
}

fn root_share(part: f32, whole: f32) -> f32 {
    return sqrt(part / max(max(whole, part), 1e-30));
}

fn breaking_at(depth: f32, long: f32, chop: f32) -> Breaking {
    let most = most_deviation(depth) * most_deviation(depth);
    let height = root_share(long, most);
    let ramps = smoothstep(vec3(PEAKS_FROM, PITCHES_FROM, WHITENS_FROM), vec3(1.0), vec3(height));
    let harmonic = mix(SWASH_HARMONIC, MAX_HARMONIC, smoothstep(-0.5, 0.5, depth / SWASH_PEAKS_M)) * ramps.x;
    let crest = normalize(mix(vec2(1.0, 0.0), BORE, ramps.y)) * harmonic;
    return Breaking(root_share(most, long), root_share(max(most - long, 0.0), chop), ramps.z, crest);
}
