//! Reading a board, by region and at any zoom.
//!
//! A tile that is absent counts as blank only if the overview above it says so.
//! Thus a damaged file cannot lose a tile unnoticed.

use std::sync::Arc;

use gambado_core::{Error, Result, Rules};
use serde::{Deserialize, Serialize};

use crate::Area;
use crate::blocks::{Block, Blocks, Content};
use crate::pack::{Packer, damaged, nonsense};
use crate::tile::{CELL_SHIFT, CELLS, Entries, Key, Planes, TOP_LEVEL, TileStore};

/// A block of this level is wider than any board.
const HIGHEST_LEVEL: u32 = 40;

/// The most numbers in one answer.
const LARGEST_ANSWER: u64 = 1 << 28;

/// How much of a board is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extent {
    /// The least rectangle round the cells, once there is one.
    pub bounds: Option<Area>,
    /// The count of cells that the run has covered, or the walk has visited.
    pub cells: u64,
    /// A walk's latest move forward, or the largest mex value. It is 0 for a placement.
    pub largest: u64,
}

/// Tiles that may be added to while they are read.
pub(crate) trait Source: Send + Sync {
    /// Calls `read` once, with the tiles as they stood at one moment.
    fn view(&self, read: &mut dyn FnMut(&dyn TileStore, Extent) -> Result<()>) -> Result<()>;
}

/// The board of a [`Saved`](crate::Saved) or [`Live`](crate::Live) run. If the run goes on, each
/// answer shows it at one moment: its latest commit or publication.
///
/// A cell's value is its owner, with 0 for an empty cell; or the move on which a walk first came
/// there; or its mex value, counted from 0. Hexagons have their axial coordinates.
///
/// ```
/// use gambado_core::{Goal, Run};
/// use gambado_store::{Area, Live};
///
/// let mut run = Run::new(&"walk".parse()?)?;
/// let mut live = Live::new(run.rules())?;
/// run.drive(Goal::End, &mut [&mut live], &mut ())?;
/// live.publish()?;
///
/// let atlas = live.atlas();
/// assert_eq!(atlas.cells(Area::new(10, 23, 1, 1))?, [Some(2015)]);
/// let quadrants = atlas.blocks(10, Area::new(-1, -1, 2, 2))?;
/// assert_eq!(quadrants.iter().map(|block| block.cells()).sum::<u64>(), 2016);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Atlas {
    rules: Rules,
    content: Content,
    source: Arc<dyn Source>,
}

impl Atlas {
    pub(crate) fn new(rules: &Rules, content: Content, source: Arc<dyn Source>) -> Self {
        Self { rules: rules.clone(), content, source }
    }

    /// The rules of the run.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How much of the board is there.
    pub fn extent(&self) -> Result<Extent> {
        let mut found = Extent::default();
        self.source.view(&mut |_, extent| {
            found = extent;
            Ok(())
        })?;
        Ok(found)
    }

    /// The values of a rectangle of cells, row by row from the lowest. A cell that the run has not
    /// covered or visited has none.
    pub fn cells(&self, area: Area) -> Result<Vec<Option<u64>>> {
        check(0, area, 2)?;
        self.read(|reader| {
            let mut cells = vec![None; area.len()];
            reader.cell_tiles(reader.bounds.under(area, 0), &mut |key, tile| {
                let corner = key.area();
                let set = |x: usize, y: usize, value| {
                    if let Some(at) = area.offset(corner.x + x as i64, corner.y + y as i64) {
                        cells[at] = Some(value);
                    }
                };
                match tile {
                    Tile::Owners(planes) => planes.for_each(set),
                    Tile::Values(entries) => entries.for_each(set),
                }
            })?;
            Ok(cells)
        })
    }

    /// A placement's [`cells`](Self::cells) as bytes: 0 if a cell is not covered, and otherwise one
    /// more than its owner.
    #[doc(hidden)]
    pub fn owner_codes(&self, area: Area) -> Result<Vec<u8>> {
        check(0, area, 1)?;
        self.read(|reader| {
            let mut codes = vec![0; area.len()];
            reader.cell_tiles(reader.bounds.under(area, 0), &mut |key, tile| {
                let (Tile::Owners(planes), corner) = (tile, key.area()) else { return };
                let part = corner.under(area, 0);
                let columns = (part.x - corner.x) as usize..;
                for y in part.y..part.y + i64::from(part.height) {
                    let at = area.offset(part.x, y).expect("the part lies in both");
                    let row = &planes.codes((y - corner.y) as usize)[columns.clone()];
                    codes[at..][..part.width as usize].copy_from_slice(&row[..part.width as usize]);
                }
            })?;
            Ok(codes)
        })
    }

    /// A rectangle of blocks. Block (x, y) is the square of 2^`level` by 2^`level` cells whose lower
    /// left cell is (x, y) times 2^`level`. Some 256 x 256 blocks take milliseconds at any level.
    pub fn blocks(&self, level: u32, area: Area) -> Result<Blocks> {
        check(level, area, self.content.channels())?;
        self.read(|reader| {
            let mut blocks = Blocks::new(area, self.content);
            reader.fill(level, &mut blocks).map(|()| blocks)
        })
    }

