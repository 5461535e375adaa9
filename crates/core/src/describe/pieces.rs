//! Pieces in words.

use crate::Piece;
use crate::base::words::capitalised;
use crate::board::{Cell, Lattice};
use crate::piece::PieceCycle;

/// "a knight", "an alfil", "a (1,5)-leaper", "the piece knight+ferz".
pub(super) fn noun(piece: &Piece) -> String {
    let text = piece.to_string();
    if text == "anywhere" {
        "a piece that can jump anywhere".to_owned()
    } else if text.bytes().all(|b| b.is_ascii_alphabetic()) {
        format!("{} {text}", if text.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
    } else if text.bytes().all(|b| b.is_ascii_digit() || b == b',') {
        format!("a ({text})-leaper")
    } else {
        format!("the piece {text}")
    }
}

/// The same for a piece that may change.
pub(super) fn cycle_noun(cycle: &PieceCycle) -> String {
    match cycle.single() {
        Some(piece) => noun(piece),
        None => {
            format!("the changing piece {cycle}")
        }
    }
}

/// A sentence for each different piece, which says how it moves or attacks.
pub(super) fn definitions(cycles: &[PieceCycle], lattice: Lattice, verb: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    for cycle in cycles.iter().filter(|cycle| cycle.single().is_none()) {
        let forms = Vec::from_iter(cycle.pieces().iter().map(noun)).join(", then ");
        let sentence =
            format!("The changing piece {cycle} is {forms}, and so on, one for each of its turns.");
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    for piece in cycles.iter().flat_map(PieceCycle::pieces).filter(|piece| !piece.goes_anywhere()) {
        let mut ways = Vec::new();
        ways.extend(offsets(piece.leaps(), lattice).map(|leaps| format!("by a leap of {leaps}")));
        let rides = offsets(piece.rides(), lattice);
        ways.extend(rides.map(|rides| format!("along a line by any number of steps of {rides}")));
        let mut sentence = format!("{} {verb} {}.", capitalised(&noun(piece)), ways.join(", or "));
        sentence.extend(blocking(piece));
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences
}

/// What blocks the lame moves of a piece.
fn blocking(piece: &Piece) -> impl Iterator<Item = &'static str> {
    let text = piece.to_string();
    let has_lame_leap = piece.leaps().iter().any(|&leap| piece.routes(leap).next().is_some());
    let sentences = [
        (
            piece.rides().iter().any(|&ride| piece.slides(ride)),
            " A lame move along a line cannot pass a visited cell.",
        ),
        (
            has_lame_leap && text.contains("lame:"),
            " A lame leap needs a way with no visited cell on it: a row, a column or a diagonal, \
             or else one of the two L shapes.",
        ),
        (text.contains("mao"), " A mao goes straight and then diagonally, over no visited cell."),
        (text.contains("moa"), " A moa goes diagonally and then straight, over no visited cell."),
    ];
    sentences.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence))
}

/// Some offsets, with one to stand for all its rotations and reflections where those are there too.
fn offsets(all: &[Cell], lattice: Lattice) -> Option<String> {
    /// Past this many, the piece's own notation says it better.
    const MOST_LISTED: usize = 12;
    let (mut whole, mut single) = (Vec::new(), Vec::new());
    for &offset in all {
        let images = lattice.images(offset);
        if !images.iter().all(|image| all.binary_search(image).is_ok()) {
            single.push(offset);
        } else if images.iter().find(|c| c.x >= 0 && c.y >= 0 && c.z >= 0) == Some(&offset) {
            whole.push(offset);
        }
    }
    let spelled = |offsets: &[Cell], suffix| {
        let parts = offsets.iter().take(MOST_LISTED).map(|&offset| coordinates(offset, lattice));
        let more = if offsets.len() > MOST_LISTED { " and so on" } else { "" };
        (!offsets.is_empty())
            .then(|| format!("{}{more} {suffix}", Vec::from_iter(parts).join(" or ")))
    };
    let groups =
        [spelled(&whole, "in any orientation"), spelled(&single, "in that direction only")];
    groups.into_iter().flatten().reduce(|a, b| format!("{a}, or of {b}"))
}

pub(super) fn coordinates(Cell { x, y, z }: Cell, lattice: Lattice) -> String {
    if lattice == Lattice::Cubic { format!("({x},{y},{z})") } else { format!("({x},{y})") }
}
