//! A case with what it came to, and its line of JSON.

use gambado_core::Summary;
use gambado_core::internal::memory::SHORTAGE;
use gambado_core::sweep::{Case, Finding, Sweep};
use gambado_picture::Image;
use serde::{Deserialize, Serialize, Serializer};

pub struct Entry {
    pub case: Case,
    /// What the case came to, or why it failed.
    pub result: Result<Finding, String>,
    /// Its line, if a worker has written that ahead.
    line: Option<Vec<u8>>,
    pub thumbnail: Option<Image>,
}

/// The keys of a line, in order.
#[derive(Serialize)]
struct Line<'a> {
    case: &'a Case,
    #[serde(flatten)]
    summary: Option<&'a Summary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    capped: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
}

/// The keys of a line that say what the others are.
#[derive(Deserialize)]
struct Label {
    case: serde_json::Value,
    error: Option<String>,
}

impl Entry {
    pub fn new(case: Case, result: Result<Finding, String>) -> Self {
        Self { case, result, line: None, thumbnail: None }
    }

    /// Reads the line that should be that of `case`, or says what is wrong with it.
    pub fn parse(line: &[u8], case: Case, sweep: &Sweep) -> Result<Self, String> {
        let unsound = |_| "is not the JSON of a case".to_owned();
        let label: Label = serde_json::from_slice(line).map_err(unsound)?;
        if label.case != serde_json::json!(case) {
            return Err(format!("holds the case {} where {case} belongs", label.case));
        }
        let summary = || match sweep.settles() {
            true => serde_json::from_slice(line).map(Summary::Settle),
            false => {
                Summary::read(sweep.process(), &mut serde_json::Deserializer::from_slice(line))
            }
        };
        let result = match label.error {
            Some(error) => Err(error),
            None => Ok(summary().map_err(unsound)?.into()),
        };
        Ok(Self::new(case, result))
    }

    /// Whether it failed for lack of memory, and so may do better another time.
    pub fn lacked_memory(&self) -> bool {
        self.result.as_ref().is_err_and(|error| error.contains(SHORTAGE))
    }

    /// Its JSON object, with the newline.
    pub fn line(&mut self) -> &[u8] {
        let line = self.line.take().unwrap_or_else(|| {
            let mut bytes = Vec::with_capacity(512);
            serde_json::to_writer(&mut bytes, self).expect("a summary is a map with text keys");
            bytes.push(b'\n');
            bytes
        });
        self.line.insert(line)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let finding = self.result.as_ref().ok();
        let walk = finding.filter(|finding| matches!(finding.summary, Summary::Walk(_)));
        let line = Line {
            case: &self.case,
            summary: finding.map(|finding| &finding.summary),
            capped: walk.map(|walk| walk.capped),
            error: self.result.as_ref().err(),
        };
        line.serialize(serializer)
    }
}
