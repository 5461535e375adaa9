//! What the page needs to know of gambado, and of one run's rules.

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::internal::words::{capitalised, listed};
use gambado_core::place::PlaceRules;
use gambado_core::view::View;
use gambado_core::{Piece, Process, Result, Rules, Status};
use gambado_picture::{Color, Palette};
use serde_json::{Map, Value, json};

use super::host::{Host, SavedRun};
use super::{catalogue, command, gallery};
use crate::app::run::Session;

const LATTICES: [(Lattice, &str); 3] =
    [(Lattice::Square, "square"), (Lattice::Hex, "hex"), (Lattice::Cubic, "cubic")];

fn lattice_of(board: Board) -> &'static str {
    LATTICES.iter().find(|(lattice, _)| *lattice == board.lattice()).map_or("", |(_, name)| name)
}

/// The page's `About`. It builds the editor from this, so a new flag or board needs no new script.
pub(crate) fn about(host: &Host) -> Result<Value> {
    let flags = Process::ALL.iter().map(|process| {
        let flags = process.flags();
        let flags = flags.map(|f| json!({"name": f.name, "value": f.value, "help": f.help}));
        (process.name().to_owned(), flags.collect())
    });
    let boards = Board::examples()
        .map(|b| json!({"name": b.name(), "about": b.about(), "lattice": lattice_of(b)}));
    let pieces = LATTICES.map(|(lattice, name)| {
        (name.to_owned(), Piece::names(lattice).iter().map(|(piece, _)| *piece).collect())
    });
    let start = match &host.command {
        Some(text) => Some(command::read(text, host.memory)?),
        None => host.file.is_some().then(|| json!({"saved": true})),
    };
    Ok(json!({
        "start": start,
        "memory": host.memory,
        "mostPlayers": PlaceRules::MOST_PLAYERS,
        "enemies": PlaceRules::NAMED_ENEMIES,
        "saved": host.file.is_some(),
        "sequences": gambado_core::catalogue::entries().len(),
        "flags": Map::from_iter(flags),
        "boards": Value::from_iter(boards),
        "pieces": Map::from_iter(pieces),
        "gallery": *gallery::SECTIONS,
    }))
}

/// What the page needs to know of a saved run's file.
pub(crate) fn file(file: &SavedRun) -> Value {
    let ended = file.status == Status::Ended;
    json!({"count": file.count, "ended": ended, "continuable": file.is_continuable()})
}

/// The page's `Run`.
pub(crate) fn run(id: &str, session: &Session) -> Result<Value> {
    let rules = &session.rules;
    let (spec, palette) = (rules.spec(), Palette::new(rules, None, None)?);
    let flags = spec.entries().map(|(flag, value)| (flag.name.to_owned(), value.into()));
    let offsets = |cells: &[Cell]| Value::from_iter(cells.iter().map(|c| json!([c.x, c.y])));
    let pieces = pieces(rules).iter().map(|piece| {
        json!({"name": piece.to_string(), "leaps": offsets(piece.leaps()), "rides": offsets(piece.rides())})
    });
    let text = |colors: &[Color]| Value::from_iter(colors.iter().map(Color::to_string));
    let (mut enemies, mut colors, mut ramps) = (Vec::new(), &[][..], Value::Null);
    if let Rules::Place(place) = rules {
        let players = || 1..=place.pieces().len() as u8;
        let row = |p| Value::from_iter(players().map(|enemy| place.blocked_by(p, enemy)));
        (enemies, colors) = (players().map(row).collect(), palette.colors());
    } else {
        let on = |level| Palette::new(rules, None, Some(Color::new([level; 3])));
        ramps = json!({"light": text(on(255)?.colors()), "dark": text(on(0)?.colors())});
    }
    Ok(json!({
        "id": id,
        "saved": session.file.is_some(),
        "file": session.file.as_ref().map(file),
        "rowStep": session.plane.row_step(),
        "empty": palette.background().to_string(),
        "title": title(rules),
        "rules": rules.to_string(),
        "process": rules.process().name(),
        "flags": Map::from_iter(flags),
        "lattice": lattice_of(rules.board()),
        "endless": rules.endless(),
        "pieces": Value::from_iter(pieces),
        "enemies": enemies,
        "colors": text(colors),
        "ramps": ramps,
        "sequences": catalogue::with_rules(rules),
        "view": View::usual(rules).to_string(),
    }))
}

fn pieces(rules: &Rules) -> &[Piece] {
    match rules {
        Rules::Place(rules) => rules.pieces(),
        Rules::Walk(rules) => rules.pieces(),
        Rules::Mex(rules) => std::slice::from_ref(rules.piece()),
        _ => &[],
    }
}

/// A few words for the window's title.
fn title(rules: &Rules) -> String {
    if let Some(card) = gallery::card_with(rules) {
        return card.title.to_owned();
    }
    let names: Vec<String> = pieces(rules).iter().map(Piece::to_string).collect();
    let plain = |name: &str| name.len() < 16 && name.bytes().all(|b| b.is_ascii_alphabetic());
    let all_plain = names.iter().all(|name| plain(name));
    let what = match (rules.process(), &names[..]) {
        (Process::Walk, [name]) if all_plain => format!("{name}'s walk"),
        (Process::Walk, [first, _, ..]) if all_plain && names.iter().all(|name| name == first) => {
            format!("a walk of {} × {first}", names.len())
        }
        (Process::Walk, [_, _, ..]) if all_plain && names.len() <= 4 => {
            format!("a walk of {}", listed(&names))
        }
        (Process::Walk, [_, _, ..]) => format!("{} walkers", names.len()),
        (Process::Walk, _) => "a walk".to_owned(),
        (Process::Mex, [name]) if all_plain => format!("{name}'s colouring"),
        (Process::Mex, _) => "a colouring".to_owned(),
        (_, [name]) if all_plain => format!("one {name}"),
        (_, [_]) => "one player".to_owned(),
        (_, [first, ..]) if all_plain && names.iter().all(|name| name == first) => {
            format!("{} × {first}", names.len())
        }
        _ if all_plain && names.len() <= 4 => listed(&names),
        _ => format!("{} players", names.len()),
    };
    match rules.board() {
        board if board == Board::default() => capitalised(&what),
        board => format!("{}, {board} board", capitalised(&what)),
    }
}
