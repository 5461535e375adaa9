//! The rules of a walk.

use super::far_moves::FirstKey;
use super::label_source::{LabelSource, Labels};
use super::names::{self, Formula, NAMES, NUMBER, Name};
use super::norm_rules::{Norm, NormWalkRules};
use crate::board::{Board, Cell, Lattice};
use crate::expr::Expr;
use crate::piece::PieceCycle;
use crate::{Error, Piece, Result, Spec, parse_count, parse_integer};

const MAX_WALKERS: u64 = 64;
const MAX_VISITS: u64 = 1_000_000;
const MAX_RANGE: u64 = 1_000_000_000;

/// What a walker does when it has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WhenTrapped {
    /// It drops out, and any others go on.
    Stop,
    /// It retreats by one move.
    Backtrack,
    /// It ends the walk, without waiting for its turn if it has just landed.
    StopAll,
    /// It retreats, and the move is struck from its path.
    Undo,
}

const WHEN_TRAPPED: [(&str, WhenTrapped); 4] = [
    ("stop", WhenTrapped::Stop),
    ("backtrack", WhenTrapped::Backtrack),
    ("stop-all", WhenTrapped::StopAll),
    ("undo", WhenTrapped::Undo),
];

const RIDE_TO: [(&str, bool); 2] = [("any", false), ("first", true)];

/// Pieces, where they start, and how they choose their moves.
#[derive(Clone, Debug)]
pub struct WalkRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    /// Each walker's pieces. The count of moves on its path picks one.
    pub(crate) cycles: Vec<PieceCycle>,
    /// All the moves of each walker's pieces together.
    pub(super) pieces: Vec<Piece>,
    /// The index of each walker's start.
    pub(crate) starts: Vec<u64>,
    /// `--prefer`, without the `number` that always comes last.
    pub(super) keys: Vec<Formula>,
    pub(super) first_key: FirstKey,
    /// The parts of `--only` that `and` joins.
    pub(super) tests: Vec<Formula>,
    /// Those of them that depend on the candidate cell alone.
    pub(super) cell_tests: Vec<Formula>,
    /// The text of `--prefer` and of `--only`.
    texts: [String; 2],
    pub(super) labelling: Option<LabelSource>,
    /// How often a cell may be stood on, if there is a limit.
    pub(crate) visits: Option<u32>,
    pub(super) when_trapped: WhenTrapped,
    pub(crate) range: Option<i64>,
    /// Whether a ride ends at the first cell that it may stop on.
    pub(super) rides_to_first: bool,
}

impl WalkRules {
    /// Each walker's piece, in turn order. One that changes, such as `knight/zebra`, has the moves of all
    /// its forms.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The count of walkers.
    pub fn walkers(&self) -> u8 {
        self.pieces.len() as u8
    }

    /// The keys that rank the moves, as text. The last is always `number`.
    pub fn keys(&self) -> Vec<String> {
        self.keys.iter().map(Formula::to_string).chain(["number".to_owned()]).collect()
    }

