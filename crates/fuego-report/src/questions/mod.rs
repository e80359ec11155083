//! How the findings of each question are rendered.

mod audit;
mod balance;
mod check;
mod compare;
mod explain;
mod paired;
mod run;
pub mod study;
mod sweep;
mod worth;
