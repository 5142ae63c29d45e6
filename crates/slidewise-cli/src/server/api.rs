//! `/api`: one request to the engine for each POST, within the server's limits.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::stream;
use serde_json::json;
use slidewise::{Control, Engine, Request, Status, json_line};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
    task::spawn_blocking,
    time::timeout,
};

use super::{JSON, PATIENCE, complaint, refusal};
use crate::{allocator, output::json_line_within};

const BODY_BYTES: usize = 1 << 20;
/// Two photographs from a phone, in base64.
const PICTURE_BODY_BYTES: usize = 32 << 20;
/// Light tasks have places of their own, so that a game goes on while searches fill the rest.
/// Together they have the memory of one search.
const QUICK_TASKS: usize = 4;
/// How long a request waits for a place.
const WAIT: Duration = Duration::from_secs(3);
/// Progress beyond this many unsent lines is dropped.
const UNSENT_LINES: usize = 8;
const NDJSON: &str = "application/x-ndjson";

pub struct Api {
    engine: Engine,
    searches: Arc<Semaphore>,
    quick_tasks: Arc<Semaphore>,
    most_searches: usize,
    time: Duration,
    memory: usize,
}

/// A request that has its place.
struct Job {
    request: Request,
    place: OwnedSemaphorePermit,
    is_search: bool,
}

/// A response keeps its place until it is sent, so that slow readers cannot pile up large ones.
struct Unsent {
    json: Vec<u8>,
    _place: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

/// The server drops a request's future when its client leaves, and this with it.
struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub async fn describe(State(api): State<Arc<Api>>) -> Response {
    let description = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "searching": api.most_searches - api.searches.available_permits(),
        "limits": {
            "body_bytes": BODY_BYTES,
            "picture_body_bytes": PICTURE_BODY_BYTES,
            "searches": api.most_searches,
            "seconds": api.time.as_secs_f64(),
            "search_bytes": api.memory,
        },
    });
    ([(header::CONTENT_TYPE, JSON)], json_line(&description)).into_response()
}

pub async fn respond(
    State(api): State<Arc<Api>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Response> {
    let job = api.admit(body).await?;
    Ok(answer(api, &headers, job).await)
}

/// It takes a search's place before its body is read, so that few such bodies are held at once.
pub async fn respond_to_pictures(
    State(api): State<Arc<Api>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Response> {
    let place = wait_for(&api.searches).await?;
    let request = receive(body, PICTURE_BODY_BYTES).await?;
    Ok(answer(api, &headers, Job { request, place, is_search: true }).await)
}

async fn answer(api: Arc<Api>, headers: &HeaderMap, job: Job) -> Response {
    if headers
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|it| it.contains(NDJSON))
    {
        return ([(header::CONTENT_TYPE, NDJSON)], with_progress(api, job)).into_response();
    }
    let (status, json) = api.work(job, Control::default()).await;
    (status, [(header::CONTENT_TYPE, JSON)], json).into_response()
}

/// A line for each piece of progress, and last the response.
fn with_progress(api: Arc<Api>, job: Job) -> Body {
    let (lines, mut unsent) = mpsc::channel::<Bytes>(UNSENT_LINES);
    let progress = lines.downgrade();
    let longest = api.memory / UNSENT_LINES;
    let control = Control::default().on_progress(move |news| {
        if let Some(Ok(room)) = progress.upgrade().map(mpsc::Sender::try_reserve_owned)
            && let Some(line) = json_line_within(news, longest)
        {
            room.send(line.into());
        }
    });
    tokio::spawn(async move {
        tokio::select! {
            (_, json) = api.work(job, control) => drop(lines.send(json).await),
            () = lines.closed() => {}
        }
    });
    Body::from_stream(stream::poll_fn(move |context| {
        unsent.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    }))
}

impl Api {
    pub fn new(engine: Engine, most_searches: usize, time: Duration, memory: usize) -> Self {
        let [searches, quick_tasks] =
            [most_searches, QUICK_TASKS].map(|places| Arc::new(Semaphore::new(places)));
        Self { engine: engine.with_time_cap(time), searches, quick_tasks, most_searches, time, memory }
    }

    async fn admit(&self, body: Body) -> Result<Job, Response> {
        let request = receive(body, BODY_BYTES).await?;
        let is_search = request.may_search();
        let place = wait_for(if is_search { &self.searches } else { &self.quick_tasks }).await?;
        Ok(Job { request, place, is_search })
    }

    async fn work(&self, Job { request, place, is_search }: Job, control: Control) -> (StatusCode, Bytes) {
        let memory = if is_search { self.memory } else { self.memory / QUICK_TASKS };
        let engine = self.engine.with_memory(memory).with_control(control.clone());
        let (_cancel, longest) = (CancelOnDrop(control), memory.max(BODY_BYTES));
        let task = spawn_blocking(move || {
            let response = engine.respond(&request);
            if is_search {
                allocator::trim();
            }
            let is_invalid = response.status == Status::Invalid;
            let status = if is_invalid { StatusCode::BAD_REQUEST } else { StatusCode::OK };
            match json_line_within(&response, longest) {
                Some(json) => (status, Bytes::from_owner(Unsent { json, _place: place })),
                None => failure(
                    StatusCode::INSUFFICIENT_STORAGE,
                    "the response is too large; see --search-memory",
                ),
            }
        });
        task.await.unwrap_or_else(|_| {
            failure(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed: this is a bug")
        })
    }
}

async fn receive(body: Body, most: usize) -> Result<Request, Response> {
    let too_large = || {
        let elsewhere = if most < PICTURE_BODY_BYTES { "; /api/pictures takes more" } else { "" };
        refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("a request may have {most} bytes{elsewhere}"))
    };
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let bytes = timeout(PATIENCE, axum::body::to_bytes(body, most)).await;
    let bytes =
        bytes.map_err(|_| refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))?;
    let bytes = bytes.map_err(|_| too_large())?;
    let request = slidewise::decode(&bytes).and_then(|json| json.parse::<Request>());
    request.map_err(|error| refusal(StatusCode::BAD_REQUEST, error.to_string()))
}

async fn wait_for(places: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Response> {
    timeout(WAIT, Arc::clone(places).acquire_owned()).await.ok().and_then(Result::ok).ok_or_else(|| {
        let mut busy = refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy: try again in a moment");
        busy.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        busy
    })
}

fn failure(status: StatusCode, cause: &str) -> (StatusCode, Bytes) {
    (status, complaint(status, cause).into())
}
