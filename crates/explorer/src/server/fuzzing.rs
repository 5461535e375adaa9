//! The server without its socket, for fuzzers.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::body::Body;
use axum::http::{Request, StatusCode};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tower_service::Service;

use super::router::router;
use super::setup::{Options, runtime};
use crate::app;

const RULES: [&str; 5] = [
    "place knight queen",
    "walk",
    "mex king --board hex",
    "walk --board cubic",
    "place 1,2 --board cubic",
];

const PARTS: [&str; 6] = ["tile", "cell", "cells", "path", "story", "plot"];

struct Target {
    runtime: Runtime,
    router: Router,
    /// Each part of each small run, up to its query.
    addresses: Vec<String>,
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let app = Arc::new(Options::default().app().expect("the default options are sound"));
    let mut addresses = vec!["/".to_owned(), "/api/v1/catalogue?".to_owned()];
    addresses.push("/api/v1/command?text=".to_owned());
    let post = |target: &str, body: Value| {
        let body = body.to_string();
        let request =
            app::Request { method: "POST", target, body: body.as_bytes(), cancelled: &|| false };
        serde_json::from_slice::<Value>(&app.handle(&request).body).expect("the reply is JSON")
    };
    for rules in RULES {
        let run = post("runs", json!({"rules": rules}));
        let id = run["id"].as_str().expect("the rules are sound");
        post(&format!("runs/{id}/advance"), json!({"to": 300}));
        addresses.extend(PARTS.map(|part| format!("/api/v1/runs/{id}/{part}?")));
    }
    Target { runtime: runtime().expect("a runtime starts"), router: router(app), addresses }
});

/// Answers one request, and panics if the server does. The first byte picks the start of an address.
/// The rest of the first line ends it, and any further lines are the `Host` and the `Origin`.
pub fn fuzz_request(bytes: &[u8]) {
    let Target { runtime, router, addresses } = &*TARGET;
    let Some((&pick, rest)) = bytes.split_first() else { return };
    let mut lines = rest.split(|&byte| byte == b'\n');
    let start = addresses[usize::from(pick) % addresses.len()].as_bytes();
    let address = [start, lines.next().unwrap_or_default()].concat();
    // Exports are slow by design.
    if ["terms", "gallery", "summary"]
        .iter()
        .any(|call| address.starts_with(format!("/api/v1/{call}").as_bytes()))
    {
        return;
    }
    let mut request = Request::get(address).header("host", lines.next().unwrap_or(b"localhost"));
    if let Some(origin) = lines.next() {
        request = request.header("origin", origin);
    }
    if let Ok(request) = request.body(Body::empty()) {
        let Ok(response) = runtime.block_on(router.clone().call(request));
        assert_ne!(response.status(), StatusCode::INTERNAL_SERVER_ERROR);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_query_makes_the_server_fail() {
        let odd = [
            "0",
            "1",
            "-1",
            "3",
            "0.3",
            "-40.5",
            "1e-4",
            "1e8",
            "1e12",
            "-1e12",
            "2000000000",
            "NaN",
            "inf",
            "",
            "9223372036854775807",
            "-9223372036854775807",
            "18446744073709551615",
            "%ff",
        ];
        let fields = [("count", 1), ("scale", 1), ("column", 1), ("row", 1), ("region", 4)];
        let fields = [&fields[..], &[("cell", 2), ("near", 2)]].concat();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1500 {
            let mut request = vec![rng.u8(..)];
            for &(name, parts) in &fields {
                // Most values are sound, so that the odd one gets past the first check.
                let choices = if rng.u8(..4) == 0 { odd.len() } else { 2 };
                let parts: Vec<_> = (0..parts).map(|_| odd[rng.usize(..choices)]).collect();
                if rng.u8(..8) > 0 {
                    request.extend(format!("{name}={}&", parts.join(",")).bytes());
                }
            }
            fuzz_request(&request);
        }
    }
}
