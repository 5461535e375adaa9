//! Pieces: sets of leaps and rides.

mod names;

use std::fmt;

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
    text: String,
}

impl Piece {
    /// Reads a sum of terms. A term is a name; a leap such as `1,2` in all its orientations;
    /// `rider:1,2`; the one-way `to:1,2` or `ray:1,2`; or `box:3`.
    pub fn parse(text: &str, lattice: Lattice) -> Result<Self> {
        let mut piece = Self { leaps: Vec::new(), rides: Vec::new(), text: String::new() };
        let mut terms = Vec::new();
        for term in text.to_lowercase().split('+') {
            let term = piece.add(&term.replace(char::is_whitespace, ""), lattice)?;
            for offsets in [&mut piece.leaps, &mut piece.rides] {
                offsets.sort_unstable();
                offsets.dedup();
            }
            if piece.leaps.len() + piece.rides.len() > MAX_OFFSETS {
                return Err(too_many_offsets(text));
            }
            if !terms.contains(&term) {
                terms.push(term);
            }
        }
        piece.text = terms.join("+");
        Ok(piece)
    }

    /// The names of the pieces on a lattice, each with its definition.
    pub fn names(lattice: Lattice) -> &'static [(&'static str, &'static str)] {
        names::on(lattice)
    }

    /// The offsets that it jumps by, sorted.
    pub fn leaps(&self) -> &[Cell] {
        &self.leaps
    }

    /// The offsets that it moves any positive multiple of, sorted. Nothing blocks a ride.
    pub fn rides(&self) -> &[Cell] {
        &self.rides
    }

    /// Whether it is nothing but plain leaps.
    pub(crate) fn is_leaper(&self) -> bool {
        self.rides.is_empty()
    }

    /// Adds one term, and returns its usual spelling.
    fn add(&mut self, term: &str, lattice: Lattice) -> Result<String> {
        const KINDS: [&str; 4] = ["rider", "to", "ray", "box"];
        let names = names::on(lattice);
        let (kind, rest) = term.split_once(':').unwrap_or(("", term));
        let spelled = match kind {
            "" if !rest.contains(',') => {
                let name = rest.strip_prefix("hex-").filter(|_| lattice == Lattice::Hex);
                let name = name.unwrap_or(rest);
                let (_, definition) =
                    names.iter().find(|(known, _)| *known == name).ok_or_else(|| {
                        Error::unknown("piece", term, names.iter().map(|(known, _)| *known))
                    })?;
                for term in definition.split('+') {
                    self.add(term, lattice)?;
                }
                return Ok(name.to_owned());
            }
            "" | "rider" => {
                let images = lattice.images(parse_offset(rest, lattice)?);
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
            _ => return Err(Error::unknown("kind of move", kind, KINDS)),
        };
        let name = names.iter().find(|(_, definition)| *definition == spelled);
        Ok(name.map_or(spelled, |(name, _)| (*name).to_owned()))
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (&self.leaps, &self.rides) == (&other.leaps, &other.rides)
    }
}

impl Eq for Piece {}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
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
