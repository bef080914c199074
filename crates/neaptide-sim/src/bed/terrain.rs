//! A world's bed and tiles, through edits and through time.

use std::sync::{Arc, Mutex, PoisonError};

use super::HeightField;
use super::ground::{Ground, Memos};
use super::survey::Survey;
use crate::Tile;
use crate::check::{SettingsError, Within, check_range};
use crate::sort::sort_by;

const MAX_TILE_SAMPLES: usize = 1025 * 1025;
const MAX_TILES: usize = 65_536;
/// A new version of a tile drops those that had given way this many seconds before it starts.
const REMEMBERED_S: f64 = 10.0;
/// Now and next, for a picture and for a simulation that lags it.
const CACHED_GROUNDS: usize = 3;

/// The times between which a ground holds, and that ground.
type Lasting = ([f64; 2], Arc<Ground>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    pub bed: Option<Arc<Survey>>,
    /// In order of name, and then of start.
    tiles: Arc<Vec<Version>>,
    memos: Arc<Memos>,
    /// The grounds used last, each with the times from and until which it holds.
    grounds: Arc<Mutex<Vec<Lasting>>>,
}

#[derive(Clone, Debug)]
struct Version {
    name: Arc<str>,
    start: f64,
    survey: Arc<Survey>,
}

impl Terrain {
    pub fn set_bed(&mut self, bed: Option<HeightField>) -> Result<(), SettingsError> {
        bed.iter().try_for_each(HeightField::check).within("bed")?;
        (self.bed, self.grounds) = (bed.map(|bed| Survey::new(bed, self.bed.as_deref())), Arc::default());
        Ok(())
    }

    /// Adds a version of a tile, in place of those that start no earlier.
    pub fn put(&mut self, Tile { name, start, ground }: Tile) -> Result<(), SettingsError> {
        check_range("start", start, -1e12..=1e12, "s")?;
        ground.check().within("ground")?;
        if ground.heights.len() > MAX_TILE_SAMPLES {
            let problem =
                format!("has {} samples, and a tile holds {MAX_TILE_SAMPLES}: split it", ground.heights.len());
            return Err(SettingsError::new("ground.heights", problem));
        }
        let (start, named) = (start.unwrap_or(f64::NEG_INFINITY), self.named(&name));
        if named.is_empty() && self.tiles.len() >= MAX_TILES {
            return Err(SettingsError::new("name", format!("is new, and a world holds {MAX_TILES} tiles")));
        }
        let first = named.start + self.tiles[named.clone()].partition_point(|it| it.start < start);
        let tiles = self.tiles_mut();
        tiles.drain(first..named.end);
        tiles.insert(first, Version { name: name.into(), start, survey: Survey::new(ground, None) });
        Ok(())
    }

    /// Keeps a tile that is replaced again and again from filling the memory.
    pub fn forget_old(&mut self, name: &str) {
        let named = self.named(name);
        let versions = &self.tiles[named.clone()];
        let horizon = versions.last().map_or(0.0, |newest| newest.start - REMEMBERED_S);
        let old = versions.partition_point(|it| it.start < horizon).saturating_sub(1);
        self.tiles_mut().drain(named.start..named.start + old);
    }

    pub fn has(&self, name: &str) -> bool {
        !self.named(name).is_empty()
    }

    pub fn remove(&mut self, name: &str) -> bool {
        let named = self.named(name);
        !named.is_empty() && self.tiles_mut().drain(named).count() > 0
    }

    /// Gives each sample of the bed and of the tiles that `patch` covers its height there.
    pub fn edit(&mut self, patch: HeightField) -> Result<(), SettingsError> {
        patch.check()?;
        let (patch, mut is_used) = (Survey::new(patch, None), false);
        let mut apply = |survey: &mut Arc<Survey>| {
            if let Some(patched) = survey.patched(&patch) {
                (*survey, is_used) = (patched, true);
            }
        };
        self.bed.iter_mut().for_each(&mut apply);
        self.tiles_mut().iter_mut().for_each(|version| apply(&mut version.survey));
        let problem = "puts the patch over no sample of the bed or of a tile";
        if is_used { Ok(()) } else { Err(SettingsError::new("origin", problem)) }
    }

    pub fn tiles(&self) -> Vec<Tile> {
        let tile = |Version { name, start, survey }: &Version| Tile {
            name: name.to_string(),
            start: start.is_finite().then_some(*start),
            ground: survey.field.clone(),
        };
        self.tiles.iter().map(tile).collect()
    }

    /// The ground at `time`, and when it next changes.
    pub fn at(&self, time: f64) -> (Arc<Ground>, f64) {
        let mut grounds = self.grounds.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(([_, until], ground)) = grounds.iter().find(|([from, until], _)| (*from..*until).contains(&time)) {
            return (ground.clone(), *until);
        }
        let (mut span, mut tiles) = ([f64::NEG_INFINITY, f64::INFINITY], Vec::new());
        for versions in self.tiles.chunk_by(|a, b| a.name == b.name) {
            let (started, waiting) = versions.split_at(versions.partition_point(|it| it.start <= time));
            tiles.extend(started.last().map(|it| it.survey.clone()));
            span[0] = started.last().map_or(span[0], |it| span[0].max(it.start));
            span[1] = waiting.first().map_or(span[1], |it| span[1].min(it.start));
        }
        sort_by(&mut tiles, |a, b| a.lattice.cell.total_cmp(&b.lattice.cell));
        let ground = Arc::new(Ground::new(self.bed.clone(), tiles, self.memos.clone()));
        grounds.truncate(CACHED_GROUNDS - 1);
        grounds.insert(0, (span, ground.clone()));
        (ground, span[1])
    }

    fn named(&self, name: &str) -> std::ops::Range<usize> {
        self.tiles.partition_point(|it| *it.name < *name)..self.tiles.partition_point(|it| *it.name <= *name)
    }

    fn tiles_mut(&mut self) -> &mut Vec<Version> {
        self.grounds = Arc::default();
        Arc::make_mut(&mut self.tiles)
    }
}
