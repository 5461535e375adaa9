//! `draw`.

use std::path::{Path, PathBuf};

use gambado_core::catalogue::{self, Entry, Length};
use gambado_core::{Error, Goal, Process, Result, Rules, Run, Status};
use gambado_picture::{Format, Options, Painter, Picture};
use gambado_store::Saved;

use crate::args::{EngineArgs, GoalArgs, MemoryArgs};
use crate::fault::Outcome;
use crate::outputs::picture::{Destination, PictureArgs};
use crate::outputs::{Outputs, tell};
use crate::subject;
use crate::watch::Terminal;

/// With no count, the moves of a walk that is known never to end.
const ENDLESS_MOVES: u64 = 10_000;

/// A run of fewer moves or cells is repeated too quickly to be worth a note.
const LONG_RUN: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.required(true)))]
pub struct Args {
    /// An A-number, or a saved run
    #[arg(value_name = "A-NUMBER|FILE")]
    source: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    picture: PictureArgs,
    /// Caption the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let (Some(path), Some(mut options)) = (args.picture.path(), args.picture.options()?) else {
        unreachable!("-o is required");
    };
    options.caption = args.title;
    let (rules, goal, capped) = if let Some(id) = subject::a_number(&args.source) {
        let entry = catalogue::find(id)?;
        let rules = entry.rules()?;
        options.title = Some(entry.id().to_owned());
        match (args.goal.goal(rules.process())?, entry.length()) {
            (Some(goal), _) => (rules, goal, false),
            (None, length) => {
                let goal = usual_goal(entry, &rules, &options)?;
                let capped = goal.count().is_some() && length != Length::Infinite;
                (
                    rules.clone(),
                    goal,
                    capped && rules.process() == Process::Walk && !rules.endless(),
                )
            }
        }
    } else {
        let saved = Saved::open(&args.source)?;
        check_region(&saved, &options, &args.source)?;
        let asked = args.goal.goal(saved.rules().process())?;
        let goal = saved_goal(&saved, asked, &args.source)?;
        if goal == saved.reached()
            && let Some(picture) = Picture::from_saved(&saved, &options)?
        {
            return Destination::open(path, &args.memory)?.write(picture);
        }
        if goal.count().is_some_and(|(_, count)| count >= LONG_RUN) {
            tell(
                "note: the file does not hold what this picture needs, so the run is played again",
            );
        }
        (saved.rules().clone(), goal, false)
    };
    let painter = Painter::new(&rules, goal, &options)?;
    let picture = Some(Destination::open(path, &args.memory)?.fed_by(painter));
    let outputs = Outputs { picture, ..Outputs::default() };
    let mut run = Run::with_tuning(&rules, args.engine.tuning())?;
    let status = outputs.drive(&mut run, goal, None, &mut Terminal::new(&args.memory))?;
    run.pattern().into_iter().for_each(|pattern| tell(pattern.proof()));
    if let (true, Status::Reached, Goal::Moves(moves)) = (capped, status, goal) {
        tell(format!("drew the first {moves} moves; for more, give --moves"));
    }
    Ok(())
}

/// The goal that fills the picture. A walk stops at the latest after some seconds' worth of moves.
fn usual_goal(entry: &Entry, rules: &Rules, options: &Options) -> Result<Goal> {
    Ok(match options.goal(rules)? {
        Goal::End if rules.process() == Process::Walk => Goal::Moves(match options.format {
            _ if entry.length() == Length::Infinite => ENDLESS_MOVES,
            Format::Svg | Format::Text => 2_000_000,
            _ if Run::new(rules)?.engine() != "tiles" => 10_000_000,
            _ => 100_000_000,
        }),
        goal => goal,
    })
}

/// The count that was asked for if the file has come so far, or else how far it has come.
fn saved_goal(saved: &Saved, asked: Option<Goal>, path: &Path) -> Result<Goal> {
    let position = saved.position();
    let Some((goal, (unit, count))) = asked.and_then(|goal| Some((goal, goal.count()?))) else {
        return Ok(saved.reached());
    };
    let (has, file) = (position.towards(goal), path.display());
    if count > has && saved.status() != Status::Ended {
        return Err(Error::usage(format!(
            "`{file}` has only {has} {unit}; extend it with `gambado resume {file} --{unit} {count}`"
        )));
    }
    Ok(goal)
}

/// Refuses a region in which a placement or a colouring has no cell yet.
fn check_region(saved: &Saved, options: &Options, path: &Path) -> Result<()> {
    let (Some(region), Goal::Cells(_)) = (options.region, saved.goal()) else { return Ok(()) };
    let (board, cells) = (saved.rules().board(), saved.position().cells);
    let apart = board.bounds(cells).overlap(region).is_none();
    match board.highest_within(region).filter(|_| apart) {
        Some(highest) => Err(Error::usage(format!(
            "`{0}` has no cell in that region; extend it with `gambado resume {0} --cells {1}`",
            path.display(),
            highest + 1
        ))),
        None => Ok(()),
    }
}
