//! The files of the browser app. They are part of the program: no request reaches the disk.

use axum::{
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::refusal;

#[derive(rust_embed::Embed)]
#[folder = "web"]
#[allow_missing = true]
struct App;

pub async fn find(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    match App::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}
