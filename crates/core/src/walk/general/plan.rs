//! The plan: which tests and keys go into tables, and which are worked out for each move.
//!
//! A formula that depends on one thing alone goes into that thing's table: the cell, the leap with
//! the one before, or a count. Keys go in from the first, until one does not or the word is full.
//! A quick key that depends on several things and cannot fail has its bits filled in on each move.

use std::ops::Range;

use super::geometry::{CELLS, Offsets, places};
use super::horizon::{Horizon, is_inside};
use super::inputs::{Calculator, Cells, Lanes, Sources};
use super::legs;
use super::pieces::LeapId;
use super::state::State;
use super::table::{Draft, Table, Words};
use super::terms::{Input, Terms, labelled_end, reads};
use super::word::{DOUBTFUL, Field, NO_MOVE, RANK_BITS};
use crate::base::tuning::general_walk::MOST_TABLED_VISITS;
use crate::board::Cell;
use crate::expr::lanes::{BLOCK, Graph, Interval, MAX_LANES, Registers, Routine, TermId};
use crate::walk::WalkRules;
use crate::walk::limit::is_past_limit;
use crate::walk::names::{NUMBER, Name};

/// What each table may read.
const TABLES: [u8; 5] =
    [reads::CELL, reads::LEAP | reads::LAST_LEAP, reads::VISITS, reads::NEIGHBOURS, reads::EXITS];

/// The choices that a plan is made from.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) horizon: Horizon,
    /// Whether the walk stands on enough of each tile for the cells' table to pay.
    pub(super) is_dense: bool,
    /// The bits of a word that keys and lane may use.
    pub(super) rank_bits: u32,
}

/// The tables' words for all but the cell.
#[derive(Default)]
pub(super) struct Parts {
    /// For each kind, a row of blocks for each leap before. Each word has its lane.
    pub(super) by_leap: Vec<Vec<[u64; BLOCK]>>,
    /// The blocks from one row to the next, or 0 if one row does for all.
    pub(super) row_stride: usize,
    /// What a cell's word holds for each count of visits. It is empty if no table reads `visits`.
    by_visits: Vec<u64>,
    /// The bits of those words' keys.
    visits_mask: u64,
    /// For each kind, the places of tallies, each with a word for each count.
    pub(super) by_tally: Vec<Vec<(usize, Box<[u64; 256]>)>>,
    /// The bits of a word that hold the lane.
    pub(super) lane_mask: u64,
    /// Where a word holds its cell's number, if it does.
    pub(super) number: Option<Field>,
    /// Whether two moves can have the same word but for the lane.
    pub(super) may_tie: bool,
}

impl Parts {
    /// A cell's word once it has had so many visits. Its flags stay: a cell that is barred gets no more
    /// visits, and a doubt only costs time.
    #[inline(always)]
    pub(super) fn after_visit(&self, word: u64, visits: u32) -> u64 {
        word & !self.visits_mask | self.by_visits.get(visits as usize).unwrap_or(&0)
    }
}

/// The tests and keys that are worked out for each move.
pub(super) struct Remainder {
    /// The keys that have bits in the word.
    pub(super) by_move: Table,
    pub(super) move_registers: Registers,
    pub(super) tests: Vec<Routine<Input>>,
    pub(super) keys: Vec<Routine<Input>>,
    /// So many keys must be worked out for every allowed move, since the last of them may fail.
    pub(super) sure_keys: usize,
    /// Whether to test the moves one by one from the best. The tests are then slow, and nothing fails.
    pub(super) tests_last: bool,
    pub(super) registers: Registers,
    /// The tests again, for one move at a time.
    pub(super) lone_tests: Vec<Routine<Input>>,
    pub(super) lone_registers: Registers<1>,
    /// Whether those and `by_move` read only the two ends of a move and the leap before it.
    pub(super) is_local: bool,
}

pub(super) struct Plan {
    pub(super) parts: Parts,
    pub(super) remainder: Remainder,
    /// Whether words put most moves in order, and no test that is left can fail.
    pub(super) is_tabled: bool,
    /// About how many tens of nanoseconds a move takes that words do not settle, calls apart.
    pub(super) move_effort: u64,
    /// The fastest loop, if it applies.
    pub(super) walk_leg: Option<legs::Loop>,
    pub(super) other_names: Vec<Name>,
    by_cell: Table,
    registers: Registers,
    /// The cells of each quarter of a tile, from its corner.
    quarters: Vec<Offsets>,
    /// Whether the whole horizon is on the board, and has labels.
    is_inside: bool,
}

