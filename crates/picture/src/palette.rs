//! The colours of a picture: one for each player, or a map along a walk or over mex values.

use gambado_core::{Error, Result, Rules};

use crate::Color;

pub(crate) const PAPER: Color = Color::hex(0xffffff);
const NIGHT: Color = Color::hex(0x0b0c14);

const BLACK_AND_RED: [u32; 2] = [0x000000, 0xe02020];

/// With [`NIGHT`], these are at least 0.1 apart in Oklab under each kind of colour blindness. More
/// than two players leave many cells empty, and white would wash their mixtures out to grey.
const EIGHT: [u32; 8] =
    [0xe13b26, 0x2b50d8, 0xffc933, CREAM, 0x14a67f, 0x52beff, 0x8a2272, 0xfd82c4];
const CREAM: u32 = 0xf7f0dc;

/// The stops of the usual map of a walk. It grows steadily lighter, and all of it shows at night.
const GLOW: [u32; 6] = [0x4c4cf0, 0xa040e0, 0xe8489c, 0xff7d55, 0xffbe3c, 0xfaf58c];

const MAPS: [(&str, colorous::Gradient); 7] = [
    ("viridis", colorous::VIRIDIS),
    ("magma", colorous::MAGMA),
    ("inferno", colorous::INFERNO),
    ("plasma", colorous::PLASMA),
    ("cividis", colorous::CIVIDIS),
    ("turbo", colorous::TURBO),
    ("rainbow", colorous::SINEBOW),
];

/// The steps of a colour map.
pub(crate) const SHADES: usize = 256;

/// The colours of a picture.
///
/// ```
/// use gambado_picture::Palette;
///
/// let two = Palette::new(&"place knight knight".parse()?, None, None)?;
/// assert_eq!([0, 1, 2].map(|owner| two.owner(owner).to_string()), ["#ffffff", "#000000", "#e02020"]);
///
/// let walk = Palette::new(&"walk".parse()?, Some("navy,gold"), None)?;
/// assert_eq!(walk.along(1.0).to_string(), "#ffd700");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    background: Color,
    colors: Vec<Color>,
}

impl Palette {
    /// The colours for `rules`. `colors` is what `--colors` takes: the name of a map, or a list with
    /// a colour for each player or the stops of a map.
    pub fn new(rules: &Rules, colors: Option<&str>, background: Option<Color>) -> Result<Self> {
        let on_paper = matches!(rules, Rules::Place(rules) if rules.pieces().len() <= 2);
        let background = background.unwrap_or(if on_paper { PAPER } else { NIGHT });
        let colors = match (rules, colors) {
            (Rules::Place(rules), None) => Ok(distinct(rules.pieces().len(), background)),
            (Rules::Place(rules), Some(text)) => for_players(text, rules.pieces().len()),
            (Rules::Walk(_), None) if background.is_dark() => map("glow", SHADES),
            (Rules::Walk(_), None) => Ok(through(&GLOW.map(Color::hex)[..5], SHADES)),
            (_, text) => map(text.unwrap_or("magma"), SHADES),
        };
        Ok(Self { background, colors: colors.map_err(|error| error.at("colors"))? })
    }

    /// The colour of empty and unvisited cells, and of whatever is off the board.
    pub fn background(&self) -> Color {
        self.background
    }

    /// A placement's colours in the players' order; otherwise the map, in even steps.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The colour of a cell that `owner` has. Players count from 1, and 0 is nobody.
    pub fn owner(&self, owner: u8) -> Color {
        let player = usize::from(owner).checked_sub(1);
        *player.and_then(|player| self.colors.get(player)).unwrap_or(&self.background)
    }

    /// The map's colour at `share`: from 0 at a walk's start or the least mex value, to 1 at the
    /// walk's end or the largest value.
    pub fn along(&self, share: f64) -> Color {
        self.colors[(share.clamp(0.0, 1.0) * (self.colors.len() - 1) as f64).round() as usize]
    }

    /// The map's colour for a time or a mex value.
    pub(crate) fn of_value(&self, value: f64, largest: u64) -> Color {
        self.along(value / largest.max(1) as f64)
    }
}

