//! The form of an explanation, and its text.

use std::fmt;

use serde::Serialize;

use super::labels::labels;
use crate::board::{Bounds, Cell, Lattice};
use crate::internal::words::grouped;
use crate::{Error, Piece, Result, Rules, Spot};

/// The cells that one group lists.
const MOST_LISTED: usize = 48;

/// The cells that one ride is followed for.
const LONGEST_RIDE: usize = 1 << 16;

/// The cells that one piece's moves are followed to.
const MOST_REACHED: usize = 1 << 20;

/// Why a cell is as it is, or why a walker left it as it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// The cell.
    pub cell: Spot,
    /// The answer in a sentence or two.
    pub headline: String,
    /// The player or walker that the headline is about, from 1.
    pub player: Option<u8>,
    /// Names with their values.
    pub facts: Vec<(&'static str, String)>,
    /// The other cells that bear on it.
    pub groups: Vec<Group>,
    /// What the explanation lacks.
    pub caveat: Option<String>,
    /// Whether asking again will tell more.
    #[serde(skip)]
    pub pending: bool,
}

/// Cells that bear on the explained one in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    /// What they have in common.
    pub title: String,
    /// The player whose pieces they are, from 1.
    pub player: Option<u8>,
    /// The first few.
    pub related: Vec<Related>,
    /// The count of those that are left out.
    pub more: usize,
}

/// Another cell that bears on the explained one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Related {
    /// The cell.
    pub cell: Spot,
    /// A few words on it, which may be none.
    pub detail: String,
    /// How much it mattered.
    pub role: Role,
    /// What a walk's `--labels` writes on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// For an open move that was not made, the first key on which the chosen one beats it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loses_on: Option<String>,
}

/// How much a [`Related`] cell mattered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It decided the matter.
    Chosen,
    /// It counted.
    Active,
    /// It did not count.
    Idle,
}

/// A cell as `(x, y)`, or `(x, y, z)` in space.
pub(super) fn coordinates(rules: &Rules, Cell { x, y, z }: Cell) -> String {
    match rules.board().lattice() {
        Lattice::Cubic => format!("({x}, {y}, {z})"),
        _ => format!("({x}, {y})"),
    }
}

impl Explanation {
    /// What can be said of a cell without a run.
    pub(super) fn new(rules: &Rules, cell: Cell) -> Result<Self> {
        let (board, at) = (rules.board(), coordinates(rules, cell));
        let off_board = || Error::usage(format!("{at} is not on the board `{board}`"));
        let index = board.index(cell).ok_or_else(off_board)?;
        let mut facts = vec![("At", at), ("Ring", grouped(board.ring(index)))];
        facts.extend(labels(rules, &[index]).pop().map(|label| ("Label", label)));
        Ok(Self {
            cell: Spot::new(board, rules.first(), index),
            headline: "The run has not come this far.".to_owned(),
            player: None,
            facts,
            groups: Vec::new(),
            caveat: None,
            pending: false,
        })
    }

    /// Adds a group, unless it has no cells.
    pub(super) fn add_group(
        &mut self,
        title: impl Into<String>,
        player: Option<u8>,
        related: impl IntoIterator<Item = Related>,
    ) {
        let mut rest = related.into_iter();
        let related: Vec<Related> = rest.by_ref().take(MOST_LISTED).collect();
        if !related.is_empty() {
            self.groups.push(Group { title: title.into(), player, related, more: rest.count() });
        }
    }

    /// The cells within `bounds` that `piece` attacks from here, or with `sign` -1 attacks here from.
    pub(super) fn reach(&mut self, piece: &Piece, sign: i64, bounds: Bounds) -> Vec<Cell> {
        let cell = self.cell.cell();
        let leaps = piece.leaps().iter().map(|&leap| cell + leap * sign);
        let mut cells: Vec<Cell> = leaps.filter(|&cell| bounds.contains(cell)).collect();
        let longest = LONGEST_RIDE.min(MOST_REACHED / piece.rides().len().max(1));
        for &ride in piece.rides() {
            let ray = (1..).map(|steps| cell + ride * (sign * steps));
            let mut ray = ray.take_while(|&cell| bounds.contains(cell));
            cells.extend(ray.by_ref().take(longest));
            if ray.next().is_some() {
                let longest = grouped(longest as u64);
                self.caveat = Some(format!("Rides are followed for {longest} steps."));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl Related {
    /// `cell` must be on the board.
    pub(super) fn new(rules: &Rules, cell: Cell, detail: impl Into<String>, role: Role) -> Self {
        let index = rules.board().index(cell).expect("only cells of the board have values");
        Self::at(Spot::new(rules.board(), rules.first(), index), detail.into(), role)
    }

    pub(super) fn at(cell: Spot, detail: String, role: Role) -> Self {
        Self { cell, detail, role, label: None, loses_on: None }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell {}", self.cell)?;
        for (name, value) in self.facts.iter().filter(|(name, _)| *name != "At") {
            write!(f, ", {} {value}", name.to_lowercase())?;
        }
        write!(f, ".\n{}", self.headline)?;
        for Group { title, related, more, .. } in &self.groups {
            write!(f, "\n\n{title}:")?;
            for Related { cell, detail, role, label, loses_on } in related {
                let mark = if *role == Role::Chosen { '*' } else { ' ' };
                let line = format!("{mark} {cell}");
                write!(f, "\n{line}")?;
                label.iter().try_for_each(|label| write!(f, ", label {label}"))?;
                if !line.ends_with(detail.as_str()) {
                    write!(f, ": {detail}")?;
                }
                loses_on.iter().try_for_each(|key| write!(f, "; loses on {key}"))?;
            }
            if *more > 0 {
                write!(f, "\n  and {} more", grouped(*more as u64))?;
            }
        }
        self.caveat.iter().try_for_each(|caveat| write!(f, "\n\n{caveat}"))
    }
}
