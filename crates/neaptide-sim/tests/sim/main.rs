//! The surface against computed truth, through the public interface.

mod coasts;
mod common;
mod dice;
mod faults;
mod footprint;
mod frames;
mod hulls;
mod lakes;
mod motion;
mod queries;
mod rays;
mod rivers;
mod sea_states;
mod settings;
mod spectra;
mod weather;
