//! What the server refuses, and what it keeps within bounds.

mod common;

use std::io::Read;

use common::Server;
use gambado_explorer::{Explorer, Options};
use serde_json::json;

#[test]
fn only_loopback_names_are_answered() {
    let server = Server::new();
    for (headers, status) in [
        ("Host: localhost:9\r\n", 200),
        ("Host: LOCALHOST\r\n", 200),
        ("Host: [::1]:9\r\n", 200),
        ("Host: other.example\r\n", 403),
        ("Host: localhost.other.example:9\r\n", 403),
        ("Host: 127.0.0.1.other.example\r\n", 403),
        ("Host: localhost:9@other.example\r\n", 403),
        ("Host: localhost\r\nHost: other.example\r\n", 403),
        ("", 403),
    ] {
        for line in ["GET /", "GET /api/v1/about"] {
            assert_eq!(server.raw(line, headers, "").status, status, "{line} {headers}");
        }
    }
    assert_eq!(server.raw("GET http://other.example/", &server.own(), "").status, 403);
}

#[test]
fn other_sites_can_link_to_the_page_and_no_more() {
    let server = Server::new();
    let status =
        |line, header: &str| server.raw(line, &format!("{}{header}\r\n", server.own()), "").status;
    assert_eq!(status("GET /api/v1/about", &format!("Origin: http://{}", server.host)), 200);
    for origin in ["http://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1", ""] {
        for line in ["GET /", "GET /api/v1/about", "POST /api/v1/runs", "OPTIONS /api/v1/runs"] {
            assert_eq!(status(line, &format!("Origin: {origin}")), 403, "{line} {origin}");
        }
    }
    assert_eq!(status("GET /", "Sec-Fetch-Site: cross-site"), 200);
    assert_eq!(status("GET /api/v1/gallery/two", "Sec-Fetch-Site: cross-site"), 403);
    assert_eq!(status("GET /api/v1/about", "Sec-Fetch-Site: same-site"), 403);
    let page = server.raw("GET /", &server.own(), "");
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
}

