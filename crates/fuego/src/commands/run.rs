//! `fuego run`

use std::ops::ControlFlow;

use fuego_batch::Observed;
use fuego_report::{styles, text};
use fuego_scenario::Problem;
use serde_json::json;

use super::Answer;
use crate::failure::{Failure, warn};
use crate::numbers::record;
use crate::question::{Options, Question};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// Weigh your own results for --side, as WINS-LOSSES or WINS-DRAWS-LOSSES.
    #[arg(long, value_name = "RECORD", value_parser = record)]
    observed: Option<Observed>,
    /// In an ambush, also print the ambusher's score by side and by sector.
    #[arg(long)]
    breakdown: bool,
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let question = Question::new(&args.options, [1.0, 1.0])?;
    let (Question { scenario, band, seed, .. }, base) = (&question, question.base());
    if args.breakdown && !scenario.contest.battle().is_some_and(|battle| battle.is_ambush()) {
        return Err(Problem::new(format!(
            "{} is not an ambush, so it has no roles or sectors to break down",
            scenario.id
        ))
        .into());
    }
    let asked =
        args.observed.map_or(json!({}), |record| json!({ "observed": [record.wins, record.draws, record.losses] }));
    let mut job = match question.open_divisible("run", std::slice::from_ref(&base), asked)? {
        ControlFlow::Continue(job) => job,
        ControlFlow::Break(answer) => return Ok(answer),
    };
    let mut runs = Vec::new();
    question.for_each_lineup(|lineup| {
        let tallies = question.tallies(&mut job, std::slice::from_ref(&base), lineup)?;
        runs.extend(tallies.into_iter().map(|tally| base.run(base.played(lineup, *seed).1, tally, band)));
        Ok(())
    })?;
    runs.iter().try_for_each(|run| job.record(run, &[]))?;
    let run = &runs[0];
    job.exhibits.warnings.extend(styles::flip(&runs));
    job.exhibits.warnings.iter().for_each(warn);
    job.exhibits.warnings.extend(scenario.warnings.iter().map(Problem::summary));
    (job.manifest["games"], job.json["verdict"]) = (json!(run.tally.games), json!(run.verdict().name()));

    job.say(format!(
        "{}: {} games, seed {seed}, players {}",
        scenario.title,
        text::count(run.tally.games),
        run.players()
    ));
    job.say(run.rate_table());
    job.say(run.story().join("\n"));
    run.political_tables().into_iter().for_each(|table| job.say(table));
    run.breakdown()
        .filter(|_| args.breakdown)
        .into_iter()
        .chain(styles::spread(&runs))
        .for_each(|paragraph| job.say(paragraph));
    job.say(run.assumptions_in_words());
    let mut conclusion = run.verdict_in_words(band);
    if let Some(record) = &args.observed {
        runs.iter().for_each(|run| job.add(run.beside_record(band.party, record).0, &[]));
        conclusion = format!("{conclusion}\n{}", run.beside_record(band.party, record).1);
    }
    job.finish(conclusion)
}
