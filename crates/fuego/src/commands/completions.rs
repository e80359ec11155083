//! `fuego completions`

use serde_json::json;

use crate::printout::Printout;

#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(Args { shell }: &Args, mut program: clap::Command) -> Printout {
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut program, "fuego", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Printout::new(script.clone(), json!({ "script": script }))
}
