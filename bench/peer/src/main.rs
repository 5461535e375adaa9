//! `gambado-peer CELLS MATRIX A,B A,B...` plays one leaper a player with `ulam-leapers`, until
//! about CELLS cells are final. It prints how many are. MATRIX is as in gambado's `--blocked-by`:
//! a row of digits for each player, which says whose attacks block that player.

use std::error::Error;

use ulam_leapers::game::piece::LeaperAttacks;
use ulam_leapers::game::simulation::{Game, Simulation, SimulationLimits};
use ulam_leapers::math::coords::GridVector;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let cells: u64 = args.next().ok_or("give a count of cells")?.parse()?;
    let matrix = args.next().ok_or("give a matrix such as 01,10")?;
    let mut simulation = Simulation::new();
    let mut players = Vec::new();
    for leap in args {
        let (a, b) = leap.split_once(',').ok_or("a leap looks like 1,2")?;
        let leap = GridVector::new(a.parse()?, b.parse()?);
        players.push(simulation.add_player(LeaperAttacks::from_canonical(&leap)));
    }
    for (&player, row) in players.iter().zip(matrix.split(',')) {
        for (&enemy, _) in players.iter().zip(row.chars()).filter(|&(_, digit)| digit == '1') {
            simulation.add_player_enemy(player, enemy);
        }
    }
    let limits = SimulationLimits::new().with_complete_shell_limit(cells.isqrt() / 2);
    simulation.simulate(limits).map_err(|error| format!("{error:?}"))?;
    let side = 2 * simulation.complete_shells() as u64 + 1;
    println!("{}", side * side);
    Ok(())
}