    /// A reader of the cells' labels, if they have any.
    pub fn labels(&self) -> Option<Labels> {
        self.labelling.as_ref().map(|source| Labels::new(source, self.board, self.first))
    }

    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        let (board, first) = spec.board()?;
        let cycles = read_pieces(spec, board)?;
        let pieces: Vec<Piece> = cycles.iter().map(PieceCycle::union).collect();
        let starts = spec.read("start", |text| read_starts(text, board, first, pieces.len()))?;
        let mut keys = spec.read("prefer", |t| Formula::parse_list(t, NAMES))?.unwrap_or_default();
        while keys.pop_if(|key| key.as_variable() == Some(NUMBER)).is_some() {}
        let only = spec.read("only", |text| Formula::parse(text, NAMES))?;
        let visits = match spec.get("visits") {
            Some(text) if text.eq_ignore_ascii_case("unlimited") => None,
            _ => Some(spec.count("visits", 1..=MAX_VISITS)?.unwrap_or(1) as u32),
        };
        let tests: Vec<Formula> = only.iter().flat_map(Formula::conjuncts).collect();
        let rules = Self {
            board,
            first,
            starts: starts.unwrap_or_else(|| vec![0; pieces.len()]),
            texts: [spell(&keys, spec.get("prefer")), spell(only.as_slice(), spec.get("only"))],
            first_key: first_key(&keys),
            keys,
            cell_tests: tests.iter().filter(|test| !test.uses(Name::varies)).cloned().collect(),
            tests,
            labelling: spec.read("labels", LabelSource::parse)?,
            visits,
            when_trapped: match read_choice(spec, "when-trapped", &WHEN_TRAPPED)? {
                WhenTrapped::StopAll if pieces.len() == 1 => WhenTrapped::Stop,
                choice => choice,
            },
            range: spec.count("range", 1..=MAX_RANGE)?.map(|range| range as i64),
            rides_to_first: read_choice(spec, "ride-to", &RIDE_TO)?,
            cycles,
            pieces,
        };
        rules.check()?;
        Ok(rules)
    }

    /// Refuses flags that do not fit together.
    fn check(&self) -> Result<()> {
        let user = |test: fn(Name) -> bool| {
            let flags = [("prefer", &self.keys), ("only", &self.tests)].into_iter();
            flags
                .filter(|(_, all)| all.iter().any(|one| one.uses(test)))
                .map(|(flag, _)| flag)
                .next()
        };
        let rides = self.pieces.iter().any(|piece| !piece.rides().is_empty());
        let anywhere = self.pieces.iter().any(Piece::goes_anywhere);
        let undoes = self.undoes();
        let boundless = self.range.is_none() && self.board.size().is_none();
        let (flag, message) = if let Some(flag) = user(Name::reads_labels)
            && self.labelling.is_none()
        {
            (
                flag,
                "`label` needs labels on the cells; add `--labels prime-factors`, or other labels",
            )
        } else if let Some(flag) = user(Name::looks_around)
            && anywhere
        {
            (
                flag,
                "`anywhere` has no `neighbours` or `exits` to count; use `box:N`, or `visits_at(X, Y)`",
            )
        } else if undoes && (self.cycles.len() > 1 || self.visits != Some(1)) {
            (
                "when-trapped",
                "`--when-trapped undo` is for one walker that visits each cell once; drop `--walkers` and `--visits`, or use `backtrack`",
            )
        } else if undoes && self.board.size().is_some() {
            (
                "when-trapped",
                "on a bounded board every path is a dead end, so `undo` would leave no move; use `backtrack`",
            )
        } else if self.range.is_some() && !rides && !anywhere {
            ("range", "`--range` limits riders and `anywhere`; drop it, or choose such a piece")
        } else if self.rides_to_first && !rides {
            (
                "ride-to",
                "`--ride-to first` is for riders; drop it, or choose a piece such as `queen`",
            )
        } else if boundless
            && (anywhere || rides && !self.rides_to_first)
            && self.first_key == FirstKey::Other
        {
            let message = format!(
                "the piece has endlessly many moves, and none need be the least in `{}`; give \
                 `--range N`, or put number, distance, taxicab, euclid or chebyshev first",
                self.keys[0]
            );
            return Err(Error::usage(message).at("prefer"));
        } else {
            return Ok(());
        };
        Err(Error::usage(message).at(flag))
    }

    pub(crate) fn write(&self, spec: &mut Spec) {
        let pieces = unless_alike(&self.cycles);
        let starts = unless_alike(&self.starts).iter().map(|start| start + self.first);
        spec.put("piece", spaced(pieces), "knight");
        spec.put("walkers", self.pieces.len(), pieces.len());
        spec.put("start", spaced(starts), self.first);
        spec.put("prefer", &self.texts[0], "");
        spec.put("only", &self.texts[1], "");
        spec.put("labels", spaced(&self.labelling), "");
        spec.put("visits", self.visits.map_or("unlimited".to_owned(), |n| n.to_string()), 1);
        write_choice(spec, "when-trapped", &WHEN_TRAPPED, self.when_trapped);
        spec.put("range", spaced(self.range), "");
        write_choice(spec, "ride-to", &RIDE_TO, self.rides_to_first);
    }

    /// Whether the walk surely has no end.
    pub(crate) fn endless(&self) -> bool {
        self.tests.is_empty() && (self.paces() || self.board.size().is_none() && self.escapes())
    }

    /// Whether each walker has a first move, and may always go back the way that it came.
    fn paces(&self) -> bool {
        let paces = |(piece, &start): (&Piece, &u64)| {
            let reversible =
                |offsets: &[Cell]| offsets.iter().all(|&by| offsets.binary_search(&-by).is_ok());
            let mut moves = piece.leaps().iter().chain(piece.rides());
            let from = self.board.cell(start);
            !piece.is_lame()
                && reversible(piece.leaps())
                && reversible(piece.rides())
                && (piece.goes_anywhere() && self.board.last() > 0
                    || moves.any(|&by| self.board.index(from + by).is_some()))
        };
        self.visits.is_none()
            && !self.pieces_change()
            && self.pieces.iter().zip(&self.starts).all(paces)
    }

    /// Whether on an unbounded board each walker has a move that never leaves it, and either nothing
    /// bars that move or the walk backtracks until it can make it.
    fn escapes(&self) -> bool {
        let stays = |offsets: &[Cell]| offsets.iter().any(|&by| self.board.holds_ray(by));
        let pieces = || self.cycles.iter().flat_map(PieceCycle::pieces);
        // Unlike pieces can wall each other in.
        let alike = pieces().all(|piece| *piece == self.pieces[0]);
        let searches = self.backtracks() && alike;
        let unstoppable = |piece: &Piece| {
            let wide = self.range.is_none() && (piece.goes_anywhere() || stays(piece.rides()));
            let outward = piece.goes_anywhere() || stays(piece.rides()) || stays(piece.leaps());
            !piece.is_lame() && (wide || outward && (self.visits.is_none() || searches))
        };
        pieces().all(unstoppable)
    }

    /// Whether dead ends are struck from the path.
    pub(crate) fn undoes(&self) -> bool {
        self.when_trapped == WhenTrapped::Undo
    }

    /// Whether a walker with no move retreats.
    pub(super) fn backtracks(&self) -> bool {
        matches!(self.when_trapped, WhenTrapped::Backtrack | WhenTrapped::Undo)
    }

    /// Whether some walker's piece changes from move to move.
    pub(super) fn pieces_change(&self) -> bool {
        self.cycles.iter().any(|cycle| cycle.single().is_none())
    }

    pub(super) fn differs_only_in_starts(&self, other: &Self) -> bool {
        let flags = |rules: &Self| {
            let mut spec = Spec::new(crate::Process::Walk);
            Self { starts: vec![0], ..rules.clone() }.write(&mut spec);
            (spec, rules.board, rules.first)
        };
        flags(self) == flags(other)
    }

    /// Whether a key or a test has a name that passes `test`.
    pub(super) fn uses(&self, test: impl Fn(Name) -> bool) -> bool {
        self.keys.iter().chain(&self.tests).any(|formula| formula.uses(&test))
    }

    /// The same rules in the tuned engine's terms, if they can be put so.
    pub(crate) fn norm_rules(&self) -> Option<NormWalkRules> {
        let ([cycle], []) = (&self.cycles[..], &self.tests[..]) else { return None };
        let piece = cycle.single()?;
        let mut keys: Vec<Norm> = self.keys.iter().map(names::as_norm).collect::<Option<_>>()?;
        // No two cells tie in number, so later keys never count.
        keys.truncate(keys.iter().position(|&key| key == Norm::Number).unwrap_or(keys.len()));
        piece.is_leaper().then_some(NormWalkRules {
            board: self.board,
            first: self.first,
            leaps: piece.leaps().to_vec(),
            keys,
            start: self.starts[0],
            visits: self.visits?,
            backtrack: self.backtracks(),
        })
    }
}

