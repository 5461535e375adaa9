//! `walk`, `place` and `mex`.

use gambado_core::{Error, Goal, Process, Run, Tuning};

use crate::args::{GoalArgs, RuleArgs};
use crate::drive::drive;
use crate::fault::Outcome;
use crate::memory::{Ceiling, MemoryArgs};
use crate::outputs::picture::PictureArgs;
use crate::outputs::save::SaveArgs;
use crate::outputs::summary;
use crate::outputs::terms::ShowArgs;

/// The options of `Process::ALL[P]`.
#[derive(clap::Args)]
pub struct Args<const P: usize> {
    #[command(flatten)]
    rules: RuleArgs<P>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// `reference` is the plain, slow engine that the tuned ones are checked against
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: EngineChoice,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    save: SaveArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineChoice {
    Auto,
    Reference,
}

pub fn run<const P: usize>(args: Args<P>) -> Outcome {
    let rules = args.rules.rules()?;
    let goal = match args.goal.goal(rules.process())? {
        None => args.picture.goal(&rules)?,
        given => given,
    };
    let terms = args.show.output(&rules, goal.is_some(), args.json)?;
    let shows_terms = terms.is_some();
    if goal.is_none() && !shows_terms && rules.endless() {
        let count = if rules.process() == Process::Walk { "--moves 1e6" } else { "--cells 1e6" };
        return Err(Error::usage(format!(
            "this run never ends; give it a count such as `{count}`, a view with --show, or a picture with -o"
        ))
        .into());
    }
    let goal = goal.unwrap_or(Goal::End);
    let tuning = match args.engine {
        EngineChoice::Auto => Tuning::default(),
        EngineChoice::Reference => Tuning::REFERENCE,
    };
    let mut ceiling = Ceiling::new(&args.memory)?;
    let mut run = Run::with_tuning(&rules, tuning)?;
    let picture = args.picture.output(&rules, goal)?;
    // The saved file is made last, so that a wrong call leaves none behind.
    let save = args.save.output(&run, goal)?;
    drive(&mut run, goal, [save, terms, picture].into_iter().flatten().collect(), &mut ceiling)?;
    if shows_terms { Ok(()) } else { summary::print(&run.summary(), args.json) }
}
