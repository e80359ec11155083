//! How the findings of each question are rendered.

mod balance;
mod check;
mod compare;
mod paired;
mod run;
pub mod study;
mod sweep;
mod worth;
