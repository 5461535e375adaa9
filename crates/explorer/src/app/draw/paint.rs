//! The colours of cells and blocks, in the palette that `gambado draw` uses.

use gambado_core::{Process, Result, Rules};
use gambado_picture::{Color, Palette};

use crate::app::board::BlockSums;
use crate::app::run::Session;

/// Red, green and blue in linear light, each times the last: the share of the area that they cover.
pub(crate) type Shade = [f32; 4];

/// The least that a block with a visit in it covers, so that a thin path shows from afar.
const FAINTEST: f32 = 0.3;

/// How much of a walk's colour a numbered cell takes, under the path.
const TINT: f32 = 0.16;

fn shade_of(color: Color) -> Shade {
    color.light().map(|share| share as f32)
}

pub(crate) struct Paint {
    process: Process,
    /// The empty cell's and then each player's, or a map.
    colors: Vec<Color>,
    shades: Vec<Shade>,
    /// The value at the map's end: the walk's last move on show, or the largest mex value.
    last: f64,
    /// The page's own colour, which lies under everything.
    backdrop: Color,
    under: Shade,
}

impl Paint {
    pub(crate) fn new(
        session: &Session,
        shown: u64,
        colors: Option<&str>,
        backdrop: Color,
    ) -> Result<Self> {
        let paper = session.is_walk().then_some(backdrop);
        let palette = Palette::new(&session.rules, colors, paper)?;
        let under = shade_of(backdrop);
        let (colors, last) = match session.rules {
            Rules::Walk(_) => (palette.colors().to_vec(), shown),
            Rules::Place(_) => ([&[palette.background()], palette.colors()].concat(), 0),
            _ => (palette.colors().to_vec(), session.values.largest()?),
        };
        let shades = colors.iter().copied().map(shade_of).collect();
        let process = session.rules.process();
        Ok(Self { process, colors, shades, last: last as f64, backdrop, under })
    }

    /// Whether a value is on show. A walk that is wound back hides its later visits.
    pub(crate) fn shows(&self, value: f64) -> bool {
        self.process != Process::Walk || value <= self.last
    }

    fn step(&self, value: f64) -> usize {
        let steps = (self.colors.len() - 1) as f64;
        let step =
            if self.process == Process::Place { value } else { value / self.last.max(1.0) * steps };
        (step + 0.5).min(steps) as usize
    }

    /// A block of 2^`level` by 2^`level` cells.
    #[inline]
    pub(crate) fn block(&self, sums: &BlockSums, level: u32) -> Shade {
        if sums.cells == 0 || !self.shows(sums.mean) {
            return [0.0; 4];
        }
        let each = 1.0 / (1u64 << (2 * level)) as f32;
        let covered = sums.cells as f32 * each;
        if self.process != Process::Place {
            let least = if self.process == Process::Walk { FAINTEST } else { 0.0 };
            let covered = least + (1.0 - least) * covered;
            return self.shades[self.step(sums.mean)].map(|light| light * covered);
        }
        let empty = self.shades[0];
        let mut shade = empty.map(|light| light * covered);
        for (&pieces, own) in sums.pieces.iter().zip(&self.shades[1..]) {
            let share = pieces as f32 * each;
            shade = std::array::from_fn(|at| shade[at] + (own[at] - empty[at]) * share);
        }
        shade
    }

    /// A shade over the backdrop, in sRGB.
    #[inline]
    pub(crate) fn pixel(&self, shade: Shade) -> [u8; 3] {
        let light = |at: usize| shade[at] + self.under[at] * (1.0 - shade[3]);
        Color::of_light(std::array::from_fn(light)).rgb()
    }

    /// The colour of a numbered cell.
    pub(crate) fn cell_color(&self, value: u64) -> String {
        let color = self.colors[self.step(value as f64)];
        if self.process != Process::Walk {
            return color.to_string();
        }
        let [own, under] = [color, self.backdrop].map(|color| color.rgb().map(f32::from));
        let mixed = std::array::from_fn(|at| (under[at] + TINT * (own[at] - under[at])) as u8);
        Color::new(mixed).to_string()
    }
}
