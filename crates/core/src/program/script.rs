//! A program in the making: templates, the values that fill them, and the definitions so far.
//!
//! A file of templates is a list of sections, each headed `## NAME`.
//!
//! | in a section | meaning |
//! |---|---|
//! | `«a»` | the value `a`, or else the section `:a` |
//! | `«a:TEXT»`, `«!a:TEXT»` | the text, if `a` has a value; if it has none |
//! | `#? a !b c\|d` at the end of a line | the line counts only if `a`, and not `b`, and `c` or `d` have values |
//! | `= OTHER` as its whole text | the language calls this function `OTHER` |
//!
//! A section whose name has no colon is a definition. It goes into the program if code that is there
//! already mentions its name, so a program holds only what it needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::expr::{Expr, Language, Names};
use crate::{Error, Result};

const PYTHON: [&str; 5] = [
    include_str!("python/board.in"),
    include_str!("python/functions.in"),
    include_str!("python/games.in"),
    include_str!("python/view.in"),
    include_str!("python/walk.in"),
];

const PARI: [&str; 5] = [
    include_str!("pari/board.in"),
    include_str!("pari/functions.in"),
    include_str!("pari/games.in"),
    include_str!("pari/view.in"),
    include_str!("pari/walk.in"),
];

/// The most characters in a line of a table or a comment.
pub(super) const WIDTH: usize = 100;

pub(super) struct Script {
    pub(super) language: Language,
    sections: BTreeMap<&'static str, &'static str>,
    values: BTreeMap<&'static str, String>,
    /// The definitions that were made for this program.
    made: BTreeMap<String, String>,
}

impl Script {
    pub(super) fn new(language: Language) -> Self {
        let files = language.choose(PYTHON, PARI).into_iter();
        let sections = files.flat_map(|file| file.split("\n## ").skip(1));
        let sections = sections.filter_map(|section| section.trim_end().split_once('\n'));
        let sections = sections.map(|(name, text)| (name.trim_end(), text)).collect();
        Self { language, sections, values: BTreeMap::new(), made: BTreeMap::new() }
    }

    pub(super) fn set(&mut self, name: &'static str, value: impl ToString) {
        self.values.insert(name, value.to_string());
    }

    /// Gives a name a value, or takes it away.
    pub(super) fn set_if(&mut self, name: &'static str, value: Option<impl ToString>) {
        match value {
            Some(value) => self.set(name, value),
            None => _ = self.values.remove(name),
        }
    }

    /// Gives a name an empty value if `on`.
    pub(super) fn flag(&mut self, name: &'static str, on: bool) {
        self.set_if(name, on.then_some(""));
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(super) fn define(&mut self, name: &str, code: String) {
        self.made.insert(name.to_owned(), code);
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.made.contains_key(name) || self.sections.contains_key(name)
    }

    /// The section `:name`, with some values that hold for it alone.
    pub(super) fn fill(&mut self, name: &str, values: &[(&'static str, &str)]) -> String {
        let before = Vec::from_iter(
            values.iter().map(|&(name, value)| (name, self.values.insert(name, value.to_owned()))),
        );
        let code = self.expand(self.sections[format!(":{name}").as_str()]);
        before.into_iter().for_each(|(name, value)| self.set_if(name, value));
        code
    }

    /// The code of some expressions with commas between. Each of the `names` means a template.
    pub(super) fn values(&self, text: &str, names: Names<&'static str>) -> Result<Vec<String>> {
        let exprs = Expr::parse_list(text, names)?;
        exprs.iter().map(|expr| self.spelled(expr, &expr.code(self.language))).collect()
    }

    pub(super) fn value(&self, text: &str, names: Names<&'static str>) -> Result<String> {
        Ok(self.values(text, names)?.join(", "))
    }

    /// The code of an expression that is used as a test.
    pub(super) fn test(&self, text: &str, names: Names<&'static str>) -> Result<String> {
        let expr = Expr::parse(text, names)?;
        self.spelled(&expr, &expr.test_code(self.language))
    }

    /// Several values as one.
    pub(super) fn tuple(&self, values: &[impl AsRef<str>]) -> String {
        let values = Vec::from_iter(values.iter().map(AsRef::as_ref)).join(", ");
        self.language.choose(format!("({values})"), format!("[{values}]"))
    }

    /// Code with the language's own names for functions, and its templates filled.
    fn spelled(&self, expr: &Expr<&'static str>, code: &str) -> Result<String> {
        if !self.has("z") && expr.uses(|meaning| meaning.starts_with("«z:»")) {
            return Err(cannot("a third coordinate on a plane board"));
        }
        let words = code.split_inclusive(|c| !is_in_name(c)).map(|word| {
            let section = word.strip_suffix('(').and_then(|name| self.sections.get(name));
            let other = section.and_then(|text| text.strip_prefix("= "));
            other.map_or_else(|| word.to_owned(), |other| format!("{other}("))
        });
        Ok(self.expand(&words.collect::<String>()))
    }

    fn expand(&self, template: &str) -> String {
        let holds = |test: &str| match test.strip_prefix('!') {
            Some(name) => !self.has(name),
            None => test.split('|').any(|name| self.has(name)),
        };
        let lines = template.lines().filter_map(|line| {
            let (line, tests) = line.split_once("#?").unwrap_or((line, ""));
            let text = line.trim();
            let indent = &line[..line.len() - line.trim_start().len()];
            let text =
                tests.split_whitespace().all(holds).then(|| self.expand_line(text, &holds))?;
            Some(Vec::from_iter(text.lines().map(|line| format!("{indent}{line}"))))
        });
        Vec::from_iter(lines.flatten()).join("\n")
    }

    fn expand_line(&self, text: &str, holds: &dyn Fn(&str) -> bool) -> String {
        let Some((before, rest)) = text.split_once('«') else { return text.to_owned() };
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '«') - i32::from(c == '»');
            depth == 0
        });
        let (inside, after) = rest.split_at(end.expect("templates close their marks"));
        let middle = match (inside.split_once(':'), self.values.get(inside)) {
            (Some((test, text)), _) if holds(test) => self.expand_line(text, holds),
            (Some(_), _) => String::new(),
            (None, Some(value)) => value.clone(),
            (None, None) => self.expand(self.sections[format!(":{inside}").as_str()]),
        };
        format!("{before}{middle}{}", self.expand_line(&after['»'.len_utf8()..], holds))
    }

