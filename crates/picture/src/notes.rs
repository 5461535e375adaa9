//! What a picture's maker should be told, though it can be drawn as it was asked for.

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::internal::words::listed;
use gambado_core::{Process, Rules};

use crate::options::region_text;
use crate::{Format, Options, Palette, Picture, palette, shape};

/// Colours that are nearer than this in Oklab look the same.
const ALIKE: f32 = 0.03;

/// The cells along a pixel's edge that hold whole periods of the common textures.
const CLEAN_CELLS: [u64; 10] = [1, 2, 3, 4, 6, 12, 24, 36, 48, 60];

/// With more pixels to a cell than this, uneven ones hardly show.
const LARGEST_PITCH: f64 = 4.0;

impl Options {
    /// Sentences for people on colours and letters that a picture of `rules` would not show.
    #[doc(hidden)]
    pub fn notes(&self, rules: &Rules) -> Vec<String> {
        let in_pixels = !matches!(self.format, Format::Svg | Format::Text);
        let letters = self.caption.as_deref().filter(|_| in_pixels).and_then(missing_letters);
        self.color_notes(rules).into_iter().flatten().chain(letters).collect()
    }

    fn color_notes(&self, rules: &Rules) -> Option<Vec<String>> {
        let palette = Palette::new(rules, self.colors.as_deref(), self.background).ok()?;
        let (paper, colors) = (palette.background(), palette.colors());
        let lost = |color: &crate::Color| color.distance(paper) < ALIKE;
        let way_out = "choose another colour for empty cells with --background";
        if rules.process() != Process::Place {
            let note = format!("the colours are all like the background, {paper}; {way_out}");
            return colors.iter().all(lost).then(|| vec![note]);
        }
        let given = self.colors.as_deref().and_then(|text| palette::list(text).ok());
        let surplus = given.filter(|given| given.len() > colors.len()).map(|given| {
            format!(
                "--colors has {} colours, but takes one for each player, so all after the first {} \
                 are unused; give the colour of empty cells with --background",
                given.len(),
                colors.len()
            )
        });
        let unseen = (1..).zip(colors).filter(|(_, color)| lost(color)).map(|(player, color)| {
            format!("player {player} is {color} on a background of {paper}, and will not show; {way_out}")
        });
        Some(surplus.into_iter().chain(unseen).collect())
    }
}

impl Picture {
    /// Sentences for people on what will look wrong: unused or unseen colours, missing letters, a
    /// region that the run does not reach, or a size that causes moire.
    pub fn notes(&self) -> Vec<String> {
        let apart =
            self.options.region.filter(|&region| self.whole.region.overlap(region).is_none());
        let cells = apart.map(|region| unreached(&self.rules, region)).or_else(|| self.moire());
        self.options.notes(&self.rules).into_iter().chain(cells).collect()
    }

    /// Names a size nearby at which the pixels line up with the cells, unless they do already.
    fn moire(&self) -> Option<String> {
        let (size, frame) = (self.options.size?, &self.layout.frame);
        let across = frame.scope.across();
        let (pitch, cells) = (f64::from(size) / across, across / f64::from(size));
        if self.rules.process() == Process::Walk
            || frame.scope.lattice != Lattice::Square
            || self.options.format == Format::Svg
            || pitch.max(cells).fract() == 0.0
            || pitch > LARGEST_PITCH
            || cells > CLEAN_CELLS[CLEAN_CELLS.len() - 1] as f64
        {
            return None;
        }
        let [columns, rows] = frame.scope.counts();
        let (across, largest) = (across as u64, self.options.largest_size().into());
        let finer = (2..=LARGEST_PITCH as u64).map(|pitch| (across * pitch, 1));
        let coarser = CLEAN_CELLS.map(|cells| (across / cells, cells));
        let possible = |&(size, cells): &(u64, u64)| size <= largest && cells <= columns.min(rows);
        let clean = finer.chain(coarser).filter(possible);
        let (clean, side) = clean.min_by_key(|(clean, _)| clean.abs_diff(size.into()))?;
        // The cells that are left over are cut off evenly on both sides.
        let spare = Cell::new((columns % side) as i64, (rows % side) as i64);
        let (Bounds { min, max, .. }, half) =
            (frame.scope.region, Cell::new(spare.x / 2, spare.y / 2));
        let region = match spare == Cell::default() {
            true => String::new(),
            false => {
                format!(" --region {}", region_text(Bounds::new(min + half, max + half - spare)))
            }
        };
        Some(format!(
            "{size} pixels do not line up with {across} cells, so a regular texture may show false \
             bands (moire); `--size {clean}{region}` is a clean size nearby"
        ))
    }
}

/// Says that a run has no cell in `region`, and how to come there.
pub(crate) fn unreached(rules: &Rules, region: Bounds) -> String {
    let way_out = match (rules.process(), rules.board().highest_within(region)) {
        (Process::Walk, _) | (_, None) => "choose a region nearer its start".to_owned(),
        (_, Some(highest)) => format!("`--cells {}` covers it", highest + 1),
    };
    format!("the run has no cell in `--region {}`; {way_out}", region_text(region))
}

/// Names the characters of a title that a PNG cannot show.
pub(crate) fn missing_letters(title: &str) -> Option<String> {
    let mut missing = Vec::from_iter(shape::plain(title).chars().filter(|&c| !shape::has_glyph(c)));
    missing.sort_unstable();
    missing.dedup();
    let named = listed(missing.iter().take(5).map(|character| format!("`{character}`")));
    (!missing.is_empty()).then(|| {
        format!("the title shows `?` for {named}, which the font lacks; an SVG has any letter")
    })
}
