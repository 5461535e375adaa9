//! One run from the command line, from its start or its checkpoint to its report.

use gambado_core::{Goal, Rules, Run, Status, Tuning};
use gambado_store::Digest;

use crate::args::EngineArgs;
use crate::double_check;
use crate::drive::{Output, drive};
use crate::fault::Outcome;
use crate::memory::{Ceiling, MemoryArgs};
use crate::outputs::summary::Report;

/// The options that `walk`, `place`, `mex` and `resume` share.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Compute it all again with other boundaries and no vector instructions, and compare digests
    #[arg(long)]
    pub double_check: bool,
    /// Report how a walk's lowest unvisited cell grew, and the cells that it has cut off for good
    #[arg(long)]
    pub islands: bool,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

/// A run that has come to its goal.
pub enum Verdict {
    /// Its report is left for later, since a walk's takes a search.
    Unchecked(Box<Run>),
    /// A second computation gave the same.
    Confirmed(Box<Report>),
}

impl RunArgs {
    /// Refuses, before any work is done, rules or an engine that have no report on islands.
    pub fn allow(&self, rules: &Rules, tuning: Tuning) -> Outcome {
        if self.islands {
            Run::with_tuning(rules, tuning)?.islands()?;
        }
        Ok(())
    }

    /// Drives a run, and checks it if that is asked for. `so_far` is the digest of what it has behind
    /// it, if that is known.
    pub fn play(
        &self,
        mut run: Run,
        goal: Goal,
        outputs: Vec<Box<dyn Output>>,
        so_far: Option<Digest>,
    ) -> Outcome<Verdict> {
        let ceiling = &mut Ceiling::new(&self.memory);
        let others = second_opinions(&run, self.engine.tuning());
        let mut digest = so_far.filter(|_| self.double_check);
        let mut outputs: Vec<Box<dyn Output + '_>> = outputs;
        outputs.extend(digest.as_mut().map(|digest| double_check::digester(digest, run.rules())));
        let status = drive(&mut run, goal, outputs, ceiling)?;
        if !self.double_check {
            return Ok(Verdict::Unchecked(Box::new(run)));
        }
        // Where the terms ended the run, its last slice depends on the tuning. A count does not.
        let goal = if status == Status::Running { double_check::covering(&run) } else { goal };
        let check = double_check::Check { goal, islands: self.islands, ceiling };
        Ok(Verdict::Confirmed(Box::new(check.confirm(run, digest, others)?)))
    }

    /// Prints the summary, with the outcome of any check.
    pub fn report(&self, verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Unchecked(run) => Report::new(&run, self.islands)?.print(self.json),
            Verdict::Confirmed(report) => report.print(self.json),
        }
    }
}

/// The ways in which a run that is about to be driven is checked. Any engine may have computed its
/// past, so the reference, if that is asked for, has to start afresh.
fn second_opinions(run: &Run, asked: Tuning) -> &'static [Tuning] {
    let is_afresh = run.engine() == "reference" && run.position() == Default::default();
    match asked.reference && !is_afresh {
        true => &[Tuning::DOUBLE_CHECK, Tuning::REFERENCE],
        false => &[Tuning::DOUBLE_CHECK],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_checks_a_past_that_it_may_not_have_computed() {
        for rules in ["walk", "place knight knight", "mex queen"] {
            let rules: Rules = rules.parse().unwrap();
            let mut run = Run::with_tuning(&rules, Tuning::REFERENCE).unwrap();
            assert_eq!(second_opinions(&run, Tuning::REFERENCE), [Tuning::DOUBLE_CHECK]);
            run.finish(rules.process().goal(9)).unwrap();
            assert!(second_opinions(&run, Tuning::REFERENCE).contains(&Tuning::REFERENCE));
            assert_eq!(second_opinions(&run, Tuning::default()), [Tuning::DOUBLE_CHECK]);
        }
    }
}