    fn read<T>(&self, mut read: impl FnMut(&mut Reader) -> Result<T>) -> Result<T> {
        let mut answer = None;
        self.source.view(&mut |store, extent| {
            let bounds = extent.bounds.unwrap_or_default();
            let mut reader = Reader { store, bounds, content: self.content, packer: Packer::new() };
            read(&mut reader).map(|read| answer = Some(read))
        })?;
        Ok(answer.expect("a view that succeeds has read"))
    }
}

fn check(level: u32, area: Area, words_each: usize) -> Result<()> {
    let Area { x, y, width, height } = area;
    let most = LARGEST_ANSWER / words_each as u64;
    Err(Error::usage(if level > HIGHEST_LEVEL {
        format!("level {level} is too high; the limit is {HIGHEST_LEVEL}")
    } else if x.unsigned_abs().max(y.unsigned_abs()) > 1 << 62 {
        format!("({x}, {y}) is too far out; the limit is 2^62")
    } else if u64::from(width) * u64::from(height) > most {
        format!("a region of {width} x {height} is too large; read at most {most} at a time")
    } else {
        return Ok(());
    }))
}

/// A tile of cells.
enum Tile {
    Owners(Planes),
    Values(Entries),
}

/// One look at the tiles.
struct Reader<'a> {
    store: &'a dyn TileStore,
    bounds: Area,
    content: Content,
    packer: Packer,
}

impl Reader<'_> {
    /// Adds the board's sums at a level to `blocks`.
    fn fill(&mut self, level: u32, blocks: &mut Blocks) -> Result<()> {
        let cells = self.bounds.under(blocks.area(), level);
        if level < self.content.lowest_overview() {
            return self.cell_tiles(cells, &mut |key, tile| match tile {
                Tile::Owners(planes) => blocks.add(&planes.blocks(key, level), 0),
                Tile::Values(entries) => blocks.add(&entries.blocks(key, level), 0),
            });
        }
        let (kept, content) = (level.min(TOP_LEVEL), self.content);
        let missing = self.tiles(kept, cells, &mut |key, mut bytes| {
            blocks.add(&Blocks::read(&mut bytes, key.area(), content)?, level - kept);
            Some(())
        })?;
        self.account_for(&missing, &mut |_, sums| (sums.cells() == 0).then_some(()))
    }

    /// Calls `each` with every tile that has covered cells and touches `cells`.
    fn cell_tiles(&mut self, cells: Area, each: &mut dyn FnMut(Key, Tile)) -> Result<()> {
        let content = self.content;
        let missing = self.tiles(0, cells, &mut |key, bytes| {
            let tile = match content {
                Content::Owners(players) => Tile::Owners(Planes::from_bytes(players, bytes)?),
                Content::Values => Tile::Values(Entries::from_bytes(bytes)?),
            };
            each(key, tile);
            Some(())
        })?;
        self.account_for(&missing, &mut |key, sums| {
            if let (Content::Owners(players), CELLS) = (content, sums.cells()) {
                let owner = match sums.pieces().iter().position(|&pieces| pieces != 0) {
                    Some(p) => (sums.pieces()[p] == CELLS).then_some(p as u8 + 1)?,
                    None => 0,
                };
                each(key, Tile::Owners(Planes::solid(players, owner)));
                return Some(());
            }
            (sums.cells() == 0).then_some(())
        })
    }

    /// Calls `each` with the unpacked tiles of a level that touch `cells`, and lists the absent ones.
    fn tiles(
        &mut self,
        level: u32,
        cells: Area,
        each: &mut dyn FnMut(Key, &[u8]) -> Option<()>,
    ) -> Result<Vec<Key>> {
        let mut missing = Vec::new();
        for at in cells.coarser(level + Key::shift(level)).points() {
            let key = Key::new(level, at);
            match self.store.get(key)? {
                Some(frame) => each(key, &self.packer.unpack(&frame)?).ok_or_else(nonsense)?,
                None => missing.push(key),
            }
        }
        Ok(missing)
    }

    /// Calls `each` with the sums of each absent tile, by which it must explain the absence.
    fn account_for(
        &mut self,
        missing: &[Key],
        each: &mut dyn FnMut(Key, Block) -> Option<()>,
    ) -> Result<()> {
        let lost = || damaged("a tile is missing");
        let level = match missing.first().map(|key| key.level) {
            None => return Ok(()),
            Some(0) => CELL_SHIFT,
            Some(TOP_LEVEL) => return Err(lost()),
            Some(level) => level + Key::shift(level),
        };
        let places = missing.iter().map(|key| Area::new(key.x.into(), key.y.into(), 1, 1));
        let mut above = Blocks::new(places.fold(Area::default(), Area::union), self.content);
        self.fill(level, &mut above)?;
        let mut keys = missing.iter();
        keys.try_for_each(|&key| each(key, above.get(key.x.into(), key.y.into()))).ok_or_else(lost)
    }
}
