//! What a run has put on its cells: owners, first visits or mex values.

use std::collections::BTreeMap;
use std::sync::RwLock;

use gambado_core::board::{Board, Bounds, Cell};
use gambado_core::{Result, Rules, Slice};
use gambado_store::{Area, Atlas};

use super::formulas::Formulas;
use crate::app::sync::{read, write};

/// Scattered cells are read together if they share a square of 2^this cells, as the store's tiles do.
const NEIGHBOURHOOD: u32 = 8;

pub(crate) enum CellValues {
    /// A plane board. Past its tiles, a settled pattern has formulas.
    Tiled(Box<Atlas>, RwLock<Option<Formulas>>),
    /// A cubic board, which has no tiles. A walk stores nothing here, since its steps tell all.
    Cubic(CubicValues),
}

pub(crate) struct CubicValues {
    board: Board,
    /// Each player's count.
    pieces: RwLock<Vec<u64>>,
    /// By index.
    values: RwLock<Vec<u32>>,
}

/// What a square of cells holds.
pub(crate) struct BlockSums<'a> {
    /// The cells that are covered or visited.
    pub(crate) cells: u64,
    /// Each player's pieces.
    pub(crate) pieces: &'a [u64],
    /// The mean first visit or mex value.
    pub(crate) mean: f64,
}

impl CubicValues {
    pub(crate) fn new(rules: &Rules) -> Self {
        let players = if let Rules::Place(rules) = rules { rules.pieces().len() } else { 0 };
        Self { board: rules.board(), pieces: vec![0; players].into(), values: RwLock::default() }
    }

    pub(crate) fn record(&self, slice: &Slice) {
        let mut values = write(&self.values);
        values.extend((0..slice.owners.len).map(|offset| u32::from(slice.owners.owner(offset))));
        values.extend_from_slice(&slice.values);
        for (pieces, plane) in write(&self.pieces).iter_mut().zip(&slice.owners.planes) {
            *pieces += plane.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        (read(&self.values).capacity() * size_of::<u32>()) as u64
    }

    fn value(&self, values: &[u32], cell: Cell) -> Option<u64> {
        values.get(usize::try_from(self.board.index(cell)?).ok()?).map(|&value| value.into())
    }
}

impl CellValues {
    pub(crate) fn tiled(atlas: Atlas) -> Self {
        Self::Tiled(atlas.into(), RwLock::default())
    }

    /// What gives the cells past those that were played, once a run has gone on by a proof.
    pub(crate) fn formulas(&self) -> Option<Formulas> {
        if let Self::Tiled(_, formulas) = self { read(formulas).clone() } else { None }
    }

    pub(crate) fn set_formulas(&self, new: Formulas) {
        if let Self::Tiled(_, formulas) = self {
            *write(formulas) = Some(new);
        }
    }

    /// The rectangle round the cells that have something on them.
    pub(crate) fn bounds(&self) -> Result<Bounds> {
        Ok(match self {
            _ if let Some(far) = self.formulas() => far.board.bounds(far.indices.end),
            Self::Tiled(atlas, _) => {
                atlas.extent()?.bounds.map_or_else(Bounds::default, Area::bounds)
            }
            Self::Cubic(cubic) => cubic.board.bounds(read(&cubic.values).len() as u64),
        })
    }

    /// The rectangle round the blocks that a walk came to, on average, within `time` moves.
    pub(crate) fn visited_by(&self, time: u64) -> Result<Bounds> {
        let bounds = self.bounds()?;
        if time >= self.largest()? {
            return Ok(bounds);
        }
        let level = self.overview_level(bounds);
        let (area, side, mut visited) = (Area::covering(bounds, level), 1 << level, None);
        let mut blocks = points(area);
        self.blocks(level, area, |sums| {
            let corner = blocks.next().unwrap_or_default() * side;
            if sums.cells > 0 && sums.mean <= time as f64 {
                let block = visited.unwrap_or(Bounds::new(corner, corner)).with(corner);
                visited = Some(block.with(corner + Cell::new(side, side)));
            }
        })?;
        Ok(visited.and_then(|visited| visited.overlap(bounds)).unwrap_or(bounds))
    }

    /// The level at which `bounds` is one or two hundred blocks across.
    pub(crate) fn overview_level(&self, Bounds { min, max, .. }: Bounds) -> u32 {
        let span = (max.x - min.x).max(max.y - min.y).max(1);
        self.level(span.ilog2().saturating_sub(7))
    }

