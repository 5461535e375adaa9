//! `explore`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambado_core::shell_join;
use gambado_explorer::{Explorer, MEMORY, Options};

use crate::fault::{Fault, Outcome};
use crate::{interrupt, subject};
use gambado_host::{MemoryLimit, parse_size};

/// The trapped knight's last cell. A port that stays the same keeps links and bookmarks working.
const USUAL_PORT: u16 = 2084;

#[derive(clap::Args)]
pub struct Args {
    /// A catalogued sequence or a saved run to open on [default: the gallery]
    #[arg(value_name = "A-NUMBER|FILE")]
    subject: Option<PathBuf>,
    /// Any command to open on, such as `-- place knight zebra --cells 1e6`
    #[arg(last = true, value_name = "RULES", conflicts_with = "subject")]
    command: Vec<String>,
    /// The port of 127.0.0.1 to listen on; 0 is any that is free [default: 2084, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
    /// Stop runs before the server takes more than this, such as 500M or 8G [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

pub fn run(args: Args) -> Outcome {
    let mut options = Options::default();
    options.memory = args.memory.or(Some(MEMORY));
    MemoryLimit::on_process(options.memory);
    gambado_host::return_large_blocks();
    options.admits = Some(|bytes| MemoryLimit::on_process(None).admit(bytes).is_ok());
    options.command = match &args.command[..] {
        [] => None,
        // One word is a command that was quoted as a whole, or a process by itself.
        [line] => Some(line.clone()),
        words => Some(shell_join(words)),
    };
    match args.subject.as_deref().and_then(subject::a_number) {
        Some(id) => options.sequence = Some(id.to_owned()),
        None => options.file = args.subject,
    }
    let explorer = match Explorer::bind(args.port.unwrap_or(USUAL_PORT), options.clone()) {
        Err(error) if args.port.is_none() && error.flag() == Some("port") => {
            Explorer::bind(0, options)?
        }
        bound => bound?,
    };
    // Whoever reads the address may stop us at once, so the handlers come first.
    interrupt::listen();
    let url = explorer.url();
    writeln!(io::stdout(), "{url}")?;
    let _ = writeln!(io::stderr(), "The explorer is running. Ctrl-C stops it.");
    if !args.no_open && open::that_detached(&url).is_err() {
        let _ = writeln!(io::stderr(), "No browser could be started; open the address in one.");
    }
    explorer.serve(interrupt::requested)?;
    Err(Fault::Interrupted)
}
