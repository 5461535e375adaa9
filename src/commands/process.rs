//! `walk`, `place` and `mex`.

use gambado_core::{Digest, Error, Goal, Process, Run};
use gambado_picture::Options;
use gambado_picture::plot::SharePlot;

use crate::args::{GoalArgs, RuleArgs};
use crate::fault::Outcome;
use crate::outputs::picture::PictureArgs;
use crate::outputs::save::SaveArgs;
use crate::outputs::terms::ShowArgs;
use crate::outputs::{Outputs, explanation};
use crate::play::RunArgs;
use crate::watch::Terminal;

/// The options of `Process::ALL[P]`.
#[derive(clap::Args)]
#[command(mut_args(|arg| suit(arg, Process::ALL[P])))]
pub struct Args<const P: usize> {
    #[command(flatten)]
    rules: RuleArgs<P>,
    /// Print why a cell, given by its number or as X,Y, is as it is
    #[arg(long, value_name = "CELL")]
    #[arg(conflicts_with_all = ["show", "columns", "output", "plot", "save", "double_check", "islands"])]
    explain: Option<String>,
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

/// Words an option's help for the process, and keeps one that it refuses out of the help.
fn suit(arg: clap::Arg, process: Process) -> clap::Arg {
    let name = arg.get_id().as_str();
    if name == "explain" && process == Process::Walk {
        return arg.value_name("MOVE").help("Print why a move, counted from 1, was chosen");
    }
    let unsuited = Goal::named(name, 0).is_some_and(|goal| goal.check(process).is_err())
        || name == "islands" && process != Process::Walk
        || name == "no_proof" && process != Process::Place;
    arg.hide(unsuited)
}

pub fn run<const P: usize>(mut args: Args<P>) -> Outcome {
    args.picture.title = args.show.plot().title.clone();
    args.show.plot().keep_apart_from(args.picture.path())?;
    let rules = args.rules.rules()?;
    let given = args.goal.goal(rules.process())?;
    let goal = if given.is_some() { given } else { args.picture.goal(&rules)? };
    // A plot of the run takes it as far as a picture would.
    let plotted =
        (goal.is_none() && args.show.plots_run()).then(|| Options::default().goal(&rules));
    let goal = goal.or(plotted.transpose()?);
    let (goal, how) = (goal.unwrap_or(Goal::End), &args.run);
    let terms = args.show.output(&rules, goal, given.is_some(), how.json, how.double_check)?;
    if let Some(text) = &args.explain {
        return explanation::print(&rules, text, how.json, Terminal::new(&how.memory));
    }
    if let (None, Err(error)) = (&terms, rules.check_reachable(goal)) {
        Err(error.reworded(format!("{error}, a view with --show, or a picture with -o")))?;
    }
    if terms.as_ref().is_some_and(|terms| terms.prints) && how.islands {
        return Err(Error::usage("`--show` prints no summary, so leave out `--islands`").into());
    }
    how.allow(&rules, how.engine.tuning())?;
    let run = Run::with_tuning(&rules, how.engine.tuning())?;
    let picture = args.picture.output(&rules, goal, &how.memory)?;
    let shares = if terms.is_none() { args.show.plot().open()? } else { None };
    let shares = shares.map(|file| SharePlot::new(&rules).map(|plot| (plot, file))).transpose()?;
    // The saved file is made last, so that a usage error leaves none behind.
    let save = args.save.output(&run, goal)?;
    how.play(run, goal, Outputs { save, terms, picture, shares }, Some(Digest::default()))
}
