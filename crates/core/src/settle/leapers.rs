//! The rules that a proof covers.

use std::collections::BTreeMap;

use super::outline::Outline;
use crate::board::{Board, Cell};
use crate::place::PlaceRules;
use crate::{Error, Piece, Process, Result, Spec};

/// The flags whose meaning the proof has. Rules with any other are declined.
const UNDERSTOOD: [&str; 5] = ["pieces", "players", "blocked-by", "board", "first"];

/// A placement in which the players move in plain rotation, each with one leaper, on a board with
/// an [`Outline`]. Players count from 0.
#[derive(Clone, Debug)]
pub(super) struct Leapers {
    pub(super) rules: PlaceRules,
    /// The rules as a command line.
    pub(super) text: String,
    pub(super) board: Board,
    pub(super) outline: Outline,
    /// Each leap, with the set of the players who have it.
    pub(super) leaps: Vec<(Cell, u64)>,
    /// For each player, the set of those whose attacks keep that player off a cell.
    pub(super) enemies: Vec<u64>,
    /// No leap crosses more rings than this. It is at least 1.
    pub(super) reach: u64,
}

impl Leapers {
    pub(super) fn new(rules: &PlaceRules) -> Result<Self> {
        let mut spec = Spec::new(Process::Place);
        rules.write(&mut spec);
        spec.put_board(rules.board, rules.first);
        if let Some((flag, _)) = spec.entries().find(|(flag, _)| !UNDERSTOOD.contains(&flag.name)) {
            let message = format!("no proof covers `--{}`; leave it out", flag.name);
            return Err(Error::usage(message).at(flag.name));
        }
        let mut leaps = BTreeMap::new();
        for (player, piece) in rules.pieces().iter().enumerate() {
            if let cycle @ [_, _, ..] = rules.pieces_in_turn(player as u8 + 1) {
                let cycle = cycle.iter().map(Piece::to_string).collect::<Vec<_>>().join("/");
                let message = format!("no proof covers `{cycle}`; give each player one leaper");
                return Err(Error::usage(message).at("pieces"));
            } else if !piece.is_leaper() {
                let message = format!("no proof covers `{piece}`; give each player one leaper");
                return Err(Error::usage(message).at("pieces"));
            }
            piece.leaps().iter().for_each(|&leap| *leaps.entry(leap).or_insert(0) |= 1 << player);
        }
        let board = rules.board;
        let outline = Outline::of(board).ok_or_else(|| {
            let boards = Board::all().filter(|&board| Outline::of(board).is_some());
            let names = boards.map(Board::name).collect::<Vec<_>>().join(", ");
            Error::usage(format!("no proof covers `--board {board}`; choose from {names}"))
                .at("board")
        })?;
        Ok(Self {
            rules: rules.clone(),
            text: spec.to_string(),
            board,
            outline,
            reach: leaps.keys().map(|&leap| outline.rings_crossed(leap)).fold(1, u64::max),
            leaps: leaps.into_iter().collect(),
            enemies: rules.enemies.clone(),
        })
    }

    /// Reads the rules of a certificate.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let spec: Spec = text.parse()?;
        if spec.process() != Process::Place {
            return Err(Error::usage("they are not those of a placement"));
        }
        Self::new(&PlaceRules::new(&spec)?)
    }

    pub(super) fn players(&self) -> usize {
        self.enemies.len()
    }
}
