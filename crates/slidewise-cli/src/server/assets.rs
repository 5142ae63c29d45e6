//! The files of the browser app. They are part of the program: no request reaches the disk.

use axum::{
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::{JSON, refusal};

#[derive(rust_embed::Embed)]
#[folder = "web"]
#[allow_missing = true]
struct App;

pub async fn find(uri: Uri) -> Response {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    match App::get(name) {
        Some(file) => ([(header::CONTENT_TYPE, media_type(name))], file.data).into_response(),
        None => refusal(StatusCode::NOT_FOUND, "there is no such page"),
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => JSON,
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" => "image/jpeg",
        _ => "application/octet-stream",
    }
}
