//! From a spectrum to a surface: modes on cascades of tiles, their inverse FFT, and look-ups that hide the tiles.
//!
//! Every value here is part of the wave model. For equal bits on all machines the code uses `libm`, a fixed order
//! of operations, and only those SIMD operations that round each lane as IEEE 754 says: no fused multiply-add and
//! no dot products.

pub mod cascades;
pub mod fft;
pub mod field;
pub mod grid;
mod sampling;
pub mod split;
pub mod stencil;
pub mod systems;
pub mod table;
pub(crate) mod wind;
