//! The command of a sweep: the flags of a process and its count, each a template.

use super::Value;
use super::template::Template;
use crate::settle::DEFAULT_RINGS;
use crate::{Error, Goal, Process, Result, Rules, Spec, parse_count};

/// The cap on a walk that is given no `--moves`.
const DEFAULT_CAP: u64 = 10_000_000;

#[derive(Debug)]
pub(super) struct Command {
    /// The rules as typed, holes and all.
    spec: Spec,
    /// Whether it is `settle`, which has the rules of a placement and `--rings` as its count.
    settles: bool,
    /// The flags that have holes.
    holes: Vec<(&'static str, Template)>,
    /// The flag of the count, and its value.
    count: Option<(String, Template)>,
}

impl Command {
    pub(super) fn parse(words: &[impl AsRef<str>], names: &[String]) -> Result<Self> {
        if words.is_empty() {
            return Err(Error::usage("give a command after `--`, as in `-- walk --start {n}`"));
        }
        let (mut rules, mut count) = (Vec::new(), None);
        let mut words = words.iter().map(AsRef::as_ref).peekable();
        let settles = words.next_if(|word| word.eq_ignore_ascii_case("settle")).is_some();
        rules.extend(settles.then_some(Process::Place.name()));
        while let Some(word) = words.next() {
            let Some(flag) = word.strip_prefix("--") else {
                rules.push(word);
                continue;
            };
            let (name, joined) = flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b)));
            let next = if joined.is_none() { words.next() } else { None };
            let is_count = if settles { name == "rings" } else { Goal::named(name, 0).is_some() };
            match (is_count, joined.or(next)) {
                (true, _) if count.is_some() => {
                    return Err(Error::usage(format!("`--{name}` is a second count; keep one")));
                }
                (true, Some(value)) => {
                    count = Some((name.to_owned(), Template::parse(value, names)?))
                }
                (true, None) => return Err(Error::usage(format!("`{word}` needs a value"))),
                _ => rules.extend([word].into_iter().chain(next)),
            }
        }
        let spec = Spec::from_words(&rules)?;
        if let Some(goal) = count.as_ref().and_then(|(flag, _)| Goal::named(flag, 0)) {
            goal.check(spec.process())?;
        }
        let mut holes = Vec::new();
        for (flag, text) in spec.entries() {
            let template = Template::parse(text, names).map_err(|error| error.at(flag.name))?;
            holes.extend((!template.is_fixed()).then_some((flag.name, template)));
        }
        Ok(Self { spec, settles, holes, count })
    }

    pub(super) fn process(&self) -> Process {
        self.spec.process()
    }

    pub(super) fn settles(&self) -> bool {
        self.settles
    }

    /// The last ring that `settle` plays.
    pub(super) fn rings(&self, values: &[Value]) -> Result<u64> {
        self.count
            .as_ref()
            .map_or(Ok(DEFAULT_RINGS), |(_, count)| parse_count(&count.fill(values)?))
    }

    pub(super) fn uses(&self, slot: usize) -> bool {
        self.holes.iter().any(|(_, template)| template.uses(slot))
            || self.count.as_ref().is_some_and(|(_, template)| template.uses(slot))
    }

    pub(super) fn rules(&self, values: &[Value]) -> Result<Rules> {
        let mut spec = self.spec.clone();
        for (name, template) in &self.holes {
            spec.set(name, template.fill(values)?)?;
        }
        Rules::new(&spec)
    }

    /// The `rules` are asked for only if there is no count and no default one.
    pub(super) fn goal(
        &self,
        values: &[Value],
        rules: impl FnOnce() -> Result<Rules>,
    ) -> Result<Goal> {
        match &self.count {
            _ if self.settles => rules()?.settler(self.rings(values)?).map(|_| Goal::End),
            Some((flag, count)) => {
                let goal = Goal::named(flag, parse_count(&count.fill(values)?)?);
                let goal = goal.expect("the flag was read as a count's");
                goal.check(self.process()).map(|()| goal)
            }
            None if self.process() == Process::Walk => Ok(Goal::Moves(DEFAULT_CAP)),
            None => rules()?.check_reachable(Goal::End).map(|()| Goal::End),
        }
    }

    pub(super) fn words(&self) -> Vec<String> {
        let mut words = self.spec.words();
        if self.settles {
            words[0] = "settle".into();
        }
        if let Some((name, count)) = &self.count {
            words.extend([format!("--{name}"), count.to_string()]);
        }
        words
    }
}
