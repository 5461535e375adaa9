//! One piece: its leaps and rides, and the notation for them.

use std::fmt;

use super::lame::Route;
use super::names;
use crate::board::{Cell, Lattice};
use crate::{Error, Result, parse_count, parse_integer};

/// The largest component of a leap.
const MAX_LEAP: u64 = 10_000;
/// The most leaps and rides in one piece.
const MAX_OFFSETS: usize = 10_000;

/// A set of leaps and rides. Pieces are equal if they move alike, however they were spelled.
///
/// ```
/// use gambado_core::{Piece, board::Lattice};
///
/// let piece = Piece::parse("2,1+ferz", Lattice::Square)?;
/// assert_eq!((piece.leaps().len(), piece.to_string().as_str()), (12, "knight+ferz"));
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    leaps: Vec<Cell>,
    rides: Vec<Cell>,
    /// Those of the leaps that can be blocked, sorted, once for each route.
    lame_leaps: Vec<(Cell, Route)>,
    /// Those of the rides that can be blocked, sorted.
    lame_rides: Vec<Cell>,
    anywhere: bool,
    text: String,
}

impl Piece {
    /// Reads a sum of terms. A term is a name; a leap such as `1,2` or `(1,2)` in all its
    /// orientations; `rider:1,2`; the one-way `to:1,2` or `ray:1,2`; or `box:3`.
    pub fn parse(text: &str, lattice: Lattice) -> Result<Self> {
        let piece = Self::parse_walker(text, lattice)?;
        if piece.anywhere || piece.is_lame() {
            return Err(Error::usage(format!(
                "`{text}` can only walk; choose a piece without lame moves or `anywhere`"
            )));
        }
        Ok(piece)
    }

    /// Reads a piece that may also have lame moves, or go `anywhere`.
    pub(crate) fn parse_walker(text: &str, lattice: Lattice) -> Result<Self> {
        if text.contains('/') {
            return Err(Error::usage(format!(
                "`{text}` changes with each turn, which only a player or a walker can do; give one \
                 piece, or join their moves with `+`"
            )));
        }
        let mut piece = Self::motionless();
        let mut terms = Vec::new();
        for term in unbracketed(text).to_lowercase().split('+') {
            let term = piece.add(&unbracketed(term).replace(char::is_whitespace, ""), lattice)?;
            for offsets in [&mut piece.leaps, &mut piece.rides, &mut piece.lame_rides] {
                tidy(offsets);
            }
            tidy(&mut piece.lame_leaps);
            piece.lame_leaps.retain(|(leap, _)| piece.leaps.binary_search(leap).is_err());
            piece.lame_rides.retain(|ride| piece.rides.binary_search(ride).is_err());
            let lame = piece.lame_leaps.len() + piece.lame_rides.len();
            if piece.leaps.len() + piece.rides.len() + lame > MAX_OFFSETS {
                return Err(too_many_offsets(text));
            }
            if !terms.contains(&term) {
                terms.push(term);
            }
        }
        piece.leaps.extend(piece.lame_leaps.iter().map(|&(leap, _)| leap));
        piece.rides.extend(&piece.lame_rides);
        tidy(&mut piece.leaps);
        tidy(&mut piece.rides);
        piece.text = terms.join("+");
        Ok(piece)
    }

