//! Why a buoy file was refused.

/// Why a buoy file could not be read. `Display` gives the whole message, cause included.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuoyError {
    /// The file is blank, or has a header and nothing else.
    #[error("{file}: the file is empty: it holds no records")]
    #[non_exhaustive]
    Empty {
        /// The file's name or path.
        file: String,
    },
    /// No line is an NDBC header.
    #[error("{file}: not an NDBC spectrum: there is no header line starting with \"#YY MM DD hh\"")]
    #[non_exhaustive]
    NoHeader {
        /// The file's name or path.
        file: String,
    },
    /// The file is a table of wave heights and periods, such as a `.spec` file.
    #[error("{file}: this is a summary table of wave heights and periods, not a spectrum; use {spectrum_file}")]
    #[non_exhaustive]
    Summary {
        /// The file's name or path.
        file: String,
        /// The file that holds the spectrum.
        spectrum_file: String,
    },
    /// A directional companion was given in place of the spectrum.
    #[error("{file}: this file holds wave directions, not the spectrum itself; use {spectrum_file}")]
    #[non_exhaustive]
    Directional {
        /// The file's name or path.
        file: String,
        /// The file that holds the spectrum.
        spectrum_file: String,
    },
    /// A line is damaged.
    #[error("{file}, line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// The file's name or path.
        file: String,
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A directional companion exists but could not be read.
    #[error("{file}: cannot read this directional file: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The companion's path.
        file: String,
        /// What the reader reported.
        cause: std::io::Error,
    },
}
