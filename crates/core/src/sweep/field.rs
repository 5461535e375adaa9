//! A number read off a case's summary.

use super::{Case, Finding, Sweep};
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
/// use gambado_core::sweep::{Field, Runner, Sweep};
///
/// let sweep: Sweep = "--for n=1 -- walk --start {n}".parse()?;
/// let case = sweep.cases().next().unwrap()?;
/// let finding = Runner::new(&sweep, Default::default()).finish(&case)?;
/// assert_eq!(Field::new(&sweep, "last.x + last.y")?.of(&case, &finding)?, Some(33));
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    sweep: Sweep,
    expr: Expr<Name>,
    keeps_capped: bool,
}

impl Field {
    /// Reads a field of the summaries of a sweep.
    pub fn new(sweep: &Sweep, text: &str) -> Result<Self> {
        let names = match sweep.process() {
            Process::Walk => WALK,
            Process::Place => PLACE,
            Process::Mex => MEX,
        };
        Ok(Self { sweep: sweep.clone(), expr: Expr::parse(text, names)?, keeps_capped: false })
    }

    /// Takes a capped walk as it stands.
    #[must_use]
    pub fn keeping_capped(self, keep: bool) -> Self {
        Self { keeps_capped: keep, ..self }
    }

    /// Its value for a case, or `None` if a cap cut the walk short. That is not so for a field
    /// that itself asks about `capped` or `trapped`, nor for a walk that cannot end, unless the field
    /// would take its cap for its length.
    pub fn of(&self, case: &Case, finding: &Finding) -> Result<Option<i64>> {
        let cut_short = finding.capped
            && !self.keeps_capped
            && !self.expr.uses(|name| matches!(name, Name::Capped | Name::Trapped))
            && (self.expr.uses(|name| name == Name::Moves) || !self.sweep.rules(case)?.endless());
        let value = || self.expr.eval(&mut |name, arguments| read(finding, name, arguments));
        (!cut_short).then(value).transpose().map_err(|error| case.blame(&error))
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
