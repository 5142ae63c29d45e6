//! The HTTP server: the embedded app at `/`, and the engine's tasks at `/api`.

mod api;
mod assets;
mod guard;

use std::{io, sync::Arc, time::Duration};

pub use api::Api;
use axum::{
    Router,
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
pub use guard::Hosts;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use slidewise::{Error, ErrorKind, Input};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_io_timeout::TimeoutStream;

/// Further clients wait to be accepted.
const CONNECTIONS: usize = 512;
const HEADER_BYTES: usize = 64 << 10;
/// How long a client may take to send its headers, to send its body, or to take more of a response.
const PATIENCE: Duration = Duration::from_secs(10);
const JSON: &str = "application/json";

/// Serves until the program is ended.
pub fn run(listener: std::net::TcpListener, hosts: Hosts, api: Api) -> io::Result<()> {
    // Tasks take turns on many threads, each with its arena.
    crate::allocator::map_blocks_from(128 << 10);
    let app = Router::new()
        .route("/api", get(api::describe).post(api::respond))
        .route("/api/pictures", post(api::respond_to_pictures))
        .fallback_service(get(assets::find))
        .with_state(Arc::new(api))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard));
    listener.set_nonblocking(true)?;
    // One thread moves all the bytes; the engine works on others.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { accept(TcpListener::from_std(listener)?, app).await })
}

async fn accept(listener: TcpListener, app: Router) -> io::Result<()> {
    let seats = Arc::new(Semaphore::new(CONNECTIONS));
    while let Ok(seat) = Arc::clone(&seats).acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => {
                let conversation = converse(stream, app.clone());
                tokio::spawn(async move {
                    conversation.await;
                    drop(seat);
                });
            }
            // Out of file descriptors, most likely; closing connections will give some back.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
    Ok(())
}

async fn converse(stream: TcpStream, app: Router) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(app));
    // A connection that breaks concerns only its client.
    let _ = connection.await;
}

/// An error in the same JSON as bad input gets.
fn refusal(status: StatusCode, cause: impl AsRef<str>) -> Response {
    (status, [(header::CONTENT_TYPE, JSON)], complaint(status, cause)).into_response()
}

fn complaint(status: StatusCode, cause: impl AsRef<str>) -> Vec<u8> {
    let kind = match status {
        StatusCode::BAD_REQUEST => ErrorKind::Syntax,
        StatusCode::FORBIDDEN | StatusCode::NOT_FOUND => ErrorKind::Unsupported,
        StatusCode::INTERNAL_SERVER_ERROR => ErrorKind::Internal,
        _ => ErrorKind::Limit,
    };
    slidewise::json_line(&slidewise::Response::from(Error::new(kind, cause).about(Input::Request)))
}
