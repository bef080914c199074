//! The surface against computed truth, through the public interface.

mod common;
mod digest;
mod footprint;
mod motion;
mod queries;
mod rays;
mod sea_states;
mod settings;
mod spectra;
mod weather;
