//! Which name a misspelt one was meant to be.
//!
//! A hint that is followed must give what was asked for. A name that merely looks like a known one, as
//! `satrap` looks like `stag`, may well mean something else, so only a slip of the fingers or another
//! spelling of the same sound counts.

const SEPARATORS: [char; 4] = ['-', '_', '.', ' '];

/// A word with fewer letters than this is too easily another word.
const SHORTEST_TO_MEND: usize = 4;
/// The same for a word with one letter changed.
const SHORTEST_TO_CHANGE: usize = 6;

/// The known name that `typed` is a misspelling of, if there is just one.
pub(super) fn intended<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = known.iter().copied().filter(|name| fits(name));
        fitting.next().filter(|first| fitting.all(|other| other == *first))
    };
    only(&|name| sound(name) == sound(&typed)).or_else(|| only(&|name| has_one_slip(&typed, name)))
}

/// A spelling that ignores separators, doubled letters and a few habits of English.
fn sound(name: &str) -> Vec<char> {
    let name = name.replace(SEPARATORS, "").replace("kn", "n").replace("ight", "ite");
    let mut letters: Vec<char> = name.strip_suffix("ean").unwrap_or(&name).chars().collect();
    if letters.len() >= SHORTEST_TO_MEND {
        letters.dedup();
    }
    letters
}

/// Whether two names differ in one word, by a letter that is added, dropped, changed or swapped.
fn has_one_slip(typed: &str, name: &str) -> bool {
    let [typed, name] = [typed, name].map(|text| text.split(SEPARATORS).collect::<Vec<_>>());
    let differing: Vec<_> = typed.iter().zip(&name).filter(|(a, b)| a != b).collect();
    let (&[(a, b)], true) = (&differing[..], typed.len() == name.len()) else { return false };
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let start = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let end =
        a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    match (&a[start..a.len() - end], &b[start..b.len() - end]) {
        ([], [_]) | ([_], []) => b.len() >= SHORTEST_TO_MEND,
        ([p, q], [r, s]) => (p, q) == (s, r) && b.len() >= SHORTEST_TO_MEND,
        ([_], [_]) => b.len() >= SHORTEST_TO_CHANGE,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::intended;

    const KNOWN: &[&str] = &[
        "knight",
        "stag",
        "camel",
        "bishop",
        "zebra",
        "king",
        "number",
        "x",
        "last_dx",
        "last_dy",
        "euclid",
        "is_prime",
        "run-lengths",
        "differences",
        "dabbaba",
    ];

    #[test]
    fn a_slip_is_mended() {
        for (typed, meant) in [
            ("Nite", "knight"),
            ("knigth", "knight"),
            ("bishap", "bishop"),
            ("numbers", "number"),
            ("euclidean", "euclid"),
            ("is_prim", "is_prime"),
            ("runlengths", "run-lengths"),
            ("diferences", "differences"),
            ("dababba", "dabbaba"),
        ] {
            assert_eq!(intended(typed, KNOWN), Some(meant), "{typed}");
        }
    }

    #[test]
    fn a_name_that_only_looks_alike_gets_no_hint() {
        let others = "satrap star camelrider caliph bison zebu kirin knave from_number prime xx dx \
                      last_x last_dw é";
        for typed in others.split(' ').chain([""]) {
            assert_eq!(intended(typed, KNOWN), None, "{typed}");
        }
    }
}
