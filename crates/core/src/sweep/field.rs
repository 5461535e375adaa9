//! A number read off a case's summary.

use std::fmt;

use super::Finding;
use crate::expr::{Expr, Names};
use crate::{Error, Process, Result, Spot, Summary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Moves,
    Trapped,
    Capped,
    Retreats,
    DeepestRetreat,
    Of(Landmark, Axis),
    Cells,
    AllPieces,
    Pieces,
    Empty,
    Final,
    Least,
    Largest,
    Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Landmark {
    Last,
    Lowest,
    Taxicab,
    Euclid,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Axis {
    Number,
    X,
    Y,
    Z,
}

/// The `plain` names, and those of each cell: alone it stands for its number.
macro_rules! with_cells {
    ([$($plain:expr),* $(,)?] $($name:literal => $landmark:ident),* $(,)?) => {
        &[$($plain,)* $(
            (concat!($name, ".number"), Name::Of(Landmark::$landmark, Axis::Number)),
            ($name, Name::Of(Landmark::$landmark, Axis::Number)),
            (concat!($name, ".x"), Name::Of(Landmark::$landmark, Axis::X)),
            (concat!($name, ".y"), Name::Of(Landmark::$landmark, Axis::Y)),
            (concat!($name, ".z"), Name::Of(Landmark::$landmark, Axis::Z)),
        )*]
    };
}

const WALK: Names<Name> = with_cells! {
    [
        ("moves", Name::Moves),
        ("trapped", Name::Trapped),
        ("capped", Name::Capped),
        ("retreats", Name::Retreats),
        ("deepest_retreat", Name::DeepestRetreat),
    ]
    "last" => Last,
    "lowest_unvisited" => Lowest,
    "nearest_unvisited_taxicab" => Taxicab,
    "nearest_unvisited_euclid" => Euclid,
    "highest_visited" => Highest,
};

const PLACE: Names<Name> = &[
    ("cells", Name::Cells),
    ("pieces", Name::AllPieces),
    ("pieces(PLAYER)", Name::Pieces),
    ("empty", Name::Empty),
    ("final", Name::Final),
];

const MEX: Names<Name> = &[
    ("cells", Name::Cells),
    ("least", Name::Least),
    ("largest", Name::Largest),
    ("counts(VALUE)", Name::Counts),
];

/// An expression over the names in a summary's JSON, such as `last.number` or `moves + 1`.
///
/// ```
/// use gambado_core::sweep::Field;
/// use gambado_core::{Goal, Process, Run};
///
/// let mut run = Run::new(&"walk".parse()?)?;
/// run.finish(Goal::End)?;
/// let field = Field::parse("last.x + last.y", Process::Walk)?;
/// assert_eq!(field.of(&run.summary().into())?, 33);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field(Expr<Name>);

impl Field {
    /// Reads a field of the summaries of `process`.
    pub fn parse(text: &str, process: Process) -> Result<Self> {
        let names = match process {
            Process::Walk => WALK,
            Process::Place => PLACE,
            Process::Mex => MEX,
        };
        Expr::parse(text, names).map(Self)
    }

    /// Its value for a case.
    pub fn of(&self, finding: &Finding) -> Result<i64> {
        self.0.eval(&mut |name, arguments| read(finding, name, arguments))
    }

    /// Whether a case was cut short before the field had its last value. A field that asks about
    /// `capped` or `trapped` decides that for itself.
    pub fn is_cut_short(&self, finding: &Finding) -> bool {
        finding.capped && !self.0.uses(|name| matches!(name, Name::Capped | Name::Trapped))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn read(finding: &Finding, name: Name, arguments: &[i64]) -> Result<i64> {
    let missing = |what: &str| Error::failure(format!("{what}; choose another field"));
    let count = match (&finding.summary, name) {
        (_, Name::Capped) => finding.capped.into(),
        (Summary::Walk(walk), Name::Moves) => walk.moves,
        (Summary::Walk(walk), Name::Trapped) => walk.trapped.into(),
        (Summary::Walk(walk), Name::Retreats) => walk.retreats,
        (Summary::Walk(walk), Name::DeepestRetreat) => walk.deepest_retreat,
        (Summary::Walk(walk), Name::Of(landmark, axis)) => {
            let spot: Option<Spot> = match landmark {
                Landmark::Last => Some(walk.last),
                Landmark::Lowest => walk.lowest_unvisited,
                Landmark::Taxicab => walk.nearest_unvisited_taxicab,
                Landmark::Euclid => walk.nearest_unvisited_euclid,
                Landmark::Highest => Some(walk.highest_visited),
            };
            let spot = spot.ok_or_else(|| missing("the walk left no cell unvisited"))?;
            match axis {
                Axis::Number => spot.number,
                Axis::X => return Ok(spot.x),
                Axis::Y => return Ok(spot.y),
                Axis::Z => return Ok(spot.cell().z),
            }
        }
        (Summary::Place(place), Name::Cells) => place.cells,
        (Summary::Place(place), Name::AllPieces) => place.cells.saturating_sub(place.empty),
        (Summary::Place(place), Name::Empty) => place.empty,
        (Summary::Place(place), Name::Final) => place.settled,
        (Summary::Place(place), Name::Pieces) => entry(&place.pieces, 1, arguments[0])
            .ok_or_else(|| missing(&format!("there is no player {}", arguments[0])))?,
        (Summary::Mex(mex), Name::Cells) => mex.cells,
        (Summary::Mex(mex), Name::Least) => mex.least.into(),
        (Summary::Mex(mex), Name::Largest) => {
            mex.largest.ok_or_else(|| missing("no cell has a value"))?.into()
        }
        (Summary::Mex(mex), Name::Counts) => {
            entry(&mex.counts, mex.least.into(), arguments[0]).unwrap_or(0)
        }
        _ => return Err(missing("the summary is of another process")),
    };
    i64::try_from(count).map_err(|_| missing("the value is past 2^63 - 1"))
}

/// The entry for `key` in a list that begins with the one for `first`.
fn entry(list: &[u64], first: i64, key: i64) -> Option<u64> {
    list.get(usize::try_from(key.checked_sub(first)?).ok()?).copied()
}
