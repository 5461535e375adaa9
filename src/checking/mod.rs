//! Terms from elsewhere: checked against a computation, or looked for among known sequences.

mod computed;
mod input;
mod matcher;
mod readings;
mod relatives;
mod stripped;
mod verdict;

pub use computed::Sequence;
pub use input::Input;
pub use matcher::{Query, Relative};
pub use relatives::{DEPTH, NEAREST, first_terms, in_catalogue, rank, relatives, search_url};
pub use stripped::in_stripped;
pub use verdict::Verdict;
