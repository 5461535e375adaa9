//! A number read off a case's summary.

use super::names::{self, Landmark, Name};
use super::{Case, Finding, Sweep, Value};
use crate::expr::Expr;
use crate::view::{CellField, CellReader};
use crate::{Error, Result, Spot, Summary};

/// An expression over the names in a summary's JSON and the sweep's variables, such as `last.number`
/// or `moves / n`.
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
        // People also write `{n}`, as they do in the command.
        let text = text.replace('{', "(").replace('}', ")");
        let expr = Expr::parse(&text, names::of(sweep))?;
        Ok(Self { sweep: sweep.clone(), expr, keeps_capped: false })
    }

    /// The place of the variable that is the whole field, if one is. Its values need not be integers.
    #[doc(hidden)]
    pub fn as_variable(&self) -> Option<usize> {
        if let Name::Variable(slot) = self.expr.as_variable()? { Some(slot) } else { None }
    }

    /// Takes a capped walk as it stands.
    #[must_use]
    pub fn keeping_capped(self, keep: bool) -> Self {
        Self { keeps_capped: keep, ..self }
    }

    /// Its value for a case, or `None` if a cap cut the walk short.
    ///
    /// A capped walk does have a value if the field uses `capped` or `trapped`. So does a walk that
    /// can never end, unless the field uses `moves`, which would only give the cap.
    pub fn of(&self, case: &Case, finding: &Finding) -> Result<Option<i64>> {
        let cut_short = finding.capped
            && !self.keeps_capped
            && !self.expr.uses(|name| matches!(name, Name::Capped | Name::Trapped))
            && (self.expr.uses(|name| name == Name::Moves) || !self.sweep.rules(case)?.endless());
        let value =
            || self.expr.eval(&mut |name, arguments| self.read(case, finding, name, arguments));
        (!cut_short).then(value).transpose().map_err(|error| case.blame(&error))
    }

    fn read(&self, case: &Case, finding: &Finding, name: Name, arguments: &[i64]) -> Result<i64> {
        match name {
            Name::Variable(slot) => match &case.values()[slot] {
                Value::Integer(integer) => Ok(*integer),
                Value::Text(text) => Err(Error::usage(format!(
                    "`{text}` is not an integer, so a field cannot use its variable"
                ))),
            },
            Name::At(field) => CellReader::of(&self.sweep.rules(case)?).at(field, arguments),
            Name::Of(landmark, field) => {
                let spot = spot(&finding.summary, landmark)?;
                match field {
                    // These need no rules, which would be read again for each case.
                    CellField::Number => Ok(spot.number as i64),
                    CellField::X => Ok(spot.x),
                    CellField::Y => Ok(spot.y),
                    _ => {
                        let rules = self.sweep.rules(case)?;
                        CellReader::of(&rules).get(field, spot.number - rules.first())
                    }
                }
            }
            _ => count(finding, name, arguments),
        }
    }
}

fn missing(what: &str) -> Error {
    Error::failure(format!("{what}; choose another field"))
}

fn spot(summary: &Summary, landmark: Landmark) -> Result<Spot> {
    let Summary::Walk(walk) = summary else {
        return Err(missing("the summary is of another process"));
    };
    let spot = match landmark {
        Landmark::Last => Some(walk.last),
        Landmark::Lowest => walk.lowest_unvisited,
        Landmark::Taxicab => walk.nearest_unvisited_taxicab,
        Landmark::Euclid => walk.nearest_unvisited_euclid,
        Landmark::Highest => Some(walk.highest_visited),
    };
    spot.ok_or_else(|| missing("the walk left no cell unvisited"))
}

fn count(finding: &Finding, name: Name, arguments: &[i64]) -> Result<i64> {
    let count = match (&finding.summary, name) {
        (_, Name::Capped) => finding.capped.into(),
        (Summary::Walk(walk), Name::Moves) => walk.moves,
        (Summary::Walk(walk), Name::Trapped) => walk.trapped.into(),
        (Summary::Walk(walk), Name::Retreats) => walk.retreats,
        (Summary::Walk(walk), Name::DeepestRetreat) => walk.deepest_retreat,
        (Summary::Walk(walk), Name::Undone) => walk.undone,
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
        (Summary::Settle(settle), Name::Settled) => settle.settled.into(),
        (Summary::Settle(settle), Name::FromRing | Name::Period) => match &settle.theorem {
            None => return Ok(-1),
            Some(theorem) if name == Name::Period => theorem.period,
            Some(theorem) => theorem.from_ring,
        },
        _ => return Err(missing("the summary is of another process")),
    };
    i64::try_from(count).map_err(|_| missing("the value is past 2^63 - 1"))
}

/// The entry for `key` in a list that begins with the one for `first`.
fn entry(list: &[u64], first: i64, key: i64) -> Option<u64> {
    list.get(usize::try_from(key.checked_sub(first)?).ok()?).copied()
}
