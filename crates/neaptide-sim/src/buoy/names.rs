//! NDBC's file names: which quantity a name stands for, and what the files beside it are called.

use std::ops::Range;

use super::quantity::Quantity;

const STATION_LENGTH: usize = 5;
/// What NDBC, a browser or a spreadsheet may have put at the end of a name.
const SUFFIXES: [&str; 7] = ["", ".txt", ".txt.gz", ".gz", ".csv", ".tsv", ".csv.gz"];

/// A path that follows one of NDBC's two naming schemes.
pub(super) struct Name<'a> {
    pub quantity: Quantity,
    path: &'a str,
    /// The bytes of `path` that differ between companions.
    marker: Range<usize>,
    historical: bool,
}

impl<'a> Name<'a> {
    pub fn recognise(path: &'a str) -> Option<Self> {
        Self::realtime(path).or_else(|| Self::historical(path))
    }

    /// `41010.data_spec`, perhaps with a further suffix.
    fn realtime(path: &'a str) -> Option<Self> {
        let start = file_start(path);
        path[start..].rmatch_indices('.').find_map(|(dot, _)| {
            let from = start + dot + 1;
            let extension = path[from..].split('.').next()?;
            let quantity = Quantity::ALL.into_iter().find(|q| extension.eq_ignore_ascii_case(q.extension()))?;
            Some(Self { quantity, path, marker: from..from + extension.len(), historical: false })
        })
    }

    /// `41010w2019`, followed by anything.
    fn historical(path: &'a str) -> Option<Self> {
        let at = file_start(path) + station(path)?.len();
        let letter = path.get(at..at + 1)?;
        let quantity = Quantity::ALL.into_iter().find(|q| letter.eq_ignore_ascii_case(q.letter()))?;
        let has_year = path.get(at + 1..at + 5)?.bytes().all(|byte| byte.is_ascii_digit());
        has_year.then_some(Self { quantity, path, marker: at..at + 1, historical: true })
    }

    /// The path of the file with `quantity` for the same station and period.
    pub fn companion(&self, quantity: Quantity) -> String {
        let marker = if self.historical { quantity.letter() } else { quantity.extension() };
        let capitals = !self.path[self.marker.clone()].bytes().any(|byte| byte.is_ascii_lowercase());
        let marker = if capitals { marker.to_ascii_uppercase() } else { marker.to_owned() };
        format!("{}{marker}{}", &self.path[..self.marker.start], &self.path[self.marker.end..])
    }

    /// The paths that the file with `quantity` may have, since each file of a set may be packed or saved its own way.
    pub fn companions(&self, quantity: Quantity) -> impl Iterator<Item = String> {
        let alike = self.companion(quantity);
        // After the marker a historical name has its year, and a copy may have " (1)".
        let own_rest = &self.path[self.marker.end..];
        let rest = alike.len() - own_rest.len();
        let stems = [own_rest.find('.').unwrap_or(own_rest.len()), if self.historical { 4 } else { 0 }];
        let mut paths = vec![alike.clone()];
        for path in stems.iter().flat_map(|stem| SUFFIXES.map(|suffix| format!("{}{suffix}", &alike[..rest + stem]))) {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths.into_iter()
    }
}

/// The file to suggest when `path` turns out not to hold a spectrum.
pub(super) fn spectrum_file(path: &str, historical: bool) -> String {
    if let Some(name) = Name::recognise(path).filter(|name| name.quantity != Quantity::Density) {
        return name.companion(Quantity::Density);
    }
    let station = station(path).unwrap_or("<station>");
    if historical { format!("NDBC's {station}w<year>.txt") } else { format!("NDBC's {station}.data_spec") }
}

fn file_start(path: &str) -> usize {
    path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)
}

/// The station that the file's name starts with. Demanding a digit keeps `island2019.txt` from being a `d` file.
fn station(path: &str) -> Option<&str> {
    let id = path[file_start(path)..].get(..STATION_LENGTH)?;
    (id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && id.bytes().any(|byte| byte.is_ascii_digit())).then_some(id)
}