/// The usual colours of `players` players. Each past the eighth is the farthest from all before it.
pub(crate) fn distinct(players: usize, background: Color) -> Vec<Color> {
    let fixed: &[u32] = if players <= 2 { &BLACK_AND_RED } else { &EIGHT };
    let mut colors: Vec<Color> = fixed.iter().take(players).map(|&code| Color::hex(code)).collect();
    // Black and cream stand in for each other where one would be lost in the background.
    let (black, cream) = (Color::hex(0), Color::hex(CREAM));
    let (lost, instead) = if background.is_dark() { (black, cream) } else { (cream, black) };
    if (lost.oklab()[0] - background.oklab()[0]).abs() < 0.3 {
        colors.iter_mut().filter(|color| **color == lost).for_each(|color| *color = instead);
    }
    let level = |step: usize| 25 + 30 * (step % 8) as u8;
    let grid = (0..512).map(|i| Color::new([level(i), level(i / 8), level(i / 64)]));
    let candidates: Vec<_> = grid.map(|color| (color, color.oklab())).collect();
    while colors.len() < players {
        let taken: Vec<_> = colors.iter().chain([&background]).map(|color| color.oklab()).collect();
        let room = |from: &[f32; 3]| {
            let gap = |to: &[f32; 3]| (0..3).map(|i| (from[i] - to[i]).powi(2)).sum::<f32>();
            taken.iter().map(gap).fold(f32::MAX, f32::min)
        };
        let farthest = candidates.iter().max_by(|a, b| room(&a.1).total_cmp(&room(&b.1)));
        colors.extend(farthest.map(|&(color, _)| color));
    }
    colors
}

fn for_players(text: &str, players: usize) -> Result<Vec<Color>> {
    if let Some(colors) = named_map(text, players) {
        return Ok(colors);
    }
    let mut colors = list(text)?;
    if colors.len() < players {
        return Err(Error::usage(format!(
            "`--colors {text}` is too few for {players} players; give a colour for each"
        )));
    }
    colors.truncate(players);
    Ok(colors)
}

/// `steps` colours, evenly along a named map or through a list of stops.
pub(crate) fn map(text: &str, steps: usize) -> Result<Vec<Color>> {
    named_map(text, steps).map_or_else(|| Ok(through(&list(text)?, steps)), Ok)
}

fn through(stops: &[Color], steps: usize) -> Vec<Color> {
    let last = stops.len() - 1;
    let at = |share: f64| {
        let place = share * last as f64;
        stops[place as usize].towards(stops[last.min(place as usize + 1)], place.fract())
    };
    shares(steps).map(at).collect()
}

fn named_map(text: &str, steps: usize) -> Option<Vec<Color>> {
    let named = |name: &str| name.eq_ignore_ascii_case(text.trim());
    if named("glow") {
        return Some(through(&GLOW.map(Color::hex), steps));
    }
    let (name, map) = MAPS.iter().find(|(name, _)| named(name))?;
    // The rainbow would come full circle.
    let reach = if *name == "rainbow" { 0.85 } else { 1.0 };
    let at = |share: f64| Color::new(map.eval_continuous(reach * share).into_array());
    Some(shares(steps).map(at).collect())
}

fn shares(steps: usize) -> impl Iterator<Item = f64> {
    (0..steps).map(move |step| step as f64 / (steps - 1).max(1) as f64)
}

/// At least one colour, parted by commas or spaces outside brackets.
pub(crate) fn list(text: &str) -> Result<Vec<Color>> {
    let mut depth = 0i64;
    let parts = text.split(|c: char| {
        depth += i64::from(c == '(') - i64::from(c == ')');
        depth == 0 && (c == ',' || c.is_whitespace())
    });
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let maps = format!("glow, {}", MAPS.map(|(name, _)| name).join(", "));
    match parts.iter().map(|part| part.parse()).collect() {
        _ if parts.is_empty() => {
            Err(Error::usage(format!("`--colors` is empty; list colours, or name a map: {maps}")))
        }
        Err(error) if parts.len() == 1 => Err(Error::usage(format!("{error}, or a map: {maps}"))),
        colors => colors,
    }
}
