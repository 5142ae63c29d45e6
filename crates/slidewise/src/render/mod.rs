//! Pictures. Each figure is laid out once, as a [`Scene`], which is then written as SVG or PDF, or painted.

mod blocks;
mod board;
mod file;
mod font;
mod gems;
mod goal;
mod path;
#[cfg(feature = "pdf")]
pub(crate) mod print;
#[cfg_attr(not(feature = "raster"), path = "no_raster.rs")]
pub(crate) mod raster;
mod scene;
mod sheet;
mod svg;
mod tiles;
mod tree;

pub(crate) use board::BoardArt;
pub(crate) use file::stopped;
pub(crate) use scene::Scene;
pub(crate) use sheet::sheet;
pub(crate) use svg::svg;
pub(crate) use tiles::homes;
pub(crate) use tree::decision_tree;
