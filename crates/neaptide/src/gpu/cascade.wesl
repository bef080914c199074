// One band of waves, on a square tile that repeats.

const CASCADES = 7u;
// Along a tile: eight to the cascade's shortest wave.
const CASCADE_TEXELS = 256u;

// What one way of reading a cascade adds to a pixel.
struct Weights {
    // Scales its slopes and strains.
    gain: f32,
    // Scales its strain into its part of `SurfacePoint.compression`.
    breaking: f32,
    slope_variance: f32,
}

struct Cascade {
    // Waves that can be seen to move the mesh are shaded with the same offsets as move it. The rest are read more
    // cheaply, as ripples. A change of weather fades one into the other.
    exact: Weights,
    @align(16) ripple: Weights,
    // The `Skew` of neaptide-sim: its rate in the open sea and in deep water, its wavenumber and its mean square.
    @align(16) skew: vec4f,
    // From its displacement at a choppiness of 1, to the slopes up to it at three distances toward the sun.
    sunward: array<vec4f, 3>,
    // The origin, in whole tiles and the rest.
    @align(16) tile: vec2u,
    fraction: vec2f,
    tiles_per_m: f32,
    // Of the origin's cell in the lattice of offsets, and what sets this cascade's offsets apart.
    seed: u32,
    salt: u32,
    // 1 where it moves the mesh, and 0 where it only shades it.
    solid: f32,
    lift: f32,
    // The offset of the ripples in the origin's cell.
    scatter: vec2f,
    // The slope variance of all shorter waves: of those that move the mesh, and of ripples.
    finer_variance: vec2f,
    // Those of its displacements and of its slopes and strains, in the wave texture.
    layers: vec2u,
    // How far its water moves along x and z for each metre that it rises.
    lean: vec2f,
    // The depth at which it brings sunlight to a focus, in metres.
    focal_depth: f32,
    // One over the choppiness.
    unchop: f32,
}
