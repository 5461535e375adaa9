//! A walk's state as a checkpoint: flags and counts, the walkers, the visits, then any segments.

use std::io;

use super::{Site, State, Visits, Walker};
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::MAX_INDEX;
use crate::walk::WalkRules;

impl State {
    pub(in crate::walk) fn save(&self, rules: &WalkRules, out: &mut Writer) -> io::Result<()> {
        let flags = [self.probing, self.ended, self.started].map(u64::from);
        let counts = [self.moves, self.visited, self.retreats, self.deepest_retreat];
        for word in
            flags.into_iter().chain(counts).chain([self.turn as u64, self.last, self.highest])
        {
            out.word(word)?;
        }
        for Walker { at, came_from, path, depth, retreating, stopped } in &self.walkers {
            for word in [at.index, came_from.index, *retreating, u64::from(*stopped)] {
                out.word(word)?;
            }
            out.words(path)?;
            if rules.pieces_change() {
                out.word(*depth)?;
            }
        }
        self.visits.save(out)?;
        if let Some(crossings) = &self.crossings {
            out.word(crossings.len())?;
            for cell in crossings.segments().flat_map(|&(from, to)| [from, to]) {
                out.word(rules.board.index(cell).expect("moves stay on the board"))?;
            }
        }
        Ok(())
    }

    pub(in crate::walk) fn restore(rules: &WalkRules, input: &mut Reader) -> Result<Self> {
        let most = rules.board.last();
        let site = |input: &mut Reader| input.at_most(most).map(|at| Site::new(rules.board, at));
        let mut state = Self::new(rules);
        for flag in [&mut state.probing, &mut state.ended, &mut state.started] {
            *flag = input.at_most(1)? == 1;
        }
        let Self { moves, visited, retreats, deepest_retreat, .. } = &mut state;
        for count in [moves, visited, retreats, deepest_retreat] {
            *count = input.at_most(MAX_INDEX)?;
        }
        state.turn = input.at_most(state.walkers.len() as u64 - 1)? as usize;
        (state.last, state.highest) = (input.at_most(most)?, input.at_most(most)?);
        for walker in &mut state.walkers {
            *walker = Walker {
                at: site(input)?,
                came_from: site(input)?,
                retreating: input.at_most(MAX_INDEX)?,
                stopped: input.at_most(1)? == 1,
                path: input.words()?,
                depth: if rules.pieces_change() { input.at_most(MAX_INDEX)? } else { 0 },
            };
            if walker.path.iter().any(|&index| index > most) {
                return Err(damaged());
            }
        }
        state.visits = Visits::restore(rules.visits, input)?;
        if let Some(crossings) = &mut state.crossings {
            for _ in 0..input.word()? {
                crossings.add((site(input)?.cell, site(input)?.cell));
            }
        }
        Ok(state)
    }
}
