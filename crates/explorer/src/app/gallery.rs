//! The opening page's cards, and their pictures.

use std::sync::{LazyLock, OnceLock};

use gambado_core::{Goal, Result, Rules};
use gambado_picture::{Options, Picture};
use serde::{Deserialize, Serialize};

use crate::app::message::{Answer, Refusal};

/// The pixels along a picture's longer side.
const SIZE: u32 = 512;

#[derive(Deserialize, Serialize)]
pub(crate) struct Section {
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

pub(crate) static SECTIONS: LazyLock<Vec<Section>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("gallery.json")).expect("the tests read the gallery")
});

fn cards() -> impl Iterator<Item = &'static Card> {
    SECTIONS.iter().flat_map(|section| &section.cards)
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
pub(crate) struct Thumbnails(Vec<OnceLock<Result<Vec<u8>>>>);

impl Thumbnails {
    pub(crate) fn new() -> Self {
        Self(cards().map(|_| OnceLock::new()).collect())
    }

    pub(crate) fn get(&self, name: &str) -> Answer<Vec<u8>> {
        let found = cards().zip(&self.0).find(|(card, _)| card.name == name);
        let (card, picture) = found.ok_or_else(|| Refusal::new(404, "there is no such card"))?;
        Ok(picture.get_or_init(|| card.picture()).clone()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::catalogue;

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
