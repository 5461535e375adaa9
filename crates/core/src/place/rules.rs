//! The rules of a placement.

use super::cell_test::CellTest;
use super::enemies;
use crate::board::Board;
use crate::piece::PieceCycle;
use crate::{Error, Piece, Result, Spec};

/// The most players.
pub(crate) const MAX_PLAYERS: usize = 64;

/// The most entries of `--turn-order`.
const LONGEST_ORDER: usize = 10_000;

/// Players, their pieces, and whose attacks keep each off a cell.
#[derive(Clone, Debug)]
pub struct PlaceRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    /// For each player, a piece with every move of their cycle.
    pub(crate) pieces: Vec<Piece>,
    /// The pieces that each player uses in turn.
    pub(crate) cycles: Vec<PieceCycle>,
    /// Bit `q` of `enemies[p]` is set if `q`'s attacks keep `p` off a cell. Both count from 0.
    pub(crate) enemies: Vec<u64>,
    /// One period of the turn order, with players from 0.
    pub(crate) order: Vec<usize>,
    pub(super) only: Option<CellTest>,
}

impl PlaceRules {
    /// The most players.
    #[doc(hidden)]
    pub const MOST_PLAYERS: usize = MAX_PLAYERS;

    /// The names that `--blocked-by` takes.
    #[doc(hidden)]
    pub const NAMED_ENEMIES: &[&str] = &enemies::NAMES;

    /// Each player's piece. One that changes, such as `knight/zebra`, has all the moves of its parts.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces that `player`, from 1, uses in turn. Most players have one.
    #[doc(hidden)]
    pub fn pieces_in_turn(&self, player: u8) -> &[Piece] {
        self.cycles[usize::from(player) - 1].pieces()
    }

    /// One period of the turn order, with players from 0.
    pub(crate) fn turn_order(&self) -> &[usize] {
        &self.order
    }

