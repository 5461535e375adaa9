//! The rules of a placement.

use crate::board::Board;
use crate::{Error, Piece, Result, Spec};

/// The most players.
pub(crate) const MAX_PLAYERS: usize = 64;

/// Players, their pieces, and whose attacks keep each off a cell.
#[derive(Clone, Debug)]
pub struct PlaceRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    pub(crate) pieces: Vec<Piece>,
    /// Bit `q` of `enemies[p]` is set if `q`'s attacks keep `p` off a cell. Both count from 0.
    pub(crate) enemies: Vec<u64>,
}

impl PlaceRules {
    /// Each player's piece, in turn order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Whether `enemy`'s attacks keep `player` off a cell. Both count from 1.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    pub fn blocked_by(&self, player: u8, enemy: u8) -> bool {
        self.enemies[usize::from(player) - 1] >> (enemy - 1) & 1 != 0
    }

    /// The count of cells that can be played on.
    pub(super) fn end(&self) -> u64 {
        self.board.playable()
    }

    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        let (board, first) = spec.board()?;
        let listed = spec.read("pieces", |text| {
            Piece::split_list(text).iter().map(|word| Piece::parse(word, board.lattice())).collect()
        })?;
        let listed: Vec<Piece> = listed.unwrap_or_default();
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
        let enemies = spec.read("blocked-by", |text| parse_enemies(text, players))?;
        Ok(Self {
            board,
            first,
            pieces: listed.into_iter().cycle().take(players).collect(),
            enemies: enemies.map_or_else(|| parse_enemies(usual_enemies(players), players), Ok)?,
        })
    }

    pub(crate) fn write(&self, spec: &mut Spec) {
        let players = self.pieces.len();
        let alike = self.pieces.iter().all(|piece| *piece == self.pieces[0]);
        let listed = &self.pieces[..if alike { 1 } else { players }];
        spec.put("pieces", listed.iter().map(Piece::to_string).collect::<Vec<_>>().join(" "), "");
        spec.put("players", players, listed.len());
        let usual = usual_enemies(players);
        let mut names = [usual].into_iter().chain(MATRICES);
        let name = names.find(|name| parse_enemies(name, players).as_ref() == Ok(&self.enemies));
        let row = |row: &u64| (0..players).map(|q| (row >> q & 1).to_string()).collect::<String>();
        let rows = || self.enemies.iter().map(row).collect::<Vec<_>>().join(",");
        spec.put("blocked-by", name.map_or_else(rows, str::to_owned), usual);
    }
}

const MATRICES: [&str; 3] = ["others", "all", "previous"];

fn usual_enemies(players: usize) -> &'static str {
    if players == 1 { "all" } else { "others" }
}

fn parse_enemies(text: &str, players: usize) -> Result<Vec<u64>> {
    let everyone = u64::MAX >> (64 - players);
    let each = 0..players;
    match text.to_lowercase().as_str() {
        "others" => Ok(each.map(|p| everyone & !(1 << p)).collect()),
        "all" => Ok(vec![everyone; players]),
        "previous" => Ok(each.map(|p| 1 << ((p + players - 1) % players)).collect()),
        name if !name.starts_with(|c: char| c.is_ascii_digit()) => {
            Err(Error::unknown("set of enemies", text, MATRICES))
        }
        _ => {
            let rows: Vec<&str> = text.split(',').map(str::trim).collect();
            let sound =
                |row: &&str| row.len() == players && row.bytes().all(|b| b == b'0' || b == b'1');
            if rows.len() != players || !rows.iter().all(sound) {
                return Err(Error::usage(format!(
                    "`--blocked-by {text}` does not fit {players} players; give {players} rows of \
                     {players} digits, each 0 or 1, with commas between the rows"
                )));
            }
            let mask =
                |row: &str| row.bytes().rev().fold(0, |mask, b| mask << 1 | u64::from(b - b'0'));
            Ok(rows.into_iter().map(mask).collect())
        }
    }
}
