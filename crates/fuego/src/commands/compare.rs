//! `fuego compare`

use std::ops::ControlFlow;

use fuego_batch::stats::RISK;
use fuego_batch::{Difference, Measure, Pair, Tolerances};
use fuego_report::Run;
use fuego_scenario::Tweak;
use serde_json::{Value, json};

use super::Answer;
use crate::failure::{Failure, warn};
use crate::options::Leeway;
use crate::question::{Options, Question};
use crate::variant::{Variant, warn_of_variants};

/// The changed keys that are listed for a variant.
const EDITS_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// One variant: KEY=VALUE, several joined by `;`, a house rule, or a second scenario. May be given more than once.
    #[arg(long, value_name = "CHANGE", required = true)]
    with: Vec<String>,
    #[command(flatten)]
    leeway: Leeway,
}

/// Every measure of a variant against its base.
pub(super) fn differences(runs: [&Run; 2], is_copy: bool, tolerances: &Tolerances) -> Vec<Difference> {
    let pair = Pair { base: &runs[0].tally.series, variant: &runs[1].tally.series, is_copy };
    Measure::all(runs.map(|run| run.played.contest))
        .into_iter()
        .map(|measure| pair.difference(measure, tolerances, RISK))
        .collect()
}

/// What a variant came to, once its changes were applied.
fn resolution(variant: &Variant) -> String {
    let brief = |value: &Value| match value.as_str().map_or_else(|| value.to_string(), str::to_owned) {
        _ if value.is_null() => "(not set)".to_owned(),
        long if long.len() > 40 || long.contains('\n') => "(...)".to_owned(),
        short => short,
    };
    let edits = variant
        .edits
        .iter()
        .take(EDITS_SHOWN)
        .map(|(key, [old, new])| format!("  {key}: {} -> {}\n", brief(old), brief(new)));
    let more = variant.edits.len().checked_sub(EDITS_SHOWN + 1).map(|more| format!("  and {} more keys\n", more + 1));
    format!("{}\n{}  {}.", variant.label, String::from_iter(edits.chain(more)), variant.forces_in_words())
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let question = Question::new(&args.options, [1.5, 0.25])?;
    let (tolerances, judged) = (args.leeway.over(Tolerances::default())?, question.band.party);
    let mut variants = vec![question.base()];
    for text in &args.with {
        let Tweak { scenario, changes } = Tweak::parse(text)?;
        let variant = question.variant(text, scenario.as_deref(), &changes)?;
        let (ours, theirs) = (&variants[0].contest.roster().names, &variant.contest.roster().names);
        if ours != theirs {
            warn(format_args!(
                "{text} has other sides: {} is compared with {}, and {} with {}",
                theirs[0], ours[0], theirs[1], ours[1]
            ));
        }
        variants.push(variant);
    }
    warn_of_variants(&variants);
    let mut job = match question.open_divisible("compare", &variants, json!({ "tolerance": tolerances.to_string() }))? {
        ControlFlow::Continue(job) => job,
        ControlFlow::Break(answer) => return Ok(answer),
    };
    let mut conclusions = Vec::new();
    question.for_each_lineup(|lineup| {
        let runs = question.play_paired(&mut job, &variants, lineup)?;
        runs.iter().try_for_each(|run| job.record(run, &[]))?;
        job.say(resolution(&variants[0]));
        for (variant, run) in variants.iter().zip(&runs).skip(1) {
            let found = differences([&runs[0], run], variant.fingerprint == variants[0].fingerprint, &tolerances);
            job.add(run.differences(&found).fraction("pairing", |row| row.pairing).done(), &[]);
            job.say(resolution(variant));
            job.say(run.difference_table(&found, judged));
            if run.tally.series != runs[0].tally.series {
                job.say(format!("  Without pairing, the score would need {:.1} times the games.", found[0].pairing));
            }
            conclusions.push(question.for_players(run, run.differences_in_words(&runs[0], &found, judged)));
        }
        Ok(())
    })?;
    job.finish(conclusions.join("\n"))
}
