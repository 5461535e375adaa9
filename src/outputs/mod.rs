//! Where a run's results go.

mod all;
pub mod explanation;
mod note;
pub mod picture;
pub mod plot;
pub mod printer;
pub mod save;
pub mod summary;
pub mod table;
pub mod terms;

pub use all::Outputs;
pub use note::{tell, tell_notes};