#[test]
fn the_page_is_whole_and_no_other_file_is_read() {
    let server = Server::new();
    let get = |path: &str| server.raw(&format!("GET /{path}"), &server.own(), "");
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        if !name.ends_with(".d.ts") {
            assert_eq!(get(&name).ok().body, std::fs::read(file.path()).unwrap(), "{name}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.gambado");
    common::save(&path, "walk", gambado_core::Goal::End);
    let path = path.to_str().unwrap();
    for path in ["Cargo.toml", "../Cargo.toml", "%2e%2e/Cargo.toml", "web/main.js", path] {
        assert_eq!(get(path).status, 404, "{path}");
    }
    for body in [json!({"saved": true, "file": path}), json!({"sequence": path})] {
        assert_eq!(server.post("runs", body).status, 400);
    }
    for flag in ["save", "output", "memory"] {
        let refusal = server.post("runs", json!({"rules": format!("walk --{flag} {path}")}));
        assert!(refusal.text().contains("unknown option"), "{}", refusal.text());
    }
}

#[test]
fn large_requests_are_refused() {
    let server = Server::new();
    let long = "x".repeat(33 << 10);
    assert_eq!(server.get(&format!("catalogue?words={long}")).status, 414);
    let json = format!("{}Content-Type: application/json\r\n", server.own());
    let promised = format!("{json}Content-Length: 1000000000\r\n");
    assert_eq!(server.raw("POST /api/v1/runs", &promised, "").status, 413);
    let chunked = format!("{json}Transfer-Encoding: chunked\r\n");
    let long = "x".repeat((2 << 20) + 1);
    let body = format!("{:x}\r\n{long}\r\n0\r\n\r\n", long.len());
    assert_eq!(server.raw("POST /api/v1/runs", &chunked, &body).status, 413);

    let run = server.run("place knight", 100);
    for query in [
        "cells?region=-1e6,-1e6,1e6,1e6",
        "cells?region=0,0,NaN,1",
        "tile?scale=0&column=0&row=0",
        "tile?scale=1&column=9000000000000000000&row=0",
        "picture?size=100000",
    ] {
        assert_eq!(server.get(&format!("{run}/{query}")).status, 400, "{query}");
    }
    assert_eq!(server.get("terms?rules=walk&terms=1e12").json()["flag"], "terms");
}

#[test]
fn the_run_left_alone_longest_makes_room() {
    let server = Server::new();
    let runs: Vec<String> = (0..8).map(|_| server.run("walk", 10)).collect();
    let status = |run: &str| server.get(&format!("{run}/plot")).status;
    assert_eq!(status(&runs[0]), 200);
    server.run("walk", 10);
    assert_eq!([status(&runs[0]), status(&runs[1]), status(&runs[2])], [200, 410, 200]);

    assert_eq!(server.raw(&format!("DELETE /api/v1/{}", runs[0]), &server.own(), "").status, 204);
    let gone = server.post(&format!("{}/advance", runs[0]), json!({"to": 20}));
    assert_eq!(gone.json()["gone"], runs[0]["runs/".len()..]);
}

#[test]
fn a_run_stops_at_the_memory_cap_and_can_still_be_seen() {
    let server = Server::with(|options| options.memory = Some(2 << 20));
    for rules in ["walk --when-trapped backtrack", "mex king", "place knight --board cubic"] {
        let run = server.start(json!({"rules": rules}));
        let progress = server.advance(&run, 1 << 40);
        assert!(progress["remark"].as_str().unwrap().contains("memory is full"), "{progress}");
        assert_eq!(server.advance(&run, 1 << 40)["count"], progress["count"]);
        server.get(&format!("{run}/tile?scale=1&column=0&row=0")).ok();
        server.raw(&format!("DELETE /api/v1/{run}"), &server.own(), "");
    }
    let refusal = server.post("runs", json!({"rules": "place 9999,10000 --players 64"}));
    assert_eq!((refusal.status, &refusal.json()["flag"]), (422, &json!("pieces")));
}

#[test]
fn a_request_for_an_endless_run_returns_and_leaves_it_at_rest() {
    let server = Server::new();
    let run = server.start(json!({"rules": "place knight --players 7"}));
    let count = |to: u64| {
        server.post(&format!("{run}/advance"), json!({"to": to})).ok().json()["count"].as_u64()
    };
    let reached = count(u64::MAX);
    assert!(reached > Some(0));
    server.get(&format!("{run}/tile?scale=1&column=0&row=0")).ok();
    assert_eq!(count(0), reached);
}

#[test]
fn long_exports_leave_the_server_free_and_end_when_nobody_waits() {
    let server = Server::new();
    // No term ever comes, since no owner is above 2.
    let endless =
        "GET /api/v1/terms?rules=place+knight+knight&show=owner+|+where+owner+%3E+2&terms=1";
    let mut waiting: Vec<_> = (0..3).map(|_| server.begin(endless, &server.own(), "")).collect();
    waiting.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
    let mut answer = [0; 12];
    while !waiting.iter_mut().any(|stream| stream.read(&mut answer).is_ok()) {
        server.get("about").ok();
    }
    assert_eq!(&answer, b"HTTP/1.1 429");
    let run = server.run("walk", 3000);
    assert_eq!(server.story(&run, "cell=10,23")["number"], "2084");

    drop(waiting);
    let quick = std::iter::repeat_with(|| server.get("terms?rules=walk&terms=2"));
    let quick = quick.take(100_000).find(|reply| reply.status != 429).expect("a place is freed");
    assert_eq!(quick.ok().text(), "1 1\n2 10\n");
}

#[test]
fn a_taken_port_and_a_wrong_subject_are_reported_before_serving() {
    let server = Server::new();
    let port = server.host.rsplit(':').next().unwrap().parse().unwrap();
    let message = |port, options| Explorer::bind(port, options).err().unwrap().to_string();
    assert!(message(port, Options::default()).contains("choose another --port"));
    let mut options = Options::default();
    options.sequence = Some("A000001".to_owned());
    assert!(message(0, options).contains("not in the catalogue"));
}
