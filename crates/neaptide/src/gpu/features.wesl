// What a body may need. A pipeline holds the code of those in `FEATURES`, and runs that of those which the body has.

import package::gpu::body::body;

// The ground or a zone shapes it, or it is a river.
const COAST = 0x1u;
const RIVER = 0x2u;
// It reflects a mirror's picture, the environment, and what is on the screen.
const MIRROR = 0x4u;
const ENVIRONMENT = 0x8u;
const SSR = 0x10u;
const WHITECAPS = 0x20u;
const CONTACT_FOAM = 0x40u;
const WAKES = 0x80u;
const RAIN = 0x100u;
const CAUSTICS = 0x200u;
const LAMPS = 0x400u;
const SHADOWS = 0x800u;
const FOG = 0x1000u;
// What every tier but `low` has.
const DETAIL = 0x2000u;
// The host may have drawn more than a sky.
const OBJECTS = 0x4000u;
// Something has touched it lately, and may have left foam on the tile.
const RIPPLES = 0x8000u;
const FROTH = 0x10000u;
// It has a hook, a cartoon, a crust or weed.
const STYLED = 0x20000u;
// Its waves are high enough to shade each other and to let light through, and it is wide enough for clouds' shadows.
const RELIEF = 0x40000u;
const CLOUDS = 0x80000u;
// Its look has a relief or a gloss that real water has not.
const GRADED = 0x100000u;
// The near plane may be in another body, or in this one.
const BEYOND = 0x200000u;
const IMMERSED = 0x400000u;
// An outline or a hull cuts the tile. For the fog under water, the near plane may be in a hull.
const CLIPPED = 0x800000u;
// The frame has these targets, or shows a debug layer.
const MOTION = 0x1000000u;
const NORMALS = 0x2000000u;
const LAYERS = 0x4000000u;
// The frame takes no colour.
const PREPASS = 0x8000000u;
// A coast's tile is too coarse for the long cascades, so its pixels read them too.
const COARSE = 0x10000000u;

override FEATURES: u32 = CLIPPED - 1u;

fn is_built_with(features: u32) -> bool {
    return (FEATURES & features) != 0u;
}

// Whether it has any of these.
fn has(features: u32) -> bool {
    return is_built_with(features) && (body.features & features) != 0u;
}
