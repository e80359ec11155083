//! The one guard in front of every route. It keeps out other users of the machine, and other pages in the browser.

use std::net::Ipv4Addr;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

use crate::{Refusal, Reply, Shared};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; \
    frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// A route may set a policy of its own.
const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub(crate) struct Guard {
    port: u16,
    pub token: String,
}

impl Guard {
    pub fn new(port: u16) -> Reply<Self> {
        let mut bytes = [0; 24];
        getrandom::fill(&mut bytes).map_err(Refusal::fault)?;
        Ok(Self { port, token: bytes.map(|byte| format!("{byte:02x}")).concat() })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/?token={}", Ipv4Addr::LOCALHOST, self.port, self.token)
    }

    fn check(&self, request: &Request) -> Result<(), &'static str> {
        let (uri, sent) = (request.uri(), |name| {
            Vec::from_iter(request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default()))
        });
        // Any other name could be an attacker's, which he has pointed at this machine.
        let own = ["127.0.0.1", "localhost"]
            .map(|name| if self.port == 80 { name.to_owned() } else { format!("{name}:{}", self.port) });
        let ([host], None) = (&sent(header::HOST)[..], uri.authority()) else {
            return Err("the request must name one host");
        };
        if !own.iter().any(|own| own == host) {
            return Err("the workbench answers only at its own address");
        }
        if sent(header::ORIGIN).iter().any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("the workbench answers only its own page");
        }
        // There is no cookie, since a browser would send that to every port of this machine. The page's own files have the
        // token in their path, which their imports inherit.
        let in_query =
            uri.query().into_iter().flat_map(|query| query.split('&')).filter_map(|pair| pair.strip_prefix("token="));
        let in_path = uri.path().strip_prefix("/page/").and_then(|rest| rest.split('/').next());
        let in_header = sent(header::AUTHORIZATION).into_iter().filter_map(|value| value.strip_prefix("Bearer "));
        match in_query.chain(in_path).chain(in_header).any(|token| token.as_bytes().ct_eq(self.token.as_bytes()).into())
        {
            true => Ok(()),
            false => Err("open the address that Fuego printed when it started, with its token"),
        }
    }
}

pub(crate) async fn guard(State(bench): Shared, request: Request, next: Next) -> Response {
    let mut response = match bench.guard.check(&request) {
        Ok(()) => next.run(request).await,
        Err(reason) => Refusal::new(StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
