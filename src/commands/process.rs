//! `walk`, `place` and `mex`.

use std::io::{self, Write};

use gambado_core::{Error, Goal, Process, Rules, Run};
use gambado_store::Digest;

use crate::args::{GoalArgs, RuleArgs};
use crate::fault::Outcome;
use crate::outputs::farewell::Farewell;
use crate::outputs::picture::PictureArgs;
use crate::outputs::save::SaveArgs;
use crate::outputs::terms::ShowArgs;
use crate::play::{RunArgs, Verdict};

/// The options of `Process::ALL[P]`.
#[derive(clap::Args)]
#[command(mut_args(|arg| hide_unsuited(arg, Process::ALL[P])))]
pub struct Args<const P: usize> {
    #[command(flatten)]
    rules: RuleArgs<P>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    save: SaveArgs,
}

/// Keeps an option that the process refuses out of its help.
fn hide_unsuited(arg: clap::Arg, process: Process) -> clap::Arg {
    let name = arg.get_id().as_str();
    let unsuited = Goal::named(name, 0).is_some_and(|goal| goal.check(process).is_err())
        || name == "islands" && process != Process::Walk;
    arg.hide(unsuited)
}

pub fn run<const P: usize>(args: Args<P>) -> Outcome {
    let rules = args.rules.rules()?;
    let given = args.goal.goal(rules.process())?;
    let goal = if given.is_some() { given } else { args.picture.goal(&rules)? };
    let terms =
        args.show.output(&rules, goal.unwrap_or(Goal::End), given.is_some(), args.run.json)?;
    let shows_terms = terms.is_some();
    if goal.is_none() && !shows_terms && rules.endless() {
        return Err(endless(&rules, ", a view with --show, or a picture with -o").into());
    }
    if shows_terms && args.run.islands {
        return Err(Error::usage("`--show` prints no summary, so leave out `--islands`").into());
    }
    args.run.allow(&rules, args.run.engine.tuning())?;
    let goal = goal.unwrap_or(Goal::End);
    let run = Run::with_tuning(&rules, args.run.engine.tuning())?;
    let picture = args.picture.output(&rules, goal, &args.run.memory)?;
    // The saved file is made last, so that a wrong call leaves none behind.
    let save = args.save.output(&run, goal)?;
    let silent = rules.process() == Process::Walk && save.is_none() && !shows_terms;
    let farewell = silent.then(|| Box::new(Farewell) as _);
    let outputs = [save, terms, picture, farewell].into_iter().flatten().collect();
    match args.run.play(run, goal, outputs, Some(Digest::default()))? {
        verdict if !shows_terms => args.run.report(verdict),
        Verdict::Confirmed(report) => {
            // Stdout holds the terms.
            report.double_check.iter().for_each(|agreed| _ = writeln!(io::stderr(), "{agreed}"));
            Ok(())
        }
        Verdict::Unchecked(_) => Ok(()),
    }
}

/// The refusal of a run that has no end and no count. `others` names any other ways out.
pub fn endless(rules: &Rules, others: &str) -> Error {
    let unit = rules.process().unit();
    Error::usage(format!("this run never ends; give it a count such as `--{unit} 1e6`{others}"))
}
