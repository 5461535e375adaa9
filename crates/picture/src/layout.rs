//! Where everything goes, once the extent of a run is known.

use gambado_core::board::Lattice;
use gambado_core::{Error, Process, Result, Rules};

use crate::frame::{Frame, Scope};
use crate::grid::check_area;
use crate::{Annotation, Format, Options, annotation, defaults};

/// The most cells that are listed one by one, in an SVG or a text diagram.
const MOST_LISTED: u64 = 1 << 22;

/// The most cells that are written in.
const MOST_WRITTEN: u64 = 1 << 18;

/// The fewest pixels across a cell that is written in.
const LEGIBLE: f64 = 10.0;

/// The most moves in an SVG.
pub(crate) const MOST_SVG_MOVES: u64 = 5_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) frame: Frame,
    pub(crate) annotation: Annotation,
}

impl Layout {
    /// Lays out the region, or else the cells of `whole`, unless they are too many for the format.
    pub(crate) fn new(rules: &Rules, options: &Options, whole: Scope) -> Result<Self> {
        let (is_walk, projected) = (rules.process() == Process::Walk, options.is_projection(rules));
        let scope = match options.region {
            Some(mut region) if projected => {
                (region.min.z, region.max.z) = (whole.region.min.z, whole.region.max.z);
                Scope::of_region(Lattice::Cubic, region)
            }
            Some(region) => Scope::of_layer(rules.board(), region),
            None if whole.lattice == Lattice::Cubic && !projected => {
                Scope::of_layer(rules.board(), whole.region)
            }
            None => whole,
        };
        let frame = match is_walk {
            true => defaults::walk_frame(scope, options),
            false => defaults::field_frame(scope, options),
        };
        let annotation = options.annotate.unwrap_or(match options.format {
            Format::Text => Annotation::Values,
            Format::Svg if !projected && scope.across() <= defaults::NUMBERED => match rules {
                Rules::Mex(_) => Annotation::Values,
                _ if annotation::labels(rules).is_some() => Annotation::Labels,
                _ => Annotation::Numbers,
            },
            _ => Annotation::None,
        });
        match options.format {
            Format::Text => check_area(&scope, MOST_LISTED, "a text diagram", "write a PNG")?,
            _ if annotation != Annotation::None => {
                check_area(&scope, MOST_WRITTEN, "writing in", "drop --annotate")?;
            }
            Format::Svg if !is_walk => check_area(&scope, MOST_LISTED, "an SVG", "write a PNG")?,
            _ => {}
        }
        let in_pixels = !matches!(options.format, Format::Svg | Format::Text);
        if in_pixels && annotation != Annotation::None && frame.pitch() < LEGIBLE {
            let least = frame.width.max(frame.height) as f64 * LEGIBLE / frame.pitch();
            let larger = match least.ceil() {
                size if size > options.largest_size().into() => String::new(),
                size => format!("`--size {size}` or more, or "),
            };
            let message =
                format!("the cells are too small to write in; give {larger}a smaller --region");
            return Err(Error::usage(message).at("size"));
        }
        Ok(Self { frame, annotation })
    }

    /// Whether the cells are few enough to be listed.
    pub(crate) fn is_listable(&self) -> bool {
        self.frame.scope.area() <= MOST_LISTED
    }
}

pub(crate) fn too_many_moves() -> Error {
    let message = format!(
        "the walk is too long for an SVG, which takes {MOST_SVG_MOVES} moves; \
         give fewer with --moves, choose a part with --region, or write a PNG"
    );
    Error::usage(message).at("moves")
}
