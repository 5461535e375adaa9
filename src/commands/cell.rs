//! `cell`: a number to coordinates and back, or a view of all the cells.

use std::io::{self, Write};

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::{Error, Result, Spot, parse_count, parse_integer};

use crate::args::MemoryArgs;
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
    if args.show.list(board, first, args.json, &args.memory)? {
        return Ok(());
    }
    let Some(text) = &args.cell else {
        Err(Error::usage("give a cell's number or X,Y, or list the board with `--show VIEW`"))?
    };
    let text = text.trim().trim_start_matches('(').trim_end_matches(')');
    let by_number = !text.contains(',');
    let index =
        if by_number { index_of_number(text, board, first)? } else { index_of_cell(text, board)? };
    let spot = Spot::new(board, first, index);
    if args.json {
        return print_json(&spot);
    }
    let answer = match (by_number, spot.z) {
        (false, _) => spot.number.to_string(),
        (true, None) => format!("{},{}", spot.x, spot.y),
        (true, Some(z)) => format!("{},{},{z}", spot.x, spot.y),
    };
    writeln!(io::stdout(), "{answer}")?;
    if args.first.is_none() {
        tell("note: this counts from 1, as `walk` does; for `place` and `mex` add `--first 0`");
    }
    Ok(())
}

fn index_of_number(text: &str, board: Board, first: u64) -> Result<u64> {
    let last = *board.numbers(first).end();
    match parse_count(text)? {
        number if (first..=last).contains(&number) => Ok(number - first),
        _ => Err(Error::usage(format!(
            "there is no cell {text}; with `--first {first}` the numbers run from {first} to {last}"
        ))),
    }
}

fn index_of_cell(text: &str, board: Board) -> Result<u64> {
    let parts = text.split(',').map(parse_integer).collect::<Result<Vec<_>>>()?;
    let cell = match (&parts[..], board.lattice()) {
        (&[x, y, z], Lattice::Cubic) => Cell { x, y, z },
        (_, Lattice::Cubic) => {
            return Err(Error::usage(format!("`{text}` is not a cell; give X,Y,Z")));
        }
        (&[x, y], _) => Cell::new(x, y),
        _ => {
            return Err(Error::usage(format!(
                "`{text}` is not a cell; give X,Y, or a number without commas"
            )));
        }
    };
    board.index(cell).ok_or_else(|| {
        Error::usage(format!(
            "the board `{board}` has no cell ({text}) among its numbers up to the limit of {}",
            board.limit()
        ))
    })
}