    /// The whole program: the paragraphs of `heading` as a comment, all that `main` needs, and `main`.
    pub(super) fn finish(mut self, heading: &[String], main: &str) -> String {
        let (mark, usage) = (self.fill("comment", &[]), self.fill("usage", &[]));
        let lines = heading
            .iter()
            .chain([&usage])
            .flat_map(|text| crate::base::words::wrapped(text, WIDTH));
        let heading = Vec::from_iter(lines.map(|line| format!("{mark} {line}"))).join("\n");
        let mut needed = Vec::new();
        self.gather(main, &mark, &mut BTreeSet::new(), &mut needed);
        // Imports come first, then tables, then variables, and then functions.
        let mut groups = [const { Vec::new() }; 3];
        let mut functions = Vec::new();
        for (name, code) in needed {
            let first_line = code.lines().find(|line| !line.starts_with(&mark)).unwrap_or_default();
            match first_line.split([' ', '(']).next() {
                Some("from" | "import") => groups[0].push(code),
                _ if name.starts_with(char::is_uppercase) => groups[1].push(code),
                _ if first_line.starts_with(&format!("{name} =")) => groups[2].push(code),
                _ => functions.push(code),
            }
        }
        let [imports, tables, variables] = groups;
        let head = [[vec![heading], imports].concat(), [tables, variables].concat()];
        let head = head.iter().filter(|group| !group.is_empty()).map(|group| group.join("\n"));
        Vec::from_iter(head.chain(functions).chain([main.to_owned()])).join("\n\n") + "\n"
    }

    /// Appends the definitions that some code needs, each after those that it needs itself.
    fn gather(
        &self,
        code: &str,
        comment: &str,
        seen: &mut BTreeSet<String>,
        out: &mut Vec<(String, String)>,
    ) {
        let lines = code.lines().map(|line| line.split(comment).next().unwrap_or_default());
        // What follows a dot is a method.
        let words = lines.flat_map(|line| line.split(|c| !is_in_name(c) && c != '.'));
        for name in words.filter_map(|word| word.split('.').next()) {
            let section = || self.sections.get(name).filter(|text| !text.starts_with("= "));
            if self.is_defined(name)
                && seen.insert(name.to_owned())
                && let Some(code) =
                    self.made.get(name).cloned().or_else(|| Some(self.expand(section()?)))
            {
                self.gather(&code, comment, seen, out);
                out.push((name.to_owned(), code));
            }
        }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether some code has one of `names` as a whole word.
pub(super) fn mentions(code: &str, names: &[&str]) -> bool {
    code.split(|c| !is_in_name(c)).any(|word| names.contains(&word))
}

/// The refusal of a part of the rules or the view.
pub(super) fn cannot(part: &str) -> Error {
    Error::usage(format!("gambado cannot write a program for {part}; write that part by hand"))
}
