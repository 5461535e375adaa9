//! The catalogue of OEIS sequences. Each is data: rules, a view and an offset, or a sweep.
//!
//! ```
//! use gambado_core::catalogue;
//!
//! let entry = catalogue::find("a392177")?;
//! assert_eq!(entry.command(), "place knight --players 2 --show cells:1 --offset 1");
//! assert_eq!(entry.terms()?.take(5)?, [0, 2, 5, 9, 11]);
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod data;
mod entry;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use entry::{Entry, Length};

use crate::{Error, Result, Rules};

/// Every entry, in the order of their A-numbers.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(data::load);
    &ENTRIES
}

/// Whether a word has the form of an A-number: `A` or `a`, and then digits.
///
/// ```
/// assert!(gambado_core::catalogue::is_a_number("a4481"));
/// assert!(!gambado_core::catalogue::is_a_number("a4481.gambado"));
/// ```
pub fn is_a_number(word: &str) -> bool {
    let digits = word.trim().strip_prefix(['A', 'a']);
    digits.is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
}

/// The entry with an A-number, or a former one. Letter case and leading zeros do not matter.
///
/// ```
/// assert_eq!(gambado_core::catalogue::find("a0316667")?.id(), "A316667");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn find(id: &str) -> Result<&'static Entry> {
    let id = id.trim();
    if !is_a_number(id) {
        return Err(Error::usage(format!(
            "`{id}` is not an A-number such as A316667; `gambado list WORDS` searches the catalogue"
        )));
    }
    let usual = format!("A{:0>6}", id[1..].trim_start_matches('0'));
    entries().iter().find(|entry| entry.ids().any(|known| known == usual)).ok_or_else(|| {
        Error::usage(format!("`{id}` is not in the catalogue; `gambado list` shows what is"))
    })
}

/// The entries whose A-number, title, description, author or command holds each of some words, in
/// any letter case.
///
/// ```
/// let found = gambado_core::catalogue::search("trapped KNIGHT");
/// assert!(found.iter().any(|entry| entry.id() == "A316667"));
/// ```
pub fn search(words: &str) -> Vec<&'static Entry> {
    // People who lack the key type Remy for Rémy.
    let plain = |text: &str| text.to_lowercase().replace('é', "e");
    let words = plain(words);
    let matches = |entry: &&Entry| {
        let ids = entry.ids().collect::<Vec<_>>().join(" ");
        let parts = [&ids, entry.title(), entry.description(), entry.author(), &entry.command()];
        let text = plain(&parts.join(" "));
        words.split_whitespace().all(|word| text.contains(word))
    };
    entries().iter().filter(matches).collect()
}

/// The entries that are views of one run of these rules.
///
/// ```
/// let found = gambado_core::catalogue::with_rules(&"walk --piece 2,1".parse()?);
/// assert!(found.iter().any(|entry| entry.id() == "A316667"));
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn with_rules(rules: &Rules) -> Vec<&'static Entry> {
    let same = |entry: &&Entry| entry.rules().is_ok_and(|own| own == *rules);
    entries().iter().filter(same).collect()
}
