//! The flags of the rules. The command line, URLs, Python and saved files all read these tables.

/// One parameter of the rules. Front ends make their options and help from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// The name, without dashes.
    pub name: &'static str,
    /// What help calls the value.
    pub value: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// Whether the command line takes it as bare words. A [`Spec`](crate::Spec) joins them with spaces.
    pub positional: bool,
}

impl Flag {
    const fn new(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value, help, positional: false }
    }

    const fn positional(mut self) -> Self {
        self.positional = true;
        self
    }
}

pub(super) const WALK: &[Flag] = &[
    Flag::new(
        "piece",
        "PIECE",
        "A name (knight), a leap (1,2) or a sum (knight+ferz) [default: knight]",
    ),
    Flag::new("start", "CELL", "The cell to start on: its number, or X,Y [default: the first]"),
    Flag::new(
        "prefer",
        "KEYS",
        "Expressions that rank the moves, least first, such as taxicab,euclid or \
         -divisors(number); ties go to the lower number",
    ),
    Flag::new("only", "TEST", "An expression that a move must meet, such as is_prime(number)"),
    Flag::new(
        "labels",
        "L",
        "What the cells carry as `label`: prime-factors, divisors, digits, an expression such as \
         prime(number), or @FILE for the terms of a b-file",
    ),
    Flag::new("visits", "N", "How often a cell may be stood on, or `unlimited` [default: 1]"),
    Flag::new(
        "when-trapped",
        "stop|backtrack|undo|stop-all",
        "What a walker does with no move left [default: stop]",
    ),
    Flag::new("walkers", "K", "How many pieces take turns on the board [default: 1]"),
    Flag::new("range", "N", "The most steps in a ride, or in a jump of the piece `anywhere`"),
    Flag::new(
        "ride-to",
        "any|first",
        "Whether a ride offers every cell that it may stop on, or just the first [default: any]",
    ),
];

pub(super) const PLACE: &[Flag] = &[
    Flag::new(
        "pieces",
        "PIECE",
        "One piece a player: a name (knight), a leap (1,2), a sum (knight+ferz), or pieces that \
         the player uses in turn (knight/zebra)",
    )
    .positional(),
    Flag::new("players", "K", "Repeat the list of pieces until there are K players"),
    Flag::new(
        "blocked-by",
        "WHO",
        "Whose attacks keep a player off a cell: others, all, previous, next, or a row for each \
         player, with a 1 for each player who blocks them. So 01,00 means that player 2 blocks \
         player 1 [default: others, or all for one player]",
    ),
    Flag::new(
        "turn-order",
        "PLAYERS",
        "The players in the order of their turns, such as 1,2,3,2,3. The list repeats \
         [default: each player once]",
    ),
    Flag::new("only", "TEST", "Use only the cells that pass a test, such as 'is_prime(number)'"),
];

pub(super) const MEX: &[Flag] = &[
    Flag::new("piece", "PIECE", "The piece: a name (queen), a leap (1,2) or a sum (rook+ferz)")
        .positional(),
    Flag::new("least", "0|1", "The least value [default: 0]"),
];

pub(super) const BOARD: &[Flag] = &[
    Flag::new(
        "board",
        "BOARD",
        "The numbering of the cells; NAME:N keeps only N rings [default: square]",
    ),
    Flag::new("first", "0|1", "The number of the first cell [default: 1 for a walk, else 0]"),
];
