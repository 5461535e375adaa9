//! A pattern as data. `docs/settle.md` describes the file.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The last ring that is ever played for a proof.
pub(crate) const MAX_RING: u64 = 100_000;

/// The most steps of one induction, which take some ten seconds.
pub(super) const MAX_STEPS: u64 = 1 << 30;

const FORMAT: &str = "gambado-certificate";
const VERSION: u64 = 1;

/// The claim that a placement follows a pattern on every ring from some ring on. As JSON, it is
/// the file of `gambado settle --certificate`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub(super) format: String,
    pub(super) version: u64,
    /// The rules, as a command line.
    pub(super) rules: String,
    pub(super) from_ring: u64,
    pub(super) period: u64,
    /// Each player's pieces on the rings before `from_ring`.
    pub(super) pieces_before: Vec<u64>,
    /// `rings[j]` has the sides of ring `from_ring + j + period * t`, for every t ≥ 0.
    pub(super) rings: Vec<Vec<Vec<Block>>>,
}

/// The first `cells + growth * t` letters of a word that is repeated without end.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(from = "(String, u32, u32)", into = "(String, u32, u32)")]
pub(super) struct Block {
    /// The owners, from 1, with 0 for an empty cell.
    pub(super) word: Vec<u8>,
    pub(super) cells: u64,
    /// A multiple of the word's length.
    pub(super) growth: u64,
}

impl From<(String, u32, u32)> for Block {
    fn from((text, cells, growth): (String, u32, u32)) -> Self {
        let word = text.bytes().map(|letter| letter.wrapping_sub(b'0')).collect();
        Self { word, cells: cells.into(), growth: growth.into() }
    }
}

impl From<Block> for (String, u32, u32) {
    fn from(block: Block) -> Self {
        let text = block.word.iter().map(|owner| char::from(owner.wrapping_add(b'0'))).collect();
        (text, block.cells as u32, block.growth as u32)
    }
}

impl Certificate {
    pub(super) fn new(
        rules: String,
        from_ring: u64,
        pieces_before: Vec<u64>,
        rings: Vec<Vec<Vec<Block>>>,
    ) -> Self {
        let (format, period) = (FORMAT.into(), rings.len() as u64);
        Self { format, version: VERSION, rules, from_ring, period, pieces_before, rings }
    }

    /// Refuses the `format` and `version` of a file that this release cannot read.
    #[doc(hidden)]
    pub fn check_format(format: &str, version: u64) -> Result<()> {
        if format != FORMAT {
            Err(Error::failure(format!(
                "it is no certificate, since its format is not `{FORMAT}`; `gambado settle \
                 --certificate FILE` writes one"
            )))
        } else if version != VERSION {
            Err(Error::failure(format!(
                "the certificate has version {version}, and this gambado reads version {VERSION}; \
                 upgrade to read it"
            )))
        } else {
            Ok(())
        }
    }

    /// Sets `owners` to the cells of a ring, unless a block would have a negative length there.
    /// That happens only before `from_ring`.
    pub(super) fn spell(&self, ring: u64, owners: &mut Vec<u8>) -> bool {
        let (t, sides) = self.locate(ring);
        owners.clear();
        sides.iter().flatten().all(|block| {
            let Some(len) = block.len(t) else { return false };
            let (start, end) = (owners.len(), owners.len() + len as usize);
            owners.extend(&block.word);
            while owners.len() < end {
                owners.extend_from_within(start..);
            }
            owners.truncate(end);
            true
        })
    }

    /// The same pattern from an earlier ring, if no block has a negative length there.
    pub(super) fn starting_at(&self, from_ring: u64, pieces_before: Vec<u64>) -> Option<Self> {
        let ring = |ring| {
            let (t, sides) = self.locate(ring);
            let block = |block: &Block| Some(Block { cells: block.len(t)?, ..block.clone() });
            sides.iter().map(|side| side.iter().map(block).collect()).collect()
        };
        let rings = (from_ring..from_ring + self.period).map(ring).collect::<Option<_>>()?;
        Some(Self::new(self.rules.clone(), from_ring, pieces_before, rings))
    }

    /// A ring's t, and its sides.
    pub(super) fn locate(&self, ring: u64) -> (i64, &[Vec<Block>]) {
        let (since, period) = (ring as i64 - self.from_ring as i64, self.period as i64);
        (since.div_euclid(period), &self.rings[since.rem_euclid(period) as usize])
    }
}

impl Block {
    /// Its length after `t` periods, unless that is negative.
    pub(super) fn len(&self, t: i64) -> Option<u64> {
        self.cells.checked_add_signed(self.growth as i64 * t)
    }

    /// How often `owner` occurs among the first `len` cells.
    pub(super) fn count(&self, owner: u8, len: u64) -> u64 {
        let among = |word: &[u8]| word.iter().filter(|&&letter| letter == owner).count() as u64;
        let letters = self.word.len() as u64;
        len / letters * among(&self.word) + among(&self.word[..(len % letters) as usize])
    }
}
