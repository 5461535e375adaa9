//! The explorer's logic behind plain exported functions. `crates/explorer/site/engine.js` is the
//! other side of this interface.
//!
//! The caller writes a request at the address that [`reserve`] returns, and calls [`handle`], which
//! calls back with the reply. A request is its method, target and body, on a line each.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use gambado_core::internal::memory::{self, Counting, Limit};
use gambado_explorer::app::{App, Host, Reply, Request};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that a worker may hold. Phones give a page little more.
const MEMORY: u64 = 1 << 30;

/// The least and the most time that one request works for. Tiles wait meanwhile.
const WORK_TIME: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(120)];

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since some fixed moment.
    safe fn now() -> f64;
    /// A random number from 0 to 1.
    safe fn random() -> f64;
    /// Takes a reply. Its head is the status, the media type and any note, on a line each.
    safe fn reply(head: *const u8, head_len: usize, body: *const u8, body_len: usize);
    /// Takes the message of a panic, after which the module must not be called again.
    safe fn panicked(message: *const u8, len: usize);
}

static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());

static APP: LazyLock<App> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let (name, way_out) = ("the limit in a browser", "the command line can take more");
    memory::set_limit(Limit { name, way_out, ..Limit::asked_for(MEMORY) });
    let host = Host {
        clock: || Duration::from_secs_f64(now() / 1e3),
        work_time: WORK_TIME,
        memory: MEMORY,
        admits: |bytes| memory::admit(bytes).is_ok(),
        first_id: random().to_bits(),
        command: None,
        file: None,
    };
    App::new(host).expect("there is no command or file to refuse")
});

/// Makes room for a request of `len` bytes, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(len: usize) -> *mut u8 {
    let mut request = REQUEST.lock().expect("a panic ends the module");
    request.resize(len, 0);
    request.as_mut_ptr()
}

/// Answers the request that has been written.
#[unsafe(no_mangle)]
pub extern "C" fn handle() {
    let request = REQUEST.lock().expect("a panic ends the module");
    let request = String::from_utf8_lossy(&request);
    let mut lines = request.splitn(3, '\n');
    let [method, target, body] = [(); 3].map(|()| lines.next().unwrap_or_default());
    // A page cancels an export by ending its worker.
    let request = Request { method, target, body: body.as_bytes(), cancelled: &|| false };
    let Reply { status, media_type, body, note } = APP.handle(&request);
    let head = format!("{status}\n{media_type}\n{}", note.unwrap_or_default());
    reply(head.as_ptr(), head.len(), body.as_ptr(), body.len());
}
