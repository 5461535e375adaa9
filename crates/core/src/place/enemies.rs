//! Who blocks whom: the matrix of `--blocked-by`.
//!
//! Bit `q` of row `p` is set if `q`'s attacks keep `p` off a cell. Both count from 0.

use crate::base::bits;
use crate::base::words::{capitalised, listed};
use crate::{Error, Result};

pub(super) const NAMES: [&str; 4] = ["others", "all", "previous", "next"];

/// The name of the matrix that holds if none is given.
pub(super) fn usual(players: usize) -> &'static str {
    if players == 1 { "all" } else { "others" }
}

/// Reads a name, or rows of digits.
pub(super) fn parse(text: &str, players: usize) -> Result<Vec<u64>> {
    let everyone = u64::MAX >> (64 - players);
    let each = 0..players;
    match text.to_lowercase().as_str() {
        "others" => Ok(each.map(|p| everyone & !(1 << p)).collect()),
        "all" => Ok(vec![everyone; players]),
        "previous" => Ok(each.map(|p| 1 << ((p + players - 1) % players)).collect()),
        "next" => Ok(each.map(|p| 1 << ((p + 1) % players)).collect()),
        name if !name.starts_with(|c: char| c.is_ascii_digit() || c == '[') => {
            Err(Error::unknown("set of enemies", text, NAMES))
        }
        _ => parse_rows(text, players).ok_or_else(|| {
            Error::usage(format!(
                "`--blocked-by {text}` does not fit {players} players; give {players} rows of \
                 {players} digits, each 0 or 1, with commas or spaces between the rows. Row p says \
                 who blocks player p, so `01,00` means that player 2 blocks player 1"
            ))
        }),
    }
}

/// Reads `011,101,110` or `011 101 110`, or the same digits one by one, as in `[[0,1],[1,0]]`.
fn parse_rows(text: &str, players: usize) -> Option<Vec<u64>> {
    let between = |c: char| c.is_whitespace() || ",;/[]".contains(c);
    let parts: Vec<&str> = text.split(between).filter(|part| !part.is_empty()).collect();
    let digits = parts.concat().into_bytes();
    let sound = [players, 1].iter().any(|&len| parts.iter().all(|part| part.len() == len))
        && digits.len() == players * players
        && digits.iter().all(|digit| b"01".contains(digit));
    let mask = |row: &[u8]| row.iter().rev().fold(0, |mask, b| mask << 1 | u64::from(b - b'0'));
    sound.then(|| digits.chunks(players).map(mask).collect())
}

/// The matrix's name if it has one, and otherwise its rows.
pub(super) fn spell(rows: &[u64]) -> String {
    let players = rows.len();
    let mut names = [usual(players)].into_iter().chain(NAMES);
    let name = names.find(|name| parse(name, players).is_ok_and(|named| named == rows));
    let row = |row: &u64| (0..players).map(|q| (row >> q & 1).to_string()).collect::<String>();
    name.map_or_else(|| rows.iter().map(row).collect::<Vec<_>>().join(","), str::to_owned)
}

/// Who blocks whom in words, if the matrix would mean something else when read by columns.
pub(super) fn in_words_if_lopsided(rows: &[u64]) -> Option<String> {
    let blocks = |q: usize, p: usize| rows[p] >> q & 1 != 0;
    if (0..rows.len()).all(|p| (0..p).all(|q| blocks(p, q) == blocks(q, p))) {
        return None;
    }
    let clause = |(player, &row): (usize, &u64)| {
        let enemies = listed(bits::ones(&[row]).map(|enemy| enemy + 1));
        match row.count_ones() {
            0 => format!("nobody blocks player {player}"),
            1 => format!("player {enemies} blocks player {player}"),
            _ => format!("players {enemies} block player {player}"),
        }
    };
    Some(capitalised(&(1..).zip(rows).map(clause).collect::<Vec<_>>().join("; ")) + ".")
}
