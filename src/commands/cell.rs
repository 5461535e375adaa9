//! `cell`: a number to coordinates, and back.

use std::io::{self, Write};

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::{Error, Result, Spot, parse_count, parse_integer};

use crate::fault::Outcome;
use crate::outputs::summary::print_json;

#[derive(clap::Args)]
pub struct Args {
    /// A cell's number, or its coordinates
    #[arg(value_name = "NUMBER|X,Y")]
    cell: String,
    /// The numbering of the cells
    #[arg(long, default_value = "square")]
    board: Board,
    /// The number of the first cell
    #[arg(long, value_name = "0|1", default_value = "1", value_parser = clap::value_parser!(u64).range(0..=1))]
    first: u64,
    /// Print the number and the coordinates as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let text = args.cell.trim().trim_start_matches('(').trim_end_matches(')');
    let by_number = !text.contains(',');
    let index =
        if by_number { index_of_number(text, &args)? } else { index_of_cell(text, args.board)? };
    let spot = Spot::new(args.board, args.first, index);
    if args.json {
        return print_json(&spot);
    }
    let answer = match (by_number, spot.z) {
        (false, _) => spot.number.to_string(),
        (true, None) => format!("{},{}", spot.x, spot.y),
        (true, Some(z)) => format!("{},{},{z}", spot.x, spot.y),
    };
    Ok(writeln!(io::stdout(), "{answer}")?)
}

fn index_of_number(text: &str, &Args { board, first, .. }: &Args) -> Result<u64> {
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
            "the board `{board}` has no cell ({text}) among its numbers up to the limit of 10^18"
        ))
    })
}
