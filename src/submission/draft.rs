//! `draft.txt`: the fields of the OEIS's form, in its order.

use gambado_core::board::Lattice;
use gambado_core::describe::Description;
use gambado_core::internal::words::listed;
use gambado_core::view::View;
use gambado_core::{Process, Result, catalogue, shell_join};

use super::sequence::Sequence;
use crate::checking::{Relative, relatives, search_url};
use crate::outputs::printer::DATA_LINE;

const PREFACE: &str = "\
DRAFT, written by gambado for its author to check. Read every line, run the programs, and reword
it as your own before you submit it: you answer for what the OEIS prints. Its style sheet is at
https://oeis.org/wiki/Style_Sheet. Each heading below is a field of the form.";

/// The OEIS asks for at least this many terms.
const FEWEST_TERMS: usize = 4;

/// The most entries with the same rules that are cited.
const MOST_SIBLINGS: usize = 8;

/// A draft takes so many terms to look for relatives with.
const COMPARED: usize = 300;

pub struct Draft<'a> {
    view: &'a View,
    sequence: &'a Sequence,
    relatives: Vec<Relative>,
    /// What its author has to settle first.
    doubts: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(view: &'a View, sequence: &'a Sequence, notes: &mut Vec<String>) -> Result<Self> {
        let terms = &sequence.terms;
        let relatives = relatives(&terms[..terms.len().min(COMPARED)])?;
        let known = Vec::from_iter(relatives.iter().filter(|one| one.whole).map(|one| &one.id));
        let mut doubts = Vec::new();
        if !known.is_empty() {
            doubts
                .push(format!("it may not be new, since its first terms are in {}", listed(known)));
        }
        if terms.len() < FEWEST_TERMS {
            doubts.push(format!("the OEIS wants at least {FEWEST_TERMS} terms"));
        }
        notes.extend(doubts.iter().cloned());
        Ok(Self { view, sequence, relatives, doubts })
    }

    /// `programs` are those in Python and in PARI/GP.
    pub fn text(
        &self,
        diagrams: &[(String, String)],
        programs: Option<(&str, &str)>,
        has_picture: bool,
    ) -> String {
        let (words, terms) = (Description::of_view(self.view), &self.sequence.terms);
        let (first, last) = (self.view.offset(), self.view.offset() + terms.len() as i64 - 1);
        // The second number is the place, from 1, of the first term that is more than 1 in size.
        let place = terms.iter().position(|term| term.unsigned_abs() > 1).unwrap_or(0) + 1;
        let links = [
            Some(format!("Table of n, a(n) for n = {first}..{last} (upload b-file.txt)")),
            has_picture.then(|| "Illustration of the board (upload picture.png)".to_owned()),
            Some(format!("Plot of a(n) for n = {first}..{last} (upload plot.png)")),
        ];
        let example = diagrams.iter().map(|(words, diagram)| {
            // A line with a dot alone stands for an empty one.
            let lines = diagram.lines().map(|line| format!("  {line}"));
            let lines =
                lines.map(|line| if line.trim().is_empty() { ".".to_owned() } else { line });
            format!("{words}\n.\n{}\n.", Vec::from_iter(lines).join("\n"))
        });
        let programs = programs.map(|(python, pari)| format!("(Python)\n{python}\n(PARI)\n{pari}"));
        let fields = [
            ("TO SETTLE FIRST", self.to_settle()),
            ("NAME", words.name),
            ("DATA", data_line(terms)),
            ("OFFSET", format!("{first},{place}")),
            ("COMMENTS", [words.paragraphs, self.facts()].concat().join("\n")),
            ("LINKS", Vec::from_iter(links.into_iter().flatten()).join("\n")),
            ("EXAMPLE", Vec::from_iter(example).join("\n")),
            ("PROG", programs.unwrap_or_default()),
            ("CROSSREFS", self.cross_references()),
            ("KEYWORD", self.keywords()),
        ];
        let fields = fields.into_iter().filter(|(_, text)| !text.is_empty());
        let fields = fields.map(|(heading, text)| format!("\n{heading}\n{}\n", text.trim_end()));
        format!("{PREFACE}\n{}", fields.collect::<String>())
    }

    fn to_settle(&self) -> String {
        let (view, terms) = (self.view, &self.sequence.terms);
        let shown = view.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
        // The first terms would find its relatives, so the search is for where it parts from them.
        let shared = self.relatives.iter().filter(|one| !one.whole).map(|one| one.agrees).max();
        let own = shared.filter(|&count| count < 40).map_or(0, |count| count.saturating_sub(4));
        let doubts = self.doubts.iter().map(|doubt| format!("Note that {doubt}."));
        let lines = doubts.chain([
            format!("Search the OEIS for it: {}", search_url(&terms[own..])),
            format!(
                "This checks the b-file: gambado verify b-file.txt -- {} --show {} --offset {}",
                view.rules(),
                shell_join(&[shown]),
                view.offset()
            ),
        ]);
        Vec::from_iter(lines).join("\n")
    }

    fn facts(&self) -> Vec<String> {
        let rules = self.view.rules();
        let walk = self.sequence.walk.as_ref().filter(|_| !rules.endless()).map(|walk| {
            let (moves, last) = (walk.moves, walk.last);
            let mut parts = vec![last.cell().x, last.cell().y];
            parts.extend((rules.board().lattice() == Lattice::Cubic).then_some(last.cell().z));
            let at = Vec::from_iter(parts.iter().map(i64::to_string)).join(",");
            let cell = format!("cell {} at ({at})", last.number);
            let lowest = walk.lowest_unvisited.map(|lowest| {
                format!(" The lowest cell that is never visited is {}.", lowest.number)
            });
            match (walk.trapped, walk.walkers.is_empty()) {
                (false, _) => format!("The walk does not end within {moves} moves."),
                (true, true) => format!(
                    "It is trapped after {moves} moves, on {cell}.{}",
                    lowest.unwrap_or_default()
                ),
                (true, false) => format!(
                    "The walk ends after {moves} moves in all, the last to {cell}.{}",
                    lowest.unwrap_or_default()
                ),
            }
        });
        let length = self
            .sequence
            .length
            .map(|length| format!("The sequence is finite, with {length} terms."));
        walk.into_iter().chain(length).collect()
    }

    fn cross_references(&self) -> String {
        let near = self.relatives.iter().map(|one| {
            format!("{} ({})", one.id, one.phrase().replacen(&format!(" with {}", one.id), "", 1))
        });
        let siblings = catalogue::with_rules(self.view.rules()).into_iter().map(|entry| entry.id());
        let siblings = siblings.filter(|id| self.relatives.iter().all(|one| one.id != *id));
        let siblings = siblings.take(MOST_SIBLINGS).map(|id| format!("{id} (same rules)"));
        let mut lines = [Vec::from_iter(near), Vec::from_iter(siblings)];
        if lines.iter().all(Vec::is_empty) {
            lines[0].push(match self.view.rules().process() {
                Process::Walk => "A316667 (the trapped knight)".to_owned(),
                Process::Place => "A392177 (Red & Black Knights)".to_owned(),
                _ => "A274641 (the queen's coloring of the square spiral)".to_owned(),
            });
        }
        let lines = lines.iter().filter(|ids| !ids.is_empty());
        Vec::from_iter(lines.map(|ids| format!("Cf. {}.", ids.join(", ")))).join("\n")
    }

    fn keywords(&self) -> String {
        let Sequence { terms, length, .. } = self.sequence;
        let (rules, signed) = (self.view.rules(), terms.iter().any(|&term| term < 0));
        let text = format!("{rules} {}", self.view).to_lowercase();
        let keywords = [
            ("nonn", !signed),
            ("sign", signed),
            ("base", text.contains("digit") || text.contains("palindrome")),
            ("fini", length.is_some()),
            ("full", *length == Some(terms.len())),
            ("walk", rules.process() == Process::Walk),
        ];
        Vec::from_iter(keywords.iter().filter(|(_, holds)| *holds).map(|(word, _)| *word)).join(",")
    }
}

/// As many terms as the Data field takes.
fn data_line(terms: &[i64]) -> String {
    let mut line = String::new();
    for term in terms {
        let next = format!("{}{term}", if line.is_empty() { "" } else { ", " });
        if line.len() + next.len() > DATA_LINE {
            break;
        }
        line += &next;
    }
    line
}