impl Plan {
    pub(super) fn new(
        rules: &WalkRules,
        state: &State,
        outlook: Outlook,
        with: &mut Calculator,
    ) -> Self {
        let Outlook { horizon, is_dense, rank_bits } = outlook;
        let mut graph = Graph::new(reads::MOVE | reads::FROM | reads::LAST_LEAP);
        let mut terms = Terms::new(rules, horizon);
        let mut lower = |formula| terms.formula(&mut graph, formula);
        let mut tests: Vec<TermId> = rules.tests.iter().map(&mut lower).collect();
        let mut keys: Vec<TermId> = rules.keys.iter().map(&mut lower).collect();
        let number = terms.name(&mut graph, NUMBER, &[]);
        keys.push(number);
        // No two moves tie on the number, so later keys matter only if they may fail.
        let decisive = 1 + keys.iter().take_while(|&&key| key != number).count();
        if !keys[decisive..].iter().any(|&key| graph.interval(key).may_fail) {
            keys.truncate(decisive);
        }
        tests.retain(|&test| graph.truth(test) != Some(true));
        keys.retain(|&key| graph.interval(key).constant().is_none());

        let most_visits = rules.visits.unwrap_or(u32::MAX).min(horizon.visits);
        let table_of = |term: TermId| {
            let table = TABLES.iter().position(|table| graph.reads(term) & !table == 0)?;
            [is_dense, true, most_visits <= MOST_TABLED_VISITS, true, true][table].then_some(table)
        };
        let is_quick = |key| is_dense && !graph.is_slow(key) && !graph.interval(key).may_fail;
        let table_of_key = |key| table_of(key).or(is_quick(key).then_some(TABLES.len()));
        let mut drafts: [Draft; TABLES.len() + 1] = Default::default();
        let lane_bits = (state.pieces.blocks * BLOCK).next_power_of_two().ilog2();
        share_tests(&graph, &mut tests, table_of, &mut drafts);
        let is_full =
            share_keys(&graph, &mut keys, table_of_key, &mut drafts, lane_bits..rank_bits);
        let mut fields = drafts[0].keys.iter();
        let number =
            fields.find(|(key, field)| *key == number && field.dropped == 0).map(|it| it.1);
        let [drafts @ .., by_move] = drafts;
        let remainder = Remainder::new(&graph, tests, keys, by_move, state.pieces.blocks, with);
        let [by_cell, others @ ..] =
            drafts.map(|draft| Table::new(draft, &graph, &mut with.machine));

        let quarter = |first| {
            let offset = |lane| state.tiles.shape.point(Cell::default(), first + lane);
            Offsets::new(&std::array::from_fn::<_, MAX_LANES, _>(offset))
        };
        let steps = remainder.tests.iter().chain(&remainder.keys).map(Routine::steps);
        let mut plan = Self {
            parts: Parts {
                lane_mask: (1 << lane_bits) - 1,
                number,
                may_tie: !remainder.keys.is_empty(),
                ..Parts::default()
            },
            is_tabled: !remainder.tests.iter().any(|test| test.may_fail)
                && remainder.sure_keys == 0
                && (is_full || remainder.keys.is_empty()),
            move_effort: 2 + (steps.sum::<usize>() + remainder.by_move.steps()) as u64 / 2,
            walk_leg: None,
            remainder,
            other_names: terms.other_names,
            by_cell,
            registers: Registers::new(&graph, MAX_LANES / BLOCK),
            quarters: (0..CELLS).step_by(MAX_LANES).map(quarter).collect(),
            is_inside: is_inside(rules.board, horizon.cells, labelled_end(rules)),
        };
        plan.fill_parts(rules, state, &others, most_visits, with);
        plan.walk_leg = legs::find(state, &plan);
        plan
    }

