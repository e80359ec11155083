//! `fuego schema`

use fuego_scenario::published;

use crate::printout::Printout;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Kind {
    #[default]
    Scenario,
    Rules,
    Suite,
    Study,
}

#[derive(clap::Args)]
pub struct Args {
    /// The kind of file.
    #[arg(value_enum, default_value_t)]
    kind: Kind,
}

pub fn run(Args { kind }: &Args) -> Printout {
    let schema = match kind {
        Kind::Scenario => published::scenario(),
        Kind::Rules => published::rules(),
        Kind::Suite => published::suite(),
        Kind::Study => published::study(),
    };
    Printout::new(format!("{schema:#}"), serde_json::json!({ "schema": schema }))
}