/// Reads `--piece` and `--walkers` into one piece a walker.
fn read_pieces(spec: &Spec, board: Board) -> Result<Vec<PieceCycle>> {
    let words = Piece::split_list(spec.get("piece").unwrap_or("knight"));
    if !(1..=MAX_WALKERS).contains(&(words.len() as u64)) {
        let message = format!("give 1 to {MAX_WALKERS} pieces, as in `--piece knight`");
        return Err(Error::usage(message).at("piece"));
    }
    let listed = words.iter().map(|word| PieceCycle::parse_walker(word, board.lattice()));
    let listed: Vec<_> = listed.collect::<Result<_>>().map_err(|error| error.at("piece"))?;
    let walkers = spec.count("walkers", listed.len() as u64..=MAX_WALKERS)?;
    let walkers = walkers.map_or(listed.len(), |walkers| walkers as usize);
    Ok(listed.into_iter().cycle().take(walkers).collect())
}

fn first_key(keys: &[Formula]) -> FirstKey {
    match keys.first() {
        None => FirstKey::Norm(Norm::Number),
        Some(key) if key.as_variable() == Some(Name::Distance) => FirstKey::Distance,
        Some(key) => names::as_norm(key).map_or(FirstKey::Other, FirstKey::Norm),
    }
}

fn read_starts(text: &str, board: Board, first: u64, walkers: usize) -> Result<Vec<u64>> {
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let index = |word| read_start(word, board, first);
    match tight.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => Ok(vec![index(word)?; walkers]),
        ref words if words.len() == walkers => words.iter().copied().map(index).collect(),
        _ => Err(Error::usage(format!(
            "`--start {text}` is not one number, nor one for each walker; give a cell's number, or \
             its coordinates as X,Y"
        ))),
    }
}