    /// Each player's pieces.
    pub(crate) fn pieces(&self) -> Result<Vec<u64>> {
        let atlas = match self {
            _ if let Some(far) = self.formulas() => {
                return Ok(far.pattern.pieces(far.indices.end).expect("the formulas cover it"));
            }
            Self::Tiled(atlas, _) => atlas,
            Self::Cubic(cubic) => return Ok(read(&cubic.pieces).clone()),
        };
        let quadrants = atlas.blocks(32, Area::new(-1, -1, 2, 2))?;
        let players = 0..quadrants.get(0, 0).pieces().len();
        Ok(players
            .map(|player| quadrants.iter().map(|block| block.pieces()[player]).sum())
            .collect())
    }

    /// The largest mex value, or a walk's latest move forward.
    pub(crate) fn largest(&self) -> Result<u64> {
        Ok(match self {
            Self::Tiled(atlas, _) => atlas.extent()?.largest,
            Self::Cubic(cubic) => read(&cubic.values).iter().max().map_or(0, |&most| most.into()),
        })
    }

    /// What is on some cells, in their order. A cell that the run has not come to has nothing, unless
    /// formulas give it.
    pub(crate) fn of_cells(&self, cells: &[Cell]) -> Result<Vec<Option<u64>>> {
        let atlas = match self {
            Self::Tiled(atlas, _) => atlas,
            Self::Cubic(cubic) => {
                let values = read(&cubic.values);
                return Ok(cells.iter().map(|&cell| cubic.value(&values, cell)).collect());
            }
        };
        let bounds = atlas.extent()?.bounds.map_or_else(Bounds::default, Area::bounds);
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (at, cell) in cells.iter().enumerate().filter(|(_, cell)| bounds.contains(**cell)) {
            groups.entry((cell.x >> NEIGHBOURHOOD, cell.y >> NEIGHBOURHOOD)).or_default().push(at);
        }
        let far = self.formulas();
        let mut found: Vec<_> = cells.iter().map(|&cell| far.as_ref()?.owner(cell)).collect();
        for group in groups.values() {
            let first = Bounds::new(cells[group[0]], cells[group[0]]);
            let area = Area::covering(group.iter().fold(first, |all, &at| all.with(cells[at])), 0);
            let values = atlas.cells(area)?;
            for &at in group {
                let offset = (cells[at].y - area.y) * i64::from(area.width) + cells[at].x - area.x;
                found[at] = found[at].or(values[offset as usize]);
            }
        }
        Ok(found)
    }

    /// The level to read for one that is wished. Only single cells of a cubic board can be read.
    pub(crate) fn level(&self, wished: u32) -> u32 {
        if let Self::Tiled(..) = self { wished } else { 0 }
    }

    /// Hands out the blocks of 2^`level` by 2^`level` cells in `area`, row by row from the lowest.
    pub(crate) fn blocks(
        &self,
        level: u32,
        area: Area,
        mut each: impl FnMut(BlockSums),
    ) -> Result<()> {
        match self {
            Self::Tiled(atlas, _) if let Some(far) = self.formulas() => {
                far.blocks(atlas, level, area, each)?;
            }
            Self::Tiled(atlas, _) => atlas.blocks(level, area)?.iter().for_each(|block| {
                let mean = block.mean().unwrap_or(0.0);
                each(BlockSums { cells: block.cells(), pieces: block.pieces(), mean });
            }),
            Self::Cubic(cubic) => {
                let values = read(&cubic.values);
                let mut pieces = vec![0; read(&cubic.pieces).len()];
                for cell in points(area) {
                    let value = cubic.value(&values, cell);
                    (1..).zip(&mut pieces).for_each(|(p, own)| *own = (value == Some(p)).into());
                    let (cells, mean) = (value.is_some().into(), value.unwrap_or(0) as f64);
                    each(BlockSums { cells, pieces: &pieces, mean });
                }
            }
        }
        Ok(())
    }
}

/// The cells or blocks of an area, row by row from the lowest.
pub(crate) fn points(area: Area) -> impl Iterator<Item = Cell> {
    (area.width > 0 && area.height > 0).then(|| area.bounds().cells()).into_iter().flatten()
}
