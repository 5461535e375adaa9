//! A server on a free loopback port, and a client plain enough to send anything.
#![allow(dead_code, reason = "each test file uses some of these")]

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;

use gambado_core::{Goal, Run};
use gambado_explorer::{Explorer, Options};
use gambado_store::Recorder;
use serde_json::{Value, json};

/// It stops when this is dropped.
pub struct Server {
    pub host: String,
    _alive: Arc<()>,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}", self.head))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn ok(self) -> Self {
        assert_eq!(self.status, 200, "{}", self.text());
        self
    }

    /// A tile's pixels, row by row from the top.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let mut reader = png::Decoder::new(std::io::Cursor::new(&self.body)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks().0.to_vec()
    }
}

impl Server {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(choose: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        choose(&mut options);
        let explorer = Explorer::bind(0, options).unwrap();
        let host = explorer.url().replace("http:", "").replace('/', "");
        let alive = Arc::new(());
        let watched = Arc::downgrade(&alive);
        std::thread::spawn(move || explorer.serve(|| watched.strong_count() == 0).unwrap());
        Self { host, _alive: alive }
    }

    /// Sends a request line and headers, each ending in CRLF, and a body.
    pub fn begin(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn raw(&self, line: &str, headers: &str, body: &str) -> Reply {
        let mut bytes = Vec::new();
        // A server that refuses a request before its end resets the connection after its answer.
        let _ = self.begin(line, headers, body).read_to_end(&mut bytes);
        let split = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("an answer");
        let head = String::from_utf8(bytes[..split].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: bytes[split + 4..].to_vec() }
    }

    pub fn own(&self) -> String {
        format!("Host: {}\r\n", self.host)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.raw(&format!("GET /api/v1/{path}"), &self.own(), "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        let (own, body) = (self.own(), body.to_string());
        let headers =
            format!("{own}Content-Type: application/json\r\nContent-Length: {}\r\n", body.len());
        self.raw(&format!("POST /api/v1/{path}"), &headers, &body)
    }

    /// Starts a run, and returns its path.
    pub fn start(&self, body: Value) -> String {
        format!("runs/{}", self.post("runs", body).ok().json()["id"].as_str().unwrap())
    }

    /// Advances a run until it is there or stops, and returns its progress.
    pub fn advance(&self, run: &str, to: u64) -> Value {
        loop {
            let progress = self.post(&format!("{run}/advance"), json!({"to": to})).ok().json();
            if progress["stopped"] == true || progress["shown"].as_u64().unwrap() >= to {
                return progress;
            }
        }
    }

    pub fn run(&self, rules: &str, to: u64) -> String {
        let run = self.start(json!({"rules": rules}));
        self.advance(&run, to);
        run
    }

    pub fn story(&self, run: &str, query: &str) -> Value {
        loop {
            let story = self.get(&format!("{run}/story?{query}")).ok().json();
            if story["pending"] != true {
                return story;
            }
        }
    }
}

pub fn save(path: &Path, rules: &str, goal: Goal) {
    let mut run = Run::new(&rules.parse().unwrap()).unwrap();
    let mut recorder = Recorder::create(path, &run, goal, Default::default()).unwrap();
    let status = run.drive(goal, &mut [&mut recorder], &mut ()).unwrap();
    recorder.commit(&run, goal, status).unwrap();
    recorder.close().unwrap();
}

/// A level of sRGB as linear light.
pub fn light(byte: u8) -> f64 {
    match f64::from(byte) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    }
}