    /// Whether `enemy`'s attacks keep `player` off a cell. Both count from 1.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    pub fn blocked_by(&self, player: u8, enemy: u8) -> bool {
        self.enemies[usize::from(player) - 1] >> (enemy - 1) & 1 != 0
    }

    /// Whether the cell with `index` passes `--only`. Without that flag every cell does.
    #[doc(hidden)]
    pub fn allows(&self, index: u64) -> Result<bool> {
        self.only.as_ref().map_or(Ok(true), |test| test.allows(index, self.board.cell(index)))
    }

    /// Whether each player has one piece and one turn a round, in order, and may use every cell.
    pub(crate) fn is_plain(&self) -> bool {
        self.only.is_none()
            && self.order.iter().copied().eq(0..self.pieces.len())
            && self.cycles.iter().all(|cycle| cycle.single().is_some())
    }

    /// Whether some piece rides.
    pub(super) fn has_riders(&self) -> bool {
        !self.pieces.iter().all(Piece::is_leaper)
    }

    /// The count of cells that can be played on.
    pub(super) fn end(&self) -> u64 {
        self.board.playable()
    }

    /// The place in the turn order that follows `place`.
    #[inline]
    pub(super) fn after(&self, place: usize) -> usize {
        if place + 1 < self.order.len() { place + 1 } else { 0 }
    }

    /// How many cells an engine that plays turn by turn can look at in some ten milliseconds.
    pub(super) fn cells_a_slice(&self) -> u64 {
        let leaps = self.pieces.iter().map(|piece| piece.leaps().len()).max().unwrap_or(0);
        10_000_000 / (10 + leaps as u64 + self.only.as_ref().map_or(0, CellTest::cost))
    }

    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        let (board, first) = spec.board()?;
        let listed = spec.read("pieces", |text| {
            let cycle = |word: &String| match word.bytes().all(|digit| b"01".contains(&digit)) {
                true if spec.get("blocked-by").is_some() => Err(Error::usage(format!(
                    "`{word}` looks like a row of `--blocked-by`; put commas between the rows, or \
                     quotes round them all"
                ))),
                _ => PieceCycle::parse(word, board.lattice()),
            };
            Piece::split_list(text).iter().map(cycle).collect()
        })?;
        let listed: Vec<PieceCycle> = listed.unwrap_or_default();
        if !(1..=MAX_PLAYERS).contains(&listed.len()) {
            let message = format!("give 1 to {MAX_PLAYERS} pieces, as in `place knight knight`");
            return Err(Error::usage(message).at("pieces"));
        }
        let players = spec.count("players", 1..=MAX_PLAYERS as u64)?;
        let players = players.map_or(listed.len(), |players| players as usize);
        if players < listed.len() {
            let message = format!(
                "`--players {players}` is fewer than the {} pieces; drop a piece or the flag",
                listed.len()
            );
            return Err(Error::usage(message).at("players"));
        }
        let enemies = spec.read("blocked-by", |text| enemies::parse(text, players))?;
        let order = spec.read("turn-order", |text| parse_order(text, players))?;
        let cycles: Vec<PieceCycle> = listed.into_iter().cycle().take(players).collect();
        let rules = Self {
            board,
            first,
            pieces: cycles.iter().map(PieceCycle::union).collect(),
            cycles,
            enemies: enemies
                .map_or_else(|| enemies::parse(enemies::usual(players), players), Ok)?,
            order: order.unwrap_or_else(|| (0..players).collect()),
            only: spec.read("only", |text| CellTest::parse(text, board, first))?,
        };
        let in_all: usize = rules.cycles.iter().map(|cycle| cycle.pieces().len()).sum();
        if rules.has_riders() && in_all > MAX_PLAYERS {
            let message = format!(
                "the players use {in_all} pieces in all, and with riders the limit is \
                 {MAX_PLAYERS}; use fewer players or shorter cycles"
            );
            return Err(Error::usage(message).at("pieces"));
        }
        Ok(rules)
    }

    pub(crate) fn write(&self, spec: &mut Spec) {
        let players = self.cycles.len();
        let alike = self.cycles.iter().all(|cycle| *cycle == self.cycles[0]);
        let listed = &self.cycles[..if alike { 1 } else { players }];
        let names: Vec<String> = listed.iter().map(PieceCycle::to_string).collect();
        spec.put("pieces", names.join(" "), "");
        spec.put("players", players, listed.len());
        spec.put("blocked-by", enemies::spell(&self.enemies), enemies::usual(players));
        spec.put("turn-order", spell_order(self.order.iter().copied()), spell_order(0..players));
        spec.put("only", self.only.as_ref().map(CellTest::spelling).unwrap_or_default(), "");
    }
}

/// Reads `--turn-order`, and cuts it to its shortest period.
fn parse_order(text: &str, players: usize) -> Result<Vec<usize>> {
    let parts = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|part| !part.is_empty());
    let player = |part: &str| match part.parse() {
        Ok(player) if (1..=players).contains(&player) => Ok(player - 1),
        _ => Err(Error::usage(format!(
            "`{part}` in `--turn-order` is not a player; give numbers from 1 to {players}, with \
             commas between them"
        ))),
    };
    let mut order = parts.map(player).collect::<Result<Vec<usize>>>()?;
    if order.len() > LONGEST_ORDER {
        let turns = order.len();
        let message = format!("`--turn-order` has {turns} turns; the limit is {LONGEST_ORDER}");
        return Err(Error::usage(message));
    } else if let Some(idle) = (0..players).find(|player| !order.contains(player)) {
        return Err(Error::usage(format!(
            "`--turn-order {text}` gives player {} no turn; add that player, or drop their piece",
            idle + 1
        )));
    }
    let repeats = |&period: &usize| order.chunks(period).all(|part| part == &order[..period]);
    order.truncate((1..order.len()).find(repeats).unwrap_or(order.len()));
    Ok(order)
}

fn spell_order(order: impl Iterator<Item = usize>) -> String {
    order.map(|player| (player + 1).to_string()).collect::<Vec<_>>().join(",")
}