/// The index of a cell that is given by its number or its coordinates.
fn read_start(word: &str, board: Board, first: u64) -> Result<u64> {
    let wrong = |cause: &str| Error::usage(format!("`--start {word}` {cause}"));
    if !word.contains(',') {
        let last = *board.numbers(first).end();
        return match parse_count(word)? {
            number if (first..=last).contains(&number) => Ok(number - first),
            _ => Err(wrong(&format!("is out of range; give {first} to {last}"))),
        };
    }
    let bare = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(word);
    if bare.split(',').any(|part| part.len() == 3 && part.starts_with('0')) {
        return Err(wrong("looks like a number with commas; leave them out, or give X,Y"));
    }
    let parts = bare.split(',').map(parse_integer).collect::<Result<Vec<_>>>();
    let cell = match (parts.as_deref(), board.lattice()) {
        (Ok(&[x, y, z]), Lattice::Cubic) => Cell { x, y, z },
        (_, Lattice::Cubic) => return Err(wrong("is not a cell; give its number, or X,Y,Z")),
        (Ok(&[x, y]), _) => Cell::new(x, y),
        _ => return Err(wrong("is not a cell; give its number, or X,Y")),
    };
    let index = board.index(cell).filter(|index| board.numbers(first).contains(&(index + first)));
    index.ok_or_else(|| wrong(&format!("is not on the board `{board}`; choose a cell that is")))
}

/// Reads a flag that names one of `choices`. The first is the default.
fn read_choice<T: Copy>(spec: &Spec, flag: &'static str, choices: &[(&str, T)]) -> Result<T> {
    let text = spec.get(flag).unwrap_or(choices[0].0);
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let unknown = || Error::unknown("choice", text, choices.iter().map(|(name, _)| *name)).at(flag);
    found.map(|&(_, choice)| choice).ok_or_else(unknown)
}

fn write_choice<T: PartialEq>(spec: &mut Spec, flag: &'static str, choices: &[(&str, T)], made: T) {
    let (name, _) = choices.iter().find(|(_, choice)| *choice == made).unwrap_or(&choices[0]);
    spec.put(flag, name, choices[0].0);
}

/// Formulas in their usual spelling, unless its spaces and brackets would pass a limit.
pub(super) fn spell<V: Copy + PartialEq>(formulas: &[Expr<V>], typed: Option<&str>) -> String {
    let usual = formulas.iter().map(Expr::to_string).collect::<Vec<_>>().join(",");
    let readable =
        formulas.first().is_none_or(|first| Expr::parse_list(&usual, first.names()).is_ok());
    if readable { usual } else { typed.unwrap_or_default().to_owned() }
}

/// The whole list, or its first item if all are the same.
fn unless_alike<T: PartialEq>(list: &[T]) -> &[T] {
    if list.iter().all(|item| *item == list[0]) { &list[..1] } else { list }
}

fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}
