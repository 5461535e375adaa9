//! Takes a certificate through the whole checker, with no help from any engine.

use super::certificate::{Certificate, MAX_STEPS};
use super::check::{self, Flaw, Replay, Start};
use super::leapers::Leapers;
use super::pattern::Pattern;
use crate::{Error, Result};

/// The check of a certificate, which goes on a ring at a time.
pub(crate) struct Verifier {
    game: Leapers,
    certificate: Certificate,
    start: Start,
    replay: Replay,
}

impl Verifier {
    /// Checks all but the early rings.
    pub(super) fn new(certificate: Certificate) -> Result<Self> {
        Certificate::check_format(&certificate.format, certificate.version)?;
        let game = Leapers::parse(&certificate.rules).map_err(|error| {
            Error::failure(format!("the certificate's rules cannot be proved: {error}"))
        })?;
        let start = check::check(&game, &certificate, &mut { MAX_STEPS }).map_err(reject)?;
        Ok(Self { replay: Replay::new(&game), game, certificate, start })
    }

    /// Plays and compares a ring. Returns the pattern once the proof is complete.
    pub(super) fn advance(&mut self) -> Result<Option<Pattern>> {
        let Self { game, certificate, start, replay } = self;
        if start.wanted().is_none() {
            let since = (certificate.from_ring, certificate.pieces_before.clone());
            return Ok(Some(Pattern::new(game.clone(), certificate.clone(), since)));
        }
        let owners = replay.next_ring();
        // Sums of bytes are counted many at a time.
        let among = |owners: &[u8], player| {
            owners.iter().map(|&owner| u8::from(owner == player)).sum::<u8>()
        };
        let count = |player| owners.chunks(128).map(|chunk| u64::from(among(chunk, player))).sum();
        let counts: Vec<u64> = (1..=game.players() as u8).map(count).collect();
        start.take(certificate, &counts, owners).map_err(reject)?;
        Ok(None)
    }

    /// The count of cells that it has played, and of those that it has to.
    pub(super) fn cells(&self) -> [u64; 2] {
        let end = self.start.end;
        [self.start.wanted().unwrap_or(end), end].map(|ring| self.game.board.ring_start(ring))
    }

    pub(super) fn memory(&self) -> u64 {
        self.replay.memory()
    }
}

fn reject(flaw: Flaw) -> Error {
    Error::failure(format!(
        "the certificate proves nothing: {flaw}; `gambado settle --certificate FILE` writes a new one"
    ))
}
