//! `fuego schema`

use fuego_scenario::schema;

use super::Answer;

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

pub fn run(Args { kind }: &Args) -> Answer {
    let schema = match kind {
        Kind::Scenario => schema::scenario(),
        Kind::Rules => schema::rules(),
        Kind::Suite => schema::suite(),
        Kind::Study => schema::study(),
    };
    Answer::new(format!("{schema:#}"), serde_json::json!({ "schema": schema }))
}
