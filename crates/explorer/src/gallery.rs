//! The opening page's cards, and their pictures.

use std::sync::LazyLock;

use axum::http::StatusCode;
use gambado_core::{Goal, Result, Rules};
use gambado_picture::{Options, Picture};
use serde::{Deserialize, Serialize};
use tokio::sync::{OnceCell, Semaphore};

use crate::refusal::{Answer, Refusal};
use crate::routes::aside;

/// The pixels along a picture's longer side.
const SIZE: u32 = 512;

#[derive(Deserialize, Serialize)]
pub(crate) struct Shelf {
    title: String,
    cards: Vec<Card>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Card {
    name: String,
    pub(crate) title: String,
    note: String,
    pub(crate) sequence: Option<String>,
    rules: String,
    /// The cells or moves that it plays to. A walk that gets trapped needs none.
    count: Option<u64>,
}

pub(crate) static SHELVES: LazyLock<Vec<Shelf>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("gallery.json")).expect("the tests read the gallery")
});

fn cards() -> impl Iterator<Item = &'static Card> {
    SHELVES.iter().flat_map(|shelf| &shelf.cards)
}

pub(crate) fn card_with(rules: &Rules) -> Option<&'static Card> {
    cards().find(|card| card.rules.parse::<Rules>().is_ok_and(|own| own == *rules))
}

impl Card {
    fn picture(&self) -> Result<Vec<u8>> {
        let rules: Rules = self.rules.parse()?;
        let goal = self.count.map_or(Goal::End, |count| rules.process().goal(count));
        let mut options = Options::default();
        options.size = Some(SIZE);
        Picture::draw(&rules, goal, &options)?.into_bytes()
    }
}

/// Each card's picture, drawn when it is first asked for.
pub(crate) struct Thumbnails {
    pictures: Vec<OnceCell<Vec<u8>>>,
    /// Few are drawn at a time, so that a card that is clicked need not wait for the rest.
    easels: Semaphore,
}

impl Thumbnails {
    pub(crate) fn new() -> Self {
        Self { pictures: cards().map(|_| OnceCell::new()).collect(), easels: Semaphore::new(2) }
    }

    pub(crate) async fn get(&self, name: &str) -> Answer<Vec<u8>> {
        let found = cards().zip(&self.pictures).find(|(card, _)| card.name == name);
        let (card, picture) =
            found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such card"))?;
        let draw = || async {
            let _easel = self.easels.acquire().await;
            aside(|| Ok(card.picture()?)).await
        };
        picture.get_or_try_init(draw).await.cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue;

    #[test]
    fn each_card_has_rules_of_its_own_which_are_its_sequences() {
        for card in cards() {
            let rules: Rules = card.rules.parse().unwrap();
            assert_eq!(card_with(&rules).map(|found| &found.name), Some(&card.name));
            assert_eq!(cards().filter(|other| other.name == card.name).count(), 1);
            assert!(card.count.is_some() || !rules.endless(), "{}", card.name);
            if let Some(id) = &card.sequence {
                assert_eq!(catalogue::rules(id).unwrap(), rules, "{id}");
            }
        }
    }
}
