//! Published values from the OEIS. README.md beside this file has the format and the credit.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Published {
    pub id: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test compares it with the catalogue's"))]
    pub author: String,
    pub offset: i64,
    pub terms: Vec<i64>,
    pub length: Option<i64>,
    pub last: Option<i64>,
    /// Later terms, each after its index.
    #[serde(default)]
    pub facts: Vec<(i64, i64)>,
    pub bfile: Option<Bfile>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bfile {
    pub terms: usize,
    #[serde(default)]
    pub trailing_blank_lines: usize,
    pub sha256: String,
}

impl Published {
    /// The index and the value of the last term, if there is one.
    pub fn end(&self) -> Option<(i64, i64)> {
        Some((self.offset + self.length? - 1, self.last?))
    }
}

pub fn all() -> &'static [Published] {
    static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
        let lines = include_str!("published.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).expect("the tests read every line")).collect()
    });
    &ALL
}
