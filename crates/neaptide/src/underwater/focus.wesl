// Which rungs make caustics, and at which two depths, in focal depths. `caustics.rs` has the first number too.

const FIRST_CAUSTIC_RUNG = 3u;
const CAUSTIC_RUNGS = 3u;
const FOCUS_STOPS = vec2(0.5, 1.15);
