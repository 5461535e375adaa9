//! The report on whether a walk leaves cells behind for good.

use std::fmt;

use serde::Serialize;

use super::summary::counted;
use crate::board::{Board, Cell};
use crate::{Error, Result, Spot};

/// How a walk's lowest unvisited cell has grown, and which cells it has cut off.
///
/// An *island* is a set of unvisited cells that the piece's leaps join to each other, but by no
/// path of unvisited cells to the outside. Cells of a colour that the piece never stands on do not
/// count. It displays as short sentences.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Islands {
    /// The lowest unvisited cell after 10, 100, 1000, ... moves.
    pub growth: Vec<Milestone>,
    /// The most retreats in a row.
    pub deepest_retreat: u64,
    /// The count of islands.
    pub count: u64,
    /// The count of their cells.
    pub cells: u64,
    /// The count of cells in the largest.
    pub largest: u64,
    /// The islands in order of their lowest cells, as far as the first 1000.
    pub first: Vec<Island>,
}

/// A walk's lowest unvisited cell at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// The moves made by then.
    pub moves: u64,
    /// The cell.
    pub lowest_unvisited: Spot,
}

/// Unvisited cells that are cut off from the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Island {
    /// Their count.
    pub cells: u64,
    /// The one with the lowest number.
    pub lowest: Spot,
}

impl Islands {
    const LISTED: usize = 1000;
    const SHOWN: usize = 10;

    pub(super) fn add(&mut self, island: Island) {
        self.count += 1;
        self.cells += island.cells;
        self.largest = self.largest.max(island.cells);
        let at = self.first.partition_point(|other| other.lowest.number < island.lowest.number);
        self.first.insert(at, island);
        self.first.truncate(Self::LISTED);
    }
}

impl fmt::Display for Islands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Milestone { moves, lowest_unvisited } in &self.growth {
            let power = moves.ilog10();
            writeln!(
                f,
                "After 10^{power} moves the lowest unvisited cell was {lowest_unvisited}."
            )?;
        }
        if self.deepest_retreat > 0 {
            writeln!(f, "The deepest retreat was {}.", counted(self.deepest_retreat, "move"))?;
        }
        if self.count == 0 {
            return f.write_str("There is no island.");
        }
        let (islands, cells) = (counted(self.count, "island"), counted(self.cells, "cell"));
        write!(
            f,
            "There {} {islands}, with {cells} in all:",
            if self.count == 1 { "is" } else { "are" }
        )?;
        for Island { cells, lowest } in self.first.iter().take(Self::SHOWN) {
            write!(f, "\n  {}, from {lowest}", counted(*cells, "cell"))?;
        }
        match self.count.saturating_sub(Self::SHOWN as u64) {
            0 => Ok(()),
            more => write!(
                f,
                "\n  and {more} more; the largest of all has {}",
                counted(self.largest, "cell")
            ),
        }
    }
}

/// Refuses the rules under which "island" has no clear meaning.
pub(super) fn check_rules(board: Board, leaps: &[Cell]) -> Result<()> {
    let all_ways = |&leap: &Cell| {
        board.lattice().images(leap).iter().all(|image| leaps.binary_search(image).is_ok())
    };
    let message = if board.size().is_some() {
        format!("the board `{board}` has no outside, so it has no islands; use `{}`", board.name())
    } else if !leaps.iter().all(all_ways) {
        "islands need a piece that leaps alike in every direction; leave out `to:`".to_owned()
    } else if !leaps.iter().any(|&leap| board.holds_ray(leap)) {
        format!("islands need a leap that can be repeated for ever, and on `{board}` none can")
    } else {
        return Ok(());
    };
    Err(Error::usage(message))
}

pub(super) fn frontier_error() -> Error {
    Error::failure(
        "the walk's frontier is too long to search for islands; make fewer moves, or start nearer",
    )
}
