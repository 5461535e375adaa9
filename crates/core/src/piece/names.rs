//! The named pieces, each defined in the notation that users can write themselves.

use crate::Error;
use crate::board::Lattice;

type Names = &'static [(&'static str, &'static str)];

const SQUARE: Names = &[
    ("wazir", "0,1"),
    ("ferz", "1,1"),
    ("dabbaba", "0,2"),
    ("knight", "1,2"),
    ("alfil", "2,2"),
    ("dromedary", "0,3"),
    ("camel", "1,3"),
    ("zebra", "2,3"),
    ("tripper", "3,3"),
    ("giraffe", "1,4"),
    ("stag", "2,4"),
    ("antelope", "3,4"),
    ("eland", "3,5"),
    ("commuter", "4,4"),
    ("flamingo", "1,6"),
    ("king", "0,1+1,1"),
    ("gnu", "1,2+1,3"),
    ("wizard", "1,1+1,3"),
    ("squirrel", "0,2+1,2+2,2"),
    ("pawn", "to:-1,1+to:1,1"),
    ("rook", "rider:0,1"),
    ("bishop", "rider:1,1"),
    ("queen", "rider:0,1+rider:1,1"),
    ("nightrider", "rider:1,2"),
    ("dragon", "rider:0,1+1,1"),
    ("archbishop", "rider:1,1+1,2"),
    ("chancellor", "rider:0,1+1,2"),
    ("maharaja", "rider:0,1+rider:1,1+1,2"),
];

const HEX: Names = &[
    ("wazir", "0,1"),
    ("ferz", "1,1"),
    ("dabbaba", "0,2"),
    ("knight", "1,2"),
    ("king", "0,1+1,1"),
    ("rook", "rider:0,1"),
    ("bishop", "rider:1,1"),
    ("queen", "rider:0,1+rider:1,1"),
    ("nightrider", "rider:1,2"),
];

const CUBIC: Names = &[
    ("wazir", "0,0,1"),
    ("ferz", "0,1,1"),
    ("knight", "0,1,2"),
    ("camel", "0,1,3"),
    ("zebra", "0,2,3"),
    ("king", "0,0,1+0,1,1+1,1,1"),
    ("rook", "rider:0,0,1"),
    ("bishop", "rider:0,1,1"),
    ("unicorn", "rider:1,1,1"),
    ("nightrider", "rider:0,1,2"),
    ("queen", "rider:0,0,1+rider:0,1,1+rider:1,1,1"),
];

/// Other names that people use, each with the usual one.
const ALIASES: Names = &[
    ("vazir", "wazir"),
    ("fers", "ferz"),
    ("satrap", "dabbaba"),
    ("elephant", "alfil"),
    ("aspbad", "alfil"),
    ("spehbed", "dromedary"),
    ("threeleaper", "dromedary"),
    ("marzban", "tripper"),
    ("princess", "archbishop"),
    ("empress", "chancellor"),
    ("amazon", "maharaja"),
];

/// The usual name and the definition of a named piece.
pub(super) fn find(name: &str, lattice: Lattice) -> Option<(&'static str, &'static str)> {
    let name = name.strip_prefix("hex-").filter(|_| lattice == Lattice::Hex).unwrap_or(name);
    let usual = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, usual)| usual);
    on(lattice).iter().copied().find(|(known, _)| *known == usual)
}

/// The leap of a named piece that has just one, in all its orientations.
pub(super) fn leap(name: &str, lattice: Lattice) -> Option<&'static str> {
    find(name, lattice).map(|(_, leap)| leap).filter(|leap| !leap.contains([':', '+']))
}

/// The refusal of a name that no piece has on this lattice.
pub(super) fn unknown(name: &str, lattice: Lattice) -> Error {
    let elsewhere = [Lattice::Square, Lattice::Cubic].into_iter().find_map(|on| find(name, on));
    match elsewhere {
        Some((_, definition)) => Error::usage(format!(
            "there is no piece `{name}` on these cells; elsewhere it is `{definition}`, so give its \
             moves in that way"
        )),
        None => Error::unknown("piece", name, on(lattice).iter().map(|(known, _)| *known)),
    }
}

/// The names on a lattice, with their definitions.
pub(super) fn on(lattice: Lattice) -> Names {
    match lattice {
        Lattice::Square => SQUARE,
        Lattice::Hex => HEX,
        Lattice::Cubic => CUBIC,
    }
}
