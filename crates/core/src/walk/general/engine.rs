//! The general walk as an engine: its slices, its milestones, and the replay that recovers a path.

use std::io;
use std::sync::Arc;

use super::inputs::Calculator;
use super::pieces::Pieces;
use super::play::Rest;
use super::walk::{Outset, Walk};
use super::{islands, save, scan};
use crate::base::checkpoint::{Writer, damaged};
use crate::base::cpu::Width;
use crate::base::tuning::general_walk::{MOST_STEPS, STRIDE, Sizes};
use crate::board::Cell;
use crate::engine::Engine;
use crate::expr::lanes::Machine;
use crate::walk::label_source::LabelSource;
use crate::walk::{Choice, Islands, Milestone, WalkEngine, WalkRules, WalkSummary, choices};
use crate::{Goal, Position, Result, Slice, Spot, Status, StepKind, Tuning, Wants};

pub(super) struct General {
    pub(super) walk: Walk,
    tuning: Tuning,
    /// Whether a slice has had the starts.
    pub(super) announced: bool,
    /// Some of the counts of moves 10, 100, 1000, ..., each with the lowest unvisited index then.
    pub(super) growth: Vec<(u64, u64)>,
    /// The same walk from its start, catching up to recover a path that was forgotten.
    replay: Option<Box<Walk>>,
}

impl General {
    pub(super) fn new(rules: &WalkRules, pieces: Pieces, outset: Outset, tuning: Tuning) -> Self {
        let calculator = calculator(rules, Width::allowed_by(tuning));
        Self::with(
            Walk::new(rules, Arc::new(pieces), outset, calculator, Sizes::new(tuning)),
            tuning,
        )
    }

    fn with(walk: Walk, tuning: Tuning) -> Self {
        Self { walk, tuning, announced: false, growth: Vec::new(), replay: None }
    }

    /// Walks towards `goal` for some `work`, with a stop at each power of ten.
    fn walk(&mut self, goal: u64, work: u64, slice: &mut Slice) -> Result<Status> {
        let (start, wants_steps) = (self.walk.moves(), slice.wants.has(Wants::EVENTS));
        let end = goal.min(start + if wants_steps { work.min(MOST_STEPS) } else { work });
        let most_effort = self.walk.whole_effort().saturating_add(2 * work);
        loop {
            let milestone = 10u64.saturating_pow(self.walk.moves().max(1).ilog10() + 1);
            let steps = wants_steps.then_some(&mut slice.steps);
            let rest = self.walk.burst(end.min(milestone), most_effort, steps);
            let moves = self.walk.moves();
            if moves == milestone {
                let lowest = scan::lowest(self.walk.rules.board, &self.walk.state.tiles.snapshot());
                self.growth.extend(lowest.map(|index| (moves, index)));
            }
            match rest {
                Ok(Rest::Ended) => return Ok(Status::Ended),
                // A fault here belongs to a move that nobody has asked for.
                Ok(Rest::Reached) | Err(_) if moves >= goal => return Ok(Status::Reached),
                Err(error) if moves == start => return Err(error),
                Ok(Rest::Lost) => self.replay = Some(Box::new(self.fresh_walk())),
                Ok(_) if moves < end && self.walk.spend(0) <= most_effort => continue,
                Ok(Rest::Tired) if moves >= goal => continue,
                // The next slice meets a fault again, once this one has handed out its moves.
                _ => {}
            }
            return Ok(Status::Running);
        }
    }

    /// The walk at its start, to forget nothing this time.
    fn fresh_walk(&self) -> Walk {
        let Walk { rules, state, calculator: Calculator { width, .. }, sizes, .. } = &self.walk;
        let outset = Outset { keeps_paths: true, ..Outset::start(rules) };
        Walk::new(rules, state.pieces.clone(), outset, calculator(rules, *width), *sizes)
    }

    /// Takes the replay further, and goes on with it once it has caught up.
    fn catch_up(&mut self, mut replay: Box<Walk>, work: u64) -> Result<()> {
        let most_effort = replay.whole_effort().saturating_add(2 * work);
        let cells = |walk: &Walk| {
            (0..walk.state.walkers.len()).map(|w| walk.state.cell_of(w)).collect::<Vec<_>>()
        };
        loop {
            match replay.burst(self.walk.moves(), most_effort, None) {
                Ok(Rest::Tired) if replay.spend(0) <= most_effort => continue,
                Ok(Rest::Tired) => self.replay = Some(replay),
                Ok(Rest::Reached) if cells(&replay) == cells(&self.walk) => self.walk = *replay,
                // Only a checkpoint can have led somewhere that the rules do not.
                _ => return Err(damaged()),
            }
            return Ok(());
        }
    }

