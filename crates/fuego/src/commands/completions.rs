//! `fuego completions`

use clap::CommandFactory;
use serde_json::json;

use super::Answer;
use crate::cli::Cli;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(Args { shell }: &Args) -> Answer {
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut Cli::command(), "fuego", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Answer::new(script.clone(), json!({ "script": script }))
}
