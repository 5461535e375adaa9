//! `walk`, `place` and `mex`.

use gambado_core::{Error, Goal, Process, Rules, Run, Tuning};
use gambado_store::Digest;

use crate::args::{GoalArgs, RuleArgs};
use crate::fault::Outcome;
use crate::memory::{Ceiling, MemoryArgs};
use crate::outputs::double_check::CheckArgs;
use crate::outputs::picture::PictureArgs;
use crate::outputs::save::SaveArgs;
use crate::outputs::terms::ShowArgs;

/// The options of `Process::ALL[P]`.
#[derive(clap::Args)]
#[command(mut_arg("islands", |arg| arg.hide(Process::ALL[P] != Process::Walk)))]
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

/// The options that `resume` has too.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
    /// `reference` is the plain, slow engine that the tuned ones are checked against
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: EngineChoice,
    #[command(flatten)]
    pub check: CheckArgs,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

impl RunArgs {
    pub fn tuning(&self) -> Tuning {
        self.engine.tuning()
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum EngineChoice {
    Auto,
    Reference,
}

impl EngineChoice {
    pub fn tuning(self) -> Tuning {
        match self {
            Self::Auto => Tuning::default(),
            Self::Reference => Tuning::REFERENCE,
        }
    }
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
    if shows_terms && args.run.check.islands {
        return Err(Error::usage("`--show` prints no summary, so leave out `--islands`").into());
    }
    args.run.check.allow(&rules, args.run.tuning())?;
    let goal = goal.unwrap_or(Goal::End);
    let mut ceiling = Ceiling::new(&args.run.memory)?;
    let run = Run::with_tuning(&rules, args.run.tuning())?;
    let picture = args.picture.output(&rules, goal, &args.run.memory)?;
    // The saved file is made last, so that a wrong call leaves none behind.
    let save = args.save.output(&run, goal)?;
    let outputs = [save, terms, picture].into_iter().flatten().collect();
    let verdict =
        args.run.check.drive(run, goal, outputs, Some(Digest::default()), &mut ceiling)?;
    if shows_terms {
        verdict.note();
        return Ok(());
    }
    verdict.print(args.run.json)
}

/// The refusal of a run that has no end and no count. `others` names any other ways out.
pub fn endless(rules: &Rules, others: &str) -> Error {
    let count = if rules.process() == Process::Walk { "--moves 1e6" } else { "--cells 1e6" };
    Error::usage(format!("this run never ends; give it a count such as `{count}`{others}"))
}
