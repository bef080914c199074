// The density of the foam that a crest makes. `breaking.rs` sets the threshold.

fn breaking(compression: f32, threshold: f32) -> f32 {
    return smoothstep(-0.2, 0.35, compression - threshold);
}

// Seconds for which the time since a crest broke is kept.
const FRESH_S = 2.0;
