//! Everything that egui draws.

mod form;
pub mod names;
mod overlays;
mod panel;
mod spectrum;
mod timings;

pub use overlays::overlays;
pub use panel::panel;

use neaptide::Reflection;

use crate::export::Format;
use crate::settings::schema::Kind;

const METHODS: [(Reflection, &str); 3] =
    [(Reflection::Ssr, "ssr"), (Reflection::Planar, "planar"), (Reflection::Sky, "sky")];

/// The state of the controls themselves.
pub struct Controls {
    /// Nothing but the picture is drawn.
    pub hidden: bool,
    /// The panel is out.
    pub open: bool,
    /// The pass timings are on show.
    pub timed: bool,
    /// A playing picture may trade detail for its frame rate.
    pub paced: bool,
    schema: Kind,
    /// The body that the presets and the spectrum are about.
    body: usize,
    export: Option<Format>,
    spectrum: spectrum::Plot,
}

impl Default for Controls {
    fn default() -> Self {
        let (schema, spectrum) = (Kind::of_scene(), spectrum::Plot::default());
        Self { hidden: false, open: false, timed: false, paced: true, schema, body: 0, export: None, spectrum }
    }
}
