//! Options that several subcommands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use gambado_core::{Goal, Process, Rules, Spec, Tuning, parse_count};
use gambado_host::{MemoryLimit, parse_size};

/// The flags of `Process::ALL[P]`, made from the core's table of them.
pub struct RuleArgs<const P: usize>(Spec);

impl<const P: usize> RuleArgs<P> {
    pub fn rules(&self) -> gambado_core::Result<Rules> {
        Rules::new(&self.0)
    }
}

impl<const P: usize> Args for RuleArgs<P> {
    fn augment_args(command: Command) -> Command {
        command.args(Process::ALL[P].flags().map(|flag| {
            let arg = Arg::new(flag.name).value_name(flag.value).help(flag.help);
            match flag.positional {
                true => arg.num_args(1..).action(clap::ArgAction::Append).required(true),
                false => arg.long(flag.name).help_heading("Rules"),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const P: usize> FromArgMatches for RuleArgs<P> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut spec = Spec::new(Process::ALL[P]);
        for flag in spec.process().flags() {
            if let Some(words) = matches.get_many::<String>(flag.name) {
                let value = words.map(String::as_str).collect::<Vec<_>>().join(" ");
                spec.set(flag.name, value).expect("the flag is the process's own");
            }
        }
        Ok(Self(spec))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// Which engine to run.
#[derive(Args)]
pub struct EngineArgs {
    /// `reference` is the plain, slow engine that the tuned ones are checked against
    #[arg(long, default_value = Tuning::NAMES[0], ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Tuning::NAMES).try_map(|name| Tuning::named(&name)))]
    engine: Tuning,
    /// Play every cell of a placement, even where a proved pattern would answer sooner
    #[arg(long)]
    no_proof: bool,
}

impl EngineArgs {
    pub fn tuning(&self) -> Tuning {
        self.engine.with_proof(!self.no_proof)
    }
}

/// How far to run.
#[derive(Args, Default)]
#[group(multiple = false)]
#[command(next_help_heading = "How far")]
pub struct GoalArgs {
    /// Stop a walk after N moves
    #[arg(long, value_name = "N", value_parser = parse_count)]
    moves: Option<u64>,
    /// Cover the first N cells, once nothing can change there
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cells: Option<u64>,
    /// Stop a placement after N pieces in all
    #[arg(long, value_name = "N", value_parser = parse_count)]
    turns: Option<u64>,
}

impl GoalArgs {
    /// The goal, if one was given, checked against the process.
    pub fn goal(&self, process: Process) -> gambado_core::Result<Option<Goal>> {
        let goal = self
            .moves
            .map(Goal::Moves)
            .or(self.cells.map(Goal::Cells))
            .or(self.turns.map(Goal::Turns));
        goal.map(|goal| goal.check(process).map(|()| goal)).transpose()
    }
}

/// How much memory to take.
#[derive(clap::Args, Default)]
pub struct MemoryArgs {
    /// Stop before the process takes more than this, such as 500M or 8G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

impl MemoryArgs {
    pub fn limit(&self) -> MemoryLimit {
        MemoryLimit::on_process(self.memory)
    }
}
