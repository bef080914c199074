// A piece of track between two moments, a bow, or a splash.

const KIND_TRACK = 0u;
const KIND_BOW = 1u;
const KIND_SPLASH = 2u;
// Water with so little foam that none shows is still smoothed by it.
const SLICK_FOAM = 0.006;
// A crest pales between the first two steepnesses, and whitens up to the third.
const WHITENING = vec3(0.02, 0.16, 0.4);

struct Mark {
    // Position and velocity; then age, amplitude, wetness and y.
    @location(0) old_motion: vec4f,
    @location(1) old_state: vec4f,
    @location(2) new_motion: vec4f,
    @location(3) new_state: vec4f,
    // Length, beam and lifetime.
    @location(4) size: vec3f,
    // The kind in the low two bits, and a seed above them.
    @location(5) tag: u32,
    // The level of the field that it is drawn into. For spray, x is how many droplets each one stands for.
    @location(6) level: vec4f,
    // The metres of its own water to port, to starboard, ahead and astern.
    @location(7) room: vec4f,
    // Its draft, and how fast its bow is going down into the water.
    @location(8) keel: vec2f,
    // The first cell of the ripples' level for wakes, and the share that that has of the two moments' long waves.
    @location(9) stepped: vec4f,
}

fn crest_foam(steepness: f32, height: f32) -> f32 {
    return dot(smoothstep(WHITENING.xy, WHITENING.yz, vec2(steepness)), vec2(0.05, 0.45)) * saturate(6.0 * height);
}