    fn spot(&self, index: u64) -> Spot {
        Spot::new(self.walk.rules.board, self.walk.rules.first, index)
    }
}

fn calculator(rules: &WalkRules, width: Width) -> Calculator {
    Calculator { machine: Machine::default(), labels: rules.labels(), width }
}

impl Engine for General {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        let state = &self.walk.state;
        if !std::mem::replace(&mut self.announced, true) && slice.wants.has(Wants::EVENTS) {
            slice.steps.extend((0..state.walkers.len()).map(|w| state.step(w, StepKind::Start)));
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        match self.replay.take_if(|_| self.walk.moves() < goal) {
            Some(replay) => self.catch_up(replay, work).map(|()| Status::Running),
            None => self.walk(goal, work, slice),
        }
    }

    fn stride(&self) -> u64 {
        STRIDE
    }

    fn name(&self) -> &'static str {
        "general"
    }

    fn position(&self) -> Position {
        Position { moves: self.walk.moves(), ..Position::default() }
    }

    fn effort(&self) -> u64 {
        self.walk.whole_effort()
    }

    fn memory(&self) -> u64 {
        (self.walk.memory() + self.replay.as_ref().map_or(0, |replay| replay.memory())) as u64
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        save::write(self, out)
    }
}

impl WalkEngine for General {
    fn summary(&self) -> WalkSummary {
        let Walk { rules, state, .. } = &self.walk;
        let (archive, last) = (state.tiles.snapshot(), state.site(self.at()).index);
        let unvisited = scan::unvisited(rules.board, rules.first, &archive);
        let several = (0..state.walkers.len()).filter(|_| state.walkers.len() > 1);
        WalkSummary {
            moves: state.progress.moves,
            trapped: state.progress.ended,
            last: self.spot(last),
            lowest_unvisited: unvisited.lowest,
            nearest_unvisited_taxicab: unvisited.taxicab,
            nearest_unvisited_euclid: unvisited.euclid,
            highest_visited: self.spot(scan::highest(rules.board, &archive, last)),
            retreats: state.progress.retreats,
            deepest_retreat: state.progress.deepest_retreat,
            walkers: several
                .map(|walker| self.spot(state.site(state.cell_of(walker)).index))
                .collect(),
            undone: 0,
        }
    }

    /// Keeps the sieved labels and functions, and the tables of pieces that are the same.
    fn restart(&mut self, rules: &WalkRules) -> bool {
        if !super::is_chosen(rules, self.tuning) {
            return false;
        }
        let Walk { rules: old, state, calculator: kept, sizes, .. } = &mut self.walk;
        let mut calculator = std::mem::replace(kept, calculator(rules, kept.width));
        let named = |rules: &WalkRules| match rules.labelling {
            Some(LabelSource::Named(named)) => Some(named),
            _ => None,
        };
        if named(rules).is_none() || named(rules) != named(old) {
            calculator.labels = rules.labels();
        }
        let pieces = if Pieces::are_alike(rules, old) {
            state.pieces.clone()
        } else {
            Pieces::new(rules).into()
        };
        *self = Self::with(
            Walk::new(rules, pieces, Outset::start(rules), calculator, *sizes),
            self.tuning,
        );
        true
    }

    fn visits(&self, cell: Cell) -> u32 {
        self.walk.state.tiles.visits(cell)
    }

    fn at(&self) -> Cell {
        self.walk.state.cell_of(self.walk.state.progress.mover)
    }

    fn choices(&self) -> Option<Result<Vec<Choice>>> {
        Some(choices::list(&self.walk.rules, &self.walk.state, None))
    }

    fn islands(&self) -> Option<Result<Islands>> {
        let milestone = |&(moves, index)| Milestone { moves, lowest_unvisited: self.spot(index) };
        let mut found = Islands {
            growth: self.growth.iter().map(milestone).collect(),
            deepest_retreat: self.walk.state.progress.deepest_retreat,
            ..Islands::default()
        };
        Some(islands::find(&self.walk, &mut found).map(|()| found))
    }
}