    /// Cuts a list of pieces at its spaces, apart from those within one piece.
    pub(crate) fn split_list(text: &str) -> Vec<String> {
        let mut pieces: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let goes_on = |piece: &&mut String| {
                piece.ends_with(['+', ',', ':', '/', '('])
                    || word.starts_with(['+', ',', ':', '/', ')'])
            };
            match pieces.last_mut().filter(goes_on) {
                Some(piece) => piece.push_str(word),
                None => pieces.push(word.to_owned()),
            }
        }
        pieces
    }

    /// A piece with all the moves of some others. It is lame if one of them is.
    pub(super) fn union(pieces: &[Self], text: String) -> Self {
        let mut union = Self { text, ..Self::motionless() };
        for piece in pieces {
            union.leaps.extend(&piece.leaps);
            union.rides.extend(&piece.rides);
            union.lame_leaps.extend(&piece.lame_leaps);
            union.lame_rides.extend(&piece.lame_rides);
            union.anywhere |= piece.anywhere;
        }
        [&mut union.leaps, &mut union.rides, &mut union.lame_rides].into_iter().for_each(tidy);
        tidy(&mut union.lame_leaps);
        union
    }

    fn motionless() -> Self {
        Self {
            leaps: Vec::new(),
            rides: Vec::new(),
            lame_leaps: Vec::new(),
            lame_rides: Vec::new(),
            anywhere: false,
            text: String::new(),
        }
    }

    /// The names of the pieces on a lattice, each with its definition.
    pub fn names(lattice: Lattice) -> &'static [(&'static str, &'static str)] {
        names::on(lattice)
    }

    /// The offsets that it jumps by, sorted.
    pub fn leaps(&self) -> &[Cell] {
        &self.leaps
    }

    /// The offsets that it moves any positive multiple of, sorted.
    pub fn rides(&self) -> &[Cell] {
        &self.rides
    }

    /// Whether it is nothing but plain leaps.
    #[doc(hidden)]
    pub fn is_leaper(&self) -> bool {
        self.rides.is_empty() && !self.anywhere && !self.is_lame()
    }

    /// Whether some move can be blocked.
    pub(crate) fn is_lame(&self) -> bool {
        !self.lame_leaps.is_empty() || !self.lame_rides.is_empty()
    }

    /// Whether it can jump to any cell at all.
    pub(crate) fn goes_anywhere(&self) -> bool {
        self.anywhere
    }

    /// Whether one of its leaps has every route blocked by an offset that is `taken`.
    #[inline]
    pub(crate) fn is_blocked(&self, leap: Cell, taken: impl Fn(Cell) -> bool) -> bool {
        let from = self.lame_leaps.partition_point(|&(lame, _)| lame < leap);
        let routes = || self.lame_leaps[from..].iter().take_while(|&&(lame, _)| lame == leap);
        routes().next().is_some() && !routes().any(|(_, route)| route.is_clear(leap, &taken))
    }

    /// The offsets on each route of one of its leaps. A leap that is not lame has none.
    pub(crate) fn routes(&self, leap: Cell) -> impl Iterator<Item = Vec<Cell>> {
        let routes = self.lame_leaps.iter().filter(move |&&(lame, _)| lame == leap);
        routes.flat_map(move |(_, route)| route.ways(leap)).map(Iterator::collect)
    }

    /// Whether a visited cell ends one of its rides.
    pub(crate) fn slides(&self, ride: Cell) -> bool {
        self.lame_rides.binary_search(&ride).is_ok()
    }

    /// Adds the moves of a term as lame ones, and returns the term's usual spelling.
    fn add_lame(&mut self, term: &str, route: Route, lattice: Lattice) -> Result<String> {
        let mut free = Self::motionless();
        let spelled = match term.matches(':').count() {
            0 | 1 => free.add(term, lattice)?,
            _ => {
                return Err(Error::usage(format!(
                    "`{term}` has too many colons; write `lame:knight`"
                )));
            }
        };
        let fault = if free.anywhere || free.is_lame() {
            "cannot be made lame; give a leap or a ride, as in `lame:knight`"
        } else if !free.leaps.is_empty() && lattice != Lattice::Square {
            "leaps, and lame leaps need square cells; choose another board"
        } else if !free.rides.is_empty() && route != Route::Plain {
            "rides, so it has only one route; write `lame:` before it"
        } else {
            self.lame_leaps.extend(free.leaps.iter().map(|&leap| (leap, route)));
            self.lame_rides.extend(free.rides);
            return Ok(spelled);
        };
        Err(Error::usage(format!("`{term}` {fault}")))
    }

    /// Adds one term, and returns its usual spelling.
    fn add(&mut self, term: &str, lattice: Lattice) -> Result<String> {
        const KINDS: [&str; 7] = ["rider", "to", "ray", "box", "lame", "mao", "moa"];
        let names = names::on(lattice);
        let (kind, rest) = term.split_once(':').unwrap_or(("", term));
        let rest = unbracketed(rest);
        let spelled = match kind {
            "" if rest == "anywhere" => {
                self.anywhere = true;
                rest.to_owned()
            }
            "" if rest == "mao" || rest == "moa" => self.add(&format!("{rest}:1,2"), lattice)?,
            "" if !rest.contains(',') => {
                let Some((name, definition)) = names::find(rest, lattice) else {
                    // `zebrarider` is `rider:zebra`.
                    let leaper = rest.strip_suffix("rider").map(|name| name.trim_end_matches('-'));
                    return match leaper.and_then(|name| names::leap(name, lattice)) {
                        Some(leap) => self.add(&format!("rider:{leap}"), lattice),
                        None => Err(names::unknown(rest, lattice)),
                    };
                };
                for term in definition.split('+') {
                    self.add(term, lattice)?;
                }
                return Ok(name.to_owned());
            }
            "" | "rider" => {
                // `rider:knight` names its step.
                let step = parse_offset(names::leap(rest, lattice).unwrap_or(rest), lattice)?;
                let images = lattice.images(step);
                let usual = images.iter().find(|c| c.x >= 0 && c.y >= 0 && c.z >= 0);
                let usual = spell(*usual.expect("some image has no negative part"), lattice);
                if kind.is_empty() {
                    self.leaps.extend(images);
                    usual
                } else {
                    self.rides.extend(images);
                    format!("rider:{usual}")
                }
            }
            "to" | "ray" => {
                let offset = parse_offset(rest, lattice)?;
                if kind == "to" { &mut self.leaps } else { &mut self.rides }.push(offset);
                format!("{kind}:{}", spell(offset, lattice))
            }
            "box" => {
                let radius = parse_count(rest)?;
                self.leaps.extend(box_offsets(radius, lattice)?);
                format!("box:{radius}")
            }
            "lame" => format!("lame:{}", self.add_lame(rest, Route::Plain, lattice)?),
            "mao" => format!("mao:{}", self.add_lame(rest, Route::Mao, lattice)?),
            "moa" => format!("moa:{}", self.add_lame(rest, Route::Moa, lattice)?),
            _ => return Err(Error::unknown("kind of move", kind, KINDS)),
        };
        let name = names.iter().find(|(_, definition)| *definition == spelled);
        Ok(name.map_or(spelled, |(name, _)| (*name).to_owned()))
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (&self.leaps, &self.rides, self.anywhere) == (&other.leaps, &other.rides, other.anywhere)
            && (&self.lame_leaps, &self.lame_rides) == (&other.lame_leaps, &other.lame_rides)
    }
}

