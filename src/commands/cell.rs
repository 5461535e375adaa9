//! `cell`: a number to coordinates and back, or a view of all the cells.

use std::io::{self, Write};

use gambado_core::board::Board;
use gambado_core::{Error, Spot};

use crate::args::MemoryArgs;
use crate::cells::index_of;
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::outputs::tell;
use crate::outputs::terms::ShowArgs;

const EXAMPLES: &str = "\
Examples:
  gambado cell 2084                              its coordinates
  gambado cell -2,1 --board hex --first 0        its number
  gambado cell --show 'where gcd(x, y) == 1'     a sequence of the board alone
  gambado cell --board wedge --columns number,x,y";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("show", |arg| arg.help("List the board's cells as terms: `x`, `ray:1,1`, 'where x == y | ring'")))]
pub struct Args {
    /// A cell's number, or its coordinates
    #[arg(value_name = "NUMBER|X,Y", conflicts_with_all = ["show", "columns"])]
    cell: Option<String>,
    /// The numbering of the cells
    #[arg(long, default_value = "square")]
    board: Board,
    /// The number of the first cell [default: 1, as for `walk`; `place` and `mex` count from 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u64).range(0..=1))]
    first: Option<u64>,
    /// Print the number and the coordinates as one JSON object, or the terms as an array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    show: ShowArgs,
}

pub fn run(args: Args) -> Outcome {
    let (board, first) = (args.board, args.first.unwrap_or(1));
    if !args.show.list(board, first, args.json, &args.memory)? {
        locate(&args, board, first)?;
    }
    if args.first.is_none() {
        tell("note: this counts from 1, as `walk` does; for `place` and `mex` add `--first 0`");
    }
    Ok(())
}

fn locate(args: &Args, board: Board, first: u64) -> Outcome {
    let Some(text) = &args.cell else {
        Err(Error::usage("give a cell's number or X,Y, or list the board with `--show VIEW`"))?
    };
    let by_number = !text.contains(',');
    let spot = Spot::new(board, first, index_of(text, board, first)?);
    let answer = match (by_number, spot.z) {
        (false, _) => spot.number.to_string(),
        (true, None) => format!("{},{}", spot.x, spot.y),
        (true, Some(z)) => format!("{},{},{z}", spot.x, spot.y),
    };
    if args.json { print_json(&spot) } else { Ok(writeln!(io::stdout(), "{answer}")?) }
}
