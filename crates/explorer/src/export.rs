//! Files to take away, made by the same code as on the command line.

use std::io::Write;
use std::sync::{Arc, Weak};
use std::time::Instant;

use axum::http::StatusCode;
use gambado_core::internal::words::{grouped, in_units};
use gambado_core::view::{Terms, View};
use gambado_core::{Error, Result, Rules, catalogue, parse_count};
use gambado_picture::{Options, Picture};
use serde::Deserialize;
use tokio::sync::Semaphore;

use crate::ground::Ground;
use crate::limits;
use crate::refusal::{Answer, Refusal};
use crate::routes::aside;
use crate::session::{Session, check_reach};

/// Up to this many cells or moves are quickly computed again. More are drawn from their tiles.
const REDRAWN: u64 = 1 << 26;

/// The places of the exports that are under way.
pub(crate) struct Exports(Arc<Semaphore>);

/// What an export may take.
pub(crate) struct Patience {
    /// Held by the request, which is dropped when the page stops waiting.
    asker: Weak<()>,
    deadline: Instant,
    memory: u64,
}

impl Exports {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Semaphore::new(limits::EXPORTS)))
    }

    /// Makes a file. Exports share `memory` bytes.
    pub(crate) async fn make(
        &self,
        memory: u64,
        make: impl FnOnce(&Patience) -> Result<Vec<u8>> + Send + 'static,
    ) -> Answer<Vec<u8>> {
        let place = self.0.clone().try_acquire_owned().map_err(|_| {
            let message = "other exports are under way; wait for them, or cancel one";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })?;
        let asker = Arc::new(());
        let patience = Patience {
            asker: Arc::downgrade(&asker),
            deadline: Instant::now() + limits::EXPORT_TIME,
            memory: memory / limits::EXPORTS as u64,
        };
        aside(move || {
            let _place = place;
            Ok(make(&patience)?)
        })
        .await
    }
}

impl Patience {
    /// Fails if the export, which holds `held` bytes, should stop now.
    fn check(&self, held: u64) -> Result<()> {
        let cost = if self.asker.strong_count() == 0 {
            return Err(Error::failure("the export was cancelled"));
        } else if held > self.memory {
            in_units(self.memory)
        } else if Instant::now() > self.deadline {
            format!("{} seconds", limits::EXPORT_TIME.as_secs())
        } else {
            return Ok(());
        };
        Err(Error::failure(format!(
            "this takes over {cost}; ask for less, or use the command line"
        )))
    }
}

/// The terms of a catalogued sequence, or else of a view of some rules.
#[derive(Deserialize)]
pub(crate) struct BFile {
    sequence: Option<String>,
    rules: Option<String>,
    show: Option<String>,
    terms: String,
}

impl BFile {
    pub(crate) fn write(&self, patience: &Patience) -> Result<Vec<u8>> {
        let count = parse_count(&self.terms).map_err(|error| error.at("terms"))?;
        if !(1..=limits::TERMS).contains(&count) {
            let most = grouped(limits::TERMS);
            let message = format!("give 1 to {most} terms; the command line has no limit");
            return Err(Error::usage(message).at("terms"));
        }
        let mut terms = match &self.sequence {
            Some(id) => catalogue::find(id)?.terms()?,
            None => {
                let rules: Rules = self.rules.as_deref().unwrap_or_default().parse()?;
                check_reach(&rules, patience.memory)?;
                let view = self.show.as_ref().map(|show| View::new(&rules, show)).transpose()?;
                Terms::new(&view.unwrap_or_else(|| View::usual(&rules)))?
            }
        };
        let (first, count, mut found) = (terms.index(), count as usize, Vec::new());
        while found.len() < count && terms.advance(count - found.len(), &mut found)? {
            patience.check(terms.memory())?;
        }
        let mut file = Vec::new();
        for (index, term) in (first..).zip(found) {
            writeln!(file, "{index} {term}").expect("a Vec takes every byte");
        }
        Ok(file)
    }
}

/// A PNG of a run's first `count` cells or moves.
pub(crate) fn picture(
    session: &Session,
    count: u64,
    options: &Options,
    patience: &Patience,
) -> Result<Vec<u8>> {
    if options.size.is_some_and(|size| size > limits::PICTURE) {
        let message = format!("the limit is {} pixels; `gambado draw` goes on", limits::PICTURE);
        return Err(Error::usage(message).at("size"));
    }
    let picture = match &session.ground {
        Ground::Plane(atlas) if count > REDRAWN && count == session.shown(None) => {
            Picture::from_atlas(atlas, options)?
        }
        _ => Picture::draw_watched(
            &session.rules,
            session.goal(count),
            options,
            &mut |progress: &gambado_core::Progress| patience.check(progress.memory()),
        )?,
    };
    let mut file = Vec::new();
    let written = picture.write(&mut file, &mut |_| patience.check(0).is_ok());
    written.or_else(|fault| patience.check(0).and(Err(fault))).map(|()| file)
}
