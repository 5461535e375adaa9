//! What `sweep` and `merge` share: threads, shards, the file of results, and reports.

mod columns;
mod csv;
pub mod entry;
pub mod file;
pub mod jobs;
pub mod journal;
pub mod pool;
pub mod report;
pub mod report_args;
pub mod shard;
pub mod shards;
pub mod sheet;
mod tally;
mod terms;
pub mod worker;
