//! What a host needs to draw plain water and a plain sky by itself, where there is no WebGPU. Nothing here uses a GPU.

mod body;
mod sky;
