//! `--double-check`: a second computation, and a comparison of digests.

use gambado_core::{Error, Goal, Process, Rules, Run, Slice, Status, Tuning, Wants};
use gambado_store::Digest;
use serde_json::json;

use crate::drive::{Output, drive};
use crate::fault::Outcome;
use crate::memory::Ceiling;
use crate::outputs::summary::{Agreement, Report};

/// What is to be confirmed.
pub struct Check<'a> {
    pub goal: Goal,
    pub islands: bool,
    pub ceiling: &'a mut Ceiling,
}

impl Check<'_> {
    /// The report of `run`, if a computation with each of `others` agrees with it. `digest` is that of
    /// the whole run so far, if it is known.
    pub fn confirm(
        mut self,
        run: Run,
        digest: Option<Digest>,
        others: &[Tuning],
    ) -> Outcome<Report> {
        let rules = run.rules().clone();
        let first = match digest {
            Some(digest) => self.complete(run, digest)?,
            // A checkpoint alone has no digest, so the board must be computed twice more.
            None => {
                let report = Report::new(&run, self.islands)?;
                drop(run);
                let again = self.complete(Run::new(&rules)?, Digest::default())?;
                compare(&(report, again.1), &again)?;
                again
            }
        };
        for &tuning in others {
            let other = Run::with_tuning(&rules, tuning)?;
            compare(&first, &self.complete(other, Digest::default())?)?;
        }
        let (mut report, digest) = first;
        report.double_check = Some(Agreement::on(digest));
        Ok(report)
    }

    /// Takes a run on to the goal, and frees its memory for the next.
    fn complete(&mut self, mut run: Run, mut digest: Digest) -> Outcome<(Report, Digest)> {
        let output = digester(&mut digest, run.rules());
        drive(&mut run, self.goal, vec![output], self.ceiling)?;
        digest.finish(&run, self.goal);
        Ok((Report::new(&run, self.islands)?, digest))
    }
}

/// The count that takes in every move or piece so far.
pub fn covering(run: &Run) -> Goal {
    let position = run.position();
    match run.rules().process() {
        Process::Walk => Goal::Moves(position.moves),
        _ => Goal::Cells(position.cells + run.unsettled().map(|owners| owners.len).sum::<u64>()),
    }
}

fn compare(first: &(Report, Digest), second: &(Report, Digest)) -> Outcome {
    if first.0 != second.0 {
        Err(disagreement(&format!("the summaries {} and {}", json!(first.0), json!(second.0))))?
    } else if first.1 != second.1 {
        Err(disagreement(&format!("the digests {} and {}", first.1, second.1)))?
    }
    Ok(())
}

/// The failure of a check whose two computations gave `difference`.
pub fn disagreement(difference: &str) -> Error {
    Error::failure(format!(
        "the double check failed: two computations gave {difference}; trust neither, run `gambado \
         selftest` to try this machine, and report the command"
    ))
}

/// The output that adds each slice to a digest.
pub fn digester<'a>(digest: &'a mut Digest, rules: &Rules) -> Box<dyn Output + 'a> {
    Box::new(Digester(digest, Wants::whole(rules.process())))
}

struct Digester<'a>(&'a mut Digest, Wants);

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
        let ceiling = &mut Ceiling::new(&MemoryArgs::default());
        let check = Check { goal: Goal::Cells(5000), islands: false, ceiling };
        let outcome = check.confirm(run, Some(wrong), &[Tuning::DOUBLE_CHECK]);
        let Err(Fault::Error(error)) = outcome else { panic!("it went unnoticed") };
        assert!(error.to_string().contains("gave the digests"), "{error}");
    }
}
