// Which cascades make caustics, and at which two depths, in focal depths.

const FIRST_CAUSTIC_CASCADE = 3u;
const CAUSTIC_CASCADES = 3u;
const FOCUS_STOPS = vec2(0.5, 1.15);