    fn fill_parts(
        &mut self,
        rules: &WalkRules,
        state: &State,
        [by_leap, by_visits, by_neighbours, by_exits]: &[Table; 4],
        most_visits: u32,
        Calculator { machine, labels, width }: &mut Calculator,
    ) {
        let Self { parts, registers, other_names, .. } = self;
        let pieces = &*state.pieces;
        let sources = &mut Sources { rules, labels, other_names, number: None };
        let mut words = |table: &Table, kind: usize, last_leap, first: u32, count: u32| {
            let (from, offsets) = (Cell::new(first.into(), 0), &pieces.kinds[kind].offsets);
            let lanes = &Lanes { kind, last_leap, ..Lanes::around(from, offsets) };
            let cells = Cells { sources, state, lanes, words: &[], first: 0 };
            let (wanted, mut out) = (1u64.unbounded_shl(count).wrapping_sub(1), [0; MAX_LANES]);
            Words { table, machine, registers, cells, wanted, out: &mut out }.fill(*width);
            out
        };
        let looks_back = rules.uses(|name| matches!(name, Name::Turn | Name::LastStep(_)));
        let rows = if looks_back && !by_leap.is_empty() { pieces.leaps.len() } else { 1 };
        parts.row_stride = if rows > 1 { pieces.blocks } else { 0 };
        for (kind, piece) in pieces.kinds.iter().enumerate() {
            let mut blocks = Vec::new();
            for last_leap in 0..rows {
                let mut row =
                    words(by_leap, kind, last_leap as LeapId, 0, piece.landings.count as u32);
                row.iter_mut().zip(0..).for_each(|(word, lane)| *word |= lane);
                blocks.extend(&row.as_chunks().0[..pieces.blocks]);
            }
            parts.by_leap.push(blocks);
        }
        let mut by_count = |table, end: u32| -> Vec<u64> {
            let firsts = (0..=end).step_by(MAX_LANES);
            firsts.flat_map(|first| words(table, 0, 0, first, end - first)).collect()
        };
        if !by_visits.is_empty() {
            parts.by_visits =
                by_count(by_visits, rules.visits.unwrap_or(u32::MAX).min(most_visits + 1));
            let sound = parts.by_visits.iter().filter(|&&word| word < DOUBTFUL);
            parts.visits_mask = sound.fold(0, |all, word| all | word);
        }
        parts.by_tally.resize(pieces.kinds.len(), Vec::new());
        for (place, tally) in state.tallies.iter().enumerate() {
            let table = if tally.name == Name::Exits { by_exits } else { by_neighbours };
            if !table.is_empty() {
                let leaps = pieces.kinds[tally.kind].landings.count;
                let by_value = by_count(table, leaps as u32 + 1);
                let word =
                    |count: usize| by_value[tally.value(count.min(leaps) as u8, leaps) as usize];
                parts.by_tally[tally.kind].push((place, Box::new(std::array::from_fn(word))));
            }
        }
    }

    /// Whether most moves need nothing but their words.
    pub(super) fn is_settled(&self) -> bool {
        self.is_tabled && self.remainder.tests.is_empty() && self.remainder.by_move.is_empty()
    }

    /// Works out the words of a hot tile.
    pub(super) fn rank(
        &mut self,
        rules: &WalkRules,
        state: &mut State,
        slot: usize,
        with: &mut Calculator,
    ) {
        let Self { by_cell: table, parts, registers, other_names, .. } = self;
        let Calculator { machine, labels, width } = with;
        let (shape, key) = (state.tiles.shape, state.tiles.headers[slot].key);
        let (board, from, end) = (rules.board, shape.point(key, 0), labelled_end(rules));
        let mut open = [!0; 4];
        if let Some(limit) = rules.visits {
            open = state.tiles.with_visits(key, limit).map(|used_up| !used_up);
        }
        let mut doubtful = Vec::new();
        if !self.is_inside && !is_inside(board, shape.bounds(key), end) {
            let is_near_limit = board.highest_within(shape.bounds(key)) >= Some(board.max_index());
            for place in places(&{ open }) {
                let cell = shape.point(key, place);
                match board.index(cell) {
                    Some(index) if index < end => continue,
                    None if !is_near_limit || !is_past_limit(board, cell) => {}
                    _ => doubtful.push(place),
                }
                open[place / 64] &= !(1 << (place % 64));
            }
        }
        let sources = &mut Sources { rules, labels, other_names, number: None };
        let mut words = [[NO_MOVE; MAX_LANES]; 4];
        for ((out, wanted), offsets) in words.iter_mut().zip(open).zip(&self.quarters) {
            if wanted != 0 {
                let lanes = &Lanes::around(from, offsets);
                let cells = Cells { sources, state, lanes, words: &[], first: 0 };
                Words { table, machine, registers, cells, wanted, out }.fill(*width);
            }
        }
        if let Some(counts) = state.tiles.counts_in(slot).filter(|_| !parts.by_visits.is_empty()) {
            for (word, &count) in words.as_flattened_mut().iter_mut().zip(counts) {
                *word = parts.after_visit(*word, count);
            }
        }
        doubtful.into_iter().for_each(|place| words.as_flattened_mut()[place] = DOUBTFUL);
        state.tiles.words[slot * CELLS..][..CELLS].copy_from_slice(words.as_flattened());
        state.tiles.headers[slot].is_ranked = true;
    }

