//! Why a cell is as it is.

mod mex;
mod place;
mod walk;

use gambado_core::board::{Bounds, Cell};
use gambado_core::internal::words::grouped;
use gambado_core::{Error, Piece, Result, Rules};
use serde::Serialize;

use crate::labels::labels;
use crate::plane::Place;
use crate::session::Session;

/// The reasons that one group lists.
const MOST_REASONS: usize = 48;

/// The cells that one ride is followed for.
const LONGEST_RIDE: usize = 1 << 16;

/// The cells that one piece's moves are followed to.
const MOST_REACHED: usize = 1 << 20;

#[derive(Serialize)]
pub(crate) struct Story {
    #[serde(flatten)]
    place: Place,
    number: String,
    headline: String,
    /// Whose colour goes with the headline.
    player: Option<u8>,
    facts: Vec<(&'static str, String)>,
    groups: Vec<Group>,
    /// What the story lacks.
    caveat: Option<String>,
    /// Whether asking again will tell more.
    pending: bool,
}

#[derive(Serialize)]
struct Group {
    title: String,
    player: Option<u8>,
    reasons: Vec<Reason>,
    /// The count of reasons that are left out.
    more: usize,
}

/// Another cell that bears on this one.
#[derive(Serialize)]
struct Reason {
    #[serde(flatten)]
    place: Place,
    text: String,
    detail: String,
    tone: Tone,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    /// It decided the matter.
    Chosen,
    /// It counted.
    Active,
    /// It did not count.
    Idle,
}

/// The story of a cell, as of `shown` cells or moves.
pub(crate) fn tell(session: &Session, cell: Cell, shown: u64, room: u64) -> Result<Story> {
    let (rules, place) = (&session.rules, session.place(cell));
    let coordinates = format!("({})", place.cell.replace(',', ", "));
    let index = rules.board().index(cell).ok_or_else(|| {
        Error::usage(format!("{coordinates} is not on the board `{}`", rules.board()))
    })?;
    let mut story = Story {
        place,
        number: (index + rules.first()).to_string(),
        headline: "The run has not come this far.".to_owned(),
        player: None,
        facts: vec![("At", coordinates), ("Ring", grouped(rules.board().ring(index)))],
        groups: Vec::new(),
        caveat: None,
        pending: false,
    };
    story.facts.extend(labels(rules, &[index]).pop().map(|label| ("Label", label)));
    let value = session.ground.values(&[cell])?[0];
    match (rules, value) {
        (Rules::Walk(walk), _) => walk::tell(&mut story, session, walk, cell, shown, room)?,
        (Rules::Place(place), Some(owner)) => {
            place::tell(&mut story, session, place, cell, owner as u8)?;
        }
        (Rules::Mex(mex), Some(value)) => mex::tell(&mut story, session, mex, cell, value)?,
        _ => {}
    }
    Ok(story)
}

impl Story {
    /// Adds a group, unless it has no reasons.
    fn group(
        &mut self,
        title: String,
        player: Option<u8>,
        reasons: impl IntoIterator<Item = Reason>,
    ) {
        let mut rest = reasons.into_iter();
        let reasons: Vec<Reason> = rest.by_ref().take(MOST_REASONS).collect();
        if !reasons.is_empty() {
            self.groups.push(Group { title, player, reasons, more: rest.count() });
        }
    }

    /// The cells within `bounds` that `piece` attacks from `cell`, or with `sign` -1 attacks it from.
    fn reach(&mut self, piece: &Piece, cell: Cell, sign: i64, bounds: Bounds) -> Vec<Cell> {
        let leaps = piece.leaps().iter().map(|&leap| cell + leap * sign);
        let mut cells: Vec<Cell> = leaps.filter(|&cell| bounds.contains(cell)).collect();
        let longest = LONGEST_RIDE.min(MOST_REACHED / piece.rides().len().max(1));
        for &ride in piece.rides() {
            let ray = (1..).map(|steps| cell + ride * (sign * steps));
            let mut ray = ray.take_while(|&cell| bounds.contains(cell));
            cells.extend(ray.by_ref().take(longest));
            if ray.next().is_some() {
                let longest = grouped(longest as u64);
                self.caveat = Some(format!("Rides are followed for {longest} steps."));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl Reason {
    /// A cell of the board, under its number.
    fn new(session: &Session, cell: Cell, detail: impl Into<String>, tone: Tone) -> Self {
        let index = session.rules.board().index(cell);
        let text =
            index.map_or_else(String::new, |index| (index + session.rules.first()).to_string());
        Self { place: session.place(cell), text, detail: detail.into(), tone }
    }
}
