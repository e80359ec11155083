//! `fuego schema`

use fuego_scenario::{schema, study, suite};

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
        Kind::Scenario => schema::scenario(),
        Kind::Rules => schema::rules(),
        Kind::Suite => suite::schema(),
        Kind::Study => study::schema(),
    };
    Printout::new(format!("{schema:#}"), serde_json::json!({ "schema": schema }))
}