    /// About how many tens of nanoseconds it takes to rank a tile, calls of functions apart.
    pub(super) fn tile_effort(&self) -> u64 {
        20 + 5 * self.by_cell.steps() as u64
    }

    pub(super) fn memory(&self) -> usize {
        self.registers.memory() + 2 * self.remainder.registers.memory()
    }
}

/// Moves tests to the tables. A test after one that stays and may fail stays too, since it must not
/// hide that failure.
fn share_tests(
    graph: &Graph<Input>,
    tests: &mut Vec<TermId>,
    table_of: impl Fn(TermId) -> Option<usize>,
    drafts: &mut [Draft],
) {
    let mut may_have_failed = false;
    tests.retain(|&test| {
        let table = table_of(test).filter(|_| !may_have_failed);
        match table {
            Some(table) => drafts[table].tests.push(test),
            None => may_have_failed |= graph.interval(test).may_fail,
        }
        table.is_none()
    });
}

/// Moves the first keys to the tables, into the `free` bits of a word. Tells whether those ran out.
/// The last key may then have only its high bits there, and stays as well.
fn share_keys(
    graph: &Graph<Input>,
    keys: &mut Vec<TermId>,
    table_of: impl Fn(TermId) -> Option<usize>,
    drafts: &mut [Draft],
    mut free: Range<u32>,
) -> bool {
    debug_assert!(free.end <= RANK_BITS);
    while let Some((key, table)) = keys.first().and_then(|&key| Some((key, table_of(key)?))) {
        let Interval { low, high, .. } = graph.interval(key);
        let needed = u64::BITS - high.abs_diff(low).leading_zeros();
        let given = needed.min(free.len() as u32);
        if given == 0 && needed > 0 {
            return true;
        }
        free.end -= given;
        let field = Field { low, dropped: needed - given, shift: free.end, mask: (1 << given) - 1 };
        drafts[table].keys.push((key, field));
        if given < needed {
            return true;
        }
        keys.remove(0);
    }
    false
}

impl Remainder {
    fn new(
        graph: &Graph<Input>,
        tests: Vec<TermId>,
        keys: Vec<TermId>,
        by_move: Draft,
        blocks: usize,
        Calculator { machine, .. }: &mut Calculator,
    ) -> Self {
        let may_fail = |&term: &TermId| graph.interval(term).may_fail;
        let is_slow = |&term: &TermId| graph.is_slow(term);
        let sure_keys = keys.iter().rposition(may_fail).map_or(0, |last| last + 1);
        let tests_last = sure_keys == 0
            && !tests.iter().any(may_fail)
            && tests.iter().any(is_slow)
            && !keys.iter().any(is_slow);
        let local = reads::CELL | reads::FROM | reads::LEAP | reads::LAST_LEAP;
        let mut quick = tests.iter().chain(by_move.keys.iter().map(|(key, _)| key));
        let is_local = quick.all(|&term| graph.reads(term) & !local == 0);
        let (by_move, move_registers) =
            (Table::new(by_move, graph, machine), Registers::new(graph, blocks));
        let lone_tests = machine.compile(graph, tests.iter().copied());
        let (tests, keys) = if tests_last {
            (machine.compile(graph, tests), machine.compile(graph, keys))
        } else {
            let mut routines = machine.compile(graph, [&tests[..], &keys].concat());
            let keys = routines.split_off(tests.len());
            (routines, keys)
        };
        let (registers, lone_registers) = (Registers::new(graph, blocks), Registers::new(graph, 1));
        Self {
            by_move,
            move_registers,
            tests,
            keys,
            sure_keys,
            tests_last,
            registers,
            lone_tests,
            lone_registers,
            is_local,
        }
    }
}
