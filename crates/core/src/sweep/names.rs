//! The names that a sweep's fields can use.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::Sweep;
use crate::Process;
use crate::expr::Names;
use crate::view::CellField;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// The sweep's variable in this slot.
    Variable(usize),
    /// Of a cell that the summary names.
    Of(Landmark, CellField),
    /// Of the cell that the arguments give.
    At(CellField),
    Moves,
    Trapped,
    Capped,
    Retreats,
    DeepestRetreat,
    Undone,
    Cells,
    AllPieces,
    Pieces,
    Empty,
    Final,
    Least,
    Largest,
    Counts,
    Settled,
    FromRing,
    Period,
}

/// A cell that a walk's summary names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landmark {
    Last,
    Lowest,
    Taxicab,
    Euclid,
    Highest,
}

const LANDMARKS: [(&str, Landmark); 5] = [
    ("last", Landmark::Last),
    ("lowest_unvisited", Landmark::Lowest),
    ("nearest_unvisited_taxicab", Landmark::Taxicab),
    ("nearest_unvisited_euclid", Landmark::Euclid),
    ("highest_visited", Landmark::Highest),
];

/// A cell alone stands for its number, and `last.x` and the like for its fields.
static WALK: LazyLock<Vec<(&str, Name)>> = LazyLock::new(|| {
    let mut names = vec![
        ("moves", Name::Moves),
        ("trapped", Name::Trapped),
        ("capped", Name::Capped),
        ("retreats", Name::Retreats),
        ("deepest_retreat", Name::DeepestRetreat),
        ("undone", Name::Undone),
        ("label_at(X, Y)", Name::At(CellField::Label)),
        ("label_at(X, Y, Z)", Name::At(CellField::Label)),
    ];
    for (cell, landmark) in LANDMARKS {
        names.push((cell, Name::Of(landmark, CellField::Number)));
        for (name, field) in CellField::NAMES {
            names.push((format!("{cell}.{name}").leak(), Name::Of(landmark, field)));
        }
    }
    names
});

const PLACE: Names<Name> = &[
    ("cells", Name::Cells),
    ("pieces", Name::AllPieces),
    ("pieces(PLAYER)", Name::Pieces),
    ("empty", Name::Empty),
    ("final", Name::Final),
];

const SETTLE: Names<Name> =
    &[("settled", Name::Settled), ("from_ring", Name::FromRing), ("period", Name::Period)];

const MEX: Names<Name> = &[
    ("cells", Name::Cells),
    ("least", Name::Least),
    ("largest", Name::Largest),
    ("counts(VALUE)", Name::Counts),
];

const COMMON: Names<Name> = &[
    ("number_at(X, Y)", Name::At(CellField::Number)),
    ("number_at(X, Y, Z)", Name::At(CellField::Number)),
];

/// The names for a sweep's command and variables. An expression keeps its names for ever, so each table
/// is made once and then kept.
pub(super) fn of(sweep: &Sweep) -> Names<Name> {
    type Tables = BTreeMap<(&'static str, bool, Vec<String>), Names<Name>>;
    static TABLES: Mutex<Tables> = Mutex::new(BTreeMap::new());
    let mut tables = TABLES.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (sweep.process().name(), sweep.settles(), sweep.names().to_vec());
    tables.entry(key).or_insert_with(|| table(sweep).leak())
}

/// Of two equal names the first counts: the summary's, then a variable, then a field of the last cell.
fn table(sweep: &Sweep) -> Vec<(&'static str, Name)> {
    let (process, variables) = (sweep.process(), sweep.names());
    let own = match process {
        _ if sweep.settles() => SETTLE,
        Process::Walk => &WALK,
        Process::Place => PLACE,
        Process::Mex => MEX,
    };
    let mut names = [own, COMMON].concat();
    for (slot, name) in variables.iter().enumerate() {
        let spellings = [name.clone(), format!("case.{name}")];
        names.extend(spellings.map(|name| (&*name.leak(), Name::Variable(slot))));
    }
    if process == Process::Walk {
        names.extend(CellField::NAMES.map(|(name, field)| (name, Name::Of(Landmark::Last, field))));
    }
    names
}
