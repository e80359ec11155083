//! Renders answers: as polars frames, as files, as pages and pictures, and as text for the terminal.
//! It plays no game, and decides no verdict.
//!
//! This crate is internal to Fuego and may change in any release.

pub mod files;
mod format;
pub mod frames;
pub mod html;
pub mod map;
pub mod plot;
mod questions;
mod rendering;
mod results;
pub mod terminal;
pub mod text;

pub use format::{FORMAT, REPORT};
pub use questions::study;
pub use rendering::{Render, Rendering};
pub use results::{Manifest, ResultFiles};
