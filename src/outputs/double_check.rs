//! `--double-check`: a second computation, and a comparison of digests.

use std::io::{self, Write};

use gambado_core::{Error, Goal, Process, Rules, Run, Slice, Status, Tuning, Wants};
use gambado_store::Digest;
use serde_json::json;

use super::summary::{self, Report};
use crate::drive::{Output, drive};
use crate::fault::Outcome;
use crate::memory::Ceiling;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Compute it all again with other boundaries and no vector instructions, and compare digests
    #[arg(long)]
    pub double_check: bool,
    /// Report how a walk's lowest unvisited cell grew, and the cells that it has cut off for good
    #[arg(long)]
    pub islands: bool,
}

/// A run that has come to its goal.
pub enum Verdict {
    /// Its report is left for later, since a walk's takes a search.
    Unchecked { run: Box<Run>, islands: bool },
    /// A second computation gave the same.
    Confirmed(Box<Report>, Digest),
}

impl CheckArgs {
    /// Refuses, before any work is done, rules that have no report on islands.
    pub fn allow(&self, rules: &Rules, tuning: Tuning) -> Outcome {
        if self.islands {
            Run::with_tuning(rules, tuning)?.islands()?;
        }
        Ok(())
    }

    /// Drives a run, and checks it if that is asked for. `so_far` is the digest of what it has behind
    /// it, if that is known.
    pub fn drive(
        &self,
        mut run: Run,
        goal: Goal,
        outputs: Vec<Box<dyn Output>>,
        so_far: Option<Digest>,
        ceiling: &mut Ceiling,
    ) -> Outcome<Verdict> {
        let rules = run.rules().clone();
        let mut digest = so_far.filter(|_| self.double_check);
        let mut outputs: Vec<Box<dyn Output + '_>> = outputs;
        outputs.extend(digest.as_mut().map(|digest| Digester::output(digest, &rules)));
        let status = drive(&mut run, goal, outputs, ceiling)?;
        if !self.double_check {
            return Ok(Verdict::Unchecked { run: Box::new(run), islands: self.islands });
        }
        // Where the terms ended the run, its last slice depends on the tuning. A count does not.
        let goal = if status == Status::Running { covering(&run) } else { goal };
        let first = match digest {
            Some(digest) => self.complete(run, goal, digest, ceiling)?,
            // A checkpoint alone has no digest, so the board must be computed twice more.
            None => {
                let report = Report::new(&run, self.islands)?;
                drop(run);
                let again = self.complete(Run::new(&rules)?, goal, Digest::default(), ceiling)?;
                compare(&(report, again.1), &again)?;
                again
            }
        };
        let second = Run::with_tuning(&rules, Tuning::DOUBLE_CHECK)?;
        compare(&first, &self.complete(second, goal, Digest::default(), ceiling)?)?;
        Ok(Verdict::Confirmed(Box::new(first.0), first.1))
    }

    /// Takes a run on to `goal`, and frees its memory for the next.
    fn complete(
        &self,
        mut run: Run,
        goal: Goal,
        mut digest: Digest,
        ceiling: &mut Ceiling,
    ) -> Outcome<(Report, Digest)> {
        let output = Digester::output(&mut digest, run.rules());
        drive(&mut run, goal, vec![output], ceiling)?;
        if let Goal::Turns(_) = goal {
            run.unsettled().for_each(|owners| digest.add_owners(&owners));
        }
        Ok((Report::new(&run, self.islands)?, digest))
    }
}

impl Verdict {
    /// Prints the summary, with the outcome of the check.
    pub fn print(&self, json: bool) -> Outcome {
        match self {
            Self::Unchecked { run, islands } => Report::new(run, *islands)?.print(json),
            Self::Confirmed(report, digest) if json => {
                let mut object = json!(report);
                object["double_check"] = json!({ "agreed": true, "digest": digest.to_string() });
                summary::print_json(&object)
            }
            Self::Confirmed(report, digest) => {
                Ok(writeln!(io::stdout(), "{report}\n{}", agreement(digest))?)
            }
        }
    }

    /// Prints the outcome of the check alone, on stderr, since stdout holds terms.
    pub fn note(&self) {
        if let Self::Confirmed(_, digest) = self {
            let _ = writeln!(io::stderr(), "{}", agreement(digest));
        }
    }
}

fn agreement(digest: &Digest) -> String {
    format!("The double check agrees: both computations have the digest {digest}.")
}

/// The count that takes in every move or piece so far.
fn covering(run: &Run) -> Goal {
    let position = run.position();
    match run.rules().process() {
        Process::Walk => Goal::Moves(position.moves),
        _ => Goal::Cells(position.cells + run.unsettled().map(|owners| owners.len).sum::<u64>()),
    }
}

fn compare(first: &(Report, Digest), second: &(Report, Digest)) -> Outcome {
    let difference = if first.0 != second.0 {
        format!("the summaries {} and {}", json!(first.0), json!(second.0))
    } else if first.1 != second.1 {
        format!("the digests {} and {}", first.1, second.1)
    } else {
        return Ok(());
    };
    Err(Error::failure(format!(
        "the double check failed: two computations gave {difference}; trust neither, run `gambado \
         selftest` to try this machine, and report the command"
    )))?
}

/// Adds each slice to a digest.
struct Digester<'a>(&'a mut Digest, Wants);

impl<'a> Digester<'a> {
    fn output(digest: &'a mut Digest, rules: &Rules) -> Box<dyn Output + 'a> {
        let wants = if rules.process() == Process::Walk { Wants::EVENTS } else { Wants::CELLS };
        Box::new(Self(digest, wants))
    }
}

impl Output for Digester<'_> {
    fn wants(&self) -> Wants {
        self.1
    }

    fn take(&mut self, slice: &Slice, _run: &Run) -> Outcome {
        self.0.add(slice);
        Ok(())
    }

    fn finish(self: Box<Self>, _run: &Run, _status: Option<Status>) -> Outcome {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fault::Fault;
    use crate::memory::MemoryArgs;

    #[test]
    fn a_wrong_past_is_caught() {
        let mut run = Run::new(&"place knight knight".parse().unwrap()).unwrap();
        let (mut slice, mut wrong) = (Slice::new(Wants::CELLS), Digest::default());
        run.advance(Goal::Cells(64), &mut slice).unwrap();
        slice.owners.planes[0][0] ^= 1;
        wrong.add(&slice);
        let ceiling = &mut Ceiling::new(&MemoryArgs::default()).unwrap();
        let args = CheckArgs { double_check: true, islands: false };
        let outcome = args.drive(run, Goal::Cells(5000), Vec::new(), Some(wrong), ceiling);
        let Err(Fault::Error(error)) = outcome else { panic!("it went unnoticed") };
        assert!(error.to_string().contains("gave the digests"), "{error}");
    }
}
