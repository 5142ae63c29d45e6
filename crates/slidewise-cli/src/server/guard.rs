//! Keeps other sites' pages away from the server, and other sites' content out of its pages.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::Response,
};

use super::refusal;

const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// The names that the server answers to. Any other may be a foreign site's, pointed at this machine.
pub struct Hosts {
    bound: IpAddr,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(bound: IpAddr, mut names: Vec<String>) -> Self {
        names.push("localhost".to_owned());
        Self { bound, names }
    }

    fn include(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if address.is_loopback() || address == self.bound || self.bound.is_unspecified() => {
                true
            }
            _ => self.names.iter().any(|name| name.eq_ignore_ascii_case(authority.host())),
        }
    }

    fn admit(&self, request: &Request) -> Result<(), &'static str> {
        let values =
            |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
        let host = match values(header::HOST).collect::<Vec<_>>()[..] {
            [host] if self.include(host) && request.uri().authority().is_none_or(|named| named == host) => {
                host
            }
            _ => return Err("this server does not answer to that host name; see --allow-host"),
        };
        let is_ours = |origin: &str| {
            let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        values(header::ORIGIN)
            .all(is_ours)
            .then_some(())
            .ok_or("pages of other sites may not use this server")
    }
}

pub async fn guard(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let mut response = match hosts.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(cause) => refusal(StatusCode::FORBIDDEN, cause),
    };
    let headers =
        HEADERS.map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

#[test]
fn only_this_machine_s_names_are_answered_to() {
    let local = Hosts::new([127, 0, 0, 1].into(), vec!["puzzles.test".to_owned()]);
    for host in ["localhost", "LOCALHOST:80", "127.0.0.1:8015", "[::1]:8015", "puzzles.test:443"] {
        assert!(local.include(host), "{host}");
    }
    for host in ["", "other.test", "localhost.other.test", "other.test@localhost", "192.0.2.1"] {
        assert!(!local.include(host), "{host}");
    }
    let everywhere = Hosts::new([0, 0, 0, 0].into(), Vec::new());
    assert!(everywhere.include("192.0.2.1:8015") && !everywhere.include("other.test"));
}
