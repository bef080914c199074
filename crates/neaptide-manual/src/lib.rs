//! The Rust snippets of the README and the manual, as doctests. A published crate cannot include files from outside
//! its own folder, so they are here.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/coasts.md")]
mod coasts {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/inland.md")]
mod inland {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/integration.md")]
mod integration {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/materials.md")]
mod materials {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/multiplayer.md")]
mod multiplayer {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/quality.md")]
mod quality {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/ships.md")]
mod ships {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/sky.md")]
mod sky {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/styles.md")]
mod styles {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/waves.md")]
mod waves {}
