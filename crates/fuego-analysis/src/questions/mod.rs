//! One module for each question.

pub mod audit;
pub mod balance;
pub mod check;
pub mod compare;
pub mod explain;
pub mod run;
pub mod study;
pub mod sweep;
pub mod worth;
