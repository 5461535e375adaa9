//! How far each depth checks the sequences whose published values are costly.

use gambado_core::catalogue::Entry;

use super::Depth;

const ALL: i64 = i64::MAX;

/// The highest index for the quick, the usual and the full check, the costliest sequence first.
const REACH: &[(&str, [i64; 3])] = &[
    ("A306421", [2, 4, 6]),
    ("A323763", [1000, 1000, ALL]),
    ("A307448", [200, 200, 1000]),
    ("A295565", [100, 100, 1000]),
    ("A398965", [100, ALL, ALL]),
    ("A336494", [6, 8, ALL]),
    ("A336576", [6, 8, ALL]),
    ("A331027", [20, 24, ALL]),
    ("A306291", [0, ALL, ALL]),
    ("A306308", [0, ALL, ALL]),
    ("A377928", [12, 20, ALL]),
    ("A333683", [2, ALL, ALL]),
    ("A333684", [2, ALL, ALL]),
    ("A329520", [3, ALL, ALL]),
    ("A343678", [2000, 20_000, ALL]),
    ("A343746", [2000, 20_000, ALL]),
    ("A343747", [2000, 20_000, ALL]),
    ("A343748", [2000, 20_000, ALL]),
    ("A343749", [2000, 20_000, ALL]),
    ("A346429", [100, ALL, ALL]),
    ("A047708", [100, ALL, ALL]),
    ("A274791", [100, ALL, ALL]),
    ("A275915", [100, ALL, ALL]),
    ("A330782", [9, ALL, ALL]),
];

/// The highest index to check.
pub fn reach(entry: &Entry, depth: Depth) -> i64 {
    let listed = REACH.iter().find(|(id, _)| *id == entry.id());
    let [_quick, usual, full] = match listed {
        Some(&(_, reach)) => reach,
        None => [if entry.is_swept() { 12 } else { 110_000 }, ALL, ALL],
    };
    match depth {
        #[cfg(test)]
        Depth::Quick => _quick,
        Depth::Usual => usual,
        Depth::Full => full,
    }
}

/// A sequence's place when the costly ones go first.
pub fn rank(id: &str) -> usize {
    REACH.iter().position(|(known, _)| *known == id).unwrap_or(REACH.len())
}
