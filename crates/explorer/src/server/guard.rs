//! Keeps other sites out, although they run in a browser that can reach the server.
//!
//! A foreign page can send requests to a loopback address, which then carry its `Origin` or are
//! marked by `Sec-Fetch-Site`; or it can point a name of its own there, which shows in `Host`.

use axum::extract::Request;
use axum::http::Method;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::Reply;

/// The bytes in a request's address.
const LONGEST_ADDRESS: usize = 32 << 10;

/// The bytes in its body, which may hold a b-file of labels.
pub(super) const LONGEST_BODY: usize = 2 << 20;

/// The page runs its own scripts alone, talks to this server alone, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) async fn guard(request: Request, next: Next) -> Response {
    let mut response = match admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn admit(request: &Request) -> Result<(), Reply> {
    let (headers, uri) = (request.headers(), request.uri());
    let forbid = |message| Err(Reply::refusal(403, message));
    let host = sole(headers, header::HOST.as_str()).filter(|host| is_loopback(host));
    let Some(host) = host.filter(|host| uri.authority().is_none_or(|named| named == host)) else {
        return forbid("this server answers only to 127.0.0.1 and localhost");
    };
    // Each of these headers is either absent, or there once with an expected value.
    let allows = |name, values: &[&str]| {
        !headers.contains_key(name)
            || sole(headers, name)
                .is_some_and(|found| values.iter().any(|value| value.eq_ignore_ascii_case(found)))
    };
    // A link on another site may open the page, and nothing more.
    let opens_page = request.method() == Method::GET && uri.path() == "/";
    if !allows(header::ORIGIN.as_str(), &[&format!("http://{host}")])
        || !(opens_page || allows("sec-fetch-site", &["same-origin", "none"]))
    {
        return forbid("this server answers only to its own page");
    }
    let too_large = |status, part, limit| {
        Err(Reply::refusal(status, format!("the {part} is too long; the limit is {limit} bytes")))
    };
    let length = sole(headers, header::CONTENT_LENGTH.as_str()).and_then(|text| text.parse().ok());
    if uri.path_and_query().is_some_and(|target| target.as_str().len() > LONGEST_ADDRESS) {
        too_large(414, "address", LONGEST_ADDRESS)
    } else if length.is_some_and(|length: u64| length > LONGEST_BODY as u64) {
        too_large(413, "request", LONGEST_BODY)
    } else {
        Ok(())
    }
}

/// A header's text, if it is there just once.
fn sole<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

/// Any port will do, so that the page works through an SSH tunnel.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|known| known.eq_ignore_ascii_case(name))
}
