//! The named pieces, each defined in the notation that users can write themselves.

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
    ("flamingo", "1,6"),
    ("king", "0,1+1,1"),
    ("gnu", "1,2+1,3"),
    ("squirrel", "0,2+1,2+2,2"),
    ("pawn", "to:-1,1+to:1,1"),
    ("rook", "rider:0,1"),
    ("bishop", "rider:1,1"),
    ("queen", "rider:0,1+rider:1,1"),
    ("nightrider", "rider:1,2"),
    ("dragon", "rider:0,1+1,1"),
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

/// The names on a lattice, with their definitions.
pub(super) fn on(lattice: Lattice) -> Names {
    match lattice {
        Lattice::Square => SQUARE,
        Lattice::Hex => HEX,
        Lattice::Cubic => CUBIC,
    }
}