impl Eq for Piece {}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Text without a pair of brackets that holds all of it.
pub(super) fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    // In `(1,2)+(1,3)` the first bracket closes before the end.
    let stays_open = |inside: &&str| {
        let depth =
            |depth: u32, c| depth.checked_add_signed(i32::from(c == '(') - i32::from(c == ')'));
        inside.chars().try_fold(0, depth).is_some()
    };
    inside.filter(stays_open).unwrap_or(text)
}

fn tidy<T: Ord>(set: &mut Vec<T>) {
    set.sort_unstable();
    set.dedup();
}

fn too_many_offsets(text: &str) -> Error {
    Error::usage(format!("`{text}` has too many moves; the limit is {MAX_OFFSETS}"))
}

fn parse_offset(text: &str, lattice: Lattice) -> Result<Cell> {
    let parts = text.split(',').map(parse_integer).collect::<Result<Vec<_>>>();
    let parts = parts.map_err(|error| Error::usage(format!("in the leap `{text}`, {error}")))?;
    let offset = match (&parts[..], lattice) {
        (&[x, y], _) => Cell::new(x, y),
        (&[x, y, z], Lattice::Cubic) => Cell { x, y, z },
        _ => {
            return Err(Error::usage(format!(
                "`{text}` is not a leap; give two integers such as 1,2 (three on the cubic board)"
            )));
        }
    };
    if offset == Cell::default() {
        Err(Error::usage(format!("the leap `{text}` goes nowhere; make one part more than 0")))
    } else if parts.iter().any(|part| part.unsigned_abs() > MAX_LEAP) {
        Err(Error::usage(format!("the leap `{text}` is too long; the limit is {MAX_LEAP}")))
    } else {
        Ok(offset)
    }
}

fn spell(Cell { x, y, z }: Cell, lattice: Lattice) -> String {
    match lattice {
        Lattice::Cubic => format!("{x},{y},{z}"),
        _ => format!("{x},{y}"),
    }
}

/// Every offset within `radius` king's steps.
fn box_offsets(radius: u64, lattice: Lattice) -> Result<Vec<Cell>> {
    if radius == 0 {
        return Err(Error::usage("`box:0` goes nowhere; give a radius of 1 or more"));
    } else if radius > 100 {
        return Err(too_many_offsets(&format!("box:{radius}")));
    }
    let span = || -(radius as i64)..=radius as i64;
    let depth = || if lattice == Lattice::Cubic { span() } else { 0..=0 };
    let cells =
        span().flat_map(|x| span().flat_map(move |y| depth().map(move |z| Cell { x, y, z })));
    let inside = |&cell: &Cell| (1..=radius as i64).contains(&lattice.chebyshev(cell));
    Ok(cells.filter(inside).take(MAX_OFFSETS + 1).collect())
}
