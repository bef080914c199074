//! The surface against computed truth, through the public interface.

mod basins;
mod bottoms;
mod brinks;
mod coasts;
mod common;
mod dice;
mod faults;
mod footprint;
mod frames;
mod grounds;
mod hulls;
mod lakes;
mod motion;
mod queries;
mod rays;
mod rivers;
mod sea_states;
mod settings;
mod shelter;
mod spectra;
mod springs;
mod terrains;
mod tides;
mod touching;
mod weather;
mod zones;
